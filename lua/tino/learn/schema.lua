-- From a script's options to what the bindings take: the same options, with every column named and checked.

local core = require "tino.core"
local expect = require "tino.expect"

local schema = {}

---Raises unless `names` is a list of strings. Returns them as a set.
---@param names table
---@param what string
---@return table<string, true>
local function set_of(names, what)
  local set, count = {}, 0
  for _ in pairs(names) do
    count = count + 1
  end
  for i = 1, count do
    if type(names[i]) ~= "string" then
      expect.fail("%s must be a list of names", what)
    end
    set[names[i]] = true
  end
  return set
end

---The names that the rows have between them, sorted.
---@param rows tino.learn.Rows
---@return string[]
local function names_in(rows)
  local seen = {}
  for _, row in ipairs(rows) do
    if type(row) == "table" then
      for name in pairs(row) do
        seen[name] = true
      end
    end
  end
  return expect.sorted_names(seen)
end

---@param rows tino.learn.Rows
---@param name string
---@return boolean
local function some_row_has(rows, name)
  for _, row in ipairs(rows) do
    if type(row) ~= "table" or row[name] ~= nil then
      return true -- an agent raises its own error for a name that it lacks
    end
  end
  return false
end

---@param options table
---@param attributes string[]
---@param columns string[]? others that `categorical` may name
---@return table
local function settings(options, attributes, columns)
  local result = {}
  for name, value in pairs(options) do
    result[name] = value
  end
  result.attributes, result.categorical = attributes, set_of(options.categorical or {}, "categorical")
  local known, others = set_of(attributes, "attributes"), set_of(columns or {}, "rows.columns")
  for _, name in ipairs(options.categorical or {}) do
    if not (known[name] or others[name] or name == options.target) then
      expect.fail("categorical lists '%s', which is not an attribute%s", name, core.hint(name, attributes))
    end
  end
  return result
end

---@param rows tino.learn.Rows
---@param options table
---@return table
function schema.of_rows(rows, options)
  if expect.type(rows, "table", "rows")[1] == nil then
    expect.fail "there are no rows to learn from"
  end
  local target = options.target or expect.fail "the option 'target' must name the column to learn"
  local columns = rows.columns and expect.type(rows.columns, "table", "rows.columns")
  local listed = set_of(columns or {}, "rows.columns")
  local function check_column(name)
    if not listed[name] and not some_row_has(rows, name) then
      expect.fail("no column is named '%s'%s", name, core.hint(name, columns or names_in(rows)))
    end
  end

  check_column(target)
  local attributes = {}
  if options.attributes and set_of(options.attributes, "attributes")[target] then
    expect.fail("'%s' is the target, so it can't be an attribute", target)
  elseif not (options.attributes or columns or type(rows[1]) == "table") then
    expect.fail("the option 'attributes' is needed, since a row is a %s and not a table", type(rows[1]))
  end
  for _, name in ipairs(options.attributes or columns or names_in(rows)) do
    if name ~= target then
      check_column(name)
      attributes[#attributes + 1] = name
    end
  end
  return settings(options, attributes, columns)
end

---@param options table
---@return table
function schema.of_learner(options)
  if not options.attributes then
    expect.fail "the option 'attributes' must list what the learner sees"
  end
  return settings(options, options.attributes)
end

return schema
