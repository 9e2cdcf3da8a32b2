-- Values, tests and counts, put in order and into words.

local words = {}

local TYPE_ORDER = { boolean = 1, number = 2, string = 3 }
local FEWEST_DIGITS, EXACT_DIGITS = 15, 17

---Whether one value sorts before another, as in the core. Lua's `<` on strings would depend on the locale.
---@param a tino.learn.Datum
---@param b tino.learn.Datum
---@return boolean
function words.precedes(a, b)
  if type(a) ~= type(b) then
    return TYPE_ORDER[type(a)] < TYPE_ORDER[type(b)]
  elseif type(a) == "boolean" then
    return b == true and not a
  elseif type(a) == "number" then
    return a < b
  end
  ---@cast a string
  ---@cast b string
  for i = 1, math.min(#a, #b) do
    if a:byte(i) ~= b:byte(i) then
      return a:byte(i) < b:byte(i)
    end
  end
  return #a < #b
end

---The shortest text that reads back as exactly this number.
---@param number number
---@return string
function words.number(number)
  local text
  for digits = FEWEST_DIGITS, EXACT_DIGITS do
    text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then
      break
    end
  end
  return (text:gsub(",", ".")) -- some locales write a comma
end

---A string as Lua source, on one line.
---@param text string
---@return string
function words.quoted(text)
  local escaped = text:gsub('[\\"]', "\\%0"):gsub("[^ -~\128-\255]", function(character)
    return character == "\n" and "\\n" or ("\\%03d"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---A value or a name for people. A string is quoted only if it would otherwise be hard to see.
---@param value tino.learn.Datum
---@return string
function words.value(value)
  if type(value) == "number" then
    return words.number(value)
  elseif type(value) == "string" and (value == "" or value:find "[^ -~\128-\255]") then
    return words.quoted(value)
  end
  return tostring(value)
end

---What leads from a node to its child, such as "8am or 9am" or "<= 2.45".
---@param parent tino.learn.TreeNode
---@param child tino.learn.TreeNode
---@param is_first boolean whether it is the first child
---@return string
function words.branch(parent, child, is_first)
  if parent.threshold then
    return (is_first and "<= " or "> ") .. words.number(parent.threshold)
  end
  local values = {}
  for i, value in ipairs(child.values) do
    values[i] = words.value(value)
  end
  return table.concat(values, " or ")
end

---The same with the attribute, such as "hour = 8am or 9am".
---@param parent tino.learn.TreeNode
---@param branch string
---@return string
function words.test(parent, branch)
  return words.value(parent.attribute) .. (parent.threshold and " " or " = ") .. branch
end

---Such as "7 long, 2 medium", or "" for none.
---@param counts tino.learn.LabelCount[]
---@return string
function words.counts(counts)
  local parts = {}
  for i, count in ipairs(counts) do
    local weight = (count.weight % 1 == 0 and "%.0f" or "%.4g"):format(count.weight)
    parts[i] = weight .. " " .. words.value(count.label)
  end
  return table.concat(parts, ", ")
end

return words
