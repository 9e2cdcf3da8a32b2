-- Finds the modules that a file requires by reading it, since most were loaded before anyone watched.

local requires = {}

---@class tino.Token
---@field word string? a name or a sign
---@field text string? a string's contents

---@class tino.Requires
---@field names string[] written out, as in `require "util"`
---@field shapes { prefix: string, suffix: string }[] half written out, as in `require("ai." .. name)`
---@field strings table<string, true>? all the file's strings, if it has a `require(name)`

---@param source string
---@param start integer of the opening bracket
---@return string? contents nil unless a long bracket opens there
---@return integer? next
local function read_long_bracket(source, start)
  local level, first = source:match("^%[(=*)%[()", start)
  if not level then
    return nil
  end
  local close, last = source:find("]" .. level .. "]", first, true)
  return source:sub(first, (close or 0) - 1), (last or #source) + 1
end

---@param source string
---@param start integer of the opening quote
---@return string contents
---@return integer next
local function read_quoted(source, start)
  local stops = "[\\\n" .. source:sub(start, start) .. "]"
  local stop = source:find(stops, start + 1)
  while stop and source:sub(stop, stop) == "\\" do
    stop = source:find(stops, stop + 2)
  end
  return source:sub(start + 1, (stop or 0) - 1), (stop or #source) + 1
end

---@param source string
---@param start integer
---@return tino.Token? token nil for a comment
---@return integer? next
local function read_token(source, start)
  if source:find("^%-%-", start) then
    local _, after = read_long_bracket(source, start + 2)
    return nil, after or source:match("^[^\r\n]*()", start)
  end
  local text, after = (source:find("^[\"']", start) and read_quoted or read_long_bracket)(source, start)
  if text then
    return { text = text }, after
  end
  local word = source:match("^[%w_]+", start) or source:match("^%.+", start) or source:sub(start, start)
  return { word = word }, start + #word
end

---@param source string
---@return tino.Token[]
local function read_tokens(source)
  local tokens, position = {}, source:find "%S"
  while position do
    local token, after = read_token(source, position)
    tokens[#tokens + 1] = token
    position = source:find("%S", after)
  end
  return tokens
end

---The tokens from `first` to the end of that argument.
---@param tokens tino.Token[]
---@param first integer
---@return tino.Token[]
local function read_argument(tokens, first)
  local argument, depth = {}, 0
  for i = first, #tokens do
    local word = tokens[i].word
    if depth == 0 and (word == ")" or word == ",") then
      break
    end
    depth = depth + (word == "(" and 1 or word == ")" and -1 or 0)
    argument[#argument + 1] = tokens[i]
  end
  return argument
end

---@param found tino.Requires
---@param argument tino.Token[]
---@param strings table<string, true>
local function add_argument(found, argument, strings)
  local count = #argument
  if count == 1 and argument[1].text then
    found.names[#found.names + 1] = argument[1].text
    return
  end
  local prefix = count > 2 and argument[2].word == ".." and argument[1].text or ""
  local suffix = count > 2 and argument[count - 1].word == ".." and argument[count].text or ""
  if prefix .. suffix == "" then
    found.strings = strings
  else
    found.shapes[#found.shapes + 1] = { prefix = prefix, suffix = suffix }
  end
end

---@param source string Lua, which need not be valid
---@return tino.Requires
function requires.scan(source)
  local found, strings = { names = {}, shapes = {} }, {}
  local tokens = source:find("require", 1, true) and read_tokens(source) or {}
  for i, token in ipairs(tokens) do
    local following = token.word == "require" and tokens[i + 1]
    if token.text then
      strings[token.text] = true
    elseif following and following.text then
      add_argument(found, { following }, strings)
    elseif following and (following.word == "(" or following.word == ",") then -- the comma of pcall(require, name)
      add_argument(found, read_argument(tokens, i + 2), strings)
    end
  end
  return found
end

---@param found tino.Requires
---@param name string
---@return boolean
local function could_compute(found, name)
  for _, shape in ipairs(found.shapes) do
    if name:sub(1, #shape.prefix) == shape.prefix and name:sub(#name - #shape.suffix + 1) == shape.suffix then
      return true
    end
  end
  return found.strings ~= nil and found.strings[name] == true
end

---The names that are written out, and then those of `loaded` that the file may have computed.
---@param found tino.Requires
---@param loaded string[]
---@return string[]
function requires.names(found, loaded)
  if #found.shapes == 0 and not found.strings then
    return found.names
  end
  local names = {}
  for i, name in ipairs(found.names) do
    names[i] = name
  end
  for _, name in ipairs(loaded) do
    if could_compute(found, name) then
      names[#names + 1] = name
    end
  end
  return names
end

return requires
