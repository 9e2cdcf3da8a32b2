-- Items, the hooks that every node takes, and being done or failing.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on, when, after = tino.state, tino.on, tino.when, tino.after

local tests = {}

function tests.test_the_guard_fights_flees_rests_and_dies()
  local guard = tino.machine "guard" {
    vars = { energy = 100, enemy_dist = math.huge },
    consts = { sight = 30 },
    state "living" {
      when("energy <= 0", { to = "dead", first = true }),
      on("hit", function(self, damage)
        self.energy = self.energy - damage
      end),
      state "search" { when("enemy_dist < sight", "attack") },
      state "attack" { when("energy < 20", "flee"), when("enemy_dist > sight", { to = "search", held = 1.5 }) },
      state "flee" { after(3, "rest") },
      state "rest" { drift = { energy = 10 }, when("energy >= 90", "search") },
    },
    tino.final "dead" {
      enter = function(self)
        self:despawn()
      end,
    },
  }
  local agent, world = engine.spawn(guard, { enemy_dist = 10 })
  lu.assertEquals(agent:state(), "attack")
  agent:call("hit", 90)
  agent.enemy_dist = 50
  world:step(3)
  lu.assertEquals({ agent:state(), agent.energy }, { "rest", 20 })
  world:step(8)
  lu.assertEquals({ agent:state(), agent.energy }, { "search", 90 })
  agent:call("hit", 90)
  lu.assertEquals({ agent:state(), agent:alive() }, { "dead", false })
end

function tests.test_lists_are_spliced_in_order_and_false_is_skipped()
  local nested = { state "b" {}, false, { {}, state "c" {} } }
  local agent = engine.spawn(tino.machine "m" { false, tino.parallel "p" { state "z" {}, nested, state "a" {} } })
  lu.assertEquals(agent:states(), { "z", "b", "c", "a" })
end

function tests.test_a_nil_hole_is_an_error()
  engine.misuse(function()
    tino.machine "m" { state "a" {}, nil, state "b" {} }
  end, "item 2", "nil")
  engine.misuse(function()
    state "a" { { nil, state "b" {} } }
  end, "item 1", "nil")
end

function tests.test_items_never_change_and_may_be_placed_many_times()
  local how = { to = "off" }
  local body = { on("stop", how) }
  local item = state "on"(body)
  how.to, body[1] = "nowhere", nil
  engine.misuse(function()
    item.name = "other"
  end, "changed")
  local region = { item, state "off" {} }
  local agent = engine.spawn(tino.machine "m" { tino.parallel "p" { state "l" { region }, state "r" { region } } })
  agent:call "stop"
  lu.assertEquals(agent:states(), { "off", "off" })
end

function tests.test_an_item_is_blamed_where_it_was_written_once_it_is_defined()
  local stray, line = on("go", "nowhere"), debug.getinfo(1, "l").currentline
  lu.assertErrorMsgContains(("behaviour_test.lua:%d:"):format(line), engine.one_state, { stray })
end

function tests.test_agents_share_their_behaviour()
  local states = engine.list(200, function(i)
    return state("s" .. i) { on("next", "s1"), when("x > " .. i, "s1") }
  end)
  local behaviour = tino.machine "m" { vars = { x = 0 }, states }
  local _, world = engine.spawn(behaviour)
  local before = world:stats().bytes
  for _ = 1, 1000 do
    world:spawn(behaviour)
  end
  lu.assertTrue((world:stats().bytes - before) / 1000 < #states, "an agent takes less than a byte for each state")
end

function tests.test_every_kind_of_node_takes_the_same_fields()
  local journal = engine.journal()
  local function body(name, child)
    local function note(what)
      return function(self)
        journal.add(name, what, self[name])
      end
    end
    return {
      vars = child and { outer = 0, inner = 0 },
      set = { [name] = 5 },
      drift = { [name] = 2 },
      enter = note "enter",
      update = note "update",
      run = note "run",
      exit = note "exit",
      child,
    }
  end
  for _, words in ipairs { { "machine", "state" }, { "stack", "action" }, { "rules", "rule" } } do
    local behaviour = tino[words[1]] "b"(body("outer", tino[words[2]] "n"(body("inner"))))
    local agent, world = engine.spawn(behaviour, nil, { state = words[1] == "stack" and "n" or nil })
    journal.expect "outer:enter:5 inner:enter:5"
    world:step()
    lu.assertStrMatches(journal.take(), "outer:update:7 outer:run:7 inner:update:7 inner:run:7.*")
    agent:despawn()
    lu.assertStrMatches(journal.take(), ".*outer:exit:7")
  end
end

function tests.test_every_state_entered_gets_the_data_and_sender()
  local journal = engine.journal()
  local function enter(self, data, sender)
    journal.add(data, sender == self)
  end
  local agent = engine.spawn(tino.machine "m" {
    state "a" { on("go", "b") },
    tino.parallel "b" { enter = enter, state "c" { enter = enter }, state "d" { enter = enter } },
  })
  agent:call("go", 7, { from = agent })
  journal.expect "7:true 7:true 7:true"
end

function tests.test_drift_is_a_number_or_an_expression_times_dt()
  local world, seen = tino.world { rate = 4 }, nil
  local agent = world:spawn(engine.one_state({
    drift = { a = 8, b = "-pace", c = "pace * 2 + 2" },
    update = function(self, dt)
      seen = { self.a, dt }
    end,
  }, { a = 0, b = 0, c = 0, pace = 1 }))
  world:step()
  lu.assertEquals(seen, { 2, 0.25 })
  agent.pace = 3
  world:step()
  lu.assertEquals({ agent.a, agent.b, agent.c }, { 4, -1, 3 })
end

function tests.test_exits_run_innermost_first_on_despawn_and_may_write()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    vars = { farewell = "" },
    exit = function(self)
      journal.add "-m"
      self.farewell = "bye"
    end,
    journal.state("a", { journal.state "b" }),
  })
  agent:despawn()
  agent:despawn()
  journal.expect "+a +b -b -a -m"
  lu.assertEquals(agent.farewell, "bye")
end

-- Done and failed -----------------------------------------------------------------------------------------------------

local function ending_of(hook_name, first, second)
  local journal = engine.journal()
  local _, world = engine.spawn(engine.one_state {
    [hook_name] = function()
      return first, second
    end,
    tino.done(journal.data "done"),
    tino.failed(journal.data "failed"),
  })
  world:step(3)
  return journal.take()
end

function tests.test_what_update_returns()
  lu.assertEquals(ending_of("update", true), "done:nil")
  lu.assertEquals(ending_of("update", nil), "")
  lu.assertEquals(ending_of("update", false), "")
  lu.assertEquals(ending_of("update", nil, "why"), "failed:why")
  lu.assertEquals(ending_of("update", false, "why"), "failed:why")
end

function tests.test_what_run_returns()
  lu.assertEquals(ending_of("run", nil), "done:nil")
  lu.assertEquals(ending_of("run", "loot"), "done:loot")
  lu.assertEquals(ending_of("run", false), "failed:nil")
  lu.assertEquals(ending_of("run", nil, "why"), "failed:why")
  lu.assertEquals(ending_of("run", false, "why"), "failed:why")
end

local function fail()
  return nil, "blocked"
end

function tests.test_a_failure_goes_to_the_nearest_handler()
  local journal = engine.journal()
  local function handled_by(inner, middle)
    local _, world = engine.spawn(tino.machine "m" {
      tino.failed(journal.data "root"),
      state "a" {
        middle and tino.failed(journal.data "a"),
        state "b" { update = fail, inner and tino.failed(journal.data "b") },
      },
    })
    world:step(2)
    return journal.take()
  end
  lu.assertEquals(handled_by(true, true), "b:blocked")
  lu.assertEquals(handled_by(false, true), "a:blocked")
  lu.assertEquals(handled_by(false, false), "root:blocked")
end

function tests.test_a_failure_with_no_handler_faults_the_agent()
  local world, errors = engine.forgiving_world()
  local agent = world:spawn(engine.one_state { run = fail })
  world:step(2)
  engine.contains(agent:fault(), "only", "blocked")
  lu.assertEquals(errors, { agent:fault() })
end

function tests.test_hooks_make_a_state_done_once_for_each_entry()
  local journal = engine.journal()
  local function finish(word)
    return function()
      journal.add(word)
      return true
    end
  end
  local agent, world = engine.spawn(engine.one_state {
    update = finish "update",
    run = finish "run",
    tino.done(journal.timed "done"),
    on("again", "only"),
  })
  world:step(3)
  journal.expect "update done@1 run"
  agent:call "again"
  world:step(3)
  journal.expect "update done@4 run"
end

function tests.test_each_arrival_at_a_final_state_is_a_done()
  local journal = engine.journal()
  local agent = engine.spawn(engine.one_state {
    state "work" { on("finish", "end") },
    tino.final "end" {},
    on("again", "work"),
    tino.done(journal.hook "done"),
  })
  for _, message in ipairs { "finish", "again", "finish" } do
    agent:call(message)
  end
  journal.expect "done done"
end

function tests.test_a_waiting_done_is_dropped_when_its_state_is_left()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    vars = { leaving = false },
    on("done.state.job", journal.hook "heard"),
    state "job" {
      when("leaving", "job"),
      tino.done(journal.hook "done"),
      set = { leaving = false },
      state "work" { on("finish", "end") },
      tino.final "end" { set = { leaving = true } },
    },
  })
  agent:call "finish"
  journal.expect ""
  lu.assertEquals(agent:state(), "work")
end

-- Variants ------------------------------------------------------------------------------------------------------------

function tests.test_a_variant_has_other_defaults_and_counts_as_its_base()
  local journal, world = engine.journal(), engine.world()
  local guard = tino.machine "guard" {
    vars = { energy = 1, ammo = 2 },
    consts = { sight = 3 },
    state "a" { on("hello", journal.hook "heard") },
  }
  local plain = world:spawn(guard)
  local captain = world:spawn(guard:variant "captain" { vars = { energy = 10 }, consts = { sight = 30 } })
  lu.assertEquals({ plain.energy, plain.sight, captain.energy, captain.ammo, captain.sight }, { 1, 3, 10, 2, 30 })
  lu.assertEquals({ world:agents "guard", world:agents "captain" }, { { plain, captain }, { captain } })
  world:broadcast("hello", nil, { kind = "guard" })
  world:step()
  journal.expect "heard heard"
end

function tests.test_two_behaviours_of_one_name_in_a_world_are_misuse()
  local _, world = engine.spawn(engine.one_state {})
  local other = engine.one_state {}
  for _, behaviour in ipairs { other, other:variant "twin" {} } do
    engine.misuse(function()
      world:spawn(behaviour)
    end, "'one'")
  end
  lu.assertEquals(engine.spawn(other):state(), "only")
end

return tests
