-- What a restored world has, under the same behaviours and under newer ones.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local scene = require "tests.support.saved_scene"
local tino = require "tino"
local state, on, after = tino.state, tino.on, tino.after

local IDLE = tino.machine "idle" { consts = { reach = 1 }, state "resting" {} }

local tests = {}

local function restore(world, behaviours, options)
  return assert(tino.restore(assert(world:save()), behaviours or world:behaviours(), options))
end

local function refusal(...)
  local world, problem = tino.restore(...)
  lu.assertNil(world)
  return problem
end

function tests.test_the_clock_and_the_generator_go_on()
  local world = tino.world { seed = 3, rate = 10 }
  world:advance(1.25)
  world:random()
  local back = restore(world, {}, { seed = 9, rate = 60 })
  lu.assertEquals(
    { back.tick, back.dt, back:random(), back:advance(0.06) },
    { 12, 0.1, world:random(), world:advance(0.06) }
  )
end

function tests.test_timers_and_messages_keep_their_order_however_far_off()
  for _, delay in ipairs { 2, 600, 1500, 140000 } do
    local journal = engine.journal()
    local timed = engine.one_state { after(delay, journal.timed "timer"), on("note", journal.data "note") }
    local world = engine.world()
    world:step(500)
    world:spawn(timed):send("note", 1, delay)
    world:spawn(timed):send("note", 2, delay)
    world:step()
    restore(world):step(delay - 1)
    journal.expect(("timer@%d note:1 timer@%d note:2"):format(500 + delay, 500 + delay))
  end
end

function tests.test_a_kept_id_cancels_its_message_and_no_other()
  local agent, world = engine.spawn(IDLE)
  local delivered = agent:send "first"
  world:step()
  local waiting = agent:send("second", nil, 5)
  local back = restore(world)
  lu.assertEquals(back:get(1):send "third", agent:send "third")
  lu.assertEquals({ back:cancel(delivered), back:cancel(waiting), back:stats().pending }, { false, true, 1 })
end

function tests.test_a_waiting_run_starts_again_and_an_ended_one_does_not()
  local journal = engine.journal()
  local worker = tino.machine "worker" {
    run = journal.hook "once",
    state "idle" { on("job", "busy") },
    state "busy" {
      enter = journal.hook "enter",
      run = function(self, data, sender)
        journal.add("run", data, sender.id)
        self:wait(3)
        journal.add("end", self.world.tick)
      end,
    },
  }
  local agent, world = engine.spawn(worker)
  agent:call("job", "dig", { from = agent })
  world:step(2)
  journal.expect "enter once run:dig:1"
  restore(world):step(9)
  journal.expect "run:dig:1 end:6"
end

function tests.test_a_travelling_run_sets_out_again()
  local traveller = tino.machine "traveller" {
    body = { speed = 1 },
    state "going" {
      run = function(self)
        self:travel_to { x = 5, y = 0 }
      end,
      tino.done "there",
    },
    state "there" {},
  }
  local _, world = engine.spawn(traveller)
  world:step(2)
  world = restore(world)
  lu.assertEquals(world:get(1):route(), {})
  world:step(5)
  lu.assertEquals({ world:get(1).x, world:get(1):state() }, { 5, "there" })
end

function tests.test_a_paused_agent_keeps_its_fault_and_its_messages()
  local journal = engine.journal()
  local world = engine.forgiving_world()
  local agent = world:spawn(engine.one_state { on("break", engine.explode), on("note", journal.data "note") })
  agent:call "break"
  world:broadcast("note", "sent")
  agent:call("note", "called")
  world:step(3)
  local back = restore(world)
  back:step()
  lu.assertEquals({ back:get(1):fault(), back:stats().faulted, journal.take() }, { agent:fault(), 1, "" })
  back:get(1):resume()
  back:step()
  journal.expect "note:called note:sent"
end

function tests.test_an_agent_whose_exits_are_still_to_run_runs_them()
  local journal = engine.journal()
  local world = engine.world()
  local victim = world:spawn(engine.one_state { exit = journal.hook "exit" })
  local link
  link = tino.machine "link" {
    state "linking" {
      enter = function()
        if not pcall(world.spawn, world, link) then
          victim:despawn()
        end
      end,
    },
  }
  world:spawn(link)
  local back = restore(world)
  lu.assertEquals({ journal.take(), back:stats().agents }, { "", world:stats().agents })
  back:step()
  journal.expect "exit"
end

function tests.test_tuning_lasts_until_the_behaviour_changes()
  local far, plain = IDLE:variant "far" { consts = { reach = 5 } }, IDLE:variant "plain" {}
  local world = tino.world()
  world:spawn(far)
  world:spawn(plain)
  world:tune("idle", { reach = 2 })
  local back = restore(world, { far, plain })
  lu.assertEquals({ back:get(1).reach, back:get(2).reach, back:spawn(IDLE).reach }, { 5, 2, 2 })
  back:tune("idle", { reach = 3 })
  lu.assertEquals({ back:get(1).reach, back:get(2).reach }, { 5, 3 })
  back = restore(world, { far, plain, tino.machine "idle" { consts = { reach = 7 }, state "resting" {} } })
  lu.assertEquals({ back:get(1).reach, back:get(2).reach, back:spawn(IDLE).reach }, { 5, 7, 7 })
end

function tests.test_newer_behaviours_take_over_the_scene()
  local world = scene.world()
  local back = assert(tino.restore(assert(world:save(scene.SAVING)), scene.behaviours(true), scene.RESTORING))
  local walker, captain, broken = back:get(1), back:get(2), back:get(5)
  lu.assertEquals(
    { walker:state(), walker.energy, walker.mood, walker.patience },
    { "marching", world:get(1).energy, 0, 5 }
  )
  lu.assertEquals({ walker.boss == captain, captain:state(), broken:fault() }, { true, "standing" })
  lu.assertEquals({ back:get(3):stack(), back:get(3):goals() }, { world:get(3):stack(), world:get(3):goals() })
  lu.assertEquals(walker:route(), world:get(1):route())
end

function tests.test_the_errors_of_new_entries_are_listed_and_handled()
  local _, world = engine.spawn(IDLE)
  local newer, errors = tino.machine "idle" { state "failing" { enter = engine.explode } }, {}
  local back, faults = tino.restore(assert(world:save()), { newer }, {
    on_error = function(message)
      errors[#errors + 1] = message
    end,
  })
  lu.assertEquals({ faults, errors }, { { back:get(1):fault() }, { back:get(1):fault() } })
  lu.assertEquals(select("#", tino.restore(assert(world:save()), { IDLE })), 1)
end

function tests.test_the_world_may_gain_variables()
  local world = tino.world { vars = { kept = 1, retyped = "text", only_saved = true } }
  world.kept = 2
  world:spawn(IDLE)
  local text = assert(world:save())
  local newer =
    tino.machine "idle" { state "resting" { tino.when("world.gained > world.retyped", "up") }, state "up" {} }
  engine.contains(refusal(text, { newer }), "the world has no variable 'gained'")
  local back = assert(tino.restore(text, { newer }, { vars = { gained = 4, kept = 0, retyped = 3 } }))
  back:step()
  lu.assertEquals({ back.kept, back.retyped, back.only_saved, back:get(1):state() }, { 2, 3, true, "up" })
end

function tests.test_a_variable_hides_the_same_method_as_before()
  lu.assertEquals(restore(tino.world { vars = { census = 4 } }).census, 4)
end

function tests.test_only_behaviours_that_matter_must_be_given()
  local agent, world = engine.spawn(IDLE)
  lu.assertEquals(refusal(assert(world:save()), {}), "the save needs the behaviour 'idle', which was not given")
  engine.contains(refusal(assert(world:save()), { tino.rules "idle" {} }), "can't change the kind of 'idle'")
  agent:despawn()
  lu.assertEquals(restore(world, {}):behaviours(), {})
  world:tune("idle", { reach = 2 })
  engine.contains(refusal(assert(world:save()), {}), "needs the behaviour 'idle'")
end

function tests.test_every_cut_and_every_changed_byte_is_refused_before_any_code_runs()
  local world, behaviours = scene.world()
  local text, options = assert(world:save(scene.SAVING)), { known = scene.SAVING.known, decode = engine.explode }
  for at = 1, #text, 3 do
    engine.contains(refusal(text:sub(1, at), behaviours, options), "cut off")
    local changed = text:sub(1, at - 1) .. string.char((text:byte(at) + at % 255 + 1) % 256) .. text:sub(at + 1)
    lu.assertIsString(refusal(changed, behaviours, options))
  end
end

function tests.test_the_cause_of_a_refusal_is_named()
  local text = assert(tino.world():save())
  lu.assertEquals(refusal("", {}), "the save is empty")
  lu.assertEquals(refusal("return {}", {}), "this is not a tino save")
  engine.contains(refusal(text .. "\n", {}), "longer than it says")
  engine.contains(refusal(text:gsub("\n", "\r\n"), {}), "store it as binary")
  engine.contains(refusal(text:gsub("1", "27", 1), {}), "version 27", "needs a newer tino")
end

function tests.test_misuse_raises_at_the_callers_line()
  local world = tino.world()
  local text = assert(world:save())
  for wanted, misuse in pairs {
    ["must be a string"] = function()
      local _ = tino.restore(nil, {})
    end,
    ["list of behaviours must be a table"] = function()
      local _ = tino.restore(text, IDLE)
    end,
    ["item 1 is a string"] = function()
      local _ = tino.restore(text, { "idle" })
    end,
    ["no names or holes"] = function()
      local _ = tino.restore(text, { idle = IDLE })
    end,
    ["two behaviours named 'idle'"] = function()
      local _ = tino.restore(text, { IDLE, tino.rules "idle" {} })
    end,
    ["did you mean 'decode'"] = function()
      local _ = tino.restore(text, {}, { decoder = print })
    end,
    ["did you mean 'known'"] = function()
      local _ = world:save { know = {} }
    end,
    ["a name in 'known' must be a string"] = function()
      local _ = world:save { known = { print } }
    end,
  } do
    engine.misuse(misuse, wanted)
  end
  for _, method in ipairs { "save", "hash" } do
    local saver = engine.one_state {
      enter = function(self)
        self.world[method](self.world)
      end,
    }
    lu.assertErrorMsgContains(("can't %s from inside a hook"):format(method), engine.spawn, saver)
  end
end

function tests.test_a_hash_follows_the_run_and_not_the_code()
  local function run(behaviour, meddle)
    local agent, world = engine.spawn(behaviour)
    meddle(agent, world)
    return world:hash()
  end
  local function leave() end
  local plain = run(IDLE, leave)
  lu.assertStrMatches(plain, ("%x"):rep(16))
  lu.assertEquals(run(tino.machine "idle" { initial = "resting", state "unused" {}, state "resting" {} }, leave), plain)
  local function look(agent, world)
    lu.assertEquals(agent.mem, {})
    world:advance(0.5)
  end
  lu.assertEquals(run(IDLE, look), plain)
  lu.assertNotEquals(run(tino.machine "idle" { state "sleeping" {} }, leave), plain)
end

function tests.test_a_hash_can_leave_lua_values_out()
  local agent, world = engine.spawn(IDLE)
  local with, without = world:hash(), world:hash { mem = false }
  agent.mem.sprite = {}
  lu.assertEquals({ world:hash() == with, world:hash { mem = false } }, { false, without })
end

function tests.test_a_restored_world_is_collected()
  local world, behaviours = scene.world()
  local worlds = setmetatable({}, { __mode = "k" })
  worlds[assert(tino.restore(assert(world:save(scene.SAVING)), behaviours, scene.RESTORING))] = true
  engine.collect()
  lu.assertNil(next(worlds))
end

return tests
