-- Errors in hooks, and the agents that they pause.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on, when, after = tino.state, tino.on, tino.when, tino.after
local explode = engine.explode

local tests = {}

function tests.test_an_error_names_the_agent_its_state_and_the_line_with_a_traceback()
  for _, body in ipairs {
    { enter = explode },
    { update = explode },
    { run = explode },
    { after(1, explode) },
    { after(explode, {}) },
    { when(explode, {}) },
    { after(1, { guard = explode }) },
    { after(1, { data = explode }) },
  } do
    local reports = {}
    local world = engine.world {
      on_error = function(message, agent)
        reports[#reports + 1] = { message, agent }
      end,
    }
    local agent = world:spawn(tino.machine "guard" { state "patrol"(body) })
    world:step(3)
    lu.assertEquals(reports, { { agent:fault(), agent } })
    engine.contains(agent:fault(), "agent 1", "guard", "patrol", "engine.lua:", "bang", "stack traceback")
  end
end

function tests.test_an_error_pauses_that_agent_alone_after_the_transition_under_way()
  local journal, world = engine.journal(), engine.forgiving_world()
  local behaviour = tino.machine "m" {
    vars = { x = 0 },
    drift = { x = 1 },
    state "a" { exit = explode, on("go", "b") },
    journal.state("b", { journal.state("b1", { when("true", "c") }) }),
    state "c" {},
  }
  local agent, other = world:spawn(behaviour), world:spawn(behaviour)
  agent:call "go"
  world:step(2)
  journal.expect "+b +b1"
  lu.assertEquals({ agent:state(), agent.x, other.x, other:fault() }, { "b1", 0, 2 })
  agent:resume()
  world:step()
  lu.assertEquals({ agent:state(), agent.x, agent:fault() }, { "c", 1 })
end

local function fragile(journal)
  return engine.one_state { on("boom", explode), on("m", journal.data "m"), after(2, journal.hook "timer") }
end

function tests.test_a_paused_agent_keeps_its_messages_and_timers_until_resume_or_reload()
  for _, by_reload in ipairs { false, true } do
    local journal, world = engine.journal(), engine.forgiving_world()
    local agent = world:spawn(fragile(journal))
    agent:call "boom"
    agent:send("m", "third", 3)
    world:broadcast("m", "first")
    world:step(5)
    journal.expect ""
    lu.assertTrue(by_reload and world:reload(fragile(journal)) or agent:resume())
    world:step()
    journal.expect "m:first timer m:third"
    lu.assertEquals({ world:stats().dropped, agent:fault() }, { 0 })
  end
end

function tests.test_what_was_kept_goes_out_before_what_falls_due_later()
  local journal, world = engine.journal(), engine.forgiving_world()
  local agent = world:spawn(fragile(journal))
  agent:call "boom"
  agent:send("m", "early", 1)
  agent:send("m", "late", 3)
  world:step(2)
  agent:resume()
  world:step()
  journal.expect "m:early timer m:late"
end

function tests.test_what_two_agents_kept_goes_out_by_due_tick()
  local journal, world = engine.journal(), engine.forgiving_world()
  local behaviour = tino.machine "m" {
    state "a" {
      on("boom", explode),
      on("m", function(_, data)
        journal.add(data)
      end),
    },
  }
  local first, second = world:spawn(behaviour), world:spawn(behaviour)
  first:call "boom"
  second:call "boom"
  first:send("m", "late", 2)
  second:send("m", "early", 1)
  world:step(3)
  first:resume()
  second:resume()
  world:step()
  journal.expect "early late"
end

function tests.test_a_timer_whose_guard_raised_is_kept()
  local world = engine.forgiving_world()
  local function guard()
    return assert(world.mem.mended)
  end
  local agent = world:spawn(tino.machine "m" { state "a" { after(1, { to = "b", guard = guard }) }, state "b" {} })
  world:step(2)
  world.mem.mended = true
  agent:resume()
  world:step()
  lu.assertEquals(agent:state(), "b")
end

function tests.test_a_run_that_raised_starts_again()
  local journal, world = engine.journal(), engine.forgiving_world()
  local function run(self, data)
    journal.add(world.tick, data)
    self:wait()
    explode()
  end
  local agent = world:spawn(tino.machine "m" { state "a" { on("go", "b") }, state "b" { run = run } })
  agent:call("go", "data")
  world:step(4)
  agent:resume()
  world:step()
  journal.expect "1:data 5:data"
end

function tests.test_a_hook_whose_failure_faulted_the_agent_can_be_mended()
  for _, hook in ipairs { "update", "run" } do
    local function attempt(succeeds)
      local function try()
        return succeeds, not succeeds and "blocked" or nil
      end
      return tino.machine "m" { state "a" { [hook] = try, tino.done "b" }, state "b" {} }
    end
    local world = engine.forgiving_world()
    local agent = world:spawn(attempt(false))
    world:step()
    world:reload(attempt(true))
    world:step()
    lu.assertEquals(agent:state(), "b")
  end
end

function tests.test_a_loop_that_never_settles_pauses_the_agent()
  local function again(self)
    self:raise "again"
  end
  local function recall(self)
    self:call "again"
  end
  for _, behaviour in ipairs {
    tino.machine "m" { state "ping" { when("true", "pong") }, state "pong" { when("true", "ping") } },
    engine.one_state { enter = again, on("again", again) },
    engine.one_state { enter = recall, on("again", recall) },
    tino.rules "r" {
      vars = { up = false },
      tino.rule "rise" { when = "not up", set = { up = true } },
      tino.rule "fall" { set = { up = false } },
    },
  } do
    local world, errors = engine.forgiving_world()
    local agent = world:spawn(behaviour)
    world:step(2)
    lu.assertEquals(errors, { agent:fault() })
    engine.contains(agent:fault(), "never settles", "faults_test.lua:")
  end
end

function tests.test_with_no_handler_a_step_finishes_for_everyone_else_and_then_raises()
  local journal, world = engine.journal(), engine.world()
  local broken = world:spawn(engine.one_state { update = explode })
  world:spawn(tino.machine "sound" { state "a" { update = journal.timed "sound" } })
  lu.assertErrorMsgContains("bang", world.step, world)
  journal.expect "sound@1"
  world:step()
  journal.expect "sound@2"
  lu.assertStrContains(broken:fault(), "bang")
end

function tests.test_with_no_handler_it_is_the_outermost_call_that_raises()
  local journal, world = engine.journal(), engine.world()
  local broken = engine.one_state { enter = explode }
  lu.assertErrorMsgContains("bang", world.spawn, world, broken)
  local parent = world:spawn(tino.machine "parent" {
    state "a" {
      on("breed", function()
        journal.add(world:spawn(broken):state())
      end),
    },
  })
  lu.assertErrorMsgContains("bang", parent.call, parent, "breed")
  journal.expect "only"
  lu.assertEquals({ #world:agents(), parent:fault() }, { 3 })
end

function tests.test_a_yield_an_odd_error_value_or_endless_recursion_is_just_an_error()
  local function recurse()
    return jit and 1 + recurse() or (("x"):gsub(".", recurse)) -- LuaJIT's own gsub overflows the C stack
  end
  for _, hook in ipairs { coroutine.yield, error, recurse } do
    local world = engine.forgiving_world()
    local agent = world:spawn(engine.one_state { update = hook })
    coroutine.wrap(world.step)(world)
    lu.assertStrContains(agent:fault(), "agent 1")
  end
end

function tests.test_an_error_in_on_error_comes_out_of_the_step()
  local world = engine.world {
    on_error = function()
      error "worse"
    end,
  }
  world:spawn(engine.one_state { update = explode })
  lu.assertErrorMsgContains("worse", world.step, world)
  world:step()
  lu.assertEquals(world.tick, 2)
end

function tests.test_an_error_in_an_exit_does_not_stop_a_despawn()
  local journal = engine.journal()
  local world, errors = engine.forgiving_world()
  world:spawn(tino.machine "m" { journal.state("a", { state "b" { exit = explode } }) }):despawn()
  journal.expect "+a -a"
  lu.assertEquals({ #errors, world:stats().agents, world:stats().faulted }, { 1, 0, 0 })
end

function tests.test_decide_on_a_paused_agent_asks_its_conditions_and_handles_nothing()
  local journal, world = engine.journal(), engine.forgiving_world()
  local agent = world:spawn(tino.rules "r" {
    on("boom", explode),
    on("m", journal.hook "handled"),
    tino.rule "asked" { when = engine.succeed },
    tino.rule "default" {},
  })
  agent:call "boom"
  agent:call "m"
  lu.assertEquals(agent:decide(), "asked")
  agent:resume()
  agent:decide()
  journal.expect ""
end

---Wakes an agent whose duration of 5 s raised at its reading number `bad_reading`. Gives the ticks of its hook.
local function ticks_after_a_bad_duration(bad_reading, define)
  local readings, journal, world = 0, engine.journal(), engine.forgiving_world()
  local function duration()
    readings = readings + 1
    return readings ~= bad_reading and 5 or explode()
  end
  local agent = world:spawn(define(duration, journal.timed "at"))
  for _ = 1, 12 do
    agent:resume()
    world:step()
  end
  return journal.take()
end

function tests.test_a_duration_that_raised_is_read_again_when_the_agent_is_woken()
  local function timer(word)
    return function(duration, hook)
      return engine.one_state { word(duration, hook) }
    end
  end
  local function held(duration, hook)
    return when("true", { held = duration, action = hook })
  end
  local function cooling(duration, hook)
    return tino.rules "r" { tino.rule "a" { cooldown = duration, enter = hook, update = engine.succeed } }
  end
  lu.assertEquals(ticks_after_a_bad_duration(1, timer(after)), "at@5")
  lu.assertEquals(ticks_after_a_bad_duration(1, timer(held)), "at@5")
  lu.assertEquals(ticks_after_a_bad_duration(1, timer(tino.every)), "at@5 at@10")
  lu.assertEquals(ticks_after_a_bad_duration(2, timer(tino.every)), "at@6 at@11")
  lu.assertEquals(ticks_after_a_bad_duration(1, cooling), ticks_after_a_bad_duration(0, cooling))
end

return tests
