-- The list of agents: how many there are of each kind and in each state, the faults, and the rows that a page shows.

local expect = require "tino.expect"
local text = require "tino.inspect.text"

local roster = {}

local MOST_FAULTS = 20 -- causes that are listed
local NO_STATE = "(none)"
local COLOURS =
  { "#5b9cf5", "#f2a541", "#4cc38a", "#c58af9", "#45c4d6", "#f07fb1", "#c9c94a", "#8f8ff7", "#d98e62", "#8fc25a" }
local NO_COLOUR = "#7d8696"

---@class tino.RosterFilter
---@field behaviour string?
---@field state string?
---@field faulted boolean?
---@field skip integer how many of those that match lie above the page's first row
---@field rows integer

---Gives each state a colour when it is first met, and keeps to it.
---@return fun(state: string?): string
function roster.new_palette()
  local colours, count = {}, 0
  return function(state)
    if state and not colours[state] then
      colours[state], count = COLOURS[count % #COLOURS + 1], count + 1
    end
    return colours[state] or NO_COLOUR
  end
end

---@param counts table<string, integer>
---@return { name: string, count: integer }[]
local function listed(counts)
  local list = {}
  for i, name in ipairs(expect.sorted_names(counts)) do
    list[i] = { name = name, count = counts[name] }
  end
  return list
end

---Counts a fault under its cause, the first "file:line: words" in it.
---@param faults { list: table[], by_cause: table<string, table> }
---@param agent tino.Agent
---@param message string
local function add_fault(faults, agent, message)
  local cause = message:match "[^%s:]+:%d+: [^\n]*" or message
  if not faults.by_cause[cause] and #faults.list < MOST_FAULTS then
    faults.by_cause[cause] = { cause = cause, agent = agent.id, name = tostring(agent), count = 0 }
    table.insert(faults.list, faults.by_cause[cause])
  end
  local fault = faults.by_cause[cause]
  if fault then
    fault.count = fault.count + 1
  end
end

---Adds an agent's states to the counts.
---@param counts table<string, integer>
---@param states string[]
---@param wanted string?
---@return boolean has_wanted
local function count_states(counts, states, wanted)
  local found = wanted == nil
  for i = 1, math.max(#states, 1) do
    local state = states[i] or NO_STATE
    counts[state], found = (counts[state] or 0) + 1, found or state == wanted
  end
  return found
end

local function read_name(agent)
  return agent.name
end

---@param agent tino.Agent
---@param colour string
---@return table
local function row_of(agent, colour)
  local has_name, name = pcall(read_name, agent)
  return {
    id = agent.id,
    behaviour = text.behaviour_of(agent),
    name = has_name and type(name) == "string" and name or nil,
    states = agent:states(),
    colour = colour,
    faulted = agent:fault() and true,
  }
end

---@param world tino.World
---@param filter tino.RosterFilter
---@param colour_of fun(state: string?): string
---@return table
function roster.take(world, filter, colour_of)
  local behaviours, states, faults, rows, matches = {}, {}, { list = {}, by_cause = {} }, {}, 0
  local any_faulted = world:stats().faulted > 0
  for _, agent in ipairs(world:agents()) do
    local behaviour, fault = text.behaviour_of(agent), any_faulted and agent:fault()
    behaviours[behaviour] = (behaviours[behaviour] or 0) + 1
    if fault then
      add_fault(faults, agent, fault)
    end
    if behaviour == (filter.behaviour or behaviour) and (fault or not filter.faulted) then
      local active = agent:states()
      if count_states(states, active, filter.state) then
        matches = matches + 1
        if matches > filter.skip and #rows < filter.rows then
          rows[#rows + 1] = row_of(agent, colour_of(active[1]))
        end
      end
    end
  end
  return {
    behaviours = listed(behaviours),
    states = listed(states),
    faults = faults.list,
    matches = matches,
    skip = filter.skip,
    rows = rows,
  }
end

return roster
