-- Two teams that wander over a map, each agent looking for its nearest enemy ten times a second, beside the same
-- looking done by a plain Lua scan. Times are processor time.
--   tino run tests/bench/places.lua [-- AGENTS]

local tino = require "tino"

local AGENTS = tonumber(arg[1]) or 10000
local SIDE = math.ceil(math.sqrt(AGENTS * 6.5)) -- cells; 255 for 10,000 agents
local RANGE, ROAMING = 10, 20 -- cells
local RATE, LOOKS_A_SECOND = 60, 10
local WARM_UP, STEPS = 300, 600
local TARGET_MS = 4

local function within_map(coordinate)
  return math.max(0, math.min(coordinate, SIDE - 1))
end

local function wander(self)
  local world = self.world
  while true do
    local x, y = self.x + world:random(-ROAMING, ROAMING), self.y + world:random(-ROAMING, ROAMING)
    self:travel_to { x = within_map(x), y = within_map(y) }
  end
end

local function team(name, enemy, case)
  return tino.machine(name) {
    body = { speed = 3 },
    senses = { enemy = { kind = enemy, range = case.range, angle = case.angle, every = 1 / LOOKS_A_SECOND } },
    run = wander,
    tino.state "calm" { tino.when("enemy_dist < 2", "close") },
    tino.state "close" { tino.when("enemy_dist > 3", "calm") },
  }
end

local function populate(case)
  local world = tino.world { rate = RATE }
  local function random_cell()
    return world:random(0, SIDE - 1), world:random(0, SIDE - 1)
  end
  world.grid = case.walls and tino.path.grid(SIDE, SIDE) or nil
  for _ = 1, (case.walls or 0) * SIDE * SIDE do
    local x, y = random_cell()
    world.grid:set(x, y, false)
  end
  local teams = { team("red", "blue", case), team("blue", "red", case) }
  while world:stats().agents < AGENTS do
    local x, y = random_cell()
    if not world.grid or world.grid:get(x, y) then
      world:spawn(teams[world:stats().agents % 2 + 1], { x = x, y = y })
    end
  end
  return world, random_cell
end

-- Gives the mean, and the time that 99 steps in 100 stay within, in milliseconds.
local function time_steps(world, case, random_cell)
  local times, total = {}, 0
  world:step(WARM_UP)
  for step = 1, STEPS do
    local start = os.clock()
    if case.edits then
      local x, y = random_cell()
      world.grid:set(x, y, not world.grid:get(x, y))
    end
    world:step()
    times[step] = 1000 * (os.clock() - start)
    total = total + times[step]
  end
  table.sort(times)
  return total / STEPS, times[math.ceil(0.99 * STEPS)]
end

-- The peer has its enemies' coordinates in two flat lists, and neither moves anybody nor minds walls.
local function nearest_by_scan(x, y, xs, ys, range)
  local best, least = nil, range * range
  for i = 1, #xs do
    local dx, dy = xs[i] - x, ys[i] - y
    local squared = dx * dx + dy * dy
    if squared < least then
      best, least = i, squared
    end
  end
  return best
end

-- Milliseconds for one step's share of the looking. Each answer must be the one that tino's index gives.
local function time_scan(world, range)
  local reds, blues, xs, ys = world:agents "red", world:agents "blue", {}, {}
  for i, blue in ipairs(blues) do
    xs[i], ys[i] = blue.x + 0.0, blue.y + 0.0
  end
  local looks, found, start = math.ceil(AGENTS * LOOKS_A_SECOND / RATE), {}, os.clock()
  for i = 1, looks do
    found[i] = nearest_by_scan(reds[i].x + 0.0, reds[i].y + 0.0, xs, ys, range)
  end
  local time = 1000 * (os.clock() - start)
  for i = 1, looks do
    local ours = world:near(reds[i], range, { kind = "blue", limit = 1 })[1]
    assert(not found[i] or reds[i]:distance_to(ours) == reds[i]:distance_to(blues[found[i]]), "the scan disagrees")
  end
  return time
end

local CASES = {
  { name = "open ground, range 10", range = RANGE },
  { name = "open ground, any range", range = math.huge },
  { name = "10% walls, range 10", range = RANGE, walls = 0.1 },
  { name = "the same, 120 degree cones", range = RANGE, walls = 0.1, angle = math.rad(120) },
  { name = "the same, an edit each step", range = RANGE, walls = 0.1, angle = math.rad(120), edits = true },
}

print(
  ("%d walking agents on %d x %d cells; the target for 10,000 is %g ms a step"):format(AGENTS, SIDE, SIDE, TARGET_MS)
)
print(("%-30s %8s %8s %12s %7s"):format("case", "mean ms", "99% ms", "Lua scan ms", "ratio"))
for _, case in ipairs(CASES) do
  collectgarbage()
  local world, random_cell = populate(case)
  local mean, slow = time_steps(world, case, random_cell)
  local scan = time_scan(world, case.range)
  print(("%-30s %8.2f %8.2f %12.1f %7.1f"):format(case.name, mean, slow, scan, scan / mean))
end
