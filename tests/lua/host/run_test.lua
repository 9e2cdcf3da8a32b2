-- Not under LuaJIT: it tests the tino program.

local lu = require "luaunit"
local shell = require "tests.support.shell"
local with_program = require "tests.support.player"

local tests = {}

local function run(contents, words)
  local folder = shell.folder(type(contents) == "string" and { ["main.lua"] = contents } or contents)
  return shell.run(("cd %s && %s run %s"):format(shell.quote(folder), shell.quote(shell.program), words or "main.lua"))
end

local function assert_run(contents, words, wanted_status, wanted_output)
  local status, output = run(contents, words)
  lu.assertEquals(output, wanted_output)
  lu.assertEquals(status, wanted_status)
end

local function scenario(fields)
  return 'local tino = require "tino"\nreturn tino.scenario "test" {\n' .. fields .. "\n}"
end

local LAMP = [[
local tino = require "tino"
local lamp = tino.machine "lamp" {
  tino.state "off" { tino.after(0.5, "on") },
  tino.state "on" {},
}
return tino.scenario "lamps" { ticks = 60, seed = 3, setup = function(world) world:spawn(lamp) end }
]]

function tests.test_a_script_gets_its_arguments_and_finds_its_modules()
  local contents = {
    ["game/main.lua"] = 'print(arg[0], #arg, require "near", require "here", require "pack", ...)',
    ["game/near.lua"] = "return 1",
    ["game/pack/init.lua"] = "return 3",
    ["here.lua"] = "return 2",
  }
  local _, output = run(contents, "game/main.lua -- --json 'a b'")
  lu.assertStrMatches(output, "game/main.lua\t2\t1\t2\t3\t%-%-json\ta b\n")
end

function tests.test_an_error_shows_the_scripts_frames_alone()
  local traceback = "stack traceback:\n\t[C]: in function 'error'\n\tmain.lua:1: in main chunk\n"
  assert_run('error "oh"', nil, 1, "tino: main.lua:1: oh\n" .. traceback)
  assert_run("x = = 1", nil, 1, "tino: main.lua:1: unexpected symbol near '='\n")
  assert_run("", "absent.lua", 1, "tino: cannot open absent.lua: No such file or directory\n")
end

function tests.test_a_mistake_in_a_required_behaviour_shows_who_required_it()
  local contents = { ["main.lua"] = 'require "bad"', ["bad.lua"] = 'return require("tino").machine "m" { sped = 1 }' }
  local frames = select(2, run(contents, "main.lua")):match "stack traceback:\n(.*)"
  lu.assertEquals(frames, "\t[C]: in function 'require'\n\tmain.lua:1: in main chunk\n")
end

function tests.test_a_wrong_command_line_exits_with_2()
  for _, words in ipairs { "", "a.lua --ticks x", "a.lua --ticks=-1", "a.lua --seed 1.5", "a.lua --jsno" } do
    local status, output = run("", words)
    lu.assertEquals(status, 2, words)
    lu.assertStrContains(output, "Usage: tino run")
  end
end

function tests.test_help_and_version()
  lu.assertEquals({ shell.tino "--version" }, { 0, "tino " .. require("tino").version .. "\n" })
  local status, output = shell.tino("play", "--help")
  lu.assertEquals(status, 0)
  lu.assertStrContains(output, "--trace")
end

function tests.test_a_scenarios_option_on_a_plain_script_is_not_ignored()
  local status, output = run("", "main.lua --json")
  lu.assertEquals(status, 1)
  lu.assertStrContains(output, "main.lua returns no scenario, so --json did nothing")
end

function tests.test_a_behaviour_that_is_run_alone_says_why_nothing_happens()
  local note = "tino: main.lua returns the behaviour 'lamp', which runs only when a scenario spawns it\n"
  assert_run('local tino = require "tino" return tino.machine "lamp" { tino.state "off" {} }', "main.lua", 0, note)
end

function tests.test_a_scenario_that_is_not_returned_says_why_nothing_happens()
  local note = "tino: main.lua:2: this scenario was not run, since the file does not return it\n"
  assert_run('local tino = require "tino"\ntino.scenario "lost" {}', "main.lua", 0, note)
end

function tests.test_every_command_names_the_option_that_is_not_a_number()
  for _, words in ipairs {
    { "check", "a.lua", "--budget" },
    { "learn", "a.csv", "--target", "a", "--folds" },
    { "rail", "seed:1", "--platforms" },
    { "race", "a.csv", "--top-speed" },
  } do
    local status, output = shell.run(("%s %s many"):format(shell.quote(shell.program), table.concat(words, " ")))
    lu.assertEquals(status, 2)
    lu.assertStrContains(output, "tino: " .. words[#words] .. " must be a number")
  end
end

function tests.test_how_a_run_ends()
  local report = "report = function(world) return { tick = world.tick } end"
  local until_7 = "update = function(world) return world.tick == 7 end, " .. report
  assert_run(scenario("ticks = 5, " .. report), "main.lua --json", 0, '{"tick":5}\n')
  assert_run(scenario("ticks = 5, " .. report), "main.lua --json --ticks 0", 0, '{"tick":0}\n')
  assert_run(scenario(until_7), "main.lua --json", 0, '{"tick":7}\n')
  assert_run(scenario(until_7), "main.lua --json --ticks 3", 0, '{"tick":3}\n')
  assert_run(scenario("rate = 10, " .. report), "main.lua --json", 0, '{"tick":600}\n')
end

function tests.test_the_seed_comes_from_the_scenario_or_the_command_line()
  local text = scenario "ticks = 1, seed = 5, report = function(world) return world:random(1000000) end"
  for words, seed in pairs { ["main.lua --json"] = 5, ["main.lua --json --seed 6"] = 6 } do
    local number = require("tino").world({ seed = seed }):random(1000000)
    assert_run(text, words, 0, ('{"result":%d}\n'):format(number))
  end
end

function tests.test_a_report_is_readable()
  local text = scenario [[ticks = 90, seed = 2, report = function()
    return {
      winner = "red", accuracy = 2 / 3, shots = 12.0, fallen = {}, order = { "b", "a" },
      teams = { red = { alive = 3, hits = 10 }, blue = { alive = 0, hits = 4 } },
      best = { name = "x", scores = { 1, 2 } },
    }
  end]]
  assert_run(
    text,
    nil,
    0,
    [[
test: 90 ticks (1.5 s), seed 2
  accuracy  0.666667
  best
    name    x
    scores  1, 2
  fallen    none
  order     b, a
  shots     12
  teams
          alive  hits
    blue  0      4
    red   3      10
  winner    red
]]
  )
end

function tests.test_json_is_always_one_object()
  local forms = { ["nil"] = "{}", ["{}"] = "{}", ["{ 1 }"] = '{"result":[1]}', ["{ a = 1/0 }"] = '{"a":null}' }
  for value, json in pairs(forms) do
    assert_run(
      scenario(("ticks = 0, report = function() return %s end"):format(value)),
      "main.lua --json",
      0,
      json .. "\n"
    )
  end
  local status, output = run(scenario "report = function() local t = {} t.t = t return t end")
  lu.assertEquals(status, 1)
  lu.assertStrContains(output, "the report holds itself")
end

function tests.test_without_a_report_the_counts_are_printed()
  local _, output = run(LAMP, "main.lua --json")
  local report = require("tino.core").json.decode(output)
  lu.assertEquals({ report.agents, report.transitions, report.states }, { 1, 1, { lamp = { on = 1 } } })
end

function tests.test_trace_gives_the_tick_and_the_cause()
  local _, output = run(LAMP, "main.lua --trace")
  lu.assertStrMatches(output, "tick 30  lamp 1  off %-> on  after[^\n]*  main.lua:3\nlamps: .*")
  lu.assertStrMatches(select(2, run(LAMP, "main.lua --trace --json 2>/dev/null")), "%b{}\n")
end

function tests.test_trace_leaves_out_an_every_that_stays_in_its_state()
  local everies = 'tino.every(0.1, function() end), tino.every(0.25, "off")'
  local _, output = run((LAMP:gsub('"on" {}', '"on" { ' .. everies .. " }")), "main.lua --trace --ticks 50")
  lu.assertStrMatches(output, "tick 30 [^\n]*\ntick 45  lamp 1  on %-> off  every[^\n]*\nlamps: .*")
end

function tests.test_an_agents_fault_fails_the_run()
  local status, output = run((LAMP:gsub('"on" {}', '"on" { enter = function() error "blown" end }')))
  lu.assertEquals(status, 1)
  lu.assertStrContains(output, "main.lua:4: blown")
  lu.assertEquals(select(2, output:gsub("stack traceback", "")), 1)
  lu.assertNotStrContains(output, "[tino]")
end

function tests.test_a_mistake_in_a_scenario_gives_its_line()
  local mistakes = {
    ["udpate = print"] = "main.lua:2: unknown option 'udpate'; did you mean 'update'?",
    ["draw = 1"] = "main.lua:2: draw must be a function, got number",
    ["ticks = 1.5"] = "main.lua:2: ticks must be a whole number",
    ["rate = -1"] = "main.lua:2: ",
  }
  for fields, message in pairs(mistakes) do
    local status, output = run(scenario(fields))
    lu.assertEquals(status, 1)
    lu.assertStrContains(output, "tino: " .. message)
  end
end

function tests.test_a_reader_that_leaves_ends_it_quietly()
  local folder = shell.folder { ["main.lua"] = 'while true do print "line" end' }
  local command = ("trap '' PIPE; %s run %s/main.lua | head -n 1"):format(
    shell.quote(shell.program),
    shell.quote(folder)
  )
  lu.assertEquals({ shell.run(command) }, { 0, "line\n" })
end

function tests.test_output_that_is_lost_is_an_error()
  assert_run(LAMP, "main.lua >/dev/full", 1, "tino: the output could not be written\n")
end

local function assert_interrupted(text, wanted)
  with_program({ ["main.lua"] = text }, "run main.lua", function(program)
    program:expect "ready"
    lu.assertEquals(program:stop(), 130)
    lu.assertStrContains(program:output(), wanted)
  end)
end

function tests.test_ctrl_c_ends_a_loop_and_keeps_what_was_written()
  assert_interrupted('io.write "kept" io.stderr:write "ready" while true do end', "kept")
  assert_interrupted('coroutine.wrap(function() print "ready" while true do end end)()', "main.lua:1: interrupted")
end

function tests.test_ctrl_c_is_not_swallowed_by_pcall()
  assert_interrupted('while true do pcall(function() print "ready" while true do end end) end', "interrupted")
end

function tests.test_ctrl_c_prints_the_report_so_far()
  local fields =
    'update = function(world) if world.tick == 1 then print "ready" end end, report = function() return "so far" end'
  assert_interrupted(scenario(fields), "so far")
end

return tests
