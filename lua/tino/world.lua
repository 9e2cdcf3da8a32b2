-- Worlds, and those of their methods that are written in Lua.

local core = require "tino.core"

local world = {
  ---Further methods of the worlds that are made from now on.
  ---@type table<string, function>
  methods = { reload = require "tino.reload" },
}

---@param options tino.WorldOptions?
---@return tino.World
function world.create(options)
  return core.world(options, world.methods)
end

---Counts the agents in each active leaf, by behaviour. One with no active leaf counts under "(none)".
---@param self tino.World
---@return table<string, table<string, integer>>
function world.methods.census(self)
  local census = {}
  for _, agent in ipairs(self:agents()) do
    local name = tostring(agent):match "^(.*) %d+$" -- a variable may hide `agent.behaviour`
    local counts, states = census[name] or {}, agent:states()
    census[name] = counts
    for _, state in ipairs(#states > 0 and states or { "(none)" }) do
      counts[state] = (counts[state] or 0) + 1
    end
  end
  return census
end

return world
