-- Behaviours: hands the items that the words collected to the core's builder.

local core = require "tino.core"
local fields = require "tino.define.fields"
local files = require "tino.files"
local words = require "tino.define.words"

local define = {}

-- One item may be placed many times, so a few lines can stand for more than any limit allows.
local MOST_ITEMS, MOST_DEPTH = 100000, 64

local last_serial = 0

---The lists that `capture` is filling, innermost last.
---@type tino.Behaviour[][]
local captures = {}

---The stamp that each behaviour's file had when it was defined.
---@type table<tino.Behaviour, string?>
local stamps = setmetatable({}, { __mode = "k" })

---@return integer
local function next_serial()
  last_serial = last_serial + 1
  return last_serial
end

---@param behaviour tino.Behaviour
---@return tino.Behaviour
local function announce(behaviour)
  stamps[behaviour] = files.stamp(behaviour.file)
  for _, list in ipairs(captures) do
    list[#list + 1] = behaviour
  end
  return behaviour
end

---@param root table
---@return tino.Behaviour
local function build(root)
  local builder, count = core.builder(next_serial()), 0
  local function add(item, depth)
    count = count + 1
    if count > MOST_ITEMS then
      fields.fail(root, "'%s' has more states and transitions than the limit of %d", root.name, MOST_ITEMS)
    elseif item.trigger then
      builder:add(item)
    elseif depth > MOST_DEPTH then
      fields.fail(item, "states are nested deeper than the limit of %d", MOST_DEPTH)
    else
      builder:open(item)
      for _, child in ipairs(item.children) do
        add(child, depth + 1)
      end
      builder:close()
    end
  end
  add(root, 0)
  return announce(builder:finish())
end

---@param name string
---@return fun(body: tino.MachineBody): tino.Behaviour
function define.machine(name)
  return words.named("machine", name, build)
end

---@param name string
---@return fun(body: tino.StackBody): tino.Behaviour
function define.stack(name)
  return words.named("stack", name, build)
end

---@param name string
---@return fun(body: tino.RulesBody): tino.Behaviour
function define.rules(name)
  return words.named("rules", name, build)
end

---@param base tino.Behaviour
---@param name string
---@return fun(body: tino.VariantBody): tino.Behaviour
function core.behaviour_methods.variant(base, name)
  core.serial(base) -- raises unless it is a behaviour
  return words.named("variant", name, function(content)
    if #content.children > 0 then
      fields.fail(content, "the variant '%s' takes only vars and consts", name)
    end
    return announce(core.variant(base, content, next_serial()))
  end)
end

---@param behaviour tino.Behaviour
---@return string? stamp that its file had when it was defined
function define.stamp_of(behaviour)
  return stamps[behaviour]
end

---Calls `body` under `pcall`, and lists the behaviours that were defined meanwhile.
---@param body fun(): ...
---@return tino.Behaviour[] defined
---@return boolean ok
---@return any ... what `body` returned, or its error
function define.capture(body)
  local defined = {}
  captures[#captures + 1] = defined
  local function finish(...)
    captures[#captures] = nil
    return defined, ...
  end
  return finish(pcall(body))
end

return define
