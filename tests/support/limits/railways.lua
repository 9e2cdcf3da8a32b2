-- The limits of railways.

local lu = require "luaunit"
local probe = require "tests.support.limits.probe"
local rail = require("tino").rail
local railway = require "tests.support.railway"

local light = probe.light

local SIDE = 40 -- of the maps that the probes build on

local limits = {}

---A flat map's file, with some records.
local function parse(records, width)
  width = width or 8
  local heights, kinds = (("1"):rep(width) .. "\n"):rep(8), (("."):rep(width) .. "\n"):rep(8)
  return assert(
    rail.parse(("tinomap 1\nsize %d 8\n%s\nheights\n%skinds\n%send\n"):format(width, records, heights, kinds))
  )
end

local function with_industry()
  local map = railway.map(3 * SIDE, 2 * SIDE)
  map:add_industry { x = 20, y = SIDE, produces = { COAL = 100 } }
  map:add_industry { x = 100, y = SIDE, accepts = { "COAL" } }
  return map
end

local function track_with(option)
  return function(value)
    assert(railway.map(SIDE, 16):plan_track(railway.eastwards(3, 6, 20, 6, { [option] = value })))
  end
end

local function route_with(option)
  return function(value)
    assert(with_industry():plan_route { from = { industry = 0 }, to = { industry = 1 }, [option] = value })
  end
end

local function site_with(option)
  return function(value)
    local options = { industry = 0, width = 2, height = 2 }
    options[option] = value
    assert(with_industry():find_site(options))
  end
end

limits["tiles along a side of a map"] = light(probe.each {
  function(side)
    lu.assertEquals(parse("", side).width, side)
  end,
  function(side)
    lu.assertEquals(railway.map(side, 8).width, side)
  end,
  function(side)
    lu.assertEquals(rail.generate({ width = side, height = 8 }).width, side)
  end,
})

limits["megabytes in a map's file"] = probe.slow(probe.megabytes { rail.load })

local function record_with(format)
  return function(value)
    parse(format:format(value))
  end
end

limits["an id, a population or a production in a file"] = light(probe.each {
  record_with "town %d 3 3 100 Midway",
  record_with "town 0 3 3 %d Midway",
  record_with "industry 0 3 3 COAL:%d - Mine",
})

limits["eighths of a cargo that a tile takes"] = light(record_with "house 3 3 PASS:%d")

limits["tiles between the ends of a town's bridge or tunnel in a file"] = light(function(tiles)
  local width = tiles + 6
  local heights, grass = ("1"):rep(width) .. "\n", ("."):rep(width) .. "\n"
  local kinds = grass:rep(3) .. "..U" .. ("."):rep(tiles - 1) .. "U...\n" .. grass:rep(4)
  local file = "tinomap 1\nsize %d 8\ntunnel 2 3 %d 3\nheights\n%skinds\n%send\n"
  assert(rail.parse(file:format(width, 2 + tiles, heights:rep(8), kinds)))
end)

limits["a corner's level"] = light(probe.each {
  function(level)
    lu.assertEquals(assert(rail.map { heights = probe.repeated(8, probe.repeated(8, level)) }):level(4, 4), level)
  end,
  function(level)
    rail.generate { width = 16, peak = level }
  end,
})

limits["towns"] = probe.filling("quick", function()
  local map = railway.map(8, 8)
  return function()
    assert(map:add_town { x = 4, y = 4 })
  end
end)

limits["industries"] = probe.filling("quick", function()
  local map = railway.map(160, 160)
  return function(number)
    assert(map:add_industry { x = 1 + number % 150, y = 1 + math.floor(number / 150) })
  end
end)

limits["cargoes in a list"] = light(probe.each {
  function(count)
    assert(railway.map(8, 8):add_industry { x = 4, y = 4, accepts = probe.names(count, "C") })
  end,
  function(count)
    parse(("industry 0 2 2 - %s Mine"):format(table.concat(probe.names(count, "C"), ",")))
  end,
})

limits["bytes in a cargo's label in a file"] = light(function(length)
  lu.assertEquals(#parse(("industry 0 2 2 - %s Mine"):format(("C"):rep(length))):industries()[1].accepts[1], length)
end)

limits["bytes in a place's name in a file"] = light(function(length)
  lu.assertEquals(#parse("town 0 4 4 100 " .. ("n"):rep(length)):towns()[1].name, length)
end)

limits["tiles along a side of a plot or an industry, or in a plot's reach"] = light(probe.each {
  function(side)
    assert(railway.map(SIDE, SIDE):add_industry { x = 2, y = 2, width = side, height = side })
  end,
  site_with "width",
  site_with "height",
  site_with "reach",
})

limits["platforms of a station, and tiles along one"] =
  light(probe.each { route_with "platforms", route_with "length" })

limits["tiles between the ends of a bridge or a tunnel"] =
  light(probe.each { track_with "max_bridge", track_with "max_tunnel" })

limits["a finite weight"] = light(function(weight)
  track_with "weights" { bend = weight }
end)

limits["`max_nodes`"] = light(track_with "max_nodes")

limits["sites in a picture"] = probe.heavy(function(count)
  assert(railway.map(8, 8):png { sites = probe.repeated(count, { x = 2, y = 2, width = 2, height = 2 }) })
end)

return limits
