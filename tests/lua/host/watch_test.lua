local lu = require "luaunit"
local files = require "tino.files"
local shell = require "tests.support.shell"
local tino = require "tino"

local tests = {}

local function machine(name, word, head)
  return ([[
local tino = require "tino"
%s
return tino.machine "%s" {
  vars = { word = "" },
  tino.state "talking" { update = function(self) self.word = %s end },
}
]]):format(head or "", name, word)
end

local function says(agent)
  agent.world:step()
  return agent.word
end

local function problem_of(ok, problem)
  lu.assertNil(ok)
  return problem
end

-- Makes a test whose modules are in a folder of its own, and are forgotten afterwards.
local function with_modules(contents, test)
  return function()
    local folder, path, loaded = shell.folder(contents), package.path, {}
    for name in pairs(package.loaded) do
      loaded[name] = true
    end
    package.path = folder .. "/?.lua;" .. path
    local ok, problem = pcall(test, tino.world {}, function(name, text)
      assert(files.write(folder .. "/" .. name, text))
    end, folder)
    package.path = path
    for name in pairs(package.loaded) do
      package.loaded[name] = loaded[name] and package.loaded[name]
    end
    if not ok then
      error(problem, 0)
    end
  end
end

local TEAM = {
  ["words.lua"] = 'return { hello = "old" }',
  ["speech.lua"] = 'local words = require("words")\nreturn function() return words.hello end',
  ["guard.lua"] = machine("guard", "speak()", 'local speak = require "speech"'),
  ["thief.lua"] = machine("thief", '"old"', '-- require "words"\nlocal _ = [[require "words"]]'),
}

local function with_team(test)
  return with_modules(TEAM, function(world, write, folder)
    local guard, thief = world:spawn((require "guard")), world:spawn((require "thief"))
    test { watcher = tino.watch(world), guard = guard, thief = thief, write = write, folder = folder }
  end)
end

tests.test_an_edit_runs_the_files_that_depend_on_it_and_no_others = with_team(function(team)
  local thief = package.loaded.thief
  lu.assertFalse(team.watcher:poll())
  team.write("words.lua", 'return { hello = "new" }')
  local ok, report = team.watcher:poll()
  lu.assertTrue(ok)
  lu.assertEquals({ report.files, #report, report[1].name }, { { team.folder .. "/words.lua" }, 1, "guard" })
  lu.assertEquals(says(team.guard), "new")
  lu.assertIs(package.loaded.thief, thief)
  lu.assertFalse(team.watcher:poll())
end)

tests.test_saves_of_one_size_in_quick_succession_are_all_seen = with_team(function(team)
  for i = 10, 40 do
    team.write("words.lua", ('return { hello = "%d" }'):format(i))
    lu.assertTrue(team.watcher:poll())
    lu.assertEquals(says(team.guard), tostring(i))
  end
end)

tests.test_a_failure_changes_nothing_and_the_next_save_tries_every_edit = with_team(function(team)
  local failures = {
    ["return = 1"] = "thief.lua:1: unexpected symbol",
    ['LEAKED = 1 error "at load"'] = "thief.lua:1: at load",
    ['local t = require "tino" return t.machine "thief" { t.state "a" { t.on("x", "nowhere") } }'] = "nowhere",
    ['require "absent"'] = "thief.lua:1: module 'absent' not found",
  }
  local words, guard = package.loaded.words, package.loaded.guard
  team.write("words.lua", 'return { hello = "new" }')
  for text, message in pairs(failures) do
    team.write("thief.lua", text)
    local problem = problem_of(team.watcher:poll())
    lu.assertStrContains(problem, message)
    lu.assertNotStrContains(problem, "\n")
    lu.assertFalse(team.watcher:poll())
    lu.assertEquals({ says(team.guard), says(team.thief) }, { "old", "old" })
    lu.assertIs(package.loaded.words, words)
    lu.assertIs(package.loaded.guard, guard)
    lu.assertNil(rawget(_G, "LEAKED"))
  end
  team.write("thief.lua", machine("thief", '"mended"'))
  lu.assertTrue(team.watcher:poll())
  lu.assertEquals({ says(team.guard), says(team.thief) }, { "new", "mended" })
end)

tests.test_no_beginning_of_a_file_wins = with_team(function(team)
  for _, name in ipairs { "guard.lua", "speech.lua", "words.lua" } do
    for length = 0, #TEAM[name]:gsub("%s+$", "") - 1 do
      team.write(name, TEAM[name]:sub(1, length))
      lu.assertNotTrue(team.watcher:poll(), TEAM[name]:sub(1, length))
    end
    team.write(name, TEAM[name])
    lu.assertTrue(team.watcher:poll())
    lu.assertEquals(says(team.guard), "old")
  end
end)

tests.test_a_save_by_rename_is_one_reload = with_team(function(team)
  local path = team.folder .. "/thief.lua"
  assert(os.rename(path, path .. "~"))
  lu.assertFalse(team.watcher:poll())
  team.write("thief.new", machine("thief", '"new"'))
  assert(os.rename(team.folder .. "/thief.new", path))
  lu.assertTrue(team.watcher:poll())
  lu.assertEquals(says(team.thief), "new")
end)

tests.test_a_file_that_stays_empty_or_missing_is_reported_once = with_team(function(team)
  team.write("words.lua", "")
  lu.assertFalse(team.watcher:poll())
  lu.assertStrContains(problem_of(team.watcher:poll()), "words.lua: the file is empty")
  lu.assertFalse(team.watcher:poll())
  team.write("words.lua", TEAM["words.lua"])
  assert(os.remove(team.folder .. "/thief.lua"))
  lu.assertFalse(team.watcher:poll())
  lu.assertStrContains(problem_of(team.watcher:poll()), "thief.lua: No such file")
  lu.assertFalse(team.watcher:poll())
end)

tests.test_a_new_module_is_watched_even_before_it_exists = with_team(function(team)
  team.write("thief.lua", machine("thief", "word", 'local word = require "fresh"'))
  lu.assertStrContains(problem_of(team.watcher:poll()), "module 'fresh' not found")
  team.write("fresh.lua", "return return")
  lu.assertStrContains(problem_of(team.watcher:poll()), "fresh.lua:1:")
  team.write("fresh.lua", 'return "fresh"')
  lu.assertTrue(team.watcher:poll())
  lu.assertEquals(says(team.thief), "fresh")
end)

tests.test_a_broken_module_that_is_no_longer_required_is_no_obstacle = with_team(function(team)
  team.write("speech.lua", "broken")
  lu.assertNil((team.watcher:poll()))
  team.write("guard.lua", machine("guard", '"alone"'))
  lu.assertTrue(team.watcher:poll())
  lu.assertEquals(says(team.guard), "alone")
end)

tests.test_settle_waits_for_a_second_look = with_modules(TEAM, function(world, write)
  local thief = world:spawn((require "thief"))
  local watcher = tino.watch(world, { settle = true })
  for _, word in ipairs { '"first"', '"second"' } do
    write("thief.lua", machine("thief", word))
    lu.assertFalse(watcher:poll())
  end
  lu.assertTrue(watcher:poll())
  lu.assertEquals(says(thief), "second")
end)

for form, code in pairs {
  inside_a_hook = 'require("ai.word")',
  through_pcall = 'select(2, pcall(require, "ai.word"))',
  by_prefix = 'require("ai." .. ("WORD"):lower())',
  by_suffix = 'require(("AI"):lower() .. ".word")',
  by_variable = '(function(name) return require(name) end) "ai.word"',
} do
  local contents = { ["ai/word.lua"] = 'return "old"', ["guard.lua"] = machine("guard", code) }
  tests["test_a_module_required_" .. form] = with_modules(contents, function(world, write)
    local guard, watcher = world:spawn((require "guard")), tino.watch(world)
    lu.assertEquals(says(guard), "old")
    lu.assertFalse(watcher:poll())
    write("ai/word.lua", 'return "new"')
    lu.assertTrue(watcher:poll())
    lu.assertEquals(says(guard), "new")
  end)
end

tests.test_a_behaviour_from_dofile_that_is_spawned_later = with_modules(TEAM, function(world, write, folder)
  local watcher = tino.watch(world)
  local thief = world:spawn(dofile(folder .. "/thief.lua"))
  lu.assertFalse(watcher:poll())
  write("thief.lua", machine("thief", '"new"'))
  lu.assertTrue(watcher:poll())
  lu.assertEquals(says(thief), "new")
  write("thief.lua", 'local tino = require "tino"')
  lu.assertStrContains(problem_of(watcher:poll()), "no longer defines 'thief'")
end)

tests.test_a_save_before_a_file_is_first_watched_is_not_missed = with_modules(TEAM, function(world, write, folder)
  local guard = world:spawn((require "guard"))
  write("guard.lua", machine("guard", '"early"'))
  local watcher, behaviour = tino.watch(world), dofile(folder .. "/thief.lua")
  lu.assertTrue(watcher:poll())
  write("thief.lua", machine("thief", '"later"'))
  lu.assertFalse(watcher:poll())
  local thief = world:spawn(behaviour)
  lu.assertTrue(watcher:poll())
  lu.assertEquals({ says(guard), says(thief), (watcher:poll()) }, { "early", "later", false })
end)

local FACTORY = {
  ["make.lua"] = ("return function(word)\n%s\nend"):format(machine("made", "word")),
  ["made.lua"] = 'return require "make" "old"',
}

tests.test_a_behaviour_that_another_files_function_made = with_modules(FACTORY, function(world, write)
  local agent, watcher = world:spawn((require "made")), tino.watch(world)
  write("made.lua", 'return require "make" "new"')
  lu.assertTrue(watcher:poll())
  lu.assertEquals(says(agent), "new")
  write("make.lua", ("return function(word)\n%s\nend"):format(machine("made", "word:upper()")))
  lu.assertTrue(watcher:poll())
  lu.assertEquals(says(agent), "NEW")
end)

local GAME = [[
local tino = require "tino"
local world = tino.world {}
local guard = world:spawn((require "guard"))
world:spawn(tino.machine "inline" { tino.state "only" {} })
local globals = setmetatable(_G, { __newindex = function(_, name) error("set " .. name) end })
local old_require, watcher = require, tino.watch(world)
for _, name in ipairs { "words.lua", "main.lua" } do
  assert(require("tino.files").write(name, 'return { hello = "new" }'))
  local ok, result = watcher:poll()
  world:step()
  print(ok, guard.word, globals.require == old_require, ok and result.files[1] or result)
end
]]

function tests.test_in_stock_lua_the_games_own_file_is_never_run_again()
  local contents = { ["main.lua"] = GAME }
  for name, text in pairs(TEAM) do
    contents[name] = text
  end
  local _, output = shell.run(
    ("cd %s && LUA_PATH=%s LUA_CPATH=%s lua5.4 main.lua"):format(
      shell.quote(shell.folder(contents)),
      shell.quote(("./?.lua;%s/lua/?.lua;%s/lua/?/init.lua"):format(shell.root, shell.root)),
      shell.quote(shell.build .. "/lua/?.so")
    )
  )
  lu.skipIf(output:lower():find "asan", "stock Lua can't load a module that was built with a sanitizer")
  lu.assertStrMatches(output, "true\tnew\ttrue\twords.lua\nnil\tnew\ttrue\tmain.lua: the file that runs the game .*")
end

function tests.test_misuse()
  lu.assertErrorMsgContains("expected a tino.world, got table", tino.watch, {})
  lu.assertErrorMsgContains("did you mean 'settle'", tino.watch, tino.world {}, { setle = true })
end

return tests
