-- Graphs whose nodes are the script's own values.

local core = require "tino.core"
local expect = require "tino.expect"
local nodes = require "tino.path.nodes"

---@class tino.path.Graph
---@field package numbered any the graph in the core
---@field package numbers table<any, integer>
---@field package values any[]
local Graph = {}
Graph.__index = Graph

---@class tino.path.GraphPlanner
---@field package numbered any
---@field package values any[]
local Planner = {}
Planner.__index = Planner

---@param value any
---@param class table
local function check_self(value, class)
  if getmetatable(value) ~= class then
    local name = class == Graph and "graph" or "planner"
    expect.fail("expected a %s, got %s (methods are called with ':')", name, type(value))
  end
end

---@param graph tino.path.Graph
---@param node any
---@return integer
local function known_number(graph, node)
  nodes.check(node)
  if not graph.numbers[node] then
    local hint = type(node) == "string" and core.hint(node, expect.sorted_names(graph.numbers)) or ""
    expect.fail("unknown node '%s'%s", tostring(node), hint)
  end
  return graph.numbers[node]
end

---@param graph tino.path.Graph
---@param node any
---@return integer
local function number_or_new(graph, node)
  nodes.check(node)
  if not graph.numbers[node] then
    local number = graph.numbered:add_node()
    graph.numbers[node], graph.values[number] = number, node
  end
  return graph.numbers[node]
end

---Adds a node, or moves it. Searches use an estimate only when every node has a position.
---@param node any
---@param x number?
---@param y number?
---@param z number?
function Graph:node(node, x, y, z)
  check_self(self, Graph)
  local number = number_or_new(self, node)
  if x ~= nil or y ~= nil then
    self.numbered:place(number, x, y, z or 0)
  end
end

---Sets the one-way edge from one node to another, and adds either if it is new and there is a cost.
---@param from any
---@param to any
---@param cost number|false|nil `false` removes the edge; by default, the distance between the nodes
function Graph:set(from, to, cost)
  check_self(self, Graph)
  local number_of = cost and number_or_new or known_number
  local first, second = number_of(self, from), number_of(self, to)
  self.numbered:set(first, second, cost)
end

---Sets the edges both ways.
---@param one any
---@param other any
---@param cost number|false|nil
function Graph:link(one, other, cost)
  Graph.set(self, one, other, cost)
  Graph.set(self, other, one, cost)
end

---@param from any
---@param to any
---@return number|false cost `false` if there is no such edge
function Graph:get(from, to)
  check_self(self, Graph)
  local first, second = self.numbers[from], self.numbers[to]
  local cost = first and second and self.numbered:get(first, second) or 0
  return cost > 0 and cost
end

---@param start any
---@param goal any
---@param options tino.path.Guide?
---@return tino.path.Route? route
---@return string? reason
function Graph:find(start, goal, options)
  check_self(self, Graph)
  local first, goals = known_number(self, start), { known_number(self, goal) }
  return nodes.route(self.values, self.numbered:find(first, goals, options))
end

---Finds the way to whichever goal is cheapest to reach.
---@param start any
---@param goals any[]
---@param options tino.path.Guide?
---@return tino.path.Route? route
---@return string? reason
function Graph:find_any(start, goals, options)
  check_self(self, Graph)
  local numbers = {}
  for i, goal in ipairs(expect.type(goals, "table", "goals")) do
    numbers[i] = known_number(self, goal)
  end
  return nodes.route(self.values, self.numbered:find(known_number(self, start), numbers, options))
end

---Makes a planner, whose `find` repairs its route after any edit.
---@param start any
---@param goal any
---@param options tino.path.Guide?
---@return tino.path.GraphPlanner
function Graph:planner(start, goal, options)
  check_self(self, Graph)
  local numbered = self.numbered:planner(known_number(self, start), known_number(self, goal), options)
  return setmetatable({ numbered = numbered, values = self.values }, Planner)
end

---@param options tino.path.Budget?
---@return tino.path.Route? route
---@return string? reason "pending" if the budget ran out
function Planner:find(options)
  check_self(self, Planner)
  return nodes.route(self.values, self.numbered:find(options))
end

---Makes an empty graph.
---@return tino.path.Graph
return function()
  return setmetatable({ numbered = core.path.numbered_graph(), numbers = {}, values = {} }, Graph)
end
