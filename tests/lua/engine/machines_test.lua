-- States, what sets a transition off, and where it leads.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, parallel, final, on = tino.state, tino.parallel, tino.final, tino.on

local tests = {}

local function after_calls(agent, messages)
  for message in messages:gmatch "%S+" do
    agent:call(message)
  end
  return table.concat(agent:states(), " ")
end

local function region(name, ...)
  return state(name) { state(name .. "1") { ... }, state(name .. "2") {} }
end

function tests.test_exits_go_outward_then_the_action_then_entries_inward()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    journal.state("top", {
      journal.state("a", { journal.state("a1", { on("go", { to = "b1", action = journal.hook "act" }) }) }),
      journal.state("b", { journal.state "b0", journal.state "b1" }),
    }),
  })
  journal.expect "+top +a +a1"
  agent:call "go"
  journal.expect "-a1 -a act +b +b1"
end

function tests.test_the_innermost_and_then_the_first_written_transition_wins()
  local agent = engine.spawn(tino.machine "m" {
    state "outer" {
      on("go", "x"),
      state "inner" { on("go", { to = "x", guard = "false" }), on("go", "y"), on("go", "x") },
    },
    state "x" {},
    state "y" {},
  })
  lu.assertEquals(after_calls(agent, "go"), "y")
end

function tests.test_regions_move_together_and_the_earlier_wins_a_conflict()
  local machine = tino.machine "m" {
    parallel "p" {
      region("a", on("both", "a2"), on("early", "out"), on("late", "a2")),
      region("b", on("both", "b2"), on("early", "b2"), on("late", "out")),
    },
    state "out" {},
  }
  for message, states in pairs { both = "a2 b2", early = "out", late = "a2 b1" } do
    lu.assertEquals(after_calls(engine.spawn(machine), message), states)
  end
end

function tests.test_a_state_starts_in_its_first_or_its_initial_states()
  for states, initial in pairs { ["a1 b1"] = false, last = "last", ["a2 b2"] = { "a2", "b2" }, ["a1 b2"] = "b2" } do
    local body = { initial = initial or nil, parallel "p" { region "a", region "b" }, state "last" {} }
    lu.assertEquals(after_calls(engine.spawn(engine.one_state(body)), ""), states)
  end
end

function tests.test_regions_enter_and_act_in_written_order_and_exit_in_reverse()
  local journal = engine.journal()
  local agent, world = engine.spawn(tino.machine "m" {
    parallel "p" { journal.state("z", { update = journal.hook "z" }), journal.state("a", { run = journal.hook "a" }) },
  })
  world:step()
  agent:despawn()
  journal.expect "+z +a z a -a -z"
end

function tests.test_a_parallel_state_is_done_when_all_its_regions_are_at_any_depth()
  local function job(name)
    return state(name) { state "busy" { on(name, "over") }, final "over" {} }
  end
  local machine = tino.machine "m" {
    parallel "p" { tino.done "end", job "a", parallel "q" { job "b", state "c" { update = engine.succeed } } },
    state "end" {},
  }
  local agent, world = engine.spawn(machine)
  lu.assertEquals(after_calls(agent, "a b"), "over over c")
  local other = world:spawn(machine)
  world:step()
  lu.assertEquals({ agent:state(), after_calls(other, "a"), after_calls(other, "b") }, { "end", "over busy c", "end" })
end

function tests.test_at_a_top_level_final_state_the_agent_stays_and_runs_nothing()
  local journal = engine.journal()
  local agent, world = engine.spawn(tino.machine "m" {
    vars = { x = 0 },
    drift = { x = 1 },
    update = journal.hook "update",
    tino.every(1, journal.hook "every"),
    tino.when("x > 5", "a"),
    on("back", "a"),
    state "a" { state "a1" { on("inner", "a2") }, final "a2" {}, on("end", "end") },
    final "end" { update = journal.hook "final" },
  })
  agent:call "inner"
  lu.assertFalse(agent:finished())
  agent:call "end"
  agent.x = 9
  world:step(3)
  lu.assertEquals({ after_calls(agent, "back"), agent:finished(), agent:alive(), agent.x }, { "end", true, true, 9 })
  journal.expect ""
end

local function remembering(history)
  return engine.spawn(tino.machine "m" {
    state "away" { on("back", "h"), on("deep", "b2") },
    state "home" {
      initial = "first",
      tino.history "h"(history),
      on("leave", "away"),
      parallel "p" { region "a", region "b" },
      state "first" {},
    },
  })
end

function tests.test_a_history_returns_to_where_its_parent_was()
  lu.assertEquals(after_calls(remembering {}, "deep leave back"), "a1 b1")
  lu.assertEquals(after_calls(remembering { deep = true }, "deep leave back"), "a1 b2")
end

function tests.test_an_empty_history_goes_to_its_default_or_the_initial_states()
  lu.assertEquals(after_calls(remembering {}, "back"), "first")
  lu.assertEquals(after_calls(remembering { default = "a2" }, "back"), "a2 b1")
  lu.assertEquals(after_calls(remembering { default = { "a2", "b2" } }, "back"), "a2 b2")
end

function tests.test_messages_match_by_name_list_prefix_and_star()
  local agent = engine.spawn(engine.one_state { on({ "hit", "burn.slow" }, {}) })
  for message, handled in pairs {
    hit = true,
    ["hit.fire.big"] = true,
    ["burn.slow"] = true,
    burn = false,
    hitch = false,
    ["big.hit"] = false,
  } do
    lu.assertEquals(agent:call(message), handled, message)
  end
  lu.assertTrue(engine.spawn(engine.one_state { on("*", {}) }):call "any.thing")
end

function tests.test_done_is_for_this_very_state_and_others_hear_its_message()
  local journal = engine.journal()
  local _, world = engine.spawn(engine.one_state {
    tino.done(journal.hook "outer"),
    on("done.state.job", journal.data "heard"),
    state "job" {
      run = function()
        return "loot"
      end,
    },
  })
  world:step(2)
  journal.expect "heard:loot"
end

-- Targets -------------------------------------------------------------------------------------------------------------

function tests.test_a_transition_may_have_several_targets()
  local agent = engine.spawn(tino.machine "m" {
    state "start" { on("go", { to = { "b2", "a2" } }) },
    parallel "p" { region "a", region "b", region "c" },
  })
  lu.assertEquals(after_calls(agent, "go"), "a2 b2 c1")
  lu.assertEquals(agent:state(), "a2")
  lu.assertEquals({ agent:is "p", agent:is "b", agent:is "b2", agent:is "b1" }, { true, true, true, false })
end

function tests.test_a_transition_inward_keeps_its_source_unless_it_reenters()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    enter = journal.hook "+m",
    exit = journal.hook "-m",
    on("top", { to = "a", reenter = true }),
    journal.state("a", { on("in", "b"), on("again", { to = "b", reenter = true }), journal.state "b" }),
  })
  journal.take()
  agent:call "in"
  journal.expect "-b +b"
  agent:call "again"
  journal.expect "-b -a +a +b"
  agent:call "top"
  journal.expect "-b -a +a +b"
end

function tests.test_a_parallel_states_transition_inward_restarts_all_its_regions()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    journal.node(parallel, "p", { on("restart", "b2"), region("a", on("step", "a2")), region "b" }),
  })
  lu.assertEquals(after_calls(agent, "step restart"), "a1 b2")
  journal.expect "+p"
end

---The path of the state that `target` leads to from "top/combat/source", given which of four places have an "x".
local function path_reached(target, places)
  local function x(place)
    return places:find(place) and state "x" {} or false
  end
  local agent, world = engine.spawn(tino.machine "m" {
    state "top" {
      state "combat" { state "source" { on("go", target), state "start" {}, x "child" }, x "sibling" },
      x "uncle",
    },
    state "far" { state "start" {}, x "far" },
    state "distant" { state "start" {}, x "distant" },
  })
  local path
  world:observe(function(event)
    path = event.path
  end)
  agent:call "go"
  return path
end

function tests.test_a_target_is_looked_for_nearby_then_outward_then_anywhere()
  lu.assertEquals(path_reached("x", "child uncle far"), "top/combat/source/x")
  lu.assertEquals(path_reached("x", "sibling uncle far"), "top/combat/x")
  lu.assertEquals(path_reached("x", "uncle far distant"), "top/x")
  lu.assertEquals(path_reached("x", "far"), "far/x")
end

function tests.test_two_matches_at_one_step_are_an_error_which_a_path_settles()
  lu.assertErrorMsgContains("ambiguous", path_reached, "x", "child sibling")
  lu.assertErrorMsgContains("ambiguous", path_reached, "x", "far distant")
  lu.assertEquals(path_reached("./x", "child sibling"), "top/combat/source/x")
  lu.assertEquals(path_reached("../x", "child sibling"), "top/combat/x")
  lu.assertEquals(path_reached("combat/x", "child sibling"), "top/combat/x")
  lu.assertEquals(path_reached("distant/x", "far distant"), "distant/x")
end

function tests.test_names_are_unique_among_siblings()
  engine.misuse(function()
    tino.machine "m" { state "twin" {}, final "twin" {} }
  end, "'twin'")
end

return tests
