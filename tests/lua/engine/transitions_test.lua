-- `when`, timers, the keys of a transition's table, `go` and `raise`.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on, when, after, every = tino.state, tino.on, tino.when, tino.after, tino.every

local tests = {}

---Writes each value to `x` in turn, with a step after each.
local function feed(agent, values)
  for _, value in ipairs(values) do
    agent.x = value
    agent.world:step()
  end
end

function tests.test_when_true_is_taken_at_once()
  local agent = engine.spawn(tino.machine "m" { state "a" { when("true", "b") }, state "b" {} })
  lu.assertEquals(agent:state(), "b")
end

function tests.test_a_when_is_not_taken_while_its_targets_inside_are_all_active()
  local journal = engine.journal()
  local agent, world = engine.spawn(engine.one_state {
    when("true", { to = { "a2", "b2" }, action = journal.hook "taken" }),
    tino.parallel "p" {
      state "a" { state "a1" {}, state "a2" { on("slip", "a1") } },
      state "b" { state "b1" {}, state "b2" {} },
    },
  })
  world:step(3)
  journal.expect "taken"
  agent:call "slip"
  journal.expect "taken"
  lu.assertEquals(agent:states(), { "a2", "b2" })
end

function tests.test_a_when_with_no_target_acts_on_entry_and_each_time_it_becomes_true()
  local journal = engine.journal()
  local agent = engine.spawn(engine.one_state({ when("x > 0", journal.timed "x"), on("again", "only") }, { x = 1 }))
  feed(agent, { 2, 0, 1, 1, 0, 3 })
  agent:call "again"
  journal.expect "x@0 x@3 x@6 x@6"
end

function tests.test_held_is_a_timer_from_the_settle_that_first_finds_it_true()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    vars = { x = 0 },
    state "a" { when("x > 0", { to = "b", held = 3 }) },
    state "b" { enter = journal.timed "b" },
  })
  feed(agent, { 1, 1, 1, 0, 1, 2, 3, 4, 5 })
  journal.expect "b@8"
end

function tests.test_a_held_when_with_no_target_acts_once_a_spell()
  local journal = engine.journal()
  local agent = engine.spawn(engine.one_state({ when("x > 0", { action = journal.timed "x", held = 1 }) }, { x = 0 }))
  feed(agent, { 1, 1, 1, 1, 0, 1, 1, 1 })
  journal.expect "x@2 x@7"
end

function tests.test_after_counts_from_entry_and_is_cancelled_on_exit()
  local journal = engine.journal()
  local agent, world = engine.spawn(tino.machine "m" {
    state "a" { after(3, journal.timed "a"), on("flip", "b") },
    state "b" { after(9, journal.timed "b"), on("flip", "a") },
  })
  agent:send("flip", nil, 2)
  agent:send("flip", nil, 4)
  world:step(20)
  journal.expect "a@7"
end

function tests.test_every_repeats_while_active_and_reads_its_duration_again()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    vars = { x = 1 },
    state "a" { every("x", journal.timed "a"), when("x == 0", "b") },
    state "b" {},
  })
  feed(agent, { 1, 3, 1, 1, 2, 2, 2, 2, 0, 1, 1 })
  journal.expect "a@1 a@2 a@5 a@7"
end

function tests.test_timers_are_set_in_written_order_and_every_again_when_it_fires()
  local journal = engine.journal()
  local _, world = engine.spawn(engine.one_state {
    after(2, journal.timed "a"),
    every(2, journal.timed "b"),
    after(2, journal.timed "c"),
    after(4, journal.timed "d"),
  })
  world:step(4)
  journal.expect "a@2 b@2 c@2 d@4 b@4"
end

function tests.test_timers_are_not_messages_and_their_guards_are_read_when_they_fire()
  local journal = engine.journal()
  local agent, world = engine.spawn(engine.one_state({
    on("*", journal.hook "message"),
    after(1, { guard = "x > 0", action = journal.timed "early" }),
    after(2, { guard = "x > 0", action = journal.timed "late" }),
    every(1, { guard = "x == 2", action = journal.timed "every" }),
  }, { x = 1 }))
  feed(agent, { 0, 1, 2, 1 })
  journal.expect "late@2 every@3"
  lu.assertEquals(world:stats().delivered, 0)
end

function tests.test_data_takes_the_place_of_the_messages()
  local journal = engine.journal()
  local function id(self)
    return self.id
  end
  local agent = engine.spawn(engine.one_state {
    enter = journal.data "enter",
    on("value", { to = "only", data = false, action = journal.data "action" }),
    on("function", { to = "only", data = id, action = journal.data "action" }),
  })
  agent:call("value", "lost")
  agent:call("function", "lost")
  journal.expect "enter:nil action:false enter:false action:1 enter:1"
end

---Tries `check` on a line of states, and on the same beside another region.
local function in_line_and_in_parallel(body, check)
  local outer = state "outer"(body)
  for _, top in ipairs { outer, tino.parallel "p" { state "main" { outer }, state "other" {} } } do
    check((engine.spawn(tino.machine "m" { vars = { x = 0 }, top })))
  end
end

function tests.test_first_is_tried_before_the_states_inside()
  in_line_and_in_parallel({
    on("go", { to = "mine", first = true }),
    when("x > 0", { to = "urgent", first = true }),
    state "inner" { on("go", "theirs") },
    state "mine" { when("x > 0", "theirs") },
    state "theirs" { enter = engine.explode },
    state "urgent" {},
  }, function(agent)
    agent:call "go"
    lu.assertEquals(agent:state(), "mine")
    feed(agent, { 1 })
    lu.assertEquals(agent:state(), "urgent")
  end)
end

function tests.test_after_a_first_with_no_target_the_message_goes_on_and_guards_see_its_writes()
  local function count(self)
    self.x = self.x + 1
  end
  in_line_and_in_parallel({
    on("hit", { action = count, first = true }),
    state "well" { on("hit", { to = "hurt", guard = "x == 2" }) },
    state "hurt" {},
  }, function(agent)
    lu.assertTrue(agent:call "hit")
    lu.assertEquals(agent:state(), "well")
    agent:call "hit"
    lu.assertEquals({ agent:state(), agent.x }, { "hurt", 2 })
  end)
end

-- go and raise --------------------------------------------------------------------------------------------------------

function tests.test_go_is_a_transition_of_the_hooks_own_state()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    journal.state("outer", {
      on("poke", function(self)
        self:go("./b", 7)
        journal.add "asked"
      end),
      journal.state "a",
      state "b" { enter = journal.data "+b" },
    }),
  })
  agent:call "poke"
  journal.expect "+outer +a asked -a +b:7"
end

function tests.test_go_and_raise_wait_in_order_for_the_transition_and_any_when()
  local journal = engine.journal()
  engine.spawn(engine.one_state({
    enter = function(self)
      self:raise("note", 1)
      self:go "c"
      self:raise("note", 2)
      self.x = 1
    end,
    on("note", journal.data "note"),
    journal.state("a", { when("x == 1", "b") }),
    journal.state "b",
    journal.state "c",
  }, { x = 0 }))
  journal.expect "+a -a +b note:1 -b +c note:2"
end

function tests.test_a_go_whose_state_has_been_left_is_dropped()
  local function go_astray(self)
    self:go "astray"
  end
  local agent = engine.spawn(tino.machine "m" {
    vars = { x = 0 },
    state "a" {
      set = { x = 0 },
      exit = go_astray,
      when("x > 0", "a"),
      on("poke", function(self)
        self.x = 1
        self:go "astray"
      end),
      on("leave", { to = "b", action = go_astray }),
    },
    state "b" {},
    state "astray" {},
  })
  agent:call "poke"
  lu.assertEquals(agent:state(), "a")
  agent:call "leave"
  lu.assertEquals(agent:state(), "b")
end

function tests.test_go_from_a_run_waits_until_it_yields()
  local journal = engine.journal()
  local _, world = engine.spawn(tino.machine "m" {
    state "a" {
      run = function(self)
        self:go "b"
        journal.add(self:state())
        self:wait()
        journal.add "never"
      end,
    },
    state "b" { enter = journal.timed "b" },
  })
  world:step(3)
  journal.expect "a b@1"
end

function tests.test_go_and_raise_are_for_hooks()
  local agent = engine.spawn(engine.one_state {})
  for _, method in ipairs { "go", "raise" } do
    engine.misuse(function()
      agent[method](agent, "only")
    end, "hooks")
  end
end

return tests
