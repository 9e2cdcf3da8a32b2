-- Makes the world, and does for the game's C whatever can run a hook. The fish are in the files beside this one.

local pond = require "pond"
local tino = require "tino"

local STEPS_BETWEEN_POLLS = 10

-- An error in a hook pauses that one fish until its file is saved again.
local world = tino.world { seed = os.time(), vars = { koi_hidden = true }, on_error = pond.notice }
local watcher = tino.watch(world)

local director = { world = world }

---@param kind string
---@param x number
---@param y number
---@return tino.Agent
function director.spawn(kind, x, y)
  return world:spawn(require(kind), { x = x, y = y })
end

---@param agent tino.Agent
---@param message string
function director.tell(agent, message)
  agent:call(message)
end

local function reload_saved_files()
  local reloaded, result = watcher:poll()
  if not result then
    return
  end
  if reloaded then
    pond.notice("reloaded: " .. result.summary)
  else
    pond.notice("not reloaded: " .. result)
  end
end

function director.step()
  if world.tick % STEPS_BETWEEN_POLLS == 0 then
    reload_saved_files()
  end
  world:step()
end

return director
