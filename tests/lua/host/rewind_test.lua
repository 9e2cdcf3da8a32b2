local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local with_run = require "tests.support.timeline"
local yard = require "tests.support.yard"

local tests = {}

local function playing(test)
  with_run(yard.new(), {}, test)
end

local function guard_of(run)
  return run.game.world:get(1)
end

-- Holds left from tick 10 to 30, pushes the guard at 20, and ends at 60.
local function play_a_little(run)
  run:play_to(10)
  run:key("left", true)
  run:play_to(20)
  assert(run.timeline:apply { type = "send", agent = 1, name = "push", data = { 1000 } })
  run:play_to(30)
  run:key("left", false)
  return run:play_to(60)
end

function tests.test_every_tick_is_reached_again_in_any_order()
  playing(function(run)
    play_a_little(run)
    for _, tick in ipairs { 59, 25, 26, 10, 11, 60, 20, 21, 1, 45 } do
      lu.assertEquals({ run:seek(tick), run.game.world.tick }, { run.hashes[tick], tick })
    end
    lu.assertEquals(run:seek(1000), run.hashes[60])
    lu.assertEquals({ guard_of(run).starts, run.heard }, { 1, {} })
  end)
end

function tests.test_the_past_runs_under_the_code_of_the_past()
  playing(function(run)
    run:play_to(20)
    run:write("guard.lua", yard.guard(2))
    run:play_to(30)
    run:write("guard.lua", "broken (")
    run:play_to(40)
    run:write("guard.lua", yard.guard(3))
    run:write("counter.lua", "return function() return 0.5 end")
    run:play_to(50)
    run:write("guard.lua", yard.guard(3)) -- no change, but the `run` starts again
    run:play_to(60)
    os.remove(run.folder .. "counter.lua")
    assert(files.write(run.folder .. "guard.lua", "not yet taken up ("))
    run.heard = {}
    for _, tick in ipairs { 55, 15, 35, 20, 21, 60, 45, 40 } do
      lu.assertEquals(run:seek(tick), run.hashes[tick], tick)
    end
    lu.assertEquals(run.heard, {})
  end)
end

function tests.test_an_edit_takes_over_from_the_rewind_point_whether_it_came_before_or_after()
  local results = {}
  for i, edit_first in ipairs { true, false } do
    playing(function(run)
      local original = play_a_little(run)
      if edit_first then
        run:write("guard.lua", yard.guard(0))
      end
      lu.assertEquals(run:seek(15), run.hashes[15])
      local x = guard_of(run).x
      if not edit_first then
        run:write("guard.lua", yard.guard(0))
      end
      lu.assertNotEquals(run:play_to(60), original)
      local world = run.game.world
      results[i] = { guard_of(run).x - x, guard_of(run).starts, world.pressed, world.held }
      lu.assertEquals({ run:seek(15), run:seek(40) }, { run.hashes[15], run.hashes[40] })
    end)
  end
  lu.assertEquals(results, { { 1000, 2, "left10 ", 20 }, { 1000, 2, "left10 ", 20 } })
end

function tests.test_an_edit_that_was_undone_restarts_no_run()
  playing(function(run)
    local original = play_a_little(run)
    run:write("guard.lua", yard.guard(0))
    run:write("guard.lua", yard.guard(1))
    run:seek(15)
    lu.assertEquals(run:play_to(60), original)
    run:write("guard.lua", yard.guard(0))
    lu.assertEquals(run.reload[2].files, { run.folder .. "guard.lua" })
  end)
end

function tests.test_a_module_that_came_with_an_edit_starts_fresh_too()
  playing(function(run)
    run:play_to(10)
    assert(files.write(run.folder .. "later.lua", yard.files()["counter.lua"]))
    run:write("guard.lua", yard.guard 'require("lat" .. "er")()')
    run:play_to(40)
    lu.assertEquals(run:seek(39), run.hashes[39])
  end)
end

function tests.test_a_key_takes_over_and_other_input_does_not()
  playing(function(run)
    play_a_little(run)
    run:seek(15)
    run:key("lalt", true)
    run:key("left", false)
    run.timeline:apply { type = "pointer", x = 1, y = 1 }
    run.timeline:apply({ type = "pointer", x = 1, y = 1, button = 1, down = true }, true)
    local original = run.hashes[18]
    lu.assertEquals(run:play_to(18), original)
    run:key("up", true)
    run:play_to(40)
    local world = run.game.world
    lu.assertEquals({ world.pressed, world.held, run.timeline.tape.last }, { "left10 up18 ", 8, 40 })
    lu.assertTrue(guard_of(run).x < 1000)
    lu.assertEquals(run:seek(39), run.hashes[39])
  end)
end

function tests.test_the_tapes_keys_are_let_go_at_its_end()
  playing(function(run)
    run:key("left", true)
    run:play_to(10)
    run:seek(5)
    run:play_to(20)
    lu.assertEquals(run.game.world.held, 10)
  end)
end

function tests.test_a_new_value_replaces_the_recorded_ones_and_keeps_the_inputs()
  playing(function(run)
    run:play_to(5)
    assert(run.timeline:apply { type = "tune", agent = 1, name = "haste", text = "2" })
    play_a_little(run)
    run:seek(3)
    assert(run.timeline:apply { type = "tune", agent = 1, name = "haste", text = "0" })
    run:play_to(60)
    lu.assertEquals({ guard_of(run).haste, run.game.world.pressed, run.heard }, { 0, "left10 ", {} })
  end)
end

function tests.test_a_run_that_has_ended_and_one_with_a_fault_rewind()
  playing(function(run)
    assert(run.timeline:apply { type = "send", name = "trip" })
    run:play_to(10)
    assert(run.timeline:apply { type = "resume", agent = 1 })
    run:play_to(20)
    run:key("escape", true)
    run:play_to(30)
    lu.assertEquals({ run.game.ended, run:seek(5) }, { true, run.hashes[5] })
    lu.assertStrContains(guard_of(run):fault(), "tripped")
    run:play_to(30)
    lu.assertEquals({ run.game.ended, run.game.world.tick }, { true, 20 })
  end)
end

function tests.test_steps_in_batches_keep_their_input_and_stop_at_a_pause_or_the_end()
  playing(function(run)
    local timeline, clock = run.timeline, { paused = false }
    run:key("left", true)
    lu.assertEquals({ timeline:take_steps(20, clock), timeline:take_steps(50, clock) }, { 20, 50 })
    local hash = run.game.world:hash()
    lu.assertEquals({ run:seek(5) ~= hash, run:seek(70), run.heard }, { true, hash, {} })
    local world = run.game.world
    world:observe(function()
      clock.paused = true
    end, { types = { "message" } })
    guard_of(run):send("push", { 1 }, { delay = 10 * world.dt })
    lu.assertEquals({ timeline:take_steps(50, clock), timeline.tape.last }, { 10, 80 })
    run:key("escape", true)
    lu.assertEquals({ timeline:take_steps(50, { paused = false }), run.game.ended }, { 0, true })
  end)
end

local READS_DATA = [[
return require("tino").scenario "data" {
  setup = function(world) world.mem.text = assert(require("tino.files").read(arg[0] .. ".txt")) end,
}]]

function tests.test_a_past_that_differs_is_reported_and_one_that_fails_changes_nothing()
  local path = shell.folder { ["data.lua"] = READS_DATA, ["data.lua.txt"] = "old" } .. "/data.lua"
  with_run(path, {}, function(run)
    run:play_to(200)
    assert(files.write(path .. ".txt", "new"))
    run:seek(150)
    lu.assertEquals({ run.heard, run.differ }, { { "on_differ" }, { 60 } })
    os.remove(path .. ".txt")
    lu.assertErrorMsgContains("data.lua.txt", run.seek, run, 10)
    lu.assertEquals({ run.game.world.tick, run.loop.target }, { 150 })
    run:play_to(160)
  end)
end

local SLOW = [[
return require("tino").scenario "slow" { update = function()
  local began = os.clock()
  repeat until os.clock() > began + 0.002
end }]]

function tests.test_a_long_way_takes_many_frames_and_does_not_trip_the_watchdog()
  with_run(shell.folder { ["slow.lua"] = SLOW } .. "/slow.lua", { watchdog = 0.05 }, function(run)
    run:play_to(80)
    run.loop:seek(79)
    local frames = 0
    while run.loop.target do
      run.loop:pursue()
      frames = frames + 1
    end
    lu.assertEquals({ frames >= 4, run.game.world.tick, run.heard }, { true, 79, {} })
  end)
end

return tests
