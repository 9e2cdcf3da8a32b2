-- The keys that are held in each world, for `world:key(name)`.

local core = require "tino.core"
local expect = require "tino.expect"

local keys = {}

-- LÖVE's names for the keys that don't print one character.
local NAMED = [[
  up down left right space return escape tab backspace delete insert home end pageup pagedown clear
  lshift rshift lctrl rctrl lalt ralt lgui rgui capslock numlock scrolllock printscreen pause menu application
  f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18
  kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp. kp, kp/ kp* kp- kp+ kp= kpenter
]]
local is_named = {}
for name in NAMED:gmatch "%S+" do
  is_named[name] = true
end

-- What browsers and other engines call them.
local OTHER_NAMES =
  { [" "] = "space", enter = "return", esc = "escape", shift = "lshift", ctrl = "lctrl", alt = "lalt" }

---@type table<tino.World, table<string, true>>
local held = setmetatable({}, { __mode = "k" })

---Whether LÖVE has such a key: a named one, or one character that is not a capital.
---@param name string
---@return boolean
function keys.is_name(name)
  return is_named[name] or name:find "^[^%c%u ][\128-\191]*$" ~= nil
end

---@param world tino.World
---@param name string
---@return boolean
function keys.is_held(world, name)
  if not keys.is_name(expect.type(name, "string", "a key's name")) then
    local lower = OTHER_NAMES[name:lower()] or name:lower()
    local candidates = keys.is_name(lower) and { lower } or expect.sorted_names(is_named)
    expect.fail("unknown key '%s'%s", name, core.hint(lower, candidates))
  end
  return held[world] ~= nil and held[world][name] == true
end

---@param world tino.World
---@return string[] names sorted
function keys.held(world)
  return expect.sorted_names(held[world] or {})
end

---@param world tino.World
---@param name string
---@param down boolean
---@return boolean changed false for an auto-repeat
function keys.set(world, name, down)
  held[world] = held[world] or {}
  local changed = (held[world][name] == true) ~= down
  held[world][name] = down or nil
  return changed
end

return keys
