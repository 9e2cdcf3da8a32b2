-- A* over a graph that the script describes with functions.

local core = require "tino.core"
local expect = require "tino.expect"
local nodes = require "tino.path.nodes"

---@class tino.path.SearchOptions
---@field start any
---@field goal any the goal, unless there is `is_goal`
---@field is_goal (fun(node: any): any)?
---@field neighbours fun(node: any, add: fun(neighbour: any, cost: number?)) adds each edge; a cost is 1 by default
---@field estimate (fun(node: any): number)? the cost left; `math.huge` rules a node out
---@field weight number? multiplies the estimate
---@field max_nodes integer? that it may reach; a million

local OPTIONS = {
  start = "any",
  goal = "any",
  is_goal = "function",
  neighbours = "function",
  estimate = "function",
  weight = "number",
  max_nodes = "number",
}
local DEFAULT_MAX_NODES = 1000000

---@class tino.path.CallbackSearch
---@field package numbered any the search in the core
---@field package expand fun(number: integer): integer
---@field package edges number[] a node's number and a cost for each edge of the latest expansion
---@field package estimates number[]
---@field package goals boolean[]
---@field package values any[]
local Search = {}
Search.__index = Search

---Returns the function that numbers a node. It asks for a new node's estimate, and whether it is a goal.
---@param search tino.path.CallbackSearch
---@param options tino.path.SearchOptions
---@return fun(node: any): integer
local function numbering(search, options)
  local goal, is_goal, estimate = options.goal, options.is_goal, options.estimate
  local numbers, count = {}, 0
  return function(node)
    if not numbers[node] then
      nodes.check(node)
      local left = estimate and expect.type(estimate(node), "number", "an estimate") or 0
      local arrived = is_goal and is_goal(node) or node == goal
      count = count + 1
      numbers[node], search.values[count] = count, node
      search.estimates[count], search.goals[count] = left, arrived
    end
    return numbers[node]
  end
end

---Returns the function that the core calls to expand a node.
---@param search tino.path.CallbackSearch
---@param neighbours function
---@param number_of fun(node: any): integer
---@return fun(number: integer): integer
local function expansion(search, neighbours, number_of)
  local edges, count = search.edges, 0
  local function add(node, cost)
    cost = cost == nil and 1 or expect.type(cost, "number", "an edge's cost")
    if not (cost > 0 and cost < math.huge) then
      expect.fail("an edge's cost must be finite and above 0, got %s", tostring(cost))
    end
    local number = number_of(node)
    count = count + 1
    edges[2 * count - 1], edges[2 * count] = number, cost
  end
  return function(number)
    count = 0
    if neighbours(search.values[number], add) ~= nil and count == 0 then
      expect.fail "neighbours(node, add) must call add(neighbour, cost) for each edge, not return them"
    end
    return count
  end
end

---Searches on from where the last call stopped.
---@param options tino.path.Budget?
---@return tino.path.Route? route
---@return string? reason "pending" if the budget ran out
function Search:find(options)
  if getmetatable(self) ~= Search then
    expect.fail("expected a search, got %s (methods are called with ':')", type(self))
  end
  return nodes.route(self.values, self.numbered:find(options, self.expand, self.edges, self.estimates, self.goals))
end

---Makes a search, which does no work until `find`.
---@param options tino.path.SearchOptions
---@return tino.path.CallbackSearch
return function(options)
  expect.options(expect.type(options, "table", "options"), OPTIONS)
  expect.type(options.neighbours, "function", "neighbours")
  if options.start == nil or (options.goal == nil) == (options.is_goal == nil) then
    expect.fail "a search needs start, and either goal or is_goal"
  end
  local numbered = core.path.numbered_search(options.weight or 1, options.max_nodes or DEFAULT_MAX_NODES)
  local search = setmetatable({ numbered = numbered, edges = {}, estimates = {}, goals = {}, values = {} }, Search)
  local number_of = numbering(search, options)
  number_of(options.start)
  search.expand = expansion(search, options.neighbours, number_of)
  return search
end
