-- What a reload keeps, and what it replaces.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, action, rule, on, when, after = tino.state, tino.action, tino.rule, tino.on, tino.when, tino.after

local tests = {}

local function machine(body)
  return tino.machine "m"(body)
end

local function reload(agent, ...)
  lu.assertEquals((assert(agent.world:reload(...))), true)
end

function tests.test_reload_is_all_or_none_and_refuses_a_change_of_kind()
  local agent, world = engine.spawn(machine { state "old" {} })
  world:spawn(engine.one_state {})
  for cause, bad in pairs { kind = tino.rules "one" {}, lacking = engine.one_state { when("world.lacking", {}) } } do
    local ok, message = world:reload(machine { state "new" {} }, bad)
    lu.assertEquals({ ok, agent:state() }, { nil, "old" })
    lu.assertStrContains(message, cause)
  end
  local ok, report = world:reload(machine { state "new" {} }, engine.one_state {})
  lu.assertEquals({ ok, #report, report[1].added, report[1].removed }, { true, 2, { "new" }, { "old" } })
end

function tests.test_an_error_in_an_exit_or_an_entry_pauses_that_agent_and_undoes_nothing()
  local function explode_first(self)
    assert(self.id ~= 1, "bang")
  end
  for _, hook in ipairs { "exit", "enter" } do
    local old = machine { state "old" { exit = hook == "exit" and explode_first or nil } }
    local agent, world = engine.spawn(old)
    local other = world:spawn(old)
    reload(agent, machine { state "new" { enter = hook == "enter" and explode_first or nil } })
    lu.assertStrContains(agent:fault(), "bang")
    lu.assertEquals({ agent:state(), other:state(), other:fault() }, { "new", "new" })
  end
end

function tests.test_spawning_an_older_value_spawns_the_new_definition_and_variants_follow()
  local old = machine { vars = { a = 1, b = 1 }, consts = { c = 1, d = 1 }, state "old" {} }
  local variant = old:variant "v" { vars = { a = 5 }, consts = { c = 5 } }
  local agent, world = engine.spawn(variant)
  reload(agent, machine { vars = { a = 2, b = 2 }, consts = { c = 2, d = 2 }, state "new" {} })
  local function described(one)
    return { one:state(), one.a, one.b, one.c, one.d }
  end
  lu.assertEquals(described(world:spawn(old)), { "new", 2, 2, 2, 2 })
  lu.assertEquals(described(world:spawn(variant)), { "new", 5, 2, 5, 2 })
  lu.assertEquals(described(agent), { "new", 5, 1, 5, 2 })
  lu.assertEquals(engine.spawn(old):state(), "old")
end

function tests.test_variables_keep_their_values_unless_they_are_new_or_change_type()
  local agent = engine.spawn(machine { vars = { n = 1, s = "", r = tino.ref, t = 1, gone = 1 }, state "a" {} })
  local friend = agent.world:spawn(engine.one_state {})
  agent.n, agent.s, agent.r, agent.t, agent.mem.note = 7, "kept", friend, 7, "kept"
  reload(agent, machine { vars = { added = 3, n = 2, s = "new", r = tino.ref, t = "text" }, state "a" {} })
  lu.assertEquals({ agent.added, agent.n, agent.s, agent.r, agent.t }, { 3, 7, "kept", friend, "text" })
  lu.assertEquals(agent.mem, { note = "kept" })
  friend:despawn()
  lu.assertEquals({ agent.n, agent.r }, { 7 })
  engine.misuse(function()
    return agent.gone + 1
  end, "gone")
end

---Starts in `start`, reloads, and gives the exits and entries followed by the active leaves.
local function migration(before, start, later)
  local journal = engine.journal()
  local agent = engine.spawn(machine(before(journal.state)), nil, { state = start })
  journal.take()
  reload(agent, machine(later(journal.state)))
  journal.add("=" .. table.concat(agent:states(), ","))
  return journal.take()
end

local function two_branches(s)
  return { s("left", { s "x", s "unique" }), s("right", { s "y", s "x" }) }
end

function tests.test_an_active_state_is_matched_by_path_with_no_exit_or_entry()
  local function swapped(s)
    return { s("right", { s "x", s "y" }), s("left", { s "x" }) }
  end
  lu.assertEquals(migration(two_branches, "left/x", swapped), "=x")
  lu.assertEquals(migration(two_branches, "y", swapped), "=y")
end

function tests.test_a_moved_state_stays_and_its_new_ancestors_and_regions_are_entered()
  local function moved(s)
    return { s("left", { s "x" }), s("top", { tino.parallel "p" { s("one", { s "first", s "unique" }), s "two" } }) }
  end
  lu.assertEquals(migration(two_branches, "unique", moved), "-left +top +one +two =unique,two")
end

function tests.test_a_name_that_is_not_unique_does_not_match()
  local function moved(s)
    return { s "start", s("other", { s "x" }) }
  end
  lu.assertEquals(migration(two_branches, "left/x", moved), "-x -left +start =start")
end

function tests.test_was_matches_a_renamed_state()
  local function renamed(s)
    return { s("left", { s "x", s("renamed", { was = "unique" }) }) }
  end
  lu.assertEquals(migration(two_branches, "unique", renamed), "=renamed")
end

function tests.test_a_state_that_is_gone_exits_and_its_surviving_ancestor_starts_afresh()
  local function pruned(s)
    return { s "right", s("left", { initial = "fresh", s "x", s("fresh", { s "leaf" }) }) }
  end
  lu.assertEquals(migration(two_branches, "unique", pruned), "-unique +fresh +leaf =leaf")
end

function tests.test_a_state_that_becomes_final_makes_its_parent_done()
  local function with(word)
    return machine { state "job" { word "end" {}, tino.done "next" }, state "next" {} }
  end
  local agent, world = engine.spawn(with(state))
  reload(agent, with(tino.final))
  world:step()
  lu.assertEquals(agent:state(), "next")
end

function tests.test_a_stack_keeps_its_actions_goals_and_history_but_for_those_that_are_gone()
  local journal = engine.journal()
  local function stack(...)
    return tino.stack "s" { journal.node(action, "base"), action "quick" { update = engine.succeed }, ... }
  end
  local agent, world = engine.spawn(stack(journal.node(action, "gone"), journal.node(action, "top")))
  for _, name in ipairs { "base", "gone", "top", "quick" } do
    agent:push(name)
    agent:add_goal(name)
  end
  world:step()
  journal.take()
  reload(agent, stack(journal.node(action, "peak", { was = "top" })))
  journal.expect "-gone"
  lu.assertEquals({ agent:stack(), agent:history() }, { { "base", "peak" }, { "quick" } })
  lu.assertEquals(agent:goals(), { "base", "peak", "quick" })
end

function tests.test_rules_keep_their_winner_their_cooldowns_and_once()
  local journal = engine.journal()
  local function rules(extra)
    return tino.rules "r" {
      extra,
      rule "greet" { once = true, update = engine.succeed, enter = journal.timed "greet" },
      rule "shout" { cooldown = 5, update = engine.succeed, enter = journal.timed "shout" },
      rule "stand" { enter = journal.timed "stand" },
    }
  end
  local agent, world = engine.spawn(rules(false))
  world:step(4)
  reload(agent, rules(rule "never" { when = "false" }))
  world:step(3)
  journal.expect "greet@0 shout@2 stand@3 shout@7"
end

function tests.test_history_states_and_messages_under_way_are_kept()
  local function with(extra)
    return machine {
      extra,
      state "home" { tino.history "h" {}, state "a" {}, state "b" {}, on("leave", "away") },
      state "away" { on("back", "h") },
    }
  end
  local agent, world = engine.spawn(with(false), nil, { state = "b" })
  agent:call "leave"
  agent:send("back", nil, 2)
  reload(agent, with(state "new" {}))
  world:step(2)
  lu.assertEquals(agent:state(), "b")
end

function tests.test_timers_match_by_kind_and_order_and_keep_the_time_that_has_passed()
  local journal = engine.journal()
  local agent, world = engine.spawn(engine.one_state {
    after(10, engine.explode),
    after(10, engine.explode),
    tino.every(10, engine.explode),
    tino.every(6, engine.explode),
    when("true", { held = 10, action = engine.explode }),
  })
  world:step(5)
  reload(
    agent,
    engine.one_state {
      when("true", { held = 9, action = journal.timed "held" }),
      tino.every(7, journal.timed "every"),
      after(12, journal.timed "longer"),
      after(2, journal.timed "overdue"),
      after(3, journal.timed "new"),
    }
  )
  world:step(9)
  journal.expect "overdue@6 every@7 new@8 held@9 longer@12 every@14"
end

function tests.test_a_covered_actions_timer_still_stands_still()
  local journal = engine.journal()
  local function stack(seconds)
    return tino.stack "s" { action "base" { after(seconds, journal.timed "after") }, action "top" {} }
  end
  local agent, world = engine.spawn(stack(3), nil, { state = "base" })
  world:step(2)
  agent:push "top"
  world:step(10)
  reload(agent, stack(5))
  world:step(10)
  agent:pop()
  world:step(10)
  journal.expect "after@25"
end

function tests.test_new_hooks_and_conditions_apply_from_the_next_step()
  local journal = engine.journal()
  local function with(age, condition)
    return machine {
      vars = { x = 5 },
      update = journal.timed(age),
      state "a" { when(condition, "b"), exit = journal.timed("-" .. age) },
      state "b" {},
    }
  end
  local agent, world = engine.spawn(with("old", "x > 9"))
  world:step()
  reload(agent, with("new", "x > 1"))
  lu.assertEquals(agent:state(), "a")
  world:step()
  journal.expect "old@1 -new@2 new@2"
end

function tests.test_a_waiting_run_starts_again_with_its_first_data_and_a_finished_one_does_not()
  local journal = engine.journal()
  local function with(age)
    local function waiting(self, data, sender)
      journal.add(age, data, sender == self)
      self:wait_for "poke"
      self:wait(3)
      journal.timed(age)(self)
    end
    return machine { run = journal.hook "root", state "a" { on("go", "b") }, state "b" { run = waiting } }
  end
  local agent, world = engine.spawn(with "old")
  agent:call("go", "first", { from = agent })
  agent:send("poke", "second", 2)
  world:step(3)
  reload(agent, with "new")
  world:step(9)
  journal.expect "root old:first:true new:first:true"
end

return tests
