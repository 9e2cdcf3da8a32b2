-- Everything at once, in a seeded order: walks, stacks, faults, despawns, edits and reloads that come and go.

local lu = require "luaunit"
local tino = require "tino"

local SIDE = 12
local T = {}

local function somewhere(world)
  local agents = world:agents()
  if world:random(3) == 1 then
    return agents[world:random(#agents)]
  end
  return { x = world:random() * SIDE - 1, y = world:random() * SIDE - 1 }
end

local function define(has_body, has_senses)
  return tino.stack "rover" {
    body = has_body and { speed = 20 } or nil,
    senses = has_body and has_senses and { other = { range = 4, angle = 3, every = 0.05 } } or nil,
    vars = { x = 0, y = 0 },
    tino.on("shout", "go"),
    tino.action "go" {
      run = function(self)
        self:travel_to(somewhere(self.world), { within = self.world:random(0, 1) })
      end,
    },
    tino.action "rest" {
      run = function(self)
        self:wait(0.1)
      end,
    },
  }
end

local function upset(world, agent, roll)
  if roll <= 8 then
    agent:push(roll <= 6 and "go" or "rest")
  elseif roll <= 10 and #agent:stack() > 0 then
    agent:pop()
  elseif roll <= 14 then
    pcall(agent.move_to, agent, somewhere(world)) -- it may have no body just now
  elseif roll == 15 then
    agent:despawn()
    world:spawn(world:behaviours()[1], { x = world:random(0, SIDE - 1) })
  elseif roll == 16 then
    world:broadcast("shout", nil, { at = agent, radius = 2, delay = 0.05 })
  elseif roll == 17 and world:random(4) == 1 then
    assert(world:reload(define(world:random(6) > 1, world:random(3) > 1)))
  elseif roll == 18 then
    agent.x = world:random() * SIDE
  else
    world.grid:set(world:random(0, SIDE - 1), world:random(0, SIDE - 1), world:random(4) > 1)
  end
end

-- Which slots agents get depends on when the collector runs, and the outcome must not.
local function play(collects)
  local world, trail = tino.world { seed = 5, on_error = function() end }, {}
  world.grid = tino.path.grid(SIDE, SIDE)
  local rover = define(true, true)
  for i = 1, 24 do
    world:spawn(rover, { x = i % SIDE, y = i % 7 })
  end
  for tick = 1, 600 do
    for _ = 1, 3 do
      upset(world, world:agents()[world:random(24)], world:random(22))
    end
    world:step()
    if collects and tick % 50 == 0 then
      collectgarbage()
    end
    local agent = world:agents()[tick % 24 + 1]
    trail[tick] = ("%d %a %a %d"):format(agent.id, agent.x, agent.y, #world:near(agent, 3))
  end
  return trail
end

function T.test_a_turbulent_world_gives_the_same_run_whenever_the_collector_runs()
  collectgarbage "stop"
  local ok, uncollected = pcall(play, false)
  collectgarbage "restart"
  assert(ok, uncollected)
  lu.assertEquals(play(true), uncollected)
end

return T
