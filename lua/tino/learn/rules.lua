-- A tree as the source of a `tino.rules` behaviour: a rule for each label, whose condition lists the paths to it.

local expect = require "tino.expect"
local nodes = require "tino.learn.nodes"
local paths = require "tino.learn.paths"
local words = require "tino.learn.words"

local rules = {}

-- A condition has a limit on its length, so a label with more comparisons than this goes on in another rule.
local MOST_COMPARISONS = 300
local LONGEST_NAME = 60

-- Names ---------------------------------------------------------------------------------------------------------------

---Only the engine knows which names it keeps for itself, so it is asked.
---@param name string
---@return boolean
local function is_variable_name(name)
  local tino = require "tino"
  return name:find "^[A-Za-z_][A-Za-z0-9_]*$" ~= nil
    and pcall(function()
      return tino.rules "probe" { vars = { [name] = 0 }, tino.rule "probe" { when = name .. " == 0" } }
    end)
end

---@param name string
---@return boolean
local function is_rule_name(name)
  local tino = require "tino"
  return (pcall(function()
    return tino.rules "probe" { tino.rule(name) {} }
  end))
end

---Such as "wait_time_s" for "wait time (s)".
---@param text string
---@return string
local function identifier(text)
  local name = text:gsub("[^A-Za-z0-9_]+", "_"):sub(1, LONGEST_NAME):gsub("^_+", ""):gsub("_+$", "")
  return name:find "^[A-Za-z]" and name or "value" .. (name == "" and "" or "_" .. name)
end

---Gives each wish a different name that `is_valid` accepts. Those that are valid as they stand choose first.
---@param wishes string[]
---@param is_valid fun(name: string): boolean
---@return string[]
local function distinct_names(wishes, is_valid)
  local names, taken, last_suffix = {}, {}, {}
  for i, wish in ipairs(wishes) do
    if not taken[wish] and is_valid(wish) then
      names[i], taken[wish] = wish, true
    end
  end
  for i, wish in ipairs(wishes) do
    local stem = identifier(wish)
    local name = names[i] or is_valid(stem) and stem or stem .. "_value"
    while not names[i] and taken[name] do
      last_suffix[stem] = (last_suffix[stem] or 1) + 1
      name = stem .. "_" .. last_suffix[stem]
    end
    names[i], taken[name] = name, true
  end
  return names
end

-- Conditions ----------------------------------------------------------------------------------------------------------

---A value as both Lua and a condition spell it.
---@param value tino.learn.Datum
---@return string
local function literal(value)
  if value == math.huge or value == -math.huge then
    return value == math.huge and "1/0" or "-1/0"
  end
  return type(value) == "string" and words.quoted(value) or words.value(value)
end

---Adds a test to the operands of an `and`. Returns how many comparisons it took.
---@param operands string[]
---@param test tino.learn.PathTest
---@param variable string
---@return integer
local function add_test(operands, test, variable)
  local function compared(operator, value)
    return ("%s %s %s"):format(variable, operator, literal(value))
  end
  local before, choices = #operands, {}
  for i, value in ipairs(test.only or {}) do
    choices[i] = value == true and variable or value == false and "not " .. variable or compared("==", value)
  end
  if #choices > 0 then
    table.insert(operands, #choices == 1 and choices[1] or "(" .. table.concat(choices, " or ") .. ")")
    return #choices
  end
  operands[#operands + 1] = test.above and compared(">", test.above)
  operands[#operands + 1] = test.at_most and compared("<=", test.at_most)
  for _, value in ipairs(test.except or {}) do
    table.insert(operands, compared("~=", value))
  end
  return #operands - before
end

---@class tino.learn.DraftRule
---@field label tino.learn.Datum
---@field alternatives string[] none for the default
---@field comparisons integer

---The rules in order. The root's label comes last, as the default, and needs no paths.
---@param list tino.learn.TreeNode[]
---@param variables table<string, string> by attribute
---@return tino.learn.DraftRule[]
local function draft_rules(list, variables)
  local drafts, open = {}, {}
  for _, path in ipairs(paths.through(list)) do
    if path.label ~= list[1].label then
      local operands, comparisons = {}, 0
      for _, test in ipairs(path.tests) do
        comparisons = comparisons + add_test(operands, test, variables[test.attribute])
      end
      local draft = open[path.label]
      if not draft or draft.comparisons + comparisons > MOST_COMPARISONS then
        draft = { label = path.label, alternatives = {}, comparisons = 0 }
        drafts[#drafts + 1], open[path.label] = draft, draft
      end
      table.insert(draft.alternatives, #operands > 0 and table.concat(operands, " and ") or "true")
      draft.comparisons = draft.comparisons + comparisons
    end
  end
  table.insert(drafts, { label = list[1].label, alternatives = {}, comparisons = 0 })
  return drafts
end

---@param alternatives string[]
---@return string
local function condition_source(alternatives)
  local text = alternatives[1]
  if #alternatives > 1 then
    text = "\n      " .. table.concat(alternatives, "\n      or ") .. "\n    "
  end
  local level = ""
  while text:find("]" .. level .. "]", 1, true) do
    level = level .. "="
  end
  return "[" .. level .. "[" .. text .. "]" .. level .. "]"
end

-- The source ----------------------------------------------------------------------------------------------------------

---The attributes that the tree tests, and a value of each, which gives its variable a type.
---@param list tino.learn.TreeNode[]
---@return string[]? attributes
---@return table<string, tino.learn.Datum>|string defaults_or_problem
local function tested_attributes(list)
  local attributes, defaults = {}, {}
  for place = 2, #list do
    local attribute = list[place].parent.attribute --[[@as string]]
    for _, value in ipairs(list[place].values or { 0 }) do
      if defaults[attribute] == nil then
        attributes[#attributes + 1], defaults[attribute] = attribute, value
      elseif type(value) ~= type(defaults[attribute]) then
        local problem = "'%s' has both %ss and %ss for values, and a variable has one type"
        return nil, problem:format(attribute, type(defaults[attribute]), type(value))
      end
    end
  end
  return attributes, defaults
end

---A label as the value of a variable. Labels of several types all become strings.
---@param label tino.learn.Datum
---@param labels tino.learn.Datum[]
---@return string
local function label_literal(label, labels)
  for _, other in ipairs(labels) do
    if type(other) ~= type(label) and type(label) ~= "string" then
      return literal(words.value(label))
    end
  end
  return literal(label)
end

---@param drafts tino.learn.DraftRule[]
---@param target string the variable that holds the decision
---@param labels tino.learn.Datum[]
---@return string
local function rules_source(drafts, target, labels)
  local wishes, sources = {}, {}
  for i, draft in ipairs(drafts) do
    wishes[i] = type(draft.label) == "string" and draft.label --[[@as string]] or words.value(draft.label)
  end
  for i, name in ipairs(distinct_names(wishes, is_rule_name)) do
    local alternatives = drafts[i].alternatives
    local when = #alternatives > 0 and ("    when = %s,\n"):format(condition_source(alternatives)) or ""
    local set = ("    set = { %s = %s },\n"):format(target, label_literal(drafts[i].label, labels))
    sources[i] = ("  rule %s {\n%s%s  },\n"):format(words.quoted(name), when, set)
  end
  return table.concat(sources)
end

local TEMPLATE = [[
-- Made from a decision tree. The first rule whose condition holds is the decision; the last is the default.
local tino = require "tino"
local rule = tino.rule

return tino.rules %s {
  vars = {
%s  },

%s}
]]

---@param column string
---@param variable string
---@param default string
---@return string
local function declaration(column, variable, default)
  local remark = variable ~= column and " -- the column " .. words.quoted(column) or ""
  return ("    %s = %s,%s\n"):format(variable, default, remark)
end

---@param tree tino.learn.Tree
---@param options { name: string? }?
---@return string? source
---@return string? problem
function rules.source(tree, options)
  local list = nodes.list(tree)
  local name = expect.options(options, { name = "string" }).name or identifier(tree.target or "decision")
  local columns, defaults = tested_attributes(list)
  if not columns then
    return nil, defaults --[[@as string]]
  end
  table.insert(columns, tree.target or "decision")
  local names, labels = distinct_names(columns, is_variable_name), tree.labels
  local variables, declarations = {}, {}
  for i = 1, #columns - 1 do
    variables[columns[i]] = names[i]
    declarations[i] = declaration(columns[i], names[i], literal(defaults[columns[i]]))
  end
  table.insert(declarations, declaration(columns[#columns], names[#names], label_literal(list[1].label, labels)))

  local body = rules_source(draft_rules(list, variables), names[#names], labels)
  local source = TEMPLATE:format(words.quoted(name), table.concat(declarations), body)
  local defined, problem = pcall(assert(load(source, "=the rules")))
  if not defined then
    return nil, "the tree can't be a behaviour: " .. tostring(problem)
  end
  return source
end

return rules
