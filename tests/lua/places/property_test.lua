-- Random worlds, against a plain scan and a fresh search.

local lu = require "luaunit"
local places = require "tests.support.places"
local tino = require "tino"

local T = {}

local function distance(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  return math.sqrt(dx * dx + dy * dy)
end

local function scan(world, centre, radius, kind)
  local found, distances = {}, {}
  for _, agent in ipairs(world:agents(kind)) do
    distances[agent] = distance(centre, agent)
    if agent ~= centre and distances[agent] <= radius and distances[agent] < math.huge then
      found[#found + 1] = agent
    end
  end
  table.sort(found, function(a, b)
    return distances[a] < distances[b] or distances[a] == distances[b] and a.id < b.id
  end)
  return found
end

local WILD = { math.huge, -math.huge, 0 / 0, 1e300, -1e18, 1e-200 }

-- Each gives a coordinate.
local SPREADS = {
  function(world)
    return world:random(-8, 8) -- many ties
  end,
  function(world)
    return world:random() * 1e-3
  end,
  function(world)
    return world:random(-1, 1) * 1e7 + world:random() * 20 -- far clusters
  end,
  function(world)
    return world:random(20) == 1 and WILD[world:random(#WILD)] or world:random() * 40 - 20
  end,
}

local function stir(world, kinds, spread, spawns)
  for _ = 1, spawns do
    world:spawn(kinds[world:random(#kinds)], { x = spread(world), y = spread(world), heading = world:random() * 7 })
  end
  for _, agent in ipairs(world:agents()) do
    local roll = world:random(spawns > 0 and 12 or 3)
    if roll == 1 then
      agent:despawn()
    elseif roll < 4 then
      agent[roll == 2 and "x" or "y"] = spread(world)
    end
  end
end

function T.test_near_equals_a_scan()
  local guard = places.mover "guard"
  local kinds = { guard, guard:variant "captain" {}, places.mover "thief" }
  for seed, spread in ipairs(SPREADS) do
    local world = tino.world { seed = seed }
    for round = 1, 14 do
      stir(world, kinds, spread, round <= 8 and 40 or 0)
      local agents = world:agents()
      for _ = 1, #agents > 0 and 12 or 0 do
        local centre = agents[world:random(#agents)]
        local radius = ({ 0, 3, 1e-4, math.huge, 2 ^ world:random(-12, 26) })[world:random(5)]
        local kind = ({ "guard", "captain", "thief" })[world:random(4)]
        local wanted, limit = places.ids(scan(world, centre, radius, kind)), world:random(0, 5)
        lu.assertEquals(places.ids(world:near(centre, radius, { kind = kind })), wanted)
        local few = places.ids(world:near(centre, radius, { kind = kind, limit = limit }))
        lu.assertEquals(few, { (table.unpack or unpack)(wanted, 1, math.min(limit, #wanted)) })
      end
    end
  end
end

function T.test_near_lists_a_large_crowd()
  local world, dot = tino.world(), places.mover "dot"
  for i = 1, 1500 do
    world:spawn(dot, { x = 1500 - i })
  end
  local found = world:near({ x = 0, y = 0 }, 1199)
  lu.assertEquals({ #found, found[1].id, found[1200].id }, { 1200, 1500, 301 })
end

local SIDE = 16

local function anywhere(world)
  return world:random() * (SIDE - 1)
end

local function scatter_walls(world, options)
  world.grid = tino.path.grid(SIDE, SIDE, options)
  for _ = 1, 45 do
    world.grid:set(world:random(0, SIDE - 1), world:random(0, SIDE - 1), false)
  end
end

function T.test_senses_equal_a_scan()
  local world = tino.world()
  local senses = { enemy = { kind = "thief", range = 6, angle = "fov" } }
  local kinds = { places.mover("guard", { vars = { fov = 0 }, senses = senses }), places.mover "thief" }
  scatter_walls(world)
  local sightings = 0
  for _ = 1, 6 do
    stir(world, kinds, anywhere, 50)
    for _, guard in ipairs(world:agents "guard") do
      guard.fov = world:random() * 7
    end
    world:step()
    for _, guard in ipairs(world:agents "guard") do
      local wanted
      for _, thief in ipairs(scan(world, guard, 6, "thief")) do
        local ahead = (thief.x - guard.x) * math.cos(guard.heading) + (thief.y - guard.y) * math.sin(guard.heading)
        local in_cone = math.acos(ahead / distance(guard, thief)) <= guard.fov / 2
        if in_cone and world.grid:line(guard.x, guard.y, thief.x, thief.y) then
          wanted = wanted or thief
        end
      end
      lu.assertIs(guard.enemy, wanted)
      lu.assertEquals(guard.enemy_dist, wanted and distance(guard, wanted) or math.huge)
      sightings = sightings + (wanted and 1 or 0)
    end
  end
  lu.assertTrue(sightings > 50)
end

local function cell(place)
  return math.floor(place.x + 0.5), math.floor(place.y + 0.5)
end

local function fresh_path(grid, from, to)
  local x, y = cell(from)
  return grid:find(x, y, cell(to))
end

local function edit(world)
  local cost = ({ false, false, 1, 1, 1, 0.5, 4 })[world:random(7)]
  world.grid:set(world:random(0, SIDE - 1), world:random(0, SIDE - 1), cost)
end

function T.test_walkers_keep_their_pace_stay_out_of_walls_and_arrive_while_the_grid_changes()
  local arrivals = 0
  for seed = 1, 12 do
    local world = tino.world { seed = seed }
    scatter_walls(world, { moves = seed % 2 == 0 and 4 or 8, corners = ({ "avoid", "cut", "squeeze" })[seed % 3 + 1] })
    local walker, grid, goals = places.mover("walker", { body = { speed = 23 } }), world.grid, {}
    for i = 1, 12 do
      local goal = { x = anywhere(world), y = anywhere(world) }
      goals[i] = world:spawn(walker, { x = anywhere(world), y = anywhere(world) }):move_to(goal) and goal
    end
    for tick = 1, 160 do
      if tick < 30 then
        edit(world)
      end
      local before = {}
      for i, agent in ipairs(world:agents()) do
        before[i] = { x = agent.x, y = agent.y }
      end
      world:step()
      for i, agent in ipairs(world:agents()) do
        lu.assertTrue(distance(before[i], agent) <= 23 / 60 + 1e-6)
        lu.assertTrue(not grid:get(cell(before[i])) or grid:get(cell(agent)) ~= false)
      end
    end
    for i, agent in ipairs(world:agents()) do
      if goals[i] and fresh_path(grid, agent, goals[i]) then
        lu.assertEquals(distance(agent, goals[i]), 0)
        arrivals = arrivals + 1
      end
    end
  end
  lu.assertTrue(arrivals > 60)
end

function T.test_a_repaired_route_costs_what_a_fresh_search_does()
  local world = tino.world()
  scatter_walls(world)
  local walker, grid, goals = places.mover("walker", { body = { speed = 0 } }), world.grid, {}
  for i = 1, 20 do
    local goal = { x = world:random(0, SIDE - 1), y = world:random(0, SIDE - 1) }
    local agent = world:spawn(walker, { x = world:random(0, SIDE - 1), y = world:random(0, SIDE - 1) })
    goals[i] = agent:move_to(goal) and goal
  end
  for _ = 1, 150 do
    edit(world)
    world:step()
    for i, agent in ipairs(world:agents()) do
      if goals[i] and grid:get(agent.x, agent.y) then
        local cost, from, path = 0, agent, fresh_path(grid, agent, goals[i])
        for _, point in ipairs(agent:route()) do
          lu.assertTrue(grid:line(from.x, from.y, point.x, point.y))
          cost, from = cost + distance(from, point) * grid:get(point.x, point.y), point
        end
        lu.assertAlmostEquals(cost, path and path.cost or 0, 1e-4)
      end
    end
  end
end

return T
