-- What an agent weighs, and how the cost of a step grows with agents and with messages under way.

local guard = require("tests.bench.engine.guards").guard
local tino = require "tino"

local SIZES = { 10000, 100000, 1000000 }
local STEPS = 1200 -- enough to include the steps that deal out far timers
local ROW = "%-44s %10s %10s %10s"

local sleeper = tino.machine "sleeper" { tino.state "asleep" { tino.after(3600, "awake") }, tino.state "awake" {} }
local counter = tino.machine "counter" {
  vars = { count = 0 },
  tino.state "counting" { drift = { count = 1 } },
}

local function lua_bytes()
  collectgarbage()
  collectgarbage()
  return collectgarbage "count" * 1024
end

local function populated(behaviour, count)
  local world = tino.world()
  for _ = 1, count do
    world:spawn(behaviour)
  end
  return world
end

local function seconds_for(world, steps)
  collectgarbage()
  local start = os.clock()
  world:step(steps)
  return os.clock() - start
end

local function bytes_an_agent(count)
  local before = lua_bytes()
  local world = populated(guard, count)
  return ("%.0f"):format((lua_bytes() - before + world:stats().bytes) / count)
end

local function sleeping(count)
  return ("%.2f"):format(seconds_for(populated(sleeper, count), STEPS) / STEPS * 1e6)
end

local function acting(count)
  local steps = 20
  return ("%.0f"):format(seconds_for(populated(counter, count), steps) / steps / count * 1e9)
end

local function messages(count)
  local world = populated(sleeper, 1000)
  local agents, start = world:agents(), os.clock()
  for i = 1, count do
    agents[i % #agents + 1]:send("tap", nil, i % STEPS * world.dt)
  end
  world:step(STEPS)
  assert(world:stats().delivered == count)
  return ("%.0f"):format((os.clock() - start) / count * 1e9)
end

print(ROW:format("scale", SIZES[1], SIZES[2], SIZES[3]))
for _, row in ipairs {
  { "bytes a guard, in the core and in Lua", bytes_an_agent },
  { "microseconds a step, all asleep", sleeping },
  { "ns an agent-step, all drifting", acting },
  { "ns to send and deliver, all pending at once", messages },
} do
  print(ROW:format(row[1], row[2](SIZES[1]), row[2](SIZES[2]), row[2](SIZES[3])))
end
