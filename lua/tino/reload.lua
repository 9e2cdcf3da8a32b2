-- `world:reload`, and its report of what changed.

local core = require "tino.core"
local expect = require "tino.expect"
local with_bases = require "tino.with_bases"

---@class tino.BehaviourChanges
---@field name string
---@field agents integer how many were moved over, its variants' included
---@field kept string[] paths of states, actions and rules
---@field added string[]
---@field removed string[]
---@field moved { from: string, to: string }[] moved or renamed
---@field variables { added: string[], removed: string[], reset: string[] }

---@class tino.ReloadReport
---@field summary string one line
---@field faults string[] the errors of the exits and entries that it ran
---@field [integer] tino.BehaviourChanges

local MOST_NAMES_SHOWN = 4

---@param before tino.Behaviour?
---@param after tino.Behaviour
---@return tino.BehaviourChanges
local function compare(before, after)
  local variables = { added = {}, removed = {}, reset = {} }
  local changes =
    { name = after.name, agents = 0, kept = {}, added = {}, removed = {}, moved = {}, variables = variables }
  for _, change in ipairs(before and core.compare(before, after) or {}) do
    local variable_kind = change.kind:match "^variable (.*)"
    local list = variable_kind and variables[variable_kind] or changes[change.kind]
    list[#list + 1] = change.kind == "moved" and { from = change.from, to = change.to } or change.to or change.from
  end
  return changes
end

---@param changes tino.BehaviourChanges
---@return string
local function describe(changes)
  local parts = {}
  local function mention(verb, names)
    if #names > 0 then
      local shown = table.concat(names, ", ", 1, math.min(#names, MOST_NAMES_SHOWN))
      local rest = #names > MOST_NAMES_SHOWN and (" and %d more"):format(#names - MOST_NAMES_SHOWN) or ""
      parts[#parts + 1] = ("%s %s%s"):format(verb, shown, rest)
    end
  end
  local moves = {}
  for i, move in ipairs(changes.moved) do
    moves[i] = ("%s to %s"):format(move.from, move.to)
  end
  mention("added", changes.added)
  mention("removed", changes.removed)
  mention("moved", moves)
  mention("new variable", changes.variables.added)
  mention("dropped variable", changes.variables.removed)
  mention("reset variable", changes.variables.reset)
  local agents = ("%d %s"):format(changes.agents, changes.agents == 1 and "agent" or "agents")
  return ("%s (%s; %s)"):format(changes.name, agents, #parts > 0 and table.concat(parts, "; ") or "all states kept")
end

---@param world tino.World
---@param ... tino.Behaviour
---@return true? ok
---@return tino.ReloadReport|string report or why nothing was reloaded
return function(world, ...)
  local swap, given, current = core.internals(world).reload, { ... }, {}
  local count = select("#", ...)
  -- Lua 5.4's `require` also returns where it found the module, which is passed on in `world:reload(require "guard")`.
  local last = given[count] --[[@as any]]
  if count > 1 and type(last) == "string" and (last:find "%.lua$" or last == ":preload:") then
    given[count], count = nil, count - 1
  end
  for i = 1, count do
    if getmetatable(given[i]) ~= "tino.behaviour" then
      expect.fail("reload takes behaviours, but argument %d is a %s", i, type(given[i]))
    end
  end
  for _, behaviour in ipairs(world:behaviours()) do
    current[behaviour.name] = behaviour
  end
  local all, report, lines = with_bases(given, current), {}, {}
  for i, behaviour in ipairs(all) do
    report[i] = compare(not behaviour.base and current[behaviour.name] or nil, behaviour)
    report[i].agents = #world:agents(behaviour.name)
    lines[i] = current[behaviour.name] and describe(report[i]) or behaviour.name .. " (new)"
  end
  local faults, problem = swap(world, all)
  if not faults then
    return nil, problem
  end
  report.faults, report.summary = faults, #lines > 0 and table.concat(lines, ", ") or "no behaviour"
  return true, report
end
