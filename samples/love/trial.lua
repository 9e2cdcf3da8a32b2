-- One trial: who starts where, and the score. Nothing here needs LÖVE, so a test can play it.

local dog = require "dog"
local field = require "field"
local sheep = require "sheep"

local trial = {}

local EWES = 8

local lamb = sheep:variant "lamb" { consts = { wariness = 4.5, trot = 2.8, appetite = 1 } }

---Clears the field and lets a new flock out.
---@param world tino.World
---@return tino.Agent dog
function trial.start(world)
  for _, agent in ipairs(world:agents()) do
    agent:despawn()
  end
  world.grid = field.grid()
  world.mem.started_at, world.mem.seconds = world.time, 0
  for _, behaviour in ipairs { sheep, lamb } do
    for _ = 1, behaviour == sheep and EWES or 2 do
      world:spawn(behaviour, { x = 6 + world:random() * 8, y = 6 + world:random() * 4, heading = world:random(0, 6) })
    end
  end
  return world:spawn(dog, { x = 2, y = 4 })
end

---The clock stops when the last sheep is in.
---@param world tino.World
---@return integer penned
---@return integer flock
---@return number seconds
function trial.score(world)
  local flock, penned = world:agents "sheep", 0
  for _, agent in ipairs(flock) do
    penned = penned + (agent:is "penned" and 1 or 0)
  end
  if penned < #flock then
    world.mem.seconds = world.time - world.mem.started_at
  end
  return penned, #flock, world.mem.seconds
end

return trial
