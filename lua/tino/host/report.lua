-- A scenario's report, for people and for programs.

local core = require "tino.core"

local report = {}

local INDENT = "  "
local MOST_DEPTH = 50
local LINE_WIDTH = 100

---@param value table
---@return boolean
local function is_list(value)
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then
      return false
    end
  end
  return true
end

---A copy that holds only tables, strings, numbers and booleans. An agent, for one, becomes its name.
---@param value any
---@param depth integer
---@return any
local function plain(value, depth)
  local metatable = getmetatable(value)
  if type(value) == "userdata" or (type(metatable) == "table" and metatable.__tostring) then
    return tostring(value)
  elseif type(value) == "function" or type(value) == "thread" then
    return "a " .. type(value)
  elseif type(value) ~= "table" then
    return value
  elseif depth > MOST_DEPTH then
    error(("the report holds itself, or nests over %d deep"):format(MOST_DEPTH), 0)
  end
  local copy = {}
  for key, inner in pairs(value) do
    copy[type(key) == "number" and key or tostring(key)] = plain(inner, depth + 1)
  end
  return copy
end

---Numbers in order, then names in order.
---@param map table
---@return (number|string)[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then
      return type(a) == "number"
    end
    return a < b
  end)
  return keys
end

---@param value any
---@return string
local function scalar_text(value)
  if type(value) == "table" then
    return "none"
  elseif type(value) ~= "number" then
    return tostring(value)
  elseif value ~= value then
    return "nan"
  end
  local whole = math.tointeger(value)
  return whole and tostring(whole) or (math.abs(value) < 1e4 and "%.6g" or "%.2f"):format(value)
end

local function is_scalar(value)
  return type(value) ~= "table" or next(value) == nil
end

---A value on one line, if it is a scalar or a short list of words.
---@param value any
---@return string?
local function one_line(value)
  if is_scalar(value) then
    return scalar_text(value)
  elseif not is_list(value) then
    return nil
  end
  local words = {}
  for i, item in ipairs(value) do
    words[i] = scalar_text(item)
    if not is_scalar(item) or words[i]:find "[,\n]" then
      return nil
    end
  end
  local line = table.concat(words, ", ")
  return #line <= LINE_WIDTH and line or nil
end

local function width_of(text)
  return utf8.len(text) or #text
end

---The rows of a table whose values are all flat records, with a heading; nil for any other.
---@param records table
---@return string[][]?
local function grid_of(records)
  local keys, columns = sorted_keys(records), nil
  local rows = {}
  for _, key in ipairs(keys) do
    local record = records[key]
    if is_scalar(record) or is_list(record) or (columns and #sorted_keys(record) ~= #columns) then
      return nil
    end
    columns = columns or sorted_keys(record)
    local row = { tostring(key) }
    for i, column in ipairs(columns) do
      if record[column] == nil or not is_scalar(record[column]) then
        return nil
      end
      row[i + 1] = scalar_text(record[column])
    end
    rows[#rows + 1] = row
  end
  if #rows < 2 then
    return nil
  end
  table.insert(rows, 1, { "", table.unpack(columns) })
  return rows
end

---@param lines string[]
---@param rows string[][]
---@param indent string
local function add_grid(lines, rows, indent)
  local widths = {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, width_of(tostring(cell)))
    end
  end
  for _, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      cells[i] = cell .. (" "):rep(i < #row and widths[i] - width_of(tostring(cell)) or 0)
    end
    lines[#lines + 1] = indent .. table.concat(cells, "  ")
  end
end

---@param lines string[]
---@param map table
---@param indent string
local function add_table(lines, map, indent)
  local rows = grid_of(map)
  if rows then
    return add_grid(lines, rows, indent)
  end
  local keys, width = sorted_keys(map), 0
  for _, key in ipairs(keys) do
    width = math.max(width, one_line(map[key]) and width_of(tostring(key)) or 0)
  end
  for _, key in ipairs(keys) do
    local text = one_line(map[key])
    if text then
      local padding = (" "):rep(width - width_of(tostring(key)) + 2)
      lines[#lines + 1] = indent .. key .. padding .. text:gsub("\n", "\n" .. indent .. (" "):rep(width + 2))
    else
      lines[#lines + 1] = indent .. key
      add_table(lines, map[key], indent .. INDENT)
    end
  end
end

---@param game tino.Game
---@return string text a heading and the report, without a last newline
function report.text(game)
  local value, world = plain(game:report(), 1), game.world
  local seed = game.seed and (", seed %s"):format(scalar_text(game.seed)) or ""
  local ticks = ("%d tick%s"):format(world.tick, world.tick == 1 and "" or "s")
  local lines = { ("%s: %s (%.1f s)%s"):format(game.scenario.name, ticks, world.time, seed) }
  if not is_scalar(value) then
    add_table(lines, value, INDENT)
  elseif value ~= nil and type(value) ~= "table" then
    lines[2] = scalar_text(value)
  end
  return table.concat(lines, "\n")
end

---@param game tino.Game
---@return string text one object. A report that is a list or a single value is its `result`.
function report.json(game)
  local value = plain(game:report(), 1)
  if value == nil or (type(value) == "table" and next(value) == nil) then
    return "{}"
  end
  local text, problem = core.json.encode((type(value) ~= "table" or is_list(value)) and { result = value } or value)
  return text or error("the report: " .. problem, 0)
end

return report
