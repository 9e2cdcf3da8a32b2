-- Many lines, one after another, on rough generated land. Each must be sound, whatever is in its way.

local lu = require "luaunit"
local rail = require("tino").rail
local railway = require "tests.support.railway"

local METHODS, HEADINGS = { "graded", "levelled", "none" }, { "+x", "+y", "-x", "-y" }

local tests = {}

local function trades(map)
  local routes = {}
  for _, source in ipairs(map:industries()) do
    for _, goal in ipairs(map:industries()) do
      routes[#routes + 1] = source.produces[goal.accepts[1]] and { source.id, goal.id } or nil
    end
  end
  return routes
end

function tests.test_crossing_routes()
  local asked, planned = 0, 0
  for seed = 1, 12 do
    local map = rail.generate { seed = seed, peak = 4 + seed }
    for i, ends in ipairs(trades(map)) do
      local options = { from = { industry = ends[1] }, to = { industry = ends[2] } }
      options.earthworks, options.platforms = METHODS[i % 3 + 1], i % 4 + 1
      local plan = i % 2 == 0 and map:plan_route(options)
      asked, planned = asked + (i + 1) % 2, planned + (plan and 1 or 0)
      if plan then
        assert(map:build(railway.check(map, plan)))
      end
    end
  end
  lu.assertTrue(planned > 0.8 * asked, planned .. " of " .. asked)
end

function tests.test_random_ends_with_random_options()
  math.randomseed(1)
  local random, planned = math.random, 0
  local function any_end(map)
    return { x = random(map.width - 3), y = random(map.height - 3), heading = HEADINGS[random(4)] }
  end
  for seed = 1, 60 do
    local map = rail.generate { seed = seed, width = 64, peak = random(30) }
    for _ = 1, 30 do
      local budget = random(0, 20000)
      local plan, reason = map:plan_track {
        from = any_end(map),
        to = any_end(map),
        earthworks = METHODS[random(3)],
        earthworks_budget = budget,
        weights = { bend = random(0, 4000), climb = random(0, 9000) },
        max_nodes = 50000,
      }
      if plan then
        planned = planned + 1
        lu.assertTrue(plan.earthworks_cost <= budget)
        assert(map:build(railway.check(map, plan)))
      else
        lu.assertTrue(reason:find "^no site" ~= nil or reason:find "^no way through" ~= nil, reason)
      end
    end
  end
  lu.assertTrue(planned > 150, tostring(planned))
end

function tests.test_earthworks_make_climbs_fall()
  local climbs = { graded = 0, levelled = 0, none = 0 }
  for seed = 1, 3 do
    local map = rail.generate { seed = seed, peak = 16 }
    for _, ends in ipairs(trades(map)) do
      for _, method in ipairs(METHODS) do
        local plan = map:plan_route { from = { industry = ends[1] }, to = { industry = ends[2] }, earthworks = method }
        climbs[method] = climbs[method] + (plan and plan.climbs or 0)
      end
    end
  end
  lu.assertTrue(climbs.graded < climbs.none and climbs.levelled < climbs.none, lu.prettystr(climbs))
end

return tests
