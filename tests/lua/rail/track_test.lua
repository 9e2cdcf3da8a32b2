local lu = require "luaunit"
local railway = require "tests.support.railway"

local eastwards, track = railway.eastwards, railway.track
local HEADINGS = { "+x", "+y", "-x", "-y" }

local tests = {}

-- A band of one kind across the whole map, from column `first` to `last`.
local function banded(symbol, first, last)
  return railway.map(40, 12, nil, function(x)
    return x >= first and x <= last and symbol
  end)
end

-- Level 3, with a short ridge and a short ditch across the whole map.
local function rolling()
  return railway.map(40, 14, function(x)
    return (x == 12 or x == 13) and 4 or (x == 25 or x == 26) and 2 or 3
  end)
end

function tests.test_a_straight_line()
  local plan = track(railway.map(30, 10), eastwards(3, 4, 22, 4))
  lu.assertEquals({ plan.length, plan.turns, plan.climbs, plan.cost }, { 20, 0, 0, 40 * 120 + 8 * 65 })
  lu.assertNil(plan.stations)
  local out, home = plan:tracks()
  lu.assertEquals({ out[1].x, out[1].y, home[1].x, home[1].y, home[1].heading }, { 3, 5, 22, 4, "-x" })
end

function tests.test_the_shortest_lines()
  for length = 1, 3 do
    lu.assertEquals(track(railway.map(12, 10), eastwards(3, 4, 2 + length, 4)).length, length)
  end
end

function tests.test_a_sidestep_is_one_diagonal()
  lu.assertEquals(track(railway.map(40, 24), eastwards(3, 4, 33, 16)).turns, 2)
end

function tests.test_every_pair_of_headings_at_close_quarters()
  local map = railway.map(32, 32)
  for _, leaving in ipairs(HEADINGS) do
    for _, arriving in ipairs(HEADINGS) do
      for _, place in ipairs { { 18, 15 }, { 12, 15 }, { 15, 18 }, { 12, 13 }, { 19, 12 } } do
        local to = { x = place[1], y = place[2], heading = arriving }
        local out = track(map, { from = { x = 15, y = 15, heading = leaving }, to = to }):tracks()
        lu.assertEquals({ out[1].heading, out[#out].heading }, { leaving, arriving })
      end
    end
  end
end

function tests.test_a_line_that_must_loop_bridges_itself()
  -- Two corridors that cross, joined by a yard in one corner.
  local map = railway.map(40, 40, nil, function(x, y)
    local open = (y == 20 or y == 21) or (x == 20 or x == 21) or (x >= 26 and y >= 20) or (y >= 26 and x >= 20)
    return not open and "o"
  end)
  assert(map:build "rail 20 19 X\nrail 21 19 X")
  local options = { from = { x = 3, y = 20, heading = "+x" }, to = { x = 20, y = 3, heading = "-y" }, max_tunnel = 0 }
  lu.assertEquals(track(map, options).bridges, 1)
end

function tests.test_crosses_rivers_roads_and_earlier_lines()
  lu.assertStrContains(track(banded("r", 15, 20), eastwards(3, 4, 35, 4)):commands(), "bridge 14 4 21 4 4\n")
  local road = banded("|", 15, 15)
  lu.assertEquals(track(road, eastwards(3, 4, 35, 4)):tracks()[13].way, "crossing")
  lu.assertEquals(track(road, eastwards(3, 4, 35, 4, { weights = { crossing = math.huge } })).bridges, 1)
  local map = railway.map(40, 12)
  assert(map:build(track(map, { from = { x = 20, y = 1, heading = "+y" }, to = { x = 20, y = 10, heading = "+y" } })))
  lu.assertEquals(track(map, eastwards(3, 4, 35, 4)).bridges, 1)
end

function tests.test_bridges_have_a_length_and_a_speed()
  local river = banded("r", 15, 20)
  railway.refused(
    "no way through with bridges of up to 5",
    river:plan_track(eastwards(3, 4, 35, 4, { max_bridge = 5 }))
  )
  lu.assertStrContains(track(river, eastwards(3, 4, 35, 4, { max_bridge = 6, bridge_speed = 999 })):commands(), "4 8\n")
end

function tests.test_weights_choose_between_climbs_bridges_and_tunnels()
  local function plan(weights, max_tunnel)
    local made =
      track(rolling(), eastwards(3, 6, 35, 6, { weights = weights, earthworks = "none", max_tunnel = max_tunnel }))
    return { made.climbs, made.tunnels, made.bridges }
  end
  lu.assertEquals(plan { climb = 0 }, { 4, 0, 0 })
  lu.assertEquals(plan { climb = 5000 }, { 0, 1, 1 })
  lu.assertEquals(plan { climb = math.huge }, { 0, 1, 1 })
  lu.assertEquals(plan { climb = 5000, tunnel = 20000 }, { 2, 0, 1 })
  lu.assertEquals(plan { climb = 5000, bridge = 20000 }, { 2, 1, 0 })
  lu.assertEquals(plan({ climb = 5000 }, 0), { 2, 0, 1 })
end

function tests.test_the_weight_of_a_bend()
  local map = railway.map(40, 16, nil, function(x, y)
    return x >= 16 and x <= 22 and y <= 7 and "f"
  end)
  lu.assertEquals(track(map, eastwards(3, 5, 35, 5, { weights = { bend = 100 } })).turns, 4)
  lu.assertEquals(track(map, eastwards(3, 5, 35, 5)).turns, 0)
  railway.refused("no way through", map:plan_track(eastwards(3, 5, 35, 6, { weights = { bend = math.huge } })))
end

function tests.test_earthworks_remove_climbs_within_their_budgets()
  local function plan(options)
    options.max_bridge, options.max_tunnel = 0, 0
    return track(rolling(), eastwards(3, 6, 35, 6, options))
  end
  lu.assertEquals(plan({ earthworks = "none" }).climbs, 4)
  for _, method in ipairs { "graded", "levelled" } do
    local free, held = plan { earthworks = method }, plan { earthworks = method, earthworks_budget = 1900 }
    lu.assertEquals({ free.climbs, held.climbs }, { 0, 2 })
    lu.assertTrue(free.earthworks_cost > 1900 and held.earthworks_cost <= 1900)
    lu.assertEquals(plan({ earthworks = method, corner_budget = 200 }).earthworks_cost, 0)
  end
end

function tests.test_a_budget_buys_a_plainer_line_or_none()
  local fine = track(rolling(), eastwards(3, 6, 35, 6))
  local plain = track(rolling(), eastwards(3, 6, 35, 6, { budget = fine.cost - 1 }))
  lu.assertTrue(plain.cost < fine.cost and plain.climbs > fine.climbs)
  local reason = ("over budget: the cheapest plan found costs %d"):format(plain.cost)
  railway.refused(reason, rolling():plan_track(eastwards(3, 6, 35, 6, { budget = 100 })))
end

function tests.test_says_why_not()
  local wall = banded("H", 20, 20)
  railway.refused("no way through", wall:plan_track(eastwards(3, 4, 35, 4)))
  railway.refused("no way through: the start is shut in", wall:plan_track(eastwards(19, 4, 35, 4)))
  railway.refused("no site for the far end", wall:plan_track(eastwards(3, 4, 20, 4)))
  railway.refused("within max_nodes = 20", rolling():plan_track(eastwards(3, 4, 35, 9, { max_nodes = 20 })))
end

function tests.test_planning_leaves_the_map_alone()
  local map = rolling()
  local before = railway.fingerprint(map)
  lu.assertEquals(track(map, eastwards(3, 3, 35, 9)):commands(), track(map, eastwards(3, 3, 35, 9)):commands())
  lu.assertEquals(railway.fingerprint(map), before)
end

function tests.test_misuse()
  local map = railway.map(20, 10)
  for message, options in pairs {
    ["the option 'from' is missing"] = {},
    ["outside the map"] = eastwards(3, 8, 12, 4),
    ["did you mean 'climb'?"] = eastwards(3, 4, 12, 4, { weights = { climbs = 1 } }),
    ["the weight of a bend must be from 0"] = eastwards(3, 4, 12, 4, { weights = { bend = -1 } }),
    ["budget must be zero or more"] = eastwards(3, 4, 12, 4, { budget = 0 / 0 }),
    ["max_bridge must be from 0 to 64"] = eastwards(3, 4, 12, 4, { max_bridge = 65 }),
    ["unknown option 'platforms'"] = eastwards(3, 4, 12, 4, { platforms = 2 }),
  } do
    lu.assertErrorMsgContains(message, map.plan_track, map, options)
  end
end

return tests
