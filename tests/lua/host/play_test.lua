-- Not under LuaJIT: it tests the tino program.

local Page = require "tests.support.page"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local with_program = require "tests.support.player"

local tests = {}

local SCENARIO = [[
local tino = require "tino"
local guard = require "guard"
local first
return tino.scenario "yard" {
  setup = function(world) first = world:spawn(guard) world:spawn(guard) end,
  update = function()
    print(("%s says %s after %d steps, entered %d"):format(first:state(), first.word, first.steps, first.entered))
  end,
  report = function(world) return { guards = #world:agents() } end,
}
]]

local function guard(update)
  return ([[
local tino = require "tino"
return tino.machine "guard" {
  vars = { word = "nothing", steps = 0, entered = 0 },
  tino.state "waking" { tino.after(0.01, "walking") },
  tino.state "walking" {
    enter = function(self) self.entered = self.entered + 1 end,
    update = function(self) self.steps = self.steps + 1; %s end,
  },
}
]]):format(update)
end

local function playing(test, options)
  local contents = { ["yard.lua"] = SCENARIO, ["guard.lua"] = guard 'self.word = "old"' }
  with_program(contents, "play yard.lua " .. (options or ""), test)
end

local function steps_when_it_says(play, word)
  return tonumber(play:expect("walking says " .. word .. " after (%d+) steps, entered 1\n"))
end

function tests.test_agents_keep_their_state_through_a_good_a_broken_and_a_mended_edit()
  playing(function(play)
    local at_start = steps_when_it_says(play, "old")

    play:write("guard.lua", guard 'self.word = "good"')
    play:expect "tick %d+: reloaded guard.lua: [^\n]*guard"
    local after_good = steps_when_it_says(play, "good")

    play:write("guard.lua", guard "self.word = = 1")
    play:expect "tick %d+: not reloaded: guard.lua:7: unexpected symbol near '='\n"
    local after_broken = steps_when_it_says(play, "good")

    play:write("guard.lua", guard 'self.word = "mended"')
    play:expect "tick %d+: reloaded guard.lua"
    local after_mended = steps_when_it_says(play, "mended")

    lu.assertTrue(at_start < after_good and after_good < after_broken and after_broken < after_mended)
    lu.assertEquals(play:stop(), 0)
    play:expect "yard: %d+ ticks[^\n]*\n  guards  2\n$"
    lu.assertStrContains(play:output(), "tick 0: 2 agents; guard: waking 2\n")
    lu.assertNotStrContains(play:output(), "\27")
  end)
end

function tests.test_a_fault_is_shown_once_and_a_save_brings_the_agents_back()
  playing(function(play)
    steps_when_it_says(play, "old")
    play:write("guard.lua", guard 'error "tripped"')
    play:expect "fault: [^\n]*guard.lua:7: tripped"
    play:expect "and 1 more like it"
    play:write("guard.lua", guard 'self.word = "back"')
    steps_when_it_says(play, "back")
    lu.assertEquals(play:stop "TERM", 0)
  end)
end

function tests.test_a_runaway_file_is_stopped_and_the_game_goes_on()
  playing(function(play)
    steps_when_it_says(play, "old")
    play:write("guard.lua", "while true do end")
    play:expect "not reloaded: [./]*guard.lua:1: stopped by the watchdog"
    steps_when_it_says(play, "old")
  end, "--watchdog 0.05")
end

function tests.test_ctrl_c_ends_a_hook_that_loops_for_ever()
  local contents = { ["yard.lua"] = SCENARIO, ["guard.lua"] = guard 'print "looping" while true do end' }
  with_program(contents, "play yard.lua --watchdog 0", function(play)
    play:expect "looping"
    lu.assertEquals(play:stop(), 0)
    play:expect "guards  2"
  end)
end

function tests.test_a_run_that_is_over_starts_again_at_a_save()
  local text = 'return require("tino").scenario "short" { ticks = 2, report = function() return "%s" end }'
  with_program({ ["short.lua"] = text:format "first" }, "play short.lua", function(play)
    play:expect "short: 2 ticks[^\n]*\nfirst\nThe run is over"
    play:write("short.lua", text:format "second")
    play:expect "started again.*short: 2 ticks[^\n]*\nsecond\n"
  end)
end

function tests.test_a_file_that_cannot_start_is_an_error()
  local folder = shell.folder {
    ["plain.lua"] = "return 1",
    ["setup.lua"] = 'return require("tino").scenario "s" { setup = function() error "no map" end }',
  }
  local messages = { plain = "must return a scenario", setup = "setup.lua:1: no map", absent = "absent.lua" }
  for name, message in pairs(messages) do
    local status, output = shell.tino("play", ("%s/%s.lua"):format(folder, name))
    lu.assertEquals(status, 1)
    lu.assertStrContains(output, message)
  end
end

function tests.test_a_game_waits_for_the_page_that_it_opens()
  local contents = { ["yard.lua"] = SCENARIO, ["guard.lua"] = guard "" }
  with_program(contents, "play yard.lua --open", function(play)
    local page = Page.new(play:expect "at (http%S+)")
    play:write("guard.lua", guard 'self.word = "new"')
    lu.assertEquals(play:expect "tick (%d+): reloaded", "0")
    page:join()
    steps_when_it_says(play, "new")
    page:leave()
  end, "BROWSER=true " .. shell.quote(shell.program))
end

return tests
