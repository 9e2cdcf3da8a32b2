-- The world's clock, its agents, and the phases of a step.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on, when, after = tino.state, tino.on, tino.when, tino.after

local tests = {}

local switch = tino.machine "switch" {
  vars = { x = 0, name = "plain" },
  state "off" { when("x > 0", "on"), on("flip", "on") },
  state "on" { state "dim" {}, state "bright" {} },
}

function tests.test_the_clock_counts_steps_at_sixty_a_second_by_default()
  local world = tino.world()
  lu.assertEquals({ world.tick, world.time, world.dt }, { 0, 0, 1 / 60 })
  world:step()
  world:step(89)
  world:step(0)
  lu.assertEquals({ world.tick, world.time }, { 90, 1.5 })
end

function tests.test_advance_keeps_the_part_of_a_step_that_is_left_over()
  local world = tino.world { rate = 4 }
  lu.assertEquals({ world:advance(0.125) }, { 0, 0.5 })
  lu.assertEquals({ world:advance(0.6875) }, { 3, 0.25 })
  lu.assertEquals(world.tick, 3)
  world = tino.world()
  for _ = 1, 600 do
    lu.assertEquals(world:advance(1 / 60), 1)
  end
end

function tests.test_random_is_as_in_math_but_the_worlds_own()
  local world, twin, seen = tino.world { seed = 5 }, tino.world { seed = 5 }, { {}, {} }
  for _ = 1, 200 do
    local unit = world:random()
    math.random()
    lu.assertTrue(unit >= 0 and unit < 1 and unit == twin:random())
  end
  for _ = 1, 200 do
    seen[1][world:random(3)], seen[2][world:random(-1, 1)] = true, true
  end
  lu.assertEquals(seen, { { true, true, true }, { [-1] = true, [0] = true, true } })
  lu.assertNotEquals(tino.world({ seed = 1 }):random(), tino.world({ seed = 2 }):random())
  engine.misuse(function()
    world:random(3, 2)
  end, "empty")
end

function tests.test_spawn_takes_variables_and_mem_and_settles()
  local mem, seen = {}, nil
  local agent = engine.spawn(switch, { x = 1 }, { mem = mem })
  lu.assertEquals(agent:state(), "dim")
  lu.assertIs(agent.mem, mem)
  local function enter(self)
    seen = { self.x, self.mem.entity, self:alive() }
  end
  engine.spawn(engine.one_state({ enter = enter }, { x = 0 }), { x = 4 }, { mem = { entity = "e" } })
  lu.assertEquals(seen, { 4, "e", true })
end

function tests.test_spawn_can_start_elsewhere()
  local agent = engine.spawn(switch, nil, { state = "bright" })
  lu.assertEquals({ agent:state(), agent:is "on" }, { "bright", true })
end

function tests.test_agents_are_listed_in_spawn_order_and_ids_are_never_reused()
  local world, other, living, ids = engine.world(), engine.one_state {}, {}, {}
  for i = 1, 100 do
    local agent = world:spawn(i % 2 == 0 and switch or other)
    lu.assertNil(ids[agent.id])
    lu.assertIs(agent.world, world)
    ids[agent.id], living[#living + 1] = true, agent
    if i % 3 ~= 0 then
      local victim = table.remove(living, world:random(#living))
      victim:despawn()
      lu.assertNil(world:get(victim.id))
    end
    world:step()
    collectgarbage "step"
  end
  lu.assertEquals(world:agents(), living)
  lu.assertEquals(#world:agents "switch" + #world:agents "one", #living)
  for _, agent in ipairs(living) do
    lu.assertIs(world:get(agent.id), agent)
  end
end

function tests.test_stats_count_agents_transitions_and_messages()
  local agent, world = engine.spawn(switch)
  local gone = world:spawn(switch)
  agent:send "flip"
  agent:send "unheard"
  gone:send "flip"
  gone:despawn()
  world:step()
  local stats = world:stats()
  lu.assertEquals({ stats.agents, stats.transitions, stats.delivered, stats.dropped }, { 1, 1, 2, 1 })
end

function tests.test_a_transition_that_several_regions_reach_is_counted_once()
  local agent, world = engine.spawn(tino.machine "m" { tino.parallel "p" { on("go", {}), state "a" {}, state "b" {} } })
  agent:call "go"
  lu.assertEquals(world:stats().transitions, 1)
end

function tests.test_observers_hear_entries_exits_and_messages_until_they_are_stopped()
  local journal, world = engine.journal(), engine.world()
  local stop = world:observe(function(event)
    journal.add(event.type, event.name, event.agent.id)
  end)
  local agent = world:spawn(switch)
  agent:call "flip"
  journal.expect "enter:off:1 message:flip:1 exit:off:1 enter:on:1 enter:dim:1"
  stop()
  stop()
  agent:despawn()
  journal.expect ""
end

function tests.test_after_despawn_an_agent_can_be_read_but_not_written()
  local agent, world = engine.spawn(switch, { x = 3, name = "last" }, { mem = { note = 1 } })
  agent:despawn()
  world:spawn(switch)
  world:step()
  world:reload(tino.machine "switch" { state "other" {} })
  engine.collect()
  lu.assertEquals({ agent:alive(), agent.id, agent:state() }, { false, 1, "dim" })
  lu.assertEquals({ agent.x, agent.name, agent.mem }, { 3, "last", { note = 1 } })
  for name, value in pairs { x = 1, name = "new", mem = {} } do
    engine.misuse(function()
      agent[name] = value
    end, "despawned")
  end
end

-- Phases --------------------------------------------------------------------------------------------------------------

function tests.test_a_step_settles_then_delivers_then_acts_each_in_spawn_order()
  local journal, world = engine.journal(), engine.world()
  local function note(word)
    return function(self)
      journal.add(word .. self.id .. "@" .. world.tick)
    end
  end
  local behaviour = engine.one_state({ when("x > 0", note "s"), on("m", note "d"), update = note "a" }, { x = 0 })
  local first, second = world:spawn(behaviour), world:spawn(behaviour)
  second:send "m"
  first:send "m"
  second.x, first.x = 1, 1
  world:step()
  journal.expect "s1@1 s2@1 d2@1 d1@1 a1@1 a2@1"
end

function tests.test_an_agent_that_a_later_one_changes_settles_in_the_next_step()
  local journal, world = engine.journal(), engine.world()
  local function spread(self)
    journal.timed(self.id)(self)
    for _, agent in ipairs(world:agents()) do
      agent.x = 1
    end
  end
  local behaviour = engine.one_state({ when("x > 0", spread) }, { x = 0 })
  engine.list(3, function()
    return world:spawn(behaviour)
  end)[2].x = 1
  world:step(3)
  journal.expect "2@1 3@1 1@2"
end

function tests.test_an_agent_settles_before_and_after_each_message()
  local journal, world = engine.journal(), engine.world()
  local listener = world:spawn(tino.machine "listener" {
    vars = { x = 0 },
    state "deaf" { when("x == 1", "alert") },
    state "alert" { on("m", "passing") },
    state "passing" { when("true", "end") },
    state "end" { enter = journal.timed "end" },
  })
  local function nudge()
    listener.x = 1
  end
  local helper = world:spawn(engine.one_state { on("nudge", nudge), on("m", journal.hook "next") })
  helper:send "nudge"
  listener:send "m"
  helper:send "m"
  world:step()
  journal.expect "end@1 next"
end

function tests.test_an_agent_spawned_in_a_step_first_acts_in_the_next()
  local journal = engine.journal()
  local child = tino.machine "child" { state "a" { update = journal.timed "update", run = journal.timed "run" } }
  local function breed(self)
    self.world:spawn(child)
  end
  for _, body in ipairs { { when("x > 0", breed) }, { after(1, breed) }, { run = breed } } do
    local agent, world = engine.spawn(engine.one_state(body, { x = 0 }))
    agent.x = 1
    world:step(2)
    journal.expect "update@2 run@2"
  end
end

function tests.test_only_a_state_entered_in_the_act_phase_waits_for_the_next_step()
  local journal = engine.journal()
  local agent, world = engine.spawn(tino.machine "m" {
    vars = { x = 0 },
    state "a" { after(1, "b") },
    state "b" { run = journal.timed "b", tino.done "c" },
    state "c" { enter = journal.timed "+c", update = journal.timed "c", drift = { x = 1 } },
  })
  world:step(2)
  journal.expect "b@1 +c@1 c@2"
  lu.assertEquals(agent.x, 1)
end

function tests.test_a_write_never_takes_a_transition_itself()
  local agent, world = engine.spawn(switch)
  agent.x = 1
  lu.assertEquals(agent:state(), "off")
  local function write(self)
    self.x = 1
  end
  local writer =
    world:spawn(engine.one_state({ state "a" { update = write, when("x > 0", "b") }, state "b" {} }, { x = 0 }))
  world:step()
  lu.assertEquals({ agent:state(), writer:state() }, { "dim", "a" })
  world:step()
  lu.assertEquals(writer:state(), "b")
end

function tests.test_a_delay_is_rounded_up_to_whole_ticks_and_is_at_least_one()
  for _, rate in ipairs { 60, 10, 0.5 } do
    for _, seconds in ipairs { 0, 1e-12, 0.1, 0.1 * 3, 1 / 60, 1 / 60 + 1e-6, 0.7, 2 } do
      local journal, world = engine.journal(), tino.world { rate = rate }
      world:step(7)
      world
        :spawn(engine.one_state { after(seconds, journal.timed "t"), on("m", journal.timed "m") })
        :send("m", 0, seconds)
      world:step(130)
      local due = 7 + math.max(1, math.ceil(seconds * rate - 1e-9))
      journal.expect(("t@%d m@%d"):format(due, due))
    end
  end
end

function tests.test_despawn_from_a_hook_is_seen_at_once_and_exits_after_the_transition()
  local journal = engine.journal()
  local function die(self)
    self:despawn()
    journal.add(self:alive(), #self.world:agents())
  end
  local agent = engine.spawn(tino.machine "m" {
    journal.state("a", { on("die", { to = "b", action = die }) }),
    journal.state("b", { when("true", "a") }),
  })
  agent:call "die"
  journal.expect "+a -a false:0 +b -b"
end

function tests.test_step_advance_and_reload_raise_inside_a_hook()
  for method, argument in pairs { step = 1, advance = 1, reload = switch } do
    local tries = 0
    local function try(self)
      engine.misuse(function()
        self.world[method](self.world, argument)
      end, "inside a hook")
      tries = tries + 1
    end
    local agent, world = engine.spawn(engine.one_state { enter = try, run = try, exit = try })
    world:step()
    agent:despawn()
    lu.assertEquals({ tries, world.tick }, { 3, 1 })
  end
end

return tests
