-- Not under LuaJIT: it tests the program's own host.

local Page = require "tests.support.page"
local files = require "tino.files"
local lu = require "luaunit"
local recording = require "tino.host.recording"
local shell = require "tests.support.shell"
local with_program = require "tests.support.player"
local with_run = require "tests.support.timeline"
local yard = require "tests.support.yard"

local KEPT = "tests/formats/recording-1.jsonl"

local tests = {}

-- Calls `play` on a recorded run, and returns the recording's path, the run, and its last hash.
local function record(play)
  local path, finished = yard.new(), nil
  with_run(path, { record = path .. ".rec", seed = 7, arguments = { "two words" } }, function(run)
    play(run)
    finished = run
  end)
  return path .. ".rec", finished, finished.game.world:hash()
end

local function assert_replays(path, hash, ...)
  local status, output = shell.tino("run", "--replay", path, ...)
  lu.assertEquals({ status, output:match "hash +(%x+)" }, { 0, hash }, output)
  return output
end

local function assert_fails(wanted_status, wanted, ...)
  local status, output = shell.tino(...)
  lu.assertEquals(status, wanted_status, output)
  lu.assertStrContains(output, wanted)
end

local function play_a_little(run)
  run:play_to(10)
  run:key("left", true)
  assert(run.timeline:apply { type = "send", agent = 1, name = "push", data = { 1000 } })
  run:play_to(30)
end

function tests.test_a_replay_repeats_the_run_also_from_another_folder()
  local path, run, hash = record(function(run)
    play_a_little(run)
    run:write("guard.lua", yard.guard(1) .. "-- a remark, and so the `run` starts again")
    assert(run.timeline:apply { type = "send", name = "trip" })
    run:play_to(40)
    run:key("escape", true)
    run:play_to(50)
  end)
  lu.assertStrContains(assert_replays(path, hash), "tripped")
  assert_replays(path, run.hashes[20], "--ticks", 20)
  assert_replays(path, hash, yard.new())
  os.remove(run.folder .. "yard.lua")
  assert_fails(1, "which is not here; name the scenario's file", "run", "--replay", path)
end

function tests.test_the_first_tick_that_differs_is_named()
  local path, run = record(play_a_little)
  local changes = {
    ["tick 19: the world"] = { "guard.lua", yard.guard "(self.world.tick > 15 and 2 or 1)" },
    ["tick 0: the world"] = { "yard.lua", yard.SCENARIO:gsub("held = 0", "held = 1") },
    ["tick 10: it ends there"] = { "yard.lua", yard.SCENARIO:gsub('key "escape"', 'key "left"') },
  }
  for wanted, change in pairs(changes) do
    assert(files.write(run.folder .. change[1], change[2]))
    assert_fails(1, "first differs at " .. wanted, "run", "--replay", path)
    assert(files.write(run.folder .. change[1], yard.files()[change[1]]))
  end
end

function tests.test_a_difference_before_a_reload_names_that_reload()
  local path = record(function(run)
    play_a_little(run)
    run:write("guard.lua", yard.guard(2))
    run:play_to(40)
  end)
  assert_fails(1, "guard.lua at tick 30", "run", "--replay", path)
end

function tests.test_the_file_loses_its_future_only_when_the_run_goes_another_way()
  local path, _, hash = record(function(run)
    play_a_little(run)
    run:seek(5)
    run:play_to(15)
    run.recorder:flush()
    lu.assertEquals(assert(recording.read(run.folder .. "yard.lua.rec")).last, 30)
    run:key("up", true)
    run:play_to(20)
  end)
  lu.assertStrContains(assert_replays(path, hash), "left10 up15")
end

function tests.test_a_new_run_keeps_the_last_ones_file_and_may_begin_from_a_save()
  local first
  local path, _, hash = record(function(run)
    play_a_little(run)
    first = run.game.world:hash()
    assert(run.timeline:start(nil, { text = assert(run.game:save()), name = "slot" }))
    run:key("up", true)
    run:play_to(50)
    lu.assertEquals({ run:seek(35), run:seek(50) }, { run.hashes[35], run.hashes[50] })
  end)
  assert_replays(path .. ".1", first)
  assert_replays(path, hash)
end

function tests.test_what_a_killed_host_recorded_from_its_page_replays()
  with_program(yard.files(), "play yard.lua --record run.rec", function(play)
    local page = Page.new(play:expect "at (http%S+)")
    page:join()
    page:command { type = "key", key = "q", down = true }
    page:wait("ticks after the key", function()
      return (files.read(play.folder .. "/run.rec") or ""):find '"key":"q".*"tick".*"tick"'
    end)
    play:stop "KILL"
    page:leave()
    local status, output = shell.tino("run", play.folder .. "/yard.lua", "--replay", play.folder .. "/run.rec")
    lu.assertEquals({ status, output:match "pressed +(q)%d" }, { 0, "q" }, output)
  end)
end

function tests.test_version_1_replays()
  local status, output = shell.tino("run", "--replay", KEPT, "--json")
  lu.assertEquals({ status, output }, { 0, '{"lit":1,"log":"a@5 *@8 a@12 ","ticks":15}\n' })
end

function tests.test_a_file_cut_at_any_byte_opens_as_far_as_it_goes()
  local text, last = assert(files.read(KEPT)), 0
  for size = text:match '"hash":"%x+"}()' - 1, #text, 7 do
    local recorded = assert(recording.parse(text:sub(1, size), "cut"))
    lu.assertTrue(recorded.last >= last)
    last = recorded.last
  end
  lu.assertEquals(last, 15)
end

function tests.test_line_ends_a_mark_and_blank_lines_change_nothing()
  local text = assert(files.read(KEPT))
  lu.assertEquals(recording.parse("\239\187\191" .. text:gsub("\n", "\r\n\r\n"), "file"), recording.parse(text, "file"))
end

function tests.test_damage_is_named_with_its_line()
  local text = assert(files.read(KEPT))
  local damages = {
    { '"version":1', '"version":2', "format version 2, and this tino reads version 1" },
    { "^", "os.exit()", "this is not a recording" },
    { '"arguments":%[', "%01", "'arguments' must be a list of strings" },
    { '"hex":"..', "%0g", "not pairs of hexadecimal digits" },
    { '"tick":7', '"tick":70000000', "tick 70000000 follows tick 6" },
    { '"tick":9,"hash":"', "%0x", "not 16 hexadecimal digits" },
    { '"key":"a"', '"key":"A"', "'key' must be a key's name" },
    { '"type":"pointer"', '"type":"exec"', "its type is not one of" },
    { '"tick":11', "%0,,", "the line is not JSON" },
    { '{"type":"tick","tick":13', '{"type":"save","hex":""}\n%0', "'save' may not come after the first tick" },
  }
  for _, damage in ipairs(damages) do
    local line = select(2, text:sub(1, text:find(damage[1]) - 1):gsub("\n", "")) + 1
    local _, problem = recording.parse(text:gsub(damage[1], damage[2], 1), "file")
    lu.assertStrContains(problem, ("file:%d: "):format(line))
    lu.assertStrContains(problem, damage[3])
  end
  lu.assertEquals(select(2, recording.parse("", "file")), "file:1: the file is empty")
end

function tests.test_a_command_line_that_would_lose_something_is_refused()
  local path = yard.new()
  assert_fails(2, "would overwrite", "play", path, "--record", path)
  assert_fails(2, "would overwrite", "run", "--replay", KEPT, "--save", KEPT)
  assert_fails(2, "would overwrite", "play", path, "--load", path .. ".save", "--record", path .. ".save")
  local bare = shell.folder { yard = yard.SCENARIO } .. "/yard"
  assert_fails(2, "would overwrite", "run", bare, "--save", bare)
  assert_fails(2, "from the recording", "run", "--replay", KEPT, "--seed", 1)
  assert_fails(2, "missing argument", "run")
  assert_fails(1, "not a regular file", "play", path, "--record", shell.folder())
  assert_fails(1, "No such file", "play", path, "--record", path .. ".absent/run.rec")
end

return tests
