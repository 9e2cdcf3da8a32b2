local lu = require "luaunit"
local rail = require("tino").rail
local railway = require "tests.support.railway"

local CATCHMENT = 4

local tests = {}

local function with_coal(map, x1, y1, x2, y2)
  map:add_industry { x = x1, y = y1, name = "Mine", produces = { COAL = 100 } }
  map:add_industry { x = x2, y = y2, name = "Works", accepts = { "COAL" } }
  return map
end

local function coal(options)
  options = options or {}
  options.from, options.to = options.from or { industry = 0 }, { industry = 1 }
  return options
end

local function covers(station, place)
  return place.x >= station.x - CATCHMENT
    and place.x < station.x + station.width + CATCHMENT
    and place.y >= station.y - CATCHMENT
    and place.y < station.y + station.height + CATCHMENT
end

function tests.test_stations_cover_their_places_and_face_each_other()
  local map = with_coal(railway.map(64, 24), 12, 12, 52, 12)
  local plan = railway.route(map, coal())
  lu.assertEquals(
    { plan.cargo, plan.turns, plan.stations[1].facing, plan.stations[2].facing },
    { "COAL", 0, "+x", "-x" }
  )
  lu.assertTrue(covers(plan.stations[1], map:industries()[1]) and covers(plan.stations[2], map:industries()[2]))
  lu.assertEquals(map:build(plan), plan.cost)
  lu.assertEquals(map:kind(plan.depot.x, plan.depot.y), "depot")
  lu.assertEquals(map:kind(plan.stations[2].x, plan.stations[2].y), "station")
end

function tests.test_every_size_and_facing()
  local map = with_coal(railway.map(80, 56), 26, 28, 66, 30)
  for _, size in ipairs { { 1, 1 }, { 2, 12 }, { 3, 4 }, { 4, 5 }, { 7, 3 }, { 12, 6 } } do
    for _, facing in ipairs { "+x", "+y", "-x", "-y" } do
      local options = coal { from = { industry = 0, facing = facing }, platforms = size[1], length = size[2] }
      local station = railway.route(map, options).stations[1]
      lu.assertEquals({ station.facing, station.width * station.height }, { facing, size[1] * size[2] })
      lu.assertTrue(covers(station, map:industries()[1]))
    end
  end
end

function tests.test_a_diagonal_route_finds_room_for_its_depot()
  for offset = -3, 3 do
    railway.route(with_coal(railway.map(56, 56), 10, 10, 42, 42 + offset), coal())
  end
end

function tests.test_a_waiting_train_is_clear_of_the_switches()
  local plan = railway.route(with_coal(railway.map(64, 24), 12, 12, 52, 12), coal { length = 7, signal_spacing = 1 })
  for _, steps in ipairs { plan:tracks() } do
    local previous = 1
    for i, step in ipairs(steps) do
      lu.assertTrue(not step.signal or i - previous >= 7)
      previous = step.signal and i or previous
    end
  end
end

function tests.test_between_towns()
  local map = rail.generate { seed = 1 }
  local plan = railway.route(map, { from = { town = 0 }, to = { town = 1 } })
  lu.assertEquals(plan.cargo, "PASS")
  lu.assertEquals(railway.route(map, { from = { town = 0 }, to = { town = 1 }, cargo = "MAIL" }).cargo, "MAIL")
end

function tests.test_only_the_tiles_that_take_the_cargo_count()
  local rows = {}
  for y = 1, 24 do
    rows[y], rows[24 + 1 + y] = ("1"):rep(64), ("."):rep(64)
  end
  rows[25] = "kinds"
  local head = "tinomap 1\nsize 64 24\nindustry 0 5 12 COAL:9 - Mine\nindustry 1 30 12 - COAL Works\n"
  local tiles = "itile 5 12 0 -\nitile 30 12 1 COAL:4\nitile 55 3 1 COAL:8\nheights\n"
  local map = assert(rail.parse(head .. tiles .. table.concat(rows, "\n") .. "\nend"))
  lu.assertTrue(covers(railway.route(map, coal()).stations[2], { x = 55, y = 3 }))
end

function tests.test_says_why_not()
  local map = with_coal(railway.map(64, 24), 12, 12, 52, 12)
  railway.refused("no cargo: industry 0 (Mine) does not make WOOD", map:plan_route(coal { cargo = "WOOD" }))
  railway.refused("makes nothing that", map:plan_route { from = { industry = 1 }, to = { industry = 0 } })
  railway.refused("both ends are", map:plan_route { from = { industry = 1 }, to = { industry = 1 } })
  railway.refused("over budget", map:plan_route(coal { budget = 9000 }))

  local function drowned(is_water)
    local function kind_at(x, y)
      return is_water(x) and not (x == 52 and y == 12) and "r"
    end
    return with_coal(railway.map(64, 24, nil, kind_at), 12, 12, 52, 12)
  end
  local marooned = drowned(function(x)
    return x > 44
  end)
  railway.refused("no site for a station at industry 1 (Works)", marooned:plan_route(coal()))
  local parted = drowned(function(x)
    return x > 26 and x < 38
  end)
  railway.refused("no way through", parted:plan_route(coal { max_bridge = 8 }))
end

function tests.test_a_town_that_has_lost_its_trees()
  local function kind_at(x)
    return x > 40 and "t"
  end
  local map = with_coal(railway.map(64, 24, nil, kind_at), 12, 12, 52, 12)
  map:add_town { x = 52, y = 12 }
  railway.route(map, coal())
  for x = 42, 61 do
    assert(map:build(("clear %d 20"):format(x)))
  end
  railway.refused("the town refuses", map:plan_route(coal()))
end

function tests.test_misuse()
  local map = with_coal(railway.map(64, 24), 12, 12, 52, 12)
  lu.assertErrorMsgContains("the map has no town 3", map.plan_route, map, coal { from = { town = 3 } })
  lu.assertErrorMsgContains("either a town or an industry", map.plan_route, map, coal { from = {} })
  lu.assertErrorMsgContains("platforms must be from 1 to 12", map.plan_route, map, coal { platforms = 0 })
  lu.assertErrorMsgContains("expected a tino.rail.plan", map.build, map, {})
end

return tests
