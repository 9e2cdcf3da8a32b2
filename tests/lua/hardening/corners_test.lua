-- Paths that ordinary games seldom take.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local tests = {}

function tests.test_cancelled_messages_are_swept_away_and_all_else_comes_on_time()
  local journal = engine.journal()
  local behaviour = engine.one_state {
    tino.on("kept", journal.timed "kept"),
    tino.on("cancelled", journal.hook "cancelled"),
    tino.after(900, { action = journal.timed "timer" }),
  }
  local agent, world = engine.spawn(behaviour)
  local function bytes_after_cancelling()
    for delay = 1, 20000 do
      world:cancel(agent:send("cancelled", nil, delay))
    end
    return world:stats().bytes
  end
  agent:send("kept", nil, 700)
  local before = bytes_after_cancelling()
  for _ = 1, 4 do
    bytes_after_cancelling()
  end
  lu.assertTrue(world:stats().bytes < 2 * before)
  world:step(1000)
  journal.expect "kept@700 timer@900"
end

function tests.test_a_condition_that_cannot_be_read_says_why()
  local causes = {
    ["x > 1x"] = "'1x' is not a number",
    ["x == 'sad"] = "lacks its closing quote",
    ["x == '\\q'"] = "unknown escape",
    ["x # 1"] = "can't read '#'",
    ["x > )"] = "expected a value, not ')'",
    ["min(x) > 1"] = "takes two numbers or more",
    ["foe.x > 1"] = "can't read 'foe.x'",
    ["foe == foe"] = "compares two refs",
  }
  for condition, cause in pairs(causes) do
    lu.assertErrorMsgContains(cause, function()
      engine.spawn(engine.one_state({ tino.when(condition, {}) }, { x = 0, foe = tino.ref }))
    end)
  end
end

function tests.test_a_next_goal_that_gives_no_name_pauses_its_agent()
  local world, errors = engine.forgiving_world()
  local agent = world:spawn(tino.stack "s" { next_goal = engine.succeed, tino.action "a" {} })
  world:step()
  lu.assertStrContains(errors[1], "must return an action's name or nil, not boolean")
  lu.assertNotNil(agent:fault())
end

function tests.test_a_duration_that_is_nan_pauses_its_agent()
  local world, errors = engine.forgiving_world()
  world:spawn(engine.one_state({ tino.after("x / x", {}) }, { x = 0 }))
  lu.assertStrContains(errors[1], "a duration is not a number")
end

function tests.test_an_objects_fields_cannot_be_written()
  local grid = tino.path.grid(3, 3)
  engine.misuse(function()
    grid.width = 4
  end, "the fields of a tino.grid can't be written")
  lu.assertEquals(grid.width, 3)
end

function tests.test_each_heuristic_of_a_graph_finds_the_way_along_a_row()
  local graph = tino.path.graph()
  for node = 1, 9 do
    graph:node(node, node, 0)
  end
  for node = 1, 8 do
    graph:link(node, node + 1, 1)
  end
  local blind = graph:find(5, 9, { heuristic = "none" })
  for _, heuristic in ipairs { "octile", "manhattan", "euclidean", "chebyshev" } do
    local route = graph:find(5, 9, { heuristic = heuristic })
    lu.assertEquals({ route.cost, blind.cost }, { 4, 4 })
    lu.assertTrue(route.expanded < blind.expanded, heuristic)
  end
end

return tests
