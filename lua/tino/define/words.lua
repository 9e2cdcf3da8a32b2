-- The words that a behaviour is written in. They only collect tables and source lines; the core checks and compiles.

local core = require "tino.core"
local expect = require "tino.expect"
local fields = require "tino.define.fields"

local words = {}

---A state, an action, a rule or a transition. It can't be changed, and may be placed many times.
---@class tino.Item

local MOST_LIST_DEPTH = 64

---What each item stands for: its checked fields, and for a node its `children`. The item's metatable keeps that alive,
---since under LuaJIT a strong value whose hooks refer to its weak key is never collected.
---@type table<tino.Item, table>
local contents = setmetatable({}, { __mode = "kv" })

local function refuse_change()
  core.misuse "an item can't be changed once it is made"
end

---@param content table
---@return tino.Item
local function seal(content)
  local item = setmetatable({}, { __metatable = "tino.item", __newindex = refuse_change, content = content })
  contents[item] = content
  return item
end

---Where the calling script is.
---@return tino.SourceLine
function words.source()
  local file, line = core.caller()
  return { file = file, line = line }
end

---The number of items in a list, which must have no hole.
---@param list table
---@param owner string
---@param source tino.SourceLine
---@return integer
local function list_length(list, owner, source)
  local count = 0
  for key in pairs(list) do
    count = count + (type(key) == "string" and 0 or 1)
  end
  for place = 1, count do
    if list[place] == nil then
      fields.fail(source, "item %d of %s is nil; is a name misspelt? Write false to leave a gap", place, owner)
    end
  end
  return count
end

---Appends the items of `list`, and of the lists in it, to `children`.
---@param list table
---@param children table[]
---@param owner string
---@param source tino.SourceLine
---@param depth integer
local function splice(list, children, owner, source, depth)
  if depth > MOST_LIST_DEPTH then
    fields.fail(source, "the lists in %s are nested deeper than the limit of %d", owner, MOST_LIST_DEPTH)
  end
  for place = 1, list_length(list, owner, source) do
    local item = list[place]
    if contents[item] then
      children[#children + 1] = contents[item]
    elseif type(item) == "table" then
      local stray = expect.sorted_names(item)[1]
      if stray then
        fields.fail(source, "item %d of %s is a list, so it can't have the field '%s'", place, owner, stray)
      end
      splice(item, children, owner, source, depth + 1)
    elseif item ~= false then
      local advice = type(item) == "function" and "; a hook needs its name, and a state its { }" or ""
      fields.fail(source, "item %d of %s is a %s, not a state or a transition%s", place, owner, type(item), advice)
    end
  end
end

---Takes a node's name now, while its line is on the stack, and gives the function that takes its table.
---@generic T
---@param kind string
---@param name string
---@param finish fun(content: table): T
---@return fun(body: table): T
function words.named(kind, name, finish)
  local source = words.source()
  fields.text(name, ("the name of a %s"):format(kind), source)
  local owner = ("the %s '%s'"):format(kind == "rules" and "rule set" or kind, name)
  return function(body)
    if type(body) ~= "table" or contents[body] then
      fields.fail(source, "%s needs a table in { }, got %s", owner, contents[body] and "an item" or type(body))
    end
    local content = fields.read(kind, body, owner, source)
    content.kind, content.name, content.children = kind, name, {}
    splice(body, content.children, owner, source, 0)
    return finish(content)
  end
end

-- Nodes ---------------------------------------------------------------------------------------------------------------

---@param name string
---@return fun(body: tino.StateBody): tino.Item
function words.state(name)
  return words.named("state", name, seal)
end

---@param name string
---@return fun(body: tino.StateBody): tino.Item
function words.parallel(name)
  return words.named("parallel", name, seal)
end

---@param name string
---@return fun(body: tino.NodeBody): tino.Item
function words.final(name)
  return words.named("final", name, seal)
end

---@param name string
---@return fun(body: tino.HistoryBody): tino.Item
function words.history(name)
  return words.named("history", name, seal)
end

---@param name string
---@return fun(body: tino.ActionBody): tino.Item
function words.action(name)
  return words.named("action", name, seal)
end

---@param name string
---@return fun(body: tino.RuleBody): tino.Item
function words.rule(name)
  return words.named("rule", name, seal)
end

-- Transitions ---------------------------------------------------------------------------------------------------------

---@param trigger string
---@param how tino.How
---@param key string? the field that holds the word's first argument
---@param check tino.FieldCheck?
---@param value any
---@return tino.Item
local function transition(trigger, how, key, check, value)
  local source, owner = words.source(), ("'%s'"):format(trigger)
  local checked = check and check(value, "the first argument of " .. owner, source)
  if type(how) == "string" then
    how = { to = how }
  elseif type(how) == "function" then
    how = { action = how }
  elseif type(how) ~= "table" or contents[how] then
    fields.fail(
      source,
      "%s needs a target, a function or a table, got %s",
      owner,
      contents[how] and "an item" or type(how)
    )
  elseif list_length(how, owner, source) > 0 then
    fields.fail(source, "%s takes named fields in its table; write its targets as to = ...", owner)
  end
  local word = (trigger == "when" or trigger == "needs") and trigger or "transition"
  local content = fields.read(word, how --[[@as table]], owner, source)
  content.trigger = trigger
  if key then
    content[key] = checked
  end
  return seal(content)
end

---@param messages string|string[]
---@param how tino.How
---@return tino.Item
function words.on(messages, how)
  return transition("on", how, "messages", fields.names, messages)
end

---@param condition tino.Condition
---@param how tino.How
---@return tino.Item
function words.when(condition, how)
  return transition("when", how, "when", fields.condition, condition)
end

---@param duration tino.Duration
---@param how tino.How
---@return tino.Item
function words.after(duration, how)
  return transition("after", how, "duration", fields.duration, duration)
end

---@param duration tino.Duration
---@param how tino.How
---@return tino.Item
function words.every(duration, how)
  return transition("every", how, "duration", fields.duration, duration)
end

---@param how tino.How
---@return tino.Item
function words.done(how)
  return transition("done", how)
end

---@param how tino.How
---@return tino.Item
function words.failed(how)
  return transition("failed", how)
end

---@param condition tino.Condition
---@param action string|tino.HowTable the action that meets the need, or a table with `to` and perhaps `data`
---@return tino.Item
function words.needs(condition, action)
  return transition("needs", action, "when", fields.condition, condition)
end

return words
