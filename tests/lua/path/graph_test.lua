local lu = require "luaunit"
local tino = require "tino"

local tests = {}

local function told(route)
  return table.concat(route, " ") .. " for " .. route.cost
end

local function town()
  local graph = tino.path.graph()
  graph:node("home", 0, 0)
  graph:node("mill", 3, 4)
  graph:node("inn", 6, 0)
  graph:link("home", "mill")
  graph:link("mill", "inn")
  graph:set("home", "inn", 12)
  return graph
end

function tests.test_edges_have_a_direction_and_a_cost()
  local graph = town()
  lu.assertEquals({ graph:get("mill", "home"), graph:get("inn", "home"), graph:get("x", "y") }, { 5, false, false })
  lu.assertEquals(told(graph:find("home", "inn")), "home mill inn for 10")
  lu.assertEquals(told(graph:find_any("home", { "inn", "mill" })), "home mill for 5")
  graph:link("mill", "inn", false)
  lu.assertEquals(told(graph:find("home", "inn")), "home inn for 12")
  lu.assertEquals({ graph:find("inn", "home") }, { nil, "no path" })
end

function tests.test_a_planner_sees_new_nodes()
  local graph = town()
  local planner = graph:planner("home", "inn")
  lu.assertEquals({ planner:find { budget = 1 } }, { nil, "pending" })
  lu.assertEquals(told(planner:find()), "home mill inn for 10")
  local portal = {}
  graph:set("home", portal, 1)
  graph:set(portal, "inn", 1)
  lu.assertIs(planner:find()[2], portal)
end

function tests.test_misuse_of_a_graph()
  local graph = town()
  lu.assertErrorMsgContains("unknown node 'mil'; did you mean 'mill'?", graph.find, graph, "home", "mil")
  lu.assertErrorMsgContains("a node can't be nil", graph.node, graph)
  lu.assertErrorMsgContains("methods are called with ':'", graph.find, "home", "inn")
  for _, cost in ipairs { 0, -1, 0 / 0 } do
    lu.assertErrorMsgContains("an edge's cost must be above 0", graph.set, graph, "home", "inn", cost)
  end
  graph:node "moon"
  lu.assertErrorMsgContains("an edge needs a cost", graph.set, graph, "home", "moon")
end

local function add_or_double(number, add)
  add(number + 1)
  add(number * 2, 2)
end

function tests.test_callbacks_describe_an_endless_graph()
  local search = tino.path.search { start = 3, goal = 50, neighbours = add_or_double }
  lu.assertEquals({ search:find { budget = 5 } }, { nil, "pending" })
  lu.assertEquals(told(search:find()), "3 6 12 24 25 50 for 9")
  lu.assertEquals(search:find().cost, 9)
  local _, reason = tino.path.find { start = 3, goal = -1, neighbours = add_or_double, max_nodes = 100 }
  lu.assertEquals(reason, "the search reached its limit of 100 nodes")
end

function tests.test_an_estimate_need_not_be_consistent()
  local edges = { s = { { "a", 1 }, { "b", 3 } }, a = { { "b", 1 } }, b = { { "g", 5 } } }
  local route = tino.path.find {
    start = "s",
    is_goal = function(node)
      return node == "g"
    end,
    neighbours = function(node, add)
      for _, edge in ipairs(edges[node]) do
        add(edge[1], edge[2])
      end
    end,
    estimate = function(node)
      return node == "a" and 6 or 0
    end,
  }
  lu.assertEquals(told(route), "s a b g for 7")
end

function tests.test_callbacks_that_go_wrong()
  local search
  local function fails(text, neighbours, estimate)
    search = tino.path.search { start = 1, goal = 2, neighbours = neighbours, estimate = estimate }
    lu.assertErrorMsgContains(text, coroutine.wrap(search.find), search)
  end
  fails("no map", function()
    error "no map"
  end)
  fails("yield", coroutine.yield)
  fails("from its own callback", function()
    search:find()
  end)
  fails("must be finite and above 0", function(_, add)
    add(2, 0)
  end)
  fails("not return them", function()
    return { 2 }
  end)
  fails("an estimate must be zero or more", add_or_double, function()
    return -1
  end)
end

return tests
