-- The limits of grids, graphs and searches.

local lu = require "luaunit"
local path = require("tino").path
local probe = require "tests.support.limits.probe"

local light = probe.light

local limits = {}

limits["cells along a side of a grid"] = light(probe.each {
  function(side)
    lu.assertEquals(#path.grid(side, 1):find(0, 0, side - 1, 0), side)
  end,
  function(side)
    assert(path.parse(("."):rep(side)))
  end,
  function(side)
    assert(path.parse((".\n"):rep(side)))
  end,
  function(side)
    assert(path.parse(("type octile\nheight 1\nwidth %d\nmap\n%s\n"):format(side, ("."):rep(side))))
  end,
})

limits["cells in a grid"] = probe.heavy(function(cells)
  local side = math.ceil(math.sqrt(cells))
  lu.assertEquals(#path.grid(side, side):find(0, 0, side - 1, side - 1), side)
end)

limits["megabytes in a grid's file"] = probe.slow(probe.megabytes { path.load })

limits["a cell's factor"] = light(function(factor)
  local grid = path.grid(2, 1)
  grid:set(1, 0, factor)
  lu.assertEquals(grid:find(0, 0, 1, 0).cost, factor)
end)

limits["an edge's cost"] = light(function(cost)
  local graph = path.graph()
  graph:set("a", "b", cost)
  lu.assertEquals(graph:find("a", "b").cost, cost)
end)

---Calls `add(number, cost)` for each stretch of a way that costs `total`, and returns how many there were.
local function in_stretches(total, most, add)
  local count = math.ceil(total / most)
  for i = 1, count do
    add(i, math.min(most, total - (i - 1) * most))
  end
  return count
end

local function cross_a_grid(total)
  local grid = path.grid(16384, 1)
  local last = in_stretches(total, 1e6, function(x, cost)
    grid:set(x, 0, cost)
  end)
  lu.assertEquals(assert(grid:find(0, 0, last, 0)).cost, total)
end

local function cross_a_graph(total)
  local graph = path.graph()
  local last = in_stretches(total, 1e9, function(node, cost)
    graph:set(node - 1, node, cost)
  end)
  lu.assertEquals(assert(graph:planner(0, last):find()).cost, total)
end

-- A search looks at the cost before it goes on, so its last move may pass the limit.
limits["a path's cost on a grid, or by a graph's planner"] = {
  quick = function(limit)
    for _, cross in ipairs { cross_a_grid, cross_a_graph } do
      cross(limit)
      probe.refuses(limit, cross, limit + 2e9)
    end
  end,
}

limits["a node's coordinate"] = light(function(distance)
  path.graph():node("far", distance, -distance)
end)

limits["nodes in a graph"] = probe.filling("long", function()
  local graph = path.graph()
  return function(number)
    graph:node(number)
  end
end)

limits["nodes that a search reaches"] = light(function(count)
  local function onward(node, add)
    add(node + 1)
  end
  lu.assertEquals(path.find({ start = 0, goal = 3, neighbours = onward, max_nodes = count }).cost, 3)
end)

return limits
