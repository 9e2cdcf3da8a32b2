-- Scripts' values and words, as text for the page. Nothing here runs a script's metamethod.

local expect = require "tino.expect"
local json = require("tino.core").json

local text = {}

local MOST_BYTES, MOST_ITEMS, MOST_DEPTH = 200, 6, 2 -- of a value that is shown
local LARGEST_EXACT = 2 ^ 53

---@param value any
---@return any copy in which the strings that are not UTF-8 have their high bytes written as `\xNN`
local function escaped(value)
  if type(value) == "table" then
    local copy = {}
    for key, item in pairs(value) do
      copy[escaped(key)] = escaped(item)
    end
    return copy
  elseif type(value) == "string" and not json.encode(value) then
    return (value:gsub("[\128-\255]", function(byte)
      return ("\\x%02X"):format(byte:byte())
    end))
  end
  return value
end

---@param value any plain data
---@return string json on one line
function text.encode(value)
  return json.encode(value) or assert(json.encode(escaped(value)))
end

---@param number number
---@return string
local function number_text(number)
  if number ~= number then
    return "nan"
  end
  return ((number % 1 == 0 and math.abs(number) < LARGEST_EXACT) and "%.0f" or "%.7g"):format(number)
end

---@param words string
---@return string
local function shortened(words)
  return #words > MOST_BYTES and words:sub(1, MOST_BYTES):gsub("[\192-\255][\128-\191]*$", "") .. "…" or words
end

---@param value table
---@param depth integer
---@return string
local function table_text(value, depth)
  if depth > MOST_DEPTH then
    return "{…}"
  end
  local items, named, count = {}, {}, 0
  while count <= MOST_ITEMS and rawget(value, count + 1) ~= nil do
    count = count + 1
    items[count] = text.of(rawget(value, count), depth + 1)
  end
  for key, item in next, value do
    if count > MOST_ITEMS then
      break
    elseif type(key) == "string" then
      named[key], count = item, count + 1
    end
  end
  for _, name in ipairs(expect.sorted_names(named)) do
    items[#items + 1] = ("%s = %s"):format(shortened(name), text.of(named[name], depth + 1))
  end
  items[MOST_ITEMS + 1] = items[MOST_ITEMS + 1] and "…"
  return items[1] and ("{ %s }"):format(table.concat(items, ", ")) or "{}"
end

---A value in brief, much as Lua would write it.
---@param value any
---@param depth integer?
---@return string
function text.of(value, depth)
  local kind = type(value)
  if kind == "number" then
    return number_text(value)
  elseif kind == "string" then
    return '"' .. shortened(value) .. '"'
  elseif kind == "table" then
    return table_text(value, depth or 1)
  elseif kind == "nil" or kind == "boolean" or getmetatable(value) == "tino.agent" then
    return tostring(value)
  end
  local class = getmetatable(value)
  return type(class) == "string" and class or kind
end

---The name of an agent's behaviour. A variable may hide `agent.behaviour`.
---@param agent tino.Agent
---@return string
function text.behaviour_of(agent)
  return tostring(agent):match "^(.*) %d+$"
end

---@param file string?
---@param line integer?
---@return string?
function text.place(file, line)
  return file and line and ("%s:%d"):format(file:gsub("^%./", ""), line) or nil
end

return text
