-- Spoils arguments that were valid, in one place at a time, so that a call gets far before it meets the fault.

local expect = require "tino.expect"
local tino = require "tino"

-- None is a size that a call would accept and then take long over.
-- stylua: ignore
local NUMBERS = {
  0, -0.0, 1, -1, 2, 0.5, 1e-9, 5e-324, 33, 2 ^ 31, -2 ^ 31, -2 ^ 31 - 1, 2 ^ 32, 2 ^ 32 + 1, 2 ^ 53, 2 ^ 63,
  1e300, -1e300, math.huge, -math.huge, 0 / 0, math.maxinteger or 2 ^ 62, math.mininteger or -2 ^ 63,
}
-- These are, so they stand only for a place or a measure.
local LARGE_NUMBERS = { 2 ^ 31 - 1, 1e9, -1e9, 65536 }
local LONG_JOBS = { ["world:step"] = true, ["world:advance"] = true, ["inspector:advance"] = true }
local LONG_OPTIONS = { iterations = true, rate = true, max_nodes = true, mutated_points = true }

local STRINGS = { "", "a\0b", "%s%n", "*", "a.", "..", "\255\254", ("long"):rep(100), "1", "x", "mem", "machine" }

local junk = {}

local function number(s, may_be_large)
  return s.pick(may_be_large and s.chance(0.2) and LARGE_NUMBERS or NUMBERS)
end

local function anything(s)
  local cycle = {}
  cycle[1], cycle.x = cycle, cycle
  local objects = s.objects[s.pick(s.classes)]
  local object = #objects > 0 and s.pick(objects)
  local others = { true, false, {}, cycle, type, tino.ref, io.stdout, coroutine.create(type) }
  return s.pick { number(s), s.pick(STRINGS), s.pick(others), object, object, nil }
end

local function damaged(s, text)
  local from = s.roll(#text + 1)
  local filling = s.pick { "", "0", "9", "-", "\n", "\0", "99999999999", text:sub(s.roll(#text + 1)):sub(1, 9) }
  return text:sub(1, from - 1) .. filling .. (s.chance(0.9) and text:sub(from + s.roll(0, 2)) or "")
end

---A table that reads and writes as `inner` does, and meddles each time.
local function proxy(s, inner)
  local metatable = {}
  function metatable.__index(_, key)
    s.meddle()
    return inner[key]
  end
  function metatable.__newindex(_, key, value)
    s.meddle()
    inner[key] = value
  end
  return setmetatable({}, metatable)
end

local spoilt

local function with_spoilt_field(s, fields, may_be_large)
  local copy, keys = {}, expect.sorted_names(fields)
  for key, value in pairs(fields) do
    copy[key] = value
  end
  keys[#keys + 1] = s.roll(#fields + 1)
  local key = #fields > 0 and s.chance(0.5) and s.roll(#fields) or s.pick(keys)
  copy[key] = spoilt(s, fields[key], may_be_large and not LONG_OPTIONS[key])
  return copy
end

function spoilt(s, value, may_be_large)
  if type(value) == "table" and not getmetatable(value) and s.chance(0.9) then
    return s.chance(0.15) and proxy(s, value) or with_spoilt_field(s, value, may_be_large)
  elseif type(value) == "number" and s.chance(0.8) then
    return number(s, may_be_large)
  elseif type(value) == "string" and s.chance(0.8) then
    return #value > 0 and s.chance(0.7) and damaged(s, value) or s.pick(STRINGS)
  elseif type(value) == "function" and s.chance(0.7) then
    return s.pick {
      error,
      coroutine.yield,
      function()
        return anything(s), anything(s)
      end,
    }
  end
  return anything(s)
end

---Spoils one of the packed `arguments` of `entry`, or adds one.
function junk.spoil(s, entry, arguments)
  local place = s.roll(entry.class and s.chance(0.9) and 2 or 1, math.max(arguments.n + s.roll(0, 1), 2))
  arguments[place] = spoilt(s, arguments[place], not LONG_JOBS[entry.name])
  arguments.n = math.max(arguments.n, place)
end

return junk
