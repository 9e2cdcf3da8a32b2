-- Small maps for the railway tests, and a check of a plan that goes by its commands alone, as a train would.

local lu = require "luaunit"
local rail = require("tino").rail

local railway = {}

-- A map whose corners and tiles are given by functions of x and y. By default it is grass at level 1.
function railway.map(width, height, level_at, kind_at)
  local heights, kinds = {}, {}
  for y = 0, height - 1 do
    local levels, symbols = {}, {}
    for x = 0, width - 1 do
      levels[x + 1], symbols[x + 1] = level_at and level_at(x, y) or 1, kind_at and kind_at(x, y) or "."
    end
    heights[y + 1], kinds[y + 1] = levels, table.concat(symbols)
  end
  return assert(rail.map { heights = heights, kinds = kinds })
end

-- Every level and kind, to compare a map with itself later.
function railway.fingerprint(map)
  local parts = {}
  for tile = 0, map.width * map.height - 1 do
    local x, y = tile % map.width, math.floor(tile / map.width)
    parts[tile + 1] = map:level(x, y) .. map:kind(x, y)
  end
  return table.concat(parts)
end

-- Options for track between two ends that both head +x.
function railway.eastwards(x1, y1, x2, y2, options)
  options = options or {}
  options.from, options.to = { x = x1, y = y1, heading = "+x" }, { x = x2, y = y2, heading = "+x" }
  return options
end

-- Reading the commands ------------------------------------------------------------------------------------------------

local STEPS = { ["+x"] = { 1, 0 }, ["+y"] = { 0, 1 }, ["-x"] = { -1, 0 }, ["-y"] = { 0, -1 } }
local OPPOSITE = { ["+x"] = "-x", ["-x"] = "+x", ["+y"] = "-y", ["-y"] = "+y" }
local SIDES = {
  X = { "-x", "+x" },
  Y = { "-y", "+y" },
  N = { "-x", "-y" },
  S = { "+x", "+y" },
  W = { "+x", "-y" },
  E = { "-x", "+y" },
}
local SAME_DIAGONAL = { N = "S", S = "N", W = "E", E = "W" }

local function key(x, y)
  return x .. "," .. y
end

local function read_commands(plan)
  local built = { pieces = {}, signals = {}, platforms = {} }
  local function add_piece(x, y, piece)
    built.pieces[key(x, y)] = (built.pieces[key(x, y)] or "") .. piece
  end
  for verb, x, y, rest in plan:commands():gmatch "(%a+) (%d+) (%d+) ?([^\n]*)" do
    if verb == "rail" then
      add_piece(x, y, rest)
    elseif verb == "signal" then
      built.signals[key(x, y) .. " from " .. key(rest:match "(%d+) (%d+)")] = true
    elseif verb == "station" then
      local axis, platforms, length = rest:match "(%a) (%d+) (%d+)"
      for tile = 0, platforms * length - 1 do
        local across, along = math.floor(tile / length), tile % tonumber(length)
        local place = axis == "X" and key(x + along, y + across) or key(x + across, y + along)
        built.platforms[place] = ("%s/%d"):format(key(x, y), across)
      end
    end
  end
  return built
end

local function exit_of(piece, heading)
  local sides, entry = SIDES[piece], OPPOSITE[heading]
  return sides[1] == entry and sides[2] or sides[2] == entry and sides[1] or nil
end

local function is_sharp(piece, next_piece)
  return SAME_DIAGONAL[piece] and SAME_DIAGONAL[next_piece] and SAME_DIAGONAL[piece] ~= next_piece
end

-- Checks --------------------------------------------------------------------------------------------------------------

local function check_track(built, steps, seen)
  for i, step in ipairs(steps) do
    local place, previous = key(step.x, step.y), steps[i - 1]
    local other = seen[place .. step.way]
    lu.assertTrue(not other or other == SAME_DIAGONAL[step.piece], "the line runs into itself at " .. place)
    seen[place .. step.way] = step.way ~= "tunnel" and step.piece or nil
    if step.way == "ground" or step.way == "crossing" then
      lu.assertStrContains(built.pieces[place] or "", step.piece)
    end
    if previous then
      local move = STEPS[previous.heading]
      lu.assertEquals(place, key(previous.x + move[1], previous.y + move[2]))
      lu.assertEquals(exit_of(step.piece, previous.heading), step.heading)
      lu.assertEquals(step.level - step.rise, previous.level)
      lu.assertFalse(is_sharp(previous.piece, step.piece) or false, "a 90° bend at " .. place)
    end
    if previous and step.way == "ground" and previous.way == "ground" then
      lu.assertEquals(built.signals[place .. " from " .. key(previous.x, previous.y)] or false, step.signal)
      lu.assertNil(built.signals[key(previous.x, previous.y) .. " from " .. place], "a signal faces the wrong way")
    end
  end
  lu.assertTrue(steps[#steps].signal)
end

-- The platforms that a train can reach when it leaves a tile by `heading`.
local function platforms_beyond(built, x, y, heading, piece, found)
  x, y = x + STEPS[heading][1], y + STEPS[heading][2]
  if built.platforms[key(x, y)] then
    found[built.platforms[key(x, y)]] = true
  end
  for next_piece in (built.pieces[key(x, y)] or ""):gmatch "." do
    if exit_of(next_piece, heading) and not is_sharp(piece, next_piece) then
      platforms_beyond(built, x, y, exit_of(next_piece, heading), next_piece, found)
    end
  end
  return found
end

local function check_station(built, station, arriving, leaving)
  local expected = {}
  for platform = 0, (station.facing:find "x" and station.height or station.width) - 1 do
    expected[("%s/%d"):format(key(station.x, station.y), platform)] = true
  end
  lu.assertEquals({ arriving.heading, leaving.heading }, { OPPOSITE[station.facing], station.facing })
  for _, step in ipairs { arriving, leaving } do
    lu.assertEquals(platforms_beyond(built, step.x, step.y, OPPOSITE[station.facing], step.piece, {}), expected)
  end
end

-- Fails unless trains could run both ways and use every platform, and the plan builds at its price. Returns the plan.
function railway.check(map, plan, problem)
  lu.assertNotNil(plan, problem)
  local built, seen = read_commands(plan), {}
  local out, home = plan:tracks()
  check_track(built, out, seen)
  check_track(built, home, seen)
  if plan.stations then
    check_station(built, plan.stations[1], home[#home], out[1])
    check_station(built, plan.stations[2], out[#out], home[1])
  end
  lu.assertEquals(map:copy():build(plan:commands()), plan.cost)
  return plan
end

function railway.track(map, options)
  return railway.check(map, map:plan_track(options))
end

function railway.route(map, options)
  return railway.check(map, map:plan_route(options))
end

-- Fails unless the results are nil and a reason that holds `text`.
function railway.refused(text, result, reason)
  lu.assertNil(result)
  lu.assertStrContains(reason, text)
end

return railway
