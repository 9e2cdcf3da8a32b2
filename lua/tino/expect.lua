-- Checks of arguments. Each raises at the line of the script that called tino.

local core = require "tino.core"

local expect = {}

---Raises a formatted message.
---@param format string
---@param ... any
function expect.fail(format, ...)
  core.misuse(format:format(...))
end

---Raises unless `value` has the Lua type `wanted`.
---@generic T
---@param value T
---@param wanted type
---@param what string names the value in the message
---@return T
function expect.type(value, wanted, what)
  if type(value) ~= wanted then
    expect.fail("%s must be a %s, got %s", what, wanted, type(value))
  end
  return value
end

---The string keys of a table, sorted, since the order of `pairs` changes from run to run.
---@param map table
---@return string[]
function expect.sorted_names(map)
  local names = {}
  for key in pairs(map) do
    if type(key) == "string" then
      names[#names + 1] = key
    end
  end
  table.sort(names)
  return names
end

---Raises unless `name` is a key of `choices`. Returns its value.
---@generic T
---@param name any
---@param choices table<string, T>
---@param what string such as "format"
---@return T
function expect.choice(name, choices, what)
  if choices[expect.type(name, "string", "the " .. what)] == nil then
    expect.fail("unknown %s '%s'%s", what, name, core.hint(name, expect.sorted_names(choices)))
  end
  return choices[name]
end

---Raises unless `options` is nil or holds only the given options. Returns a table in both cases.
---@param options table?
---@param types table<string, type|"any"> each option's Lua type
---@return table
function expect.options(options, types)
  if options == nil then
    return {}
  end
  for key in pairs(expect.type(options, "table", "options")) do
    if type(key) ~= "string" then
      expect.fail("options must have names, but one has a %s for a key", type(key))
    end
  end
  for _, name in ipairs(expect.sorted_names(options)) do
    local wanted = types[name]
    if not wanted then
      expect.fail("unknown option '%s'%s", name, core.hint(name, expect.sorted_names(types)))
    elseif wanted ~= "any" then
      expect.type(options[name], wanted --[[@as type]], name)
    end
  end
  return options
end

return expect
