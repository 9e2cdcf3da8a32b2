-- Makes the plans that check.py builds in the game, and prints them as JSON.
--   build/tino run tests/openttd/cases.lua -- CASE MAP

local json = require("tino.core").json
local rail = require("tino").rail

local case_name, path = arg[1], arg[2]
local map = assert(rail.load(path))
local plans = {}

local function distance(a, b)
  return math.abs(a.x - b.x) + math.abs(a.y - b.y)
end

-- Pairs of industries that trade, those that make the most first.
local function trades(nearest, furthest)
  local found, industries = {}, map:industries()
  for _, source in ipairs(industries) do
    for _, goal in ipairs(industries) do
      local amount, tiles = source.produces[goal.accepts[1]] or 0, distance(source, goal)
      if amount > 0 and tiles >= nearest and tiles <= furthest then
        found[#found + 1] = { source = source.id, goal = goal.id, rank = -amount * 1e6 + #found }
      end
    end
  end
  table.sort(found, function(a, b)
    return a.rank < b.rank
  end)
  return found
end

local function keep(plan, trains)
  assert(map:build(plan))
  trains.cost, trains.commands = plan.cost, plan:commands()
  trains.stations, trains.depot, trains.cargo = plan.stations, plan.depot, plan.cargo
  plans[#plans + 1] = trains
end

local used = {}

-- The first route from an unused source that can be planned with these options, and that `suits`.
local function find_route(nearest, furthest, options, facing, suits)
  for _, trade in ipairs(trades(nearest, furthest)) do
    options.from, options.to = { industry = trade.source, facing = facing }, { industry = trade.goal }
    local plan = not used[trade.source] and map:plan_route(options)
    if plan and (not suits or suits(plan)) then
      used[trade.source] = true
      return plan
    end
  end
  error "the map has no route that suits"
end

local cases = {}

-- One of each kind of earthworks, a tunnel, a bridge, and a line between towns.
function cases.routes()
  local shuttles = function()
    return { verb = "shuttle", count = 4, wagons = 7 }
  end
  local towns = map:towns()
  table.sort(towns, function(a, b)
    return a.population - a.id / #towns > b.population - b.id / #towns
  end)
  for i = 2, #towns do
    local options = { from = { town = towns[1].id }, to = { town = towns[i].id } }
    local plan = distance(towns[1], towns[i]) <= 100 and map:plan_route(options)
    if plan then
      keep(plan, shuttles())
      break
    end
  end
  assert(#plans == 1, "the largest town has no route")
  for _, earthworks in ipairs { "graded", "levelled", "none" } do
    keep(find_route(50, 100, { earthworks = earthworks }), shuttles())
  end
  for _, field in ipairs { "tunnels", "bridges" } do
    local plan = find_route(30, 100, { earthworks = "none", weights = { climb = 8000 } }, nil, function(plan)
      return plan[field] > 0
    end)
    keep(plan, shuttles())
  end
end

-- Trains that wait for full loads fill every platform of the first station.
for _, platforms in ipairs { 1, 3, 4 } do
  cases["platforms-" .. platforms] = function()
    for _, facing in ipairs { "+x", "+y", "-x", "-y" } do
      local plan = find_route(30, 70, { platforms = platforms, length = 4 }, facing)
      keep(plan, { verb = "train", count = platforms + 1, wagons = 3, every_platform = true })
    end
  end
end

-- As many trains as a short line is said to take, each as long as its platforms.
function cases.crowd()
  for platforms = 1, 3 do
    local plan = find_route(20, 45, { platforms = platforms })
    keep(plan, { verb = "shuttle", count = plan.most_trains, wagons = 8 })
  end
end

-- Random commands, packed so closely that they keep meeting each other. The game must take all that our rules do.
function cases.rules()
  local TRIES_A_PATCH, PATCHES, PATCH = 500, 24, 12
  local STEPS, PIECES = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }, { "X", "Y", "N", "S", "W", "E" }
  local random, accepted, cost = math.random, {}, 0
  local function any_command(x, y)
    local dx, dy = table.unpack(STEPS[random(#STEPS)])
    local span, track = random(7), ("rail %d %d %s"):format(x, y, PIECES[random(#PIECES)])
    local choices = {
      track,
      track,
      ("%s %d %d"):format(random(2) == 1 and "raise" or "lower", x, y),
      ("tunnel %d %d"):format(x, y),
      ("bridge %d %d %d %d %d"):format(x, y, x + span * dx, y + span * dy, random(0, 9)),
      ("signal %d %d %d %d oneway"):format(x, y, x + dx, y + dy),
      random(8) == 1 and ("depot %d %d %d %d"):format(x, y, x + dx, y + dy) or track,
      random(8) == 1 and ("station %d %d %s %d %d"):format(x, y, PIECES[random(2)], random(2), random(3)) or track,
    }
    return choices[random(#choices)]
  end
  -- The sea and the towns change things while the commands are done, so the patches keep away from both.
  local function is_quiet(left, top)
    local quiet = true
    for _, town in ipairs(map:towns()) do
      quiet = quiet and distance(town, { x = left + PATCH / 2, y = top + PATCH / 2 }) > PATCH * 2
    end
    for corner = 0, PATCH * PATCH - 1 do
      quiet = quiet and map:level(left + corner % PATCH, top + math.floor(corner / PATCH)) > 2
    end
    return quiet
  end
  math.randomseed(1)
  for _ = 1, PATCHES do
    local left, top
    repeat
      left, top = random(map.width), random(map.height)
    until is_quiet(left, top)
    for _ = 1, TRIES_A_PATCH do
      local command = any_command(left + random(PATCH - 2), top + random(PATCH - 2))
      local price = map:build(command)
      accepted[#accepted + 1], cost = price and command, cost + (price or 0)
    end
  end
  plans[1] = { cost = cost, commands = table.concat(accepted, "\n"), count = 0 }
end

cases[case_name]()
print(json.encode(plans))
