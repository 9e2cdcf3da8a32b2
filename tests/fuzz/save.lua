-- Whatever opens must play on, and must be saved and restored again as the same world.

local scene = require "tests.support.saved_scene"
local tino = require "tino"

local SAME, NEWER = scene.behaviours(), scene.behaviours(true)
local STEPS = 12

local function try(text, behaviours)
  local world, problem = tino.restore(text, behaviours, scene.RESTORING)
  if not world then
    return assert(type(problem) == "string")
  end
  for _, agent in ipairs(world:agents()) do
    agent:explain()
    agent:resume()
  end
  world:step(STEPS)
  local again = world:save(scene.SAVING)
  return again
    and assert(tino.restore(again, behaviours, scene.RESTORING)):hash { mem = false } == world:hash { mem = false }
end

return function(text)
  assert(try(text, SAME) ~= false and try(text, NEWER) ~= false, "the hash changed")
  collectgarbage "step" -- the collector can't see what worlds hold
end
