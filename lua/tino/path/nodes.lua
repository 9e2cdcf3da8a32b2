-- The script's own values as nodes, which the core knows by number.

local expect = require "tino.expect"

---A list of nodes, both ends included.
---@class tino.path.Route
---@field cost number
---@field expanded integer
---@field [integer] any

local nodes = {}

---Raises unless the value can be a key of a table.
---@param node any
function nodes.check(node)
  if node == nil or node ~= node then
    expect.fail("a node can't be %s", node == nil and "nil" or "NaN")
  end
end

---Turns the results of a search over numbers into a route.
---@param values any[] each number's node
---@param numbers integer[]?
---@param cost_or_reason any
---@param expanded integer?
---@return tino.path.Route? route
---@return string? reason
function nodes.route(values, numbers, cost_or_reason, expanded)
  if not numbers then
    return nil, cost_or_reason
  end
  local route = { cost = cost_or_reason, expanded = expanded }
  for i, number in ipairs(numbers) do
    route[i] = values[number]
  end
  return route
end

return nodes
