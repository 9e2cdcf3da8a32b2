-- What a page shows of the agent that it has chosen: its behaviour's chart, and its present state.

local sources = require "tino.inspect.sources"
local text = require "tino.inspect.text"
local tino = require "tino"

local subject = {}

local MOST_LISTED = 50 -- of a stack, a queue of goals, or the keys of `mem`
local MOST_RULES = 300 -- inactive ones that are explained
local CHECK_BUDGET = 20000000 -- steps; the game waits for the check, so it gets less than `tino check` does

---Of each behaviour that a page has shown.
---@type table<tino.Behaviour, table>
local charts = setmetatable({}, { __mode = "k" })

---@param world tino.World
---@param agent tino.Agent
---@return tino.Behaviour?
function subject.behaviour(world, agent)
  local name = text.behaviour_of(agent)
  for _, behaviour in ipairs(world:behaviours()) do
    if behaviour.name == name then
      return behaviour
    end
  end
end

---A behaviour's description, with the findings of `tino check`.
---@param behaviour tino.Behaviour
---@return table
function subject.chart(behaviour)
  if not charts[behaviour] then
    charts[behaviour] = behaviour:describe()
    charts[behaviour].findings = tino.check(behaviour, { budget = CHECK_BUDGET })
  end
  return charts[behaviour]
end

---@param owner tino.Agent|tino.World
---@param name string
---@param constant boolean?
---@return table
function subject.variable(owner, name, constant)
  local value = owner[name]
  local kind = (value == nil or type(value) == "userdata") and "ref" or type(value)
  return { name = name, type = kind, constant = constant, text = kind == "string" and value or text.of(value) }
end

---@param mem table
---@return { name: string, text: string }[]
local function memory_of(mem)
  local rows = {}
  for key, value in next, mem do
    rows[#rows + 1] = { name = type(key) == "string" and key or ("[%s]"):format(text.of(key)), text = text.of(value) }
    if #rows == MOST_LISTED then
      break
    end
  end
  table.sort(rows, function(a, b)
    return a.name < b.name
  end)
  return rows
end

---@param agent tino.Agent
---@param nodes table[]
---@return string[] paths
local function active_paths(agent, nodes)
  local paths, is_active = {}, { true }
  for i = 2, #nodes do
    local node = nodes[i]
    is_active[i] = is_active[node.parent] and node.kind ~= "history" and agent:is("./" .. node.path)
    paths[#paths + 1] = is_active[i] and node.path or nil
  end
  return paths
end

---`agent:explain`, with its values as text. It calls none of the script's functions, which might change the game.
---@param agent tino.Agent
---@return table[]
local function waits_of(agent)
  local waits = {}
  for _, wait in ipairs(agent:explain { functions = false }) do
    if wait.kind ~= "rule" or wait.active or #waits < MOST_RULES then
      for _, clause in ipairs(wait.clauses or {}) do
        for _, read in ipairs(clause.reads or {}) do
          read.value = text.of(read.value)
        end
      end
      waits[#waits + 1] = wait
    end
  end
  return waits
end

---@param names string[]
---@param first integer
---@return string[]
local function some_of(names, first)
  local some = {}
  for i = math.max(first, 1), math.min(#names, math.max(first, 1) + MOST_LISTED - 1) do
    some[#some + 1] = names[i]
  end
  return some
end

---A variable may hide `agent.goals`.
---@param agent tino.Agent
---@return table
local function stack_of(agent)
  local actions = agent:stack()
  return {
    depth = #actions,
    actions = some_of(actions, #actions - MOST_LISTED + 1),
    goals = some_of(type(agent.goals) == "function" and agent:goals() or {}, 1),
    history = some_of(agent:history(), 1),
  }
end

---@param world tino.World
---@param agent tino.Agent
---@param chart table
---@return table
function subject.state(world, agent, chart)
  local alive, variables = agent:alive(), {}
  for _, variable in ipairs(chart.variables) do
    local ok, row = pcall(subject.variable, agent, variable.name, variable.constant)
    variables[#variables + 1] = ok and row or nil -- one that is despawned keeps its old definition through a reload
  end
  return {
    id = agent.id,
    behaviour = chart.name,
    alive = alive,
    states = agent:states(),
    active = alive and active_paths(agent, chart.nodes) or {},
    waits = alive and waits_of(agent) or {},
    stack = alive and chart.kind == "stack" and stack_of(agent) or nil,
    fault = sources.fault(agent, agent:fault(), world),
    variables = variables,
    memory = memory_of(agent.mem),
  }
end

return subject
