-- Plans the same routes with each kind of earthworks, and prints what they come to and how long they take.
--   build/tino run tests/bench/rail.lua -- MAP...

local rail = require("tino").rail

local METHODS = { "none", "levelled", "graded" }
local PEER = "levelled" -- Rios's method, which the default is measured against
local ROUTES_A_MAP, NEAREST, FURTHEST = 40, 70, 130
local SUMMED = { "climbs", "turns", "cost", "earthworks_cost" }

-- Routes between industries, spread evenly over all that the map has.
local function routes_of(map)
  local all, industries = {}, map:industries()
  for _, source in ipairs(industries) do
    for _, goal in ipairs(industries) do
      local distance = math.abs(source.x - goal.x) + math.abs(source.y - goal.y)
      local cargo = goal.accepts[1]
      if source.produces[cargo] and distance >= NEAREST and distance <= FURTHEST then
        all[#all + 1] = { map = map, from = { industry = source.id }, to = { industry = goal.id } }
      end
    end
  end
  local chosen, count = {}, math.min(#all, ROUTES_A_MAP)
  for i = 1, count do
    chosen[i] = all[math.ceil(i * #all / count)]
  end
  return chosen
end

local function measure(routes, method)
  local result = { planned = 0, seconds = 0, times = {} }
  for _, route in ipairs(routes) do
    local start = os.clock()
    local plan = route.map:plan_route { from = route.from, to = route.to, earthworks = method }
    local seconds = os.clock() - start
    table.insert(result.times, seconds * 1000)
    result.seconds = result.seconds + seconds
    result.planned = result.planned + (plan and 1 or 0)
    for _, field in ipairs(SUMMED) do
      result[field] = (result[field] or 0) + (plan and plan[field] or 0)
    end
  end
  table.sort(result.times)
  return result
end

local routes = {}
for _, path in ipairs(arg) do
  for _, route in ipairs(routes_of(assert(rail.load(path)))) do
    routes[#routes + 1] = route
  end
end
assert(#routes > 0, "name one or more map files")

local results = {}
for _, method in ipairs(METHODS) do
  results[method] = measure(routes, method)
end

print(("%d routes of %d to %d tiles; means for a route, and CPU time"):format(#routes, NEAREST, FURTHEST))
print "earthworks  planned  climbs  bends    cost  earthworks  median ms  longest ms  time / levelled"
for _, method in ipairs(METHODS) do
  local result = results[method]
  local count, times = result.planned, result.times
  print(
    ("%-10s %8d %7.1f %6.1f %7.0f %11.0f %10.0f %11.0f %16.2f"):format(
      method,
      count,
      result.climbs / count,
      result.turns / count,
      result.cost / count,
      result.earthworks_cost / count,
      times[math.ceil(#times / 2)],
      times[#times],
      result.seconds / results[PEER].seconds
    )
  )
end
