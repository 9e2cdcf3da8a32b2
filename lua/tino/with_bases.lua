-- A variant is of no use to a world without its base.

local core = require "tino.core"

---The behaviours, and the bases of variants among them that the world lacks or has an older form of.
---@param given tino.Behaviour[]
---@param current table<string, tino.Behaviour>
---@return tino.Behaviour[]
return function(given, current)
  local all, listed, named = {}, {}, {}
  local function add(behaviour)
    if not listed[behaviour] then
      all[#all + 1], listed[behaviour], named[behaviour.name] = behaviour, true, true
    end
  end
  for _, behaviour in ipairs(given) do
    add(behaviour)
  end
  for _, behaviour in ipairs(given) do
    local base = behaviour.base
    while base do
      local known = current[base.name]
      if not named[base.name] and (not known or core.serial(base) > core.serial(known)) then
        add(base)
      end
      base = base.base
    end
  end
  return all
end
