-- The forms of the plain data that comes from a page or a recording.

local expect = require "tino.expect"
local keys = require "tino.keys"

---Each field's Lua type or key in KINDS, and then "?" if it is optional.
---@alias tino.Form table<string, string>

local forms = {}

local SLOWEST, FASTEST, MOST_ROWS, LARGEST_EXACT = 1 / 1024, 1024, 200, 2 ^ 53

local function is_between(value, least, most)
  return type(value) == "number" and value >= least and value <= most
end

local function is_strings(value)
  if type(value) ~= "table" then
    return false
  end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if type(value[count]) ~= "string" then
      return false
    end
  end
  return true
end

---@type table<string, fun(value: any): boolean>
local KINDS = {
  ["whole number"] = function(value)
    return is_between(value, 0, LARGEST_EXACT) and value % 1 == 0
  end,
  ["64-bit integer"] = function(value)
    return is_between(value, -2 ^ 63, 2 ^ 63) and value < 2 ^ 63 and value % 1 == 0
  end,
  ["number of seconds"] = function(value)
    return is_between(value, 0, math.huge)
  end,
  ["key's name"] = function(value)
    return type(value) == "string" and keys.is_name(value)
  end,
  ["speed"] = function(value)
    return is_between(value, SLOWEST, FASTEST)
  end,
  ["number of rows"] = function(value)
    return is_between(value, 0, MOST_ROWS) and value % 1 == 0
  end,
  ["list of strings"] = is_strings,
  ["value"] = function()
    return true
  end,
}

---The inputs and the edits, by type: all that changes a game from outside.
---@type table<string, tino.Form>
forms.EVENTS = {
  key = { key = "key's name", down = "boolean" },
  pointer = { x = "number", y = "number", button = "whole number?", down = "boolean?" },
  set = { agent = "whole number?", name = "string", text = "string" },
  tune = { agent = "whole number", name = "string", text = "string" },
  send = { agent = "whole number?", name = "string", data = "value?" },
  resume = { agent = "whole number" },
}

---What is wrong with a value whose `type` should name one of the forms, if anything is.
---@param value any
---@param by_type table<string, tino.Form>
---@return string? problem
function forms.fault(value, by_type)
  local form = type(value) == "table" and by_type[value.type]
  if not form then
    return "its type is not one of " .. table.concat(expect.sorted_names(by_type), ", ")
  end
  for _, name in ipairs(expect.sorted_names(value)) do
    if name ~= "type" and not form[name] then
      return ("'%s' has no field '%s'"):format(value.type, name)
    end
  end
  for _, name in ipairs(expect.sorted_names(form)) do
    local field, kind, optional = value[name], form[name]:match "^(.-)(%??)$"
    local fits = type(field) == kind or KINDS[kind] and KINDS[kind](field)
    if not fits and (field ~= nil or optional == "") then
      return ("'%s' must be a %s"):format(name, kind)
    end
  end
end

return forms
