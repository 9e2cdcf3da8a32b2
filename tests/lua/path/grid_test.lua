local lu = require "luaunit"
local tino = require "tino"

local tests = {}

local SQRT2 = math.sqrt(2)

local function parse(rows, options)
  return assert(tino.path.parse(table.concat(rows, "\n"), options))
end

local function points(path)
  local words = {}
  for i, x, y in path:points() do
    words[i] = x .. "," .. y
  end
  return table.concat(words, " ")
end

local function raises(text, ...)
  local ok, message = pcall(function(call, ...)
    call(...)
  end, ...)
  lu.assertFalse(ok)
  lu.assertStrContains(message, "grid_test.lua:")
  lu.assertStrContains(message, text)
end

function tests.test_cells_read_back_as_they_were_set()
  local grid = tino.path.grid(3, 2, { moves = 4 })
  grid:set(1, 0, false)
  grid:set(2, 1, 0.1)
  grid:set(2, 1, 0.1)
  lu.assertEquals({ grid:get(0, 0), grid:get(1, 0), grid:get(2, 1), grid:get(3, 0) }, { 1, false, 0.1, false })
  lu.assertEquals({ grid.width, grid.height, grid.moves, grid.corners, grid.revision }, { 3, 2, 4, "avoid", 2 })
end

function tests.test_misuse_is_raised_at_the_callers_line()
  local grid = tino.path.grid(3, 2)
  for _, factor in ipairs { 0, -1, 0 / 0, math.huge } do
    raises("a cost factor must be from 0.001 to 1000000", grid.set, grid, 0, 0, factor)
  end
  raises("or false to block it", grid.set, grid, 0, 0)
  raises("(3, 0) is outside the grid", grid.set, grid, 3, 0, 1)
  raises("x must be a whole number", grid.find, grid, 0.5, 0, 1, 1)
  raises("did you mean 'astar'?", grid.find, grid, 0, 0, 1, 1, { algorithm = "a*star" })
  raises("did you mean 'nearest'?", grid.find, grid, 0, 0, 1, 1, { neerest = true })
  raises("weight must be zero or more", grid.find, grid, 0, 0, 1, 1, { weight = -1 })
  raises("goals must be a list", grid.find, grid, 0, 0, {})
  raises("methods are called with ':'", grid.find, 0, 0, 1, 1)
  raises("the goal (9, 9) is outside the grid", grid.planner, grid, 0, 0, 9, 9)
  raises("moves must be 4 or 8", tino.path.grid, 2, 2, { moves = 6 })
  raises("past the limit", tino.path.grid, 16384, 16384)
  lu.assertEquals(grid.revision, 0)
end

function tests.test_ends()
  local grid = parse { "..#.", "..#." }
  lu.assertEquals({ grid:find(2, 0, 0, 0) }, { nil, "the start (2, 0) is blocked" })
  lu.assertEquals({ grid:find(0, 0, 0, -1) }, { nil, "the goal (0, -1) is outside the grid" })
  lu.assertEquals({ grid:find(0, 0, 3, 0) }, { nil, "no path" })
  local path = grid:find(1, 1, 1, 1)
  lu.assertEquals({ #path, path.cost, points(path), path:point(2) }, { 1, 0, "1,1" })
end

function tests.test_corner_rules()
  local function cost(rows, options)
    local path = parse(rows, options):find(0, 0, 1, 1)
    return path and path.cost
  end
  lu.assertEquals(cost { ".#", ".." }, 2)
  lu.assertEquals(cost({ ".#", ".." }, { corners = "cut" }), SQRT2)
  lu.assertNil(cost({ ".#", "#." }, { corners = "cut" }))
  lu.assertEquals(cost({ ".#", "#." }, { corners = "squeeze" }), SQRT2)
  lu.assertEquals(cost({ "..", ".." }, { moves = 4 }), 2)
end

function tests.test_the_algorithm_follows_the_costs()
  local grid = tino.path.grid(5, 1)
  lu.assertEquals(grid:find(0, 0, 4, 0).algorithm, "jps")
  grid:set(4, 0, 0.5)
  local path = grid:find(0, 0, 4, 0)
  lu.assertEquals({ path.algorithm, path.cost, grid:find(4, 0, 0, 0).cost }, { "astar", 3.5, 4 })
  grid:set(4, 0, true)
  lu.assertEquals(grid:find(0, 0, 4, 0).algorithm, "jps")
end

function tests.test_weight_runs_from_dijkstra_to_greedy()
  local grid = tino.path.grid(30, 30)
  for y = 0, 25 do
    grid:set(15, y, 40)
  end
  local function find(weight)
    return grid:find(2, 2, 27, 2, { weight = weight, algorithm = "astar" })
  end
  local dijkstra, exact, greedy = find(0), find(1), find(math.huge)
  lu.assertAlmostEquals(dijkstra.cost, exact.cost, 1e-9)
  lu.assertTrue(dijkstra.expanded > exact.expanded)
  lu.assertEquals({ greedy.cost, greedy.expanded }, { 64, 25 })
end

function tests.test_nearest_and_several_goals()
  local grid = parse { ".....", "...#.", "....." }
  local near = grid:find(0, 1, 3, 1, { nearest = true })
  lu.assertEquals({ points(near), near.partial }, { "0,1 1,1 2,1", true })
  lu.assertEquals(points(grid:find(0, 0, { { 4, 0 }, { x = 0, y = 2 }, { 3, 1 } })), "0,0 0,1 0,2")
  lu.assertEquals({ grid:find(0, 0, { { 3, 1 }, { 9, 9 } }) }, { nil, "no path to any of the goals" })
end

function tests.test_a_sliced_search_ends_though_the_grid_keeps_changing_elsewhere()
  local grid = tino.path.grid(600, 9)
  local search, path, reason = grid:search(0, 0, 599, 0), nil, "pending"
  for frame = 1, 700 do
    if not path then
      lu.assertEquals(reason, "pending")
      grid:set(300, 8, frame % 2 == 0)
      path, reason = search:find { budget = 1 }
    end
  end
  lu.assertEquals({ path.cost, search:visited(5, 0), search:visited(5, 5) }, { 599, true, false })
end

function tests.test_a_planner_repairs_and_outlives_its_grid()
  local grid = parse { ".....", ".###.", "....#" }
  local planner = grid:planner(0, 0, 4, 2)
  lu.assertEquals({ planner:find() }, { nil, "the goal (4, 2) is blocked" })
  grid:set(4, 2, 1)
  grid:set(2, 2, 2)
  local first = planner:find()
  lu.assertEquals(planner:find().expanded, 0)
  grid:set(2, 0, false)
  grid = nil -- luacheck: ignore 311
  collectgarbage()
  lu.assertEquals({ planner:find { budget = 1 } }, { nil, "pending" })
  lu.assertEquals(planner:find().cost, 7)
  lu.assertEquals(points(first), "0,0 1,0 2,0 3,0 4,0 4,1 4,2")
end

function tests.test_lines()
  local grid = parse { "....", ".#..", "...." }
  lu.assertEquals({ grid:line(0, 0, 3, 0) }, { true })
  lu.assertEquals({ grid:line(0, 0, 3, 2) }, { false, 1, 1 })
  lu.assertEquals({ grid:line(0, 1, 1, 0) }, { false, 1, 1 })
  lu.assertEquals({ grid:line(0, 0.9, 0.9, 0) }, { true })
  lu.assertEquals({ grid:line(2, 0, math.huge, 0) }, { false, 4, 0 })
  lu.assertTrue(parse({ "..", ".#" }, { corners = "cut" }):line(0, 1, 1, 0))
end

function tests.test_smoothing_keeps_out_of_costly_ground()
  local open = tino.path.grid(9, 4)
  local straight = open:smooth(open:find(0, 0, 8, 3))
  lu.assertEquals(points(straight), "0,0 8,3")
  lu.assertAlmostEquals(straight.cost, math.sqrt(73), 1e-9)
  local marsh = parse({ ".~~~.", ".~~~.", "....." }, { costs = { ["~"] = 9 } })
  local path = marsh:find(0, 0, 4, 0)
  lu.assertEquals(points(marsh:smooth(path)), "0,0 0,1 1,2 3,2 4,1 4,0")
  marsh:set(2, 2, false)
  lu.assertEquals({ marsh:smooth(path) }, { nil, "the path is blocked" })
end

function tests.test_a_field_follows_edits()
  local grid = parse { ".....", "#####" }
  local field = grid:field { { 0, 0 }, { 4, 0 } }
  lu.assertEquals({ field:cost(1, 0), field:next(1, 0) }, { 1, 0, 0 })
  lu.assertEquals({ field:next(4, 0) }, { 4, 0 })
  grid:set(0, 0, 10)
  lu.assertEquals({ field:cost(1, 0), field:next(1, 0) }, { 3, 2, 0 })
  lu.assertEquals({ grid:field(0, 1):cost(1, 0) }, { nil, "no path" })
end

return tests
