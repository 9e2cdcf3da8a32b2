-- The fields that each definition word takes, and their checks. A check returns a copy, since items never change.

local core = require "tino.core"
local expect = require "tino.expect"

local fields = {}

---@class tino.SourceLine
---@field file string
---@field line integer

---@alias tino.FieldCheck fun(value: any, name: string, source: tino.SourceLine): any

---Raises at the line where an item was written.
---@param source tino.SourceLine
---@param format string
---@param ... any
function fields.fail(source, format, ...)
  error(("%s:%d: "):format(source.file, source.line) .. format:format(...), 0)
end

---@param description string
---@param ... type
---@return tino.FieldCheck
local function one_of(description, ...)
  local allowed = {}
  for _, name in ipairs { ... } do
    allowed[name] = true
  end
  return function(value, name, source)
    if not allowed[type(value)] then
      fields.fail(source, "%s must be %s, got %s", name, description, type(value))
    end
    return value
  end
end

local hook = one_of("a function", "function")
local flag = one_of("true or false", "boolean")
local number = one_of("a number", "number")
local table_of_values = one_of("a table", "table")
fields.text = one_of("a string", "string")
fields.condition = one_of("a string or a function", "string", "function")
fields.duration = one_of("a number, an expression or a function", "number", "string", "function")

---@type tino.FieldCheck
function fields.names(value, name, source)
  if type(value) == "string" then
    return value
  end
  local copy, count = {}, 0
  for _ in pairs(one_of("a name or a list of names", "table")(value, name, source)) do
    count = count + 1
    copy[count] = fields.text(value[count], "each name in " .. name, source)
  end
  return copy
end

---@param check tino.FieldCheck for each value
---@return tino.FieldCheck
local function map_of(check)
  return function(value, name, source)
    local copy = {}
    for key in pairs(table_of_values(value, name, source)) do
      if type(key) ~= "string" then
        fields.fail(source, "%s must be written as name = value, but one key is a %s", name, type(key))
      end
    end
    for _, key in ipairs(expect.sorted_names(value)) do
      copy[key] = check(value[key], ("%s.%s"):format(name, key), source)
    end
    return copy
  end
end

local plain_value =
  one_of("a number, a boolean, a string or tino.ref (mem holds the rest)", "number", "boolean", "string")

local values = map_of(function(value, name, source)
  return value == core.ref and value or plain_value(value, name, source)
end)

---@param least integer
---@return tino.FieldCheck
local function whole_from(least)
  return function(value, name, source)
    if number(value, name, source) < least or value % 1 ~= 0 or value >= 2 ^ 31 then
      fields.fail(source, "%s must be a whole number, at least %d, got %s", name, least, tostring(value))
    end
    return value
  end
end

---@type tino.FieldCheck
local function above_zero(value, name, source)
  if number(value, name, source) <= 0 then
    fields.fail(source, "%s must be above zero, got %s", name, tostring(value))
  end
  return value
end

local POLICIES = { first = true, priority = true, specific = true, all = true }

---@type tino.FieldCheck
local function policy(value, name, source)
  if not POLICIES[fields.text(value, name, source)] then
    fields.fail(source, "unknown policy '%s'%s", value, core.hint(value, expect.sorted_names(POLICIES)))
  end
  return value
end

---The core takes data from a hook, so a plain value gets one.
---@type tino.FieldCheck
local function data(value)
  if type(value) == "function" then
    return value
  end
  return function()
    return value
  end
end

---@param word string a key of CHECKS
---@return tino.FieldCheck
local function record_of(word)
  return function(value, name, source)
    if table_of_values(value, name, source)[1] ~= nil then
      fields.fail(source, "%s takes named fields only", name)
    end
    return fields.read(word, value, name, source)
  end
end

---The core takes them as a list.
---@type tino.FieldCheck
local function senses(value, name, source)
  local by_name, list = map_of(record_of "sense")(value, name, source), {}
  for place, sense in ipairs(expect.sorted_names(by_name)) do
    list[place] = by_name[sense]
    list[place].name = sense
  end
  return list
end

---@param ... table<string, tino.FieldCheck>
---@return table<string, tino.FieldCheck>
local function merged(...)
  local all = {}
  for _, checks in ipairs { ... } do
    for name, check in pairs(checks) do
      all[name] = check
    end
  end
  return all
end

local quantity = one_of("a number or an expression", "number", "string")

local ANY_NODE = {
  set = values,
  drift = map_of(quantity),
  enter = hook,
  update = hook,
  run = hook,
  exit = hook,
}
local RENAMED = { was = fields.text }
local PARENT = { initial = fields.names, policy = policy }
local DECLARATIONS = { vars = values, consts = values }
local ROOT = merged(ANY_NODE, DECLARATIONS, { body = record_of "body", senses = senses })
local HOW = { to = fields.names, action = hook, guard = fields.condition, data = data, reenter = flag, first = flag }

---@type table<string, table<string, tino.FieldCheck>>
local CHECKS = {
  state = merged(ANY_NODE, RENAMED, PARENT),
  parallel = merged(ANY_NODE, RENAMED, { initial = fields.names }),
  final = merged(ANY_NODE, RENAMED),
  history = merged(RENAMED, { deep = flag, default = fields.names }),
  action = merged(ANY_NODE, RENAMED, PARENT, { pause = hook, resume = hook }),
  rule = merged(ANY_NODE, RENAMED, PARENT, {
    when = fields.condition,
    priority = number,
    weight = above_zero,
    once = flag,
    cooldown = fields.duration,
    commit = flag,
  }),
  machine = merged(ROOT, { initial = fields.names }),
  stack = merged(ROOT, { slots = whole_from(2), history = whole_from(0), idle = fields.names, next_goal = hook }),
  rules = merged(ROOT, { policy = policy }),
  variant = DECLARATIONS,
  body = { speed = number },
  sense = { kind = fields.text, range = quantity, angle = quantity, every = quantity },
  transition = HOW,
  needs = { to = fields.names, action = hook, data = data },
  when = merged(HOW, { held = fields.duration }),
}

---Items that are easily written as fields, the more so as a rule's `when` is one.
local TRANSITIONS = { on = true, when = true, after = true, every = true, done = true, failed = true, needs = true }

---A function knows its own line, which is nearer to a mistake than the line of its item.
---@param value any
---@param source tino.SourceLine
---@return tino.SourceLine
local function source_of(value, source)
  local info = type(value) == "function" and debug.getinfo(value, "S")
  if info and info.source == "@" .. source.file and info.linedefined > source.line then
    return { file = source.file, line = info.linedefined }
  end
  return source
end

---Checks and copies the named fields of a table, and adds its `file` and `line`.
---@param word string a key of CHECKS
---@param given table
---@param owner string names the item in messages
---@param source tino.SourceLine
---@return table
function fields.read(word, given, owner, source)
  local checks, copy = CHECKS[word], { file = source.file, line = source.line }
  for _, name in ipairs(expect.sorted_names(given)) do
    local value = given[name]
    if not checks[name] then
      local hint = core.hint(name, expect.sorted_names(checks))
      if TRANSITIONS[name] and checks.enter then
        hint = ("; write tino.%s(...) as an item, with no '='"):format(name)
      end
      fields.fail(source_of(value, source), "%s has no field '%s'%s", owner, name, hint)
    end
    -- As in a list, `false` leaves a field out, so that a script can write `cooldown = rare and 30`.
    if value ~= false or name == "data" then
      copy[name] = checks[name](value, name, source)
    end
  end
  if copy.senses and not copy.body then
    fields.fail(source, "%s has senses, so it needs a body, such as body = { speed = 1 }", owner)
  end
  return copy
end

return fields
