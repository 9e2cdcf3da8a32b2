-- tino new

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local function listing(folder)
  return shell.lines(("cd %s && find . -mindepth 1 | LC_ALL=C sort"):format(shell.quote(folder)))
end

local function run_in(folder, command)
  return shell.run(("cd %s && %s"):format(shell.quote(folder), command))
end

local tests = {}

function tests.test_it_writes_the_starter_and_the_annotations()
  local folder = shell.folder() .. "/games/yard"
  lu.assertEquals(shell.tino("new", folder .. "/"), 0)
  lu.assertEquals({ shell.run("diff -r --exclude=types starter " .. shell.quote(folder)) }, { 0, "" })
  lu.assertEquals(files.read(folder .. "/types/tino.lua"), files.read(shell.build .. "/annotations/tino.lua"))
end

function tests.test_each_command_of_its_readme_succeeds()
  local folder, count = shell.folder(), 0
  shell.tino("new", folder)
  for words in assert(files.read(folder .. "/README.md")):gmatch "\ntino ([^#\n]*)" do
    local status, output = run_in(folder, shell.quote(shell.program) .. " " .. words:gsub("%-%-open", "--ticks 1"))
    lu.assertEquals(status, 0, output)
    count = count + 1
  end
  lu.assertEquals(count, 4)
end

function tests.test_what_it_says_to_do_next_works()
  for _, name in ipairs { "yard", "Ana's $game", "-yard" } do
    local folder = shell.folder()
    local _, output =
      run_in(folder, ("ln -s %s b && b/tino new -- %s"):format(shell.quote(shell.build), shell.quote(name)))
    local status, played = run_in(folder, (output:match(":\n(.*)"):gsub("%-%-open", "--ticks 1")))
    lu.assertEquals(status, 0, output .. played)
    lu.assertStrContains(played, "yard: 1 tick")
  end
end

function tests.test_it_fills_a_folder_that_has_other_files()
  local folder = shell.folder { ["notes.txt"] = "mine" }
  lu.assertEquals(run_in(folder, shell.quote(shell.program) .. " new ."), 0)
  lu.assertEquals(files.read(folder .. "/notes.txt"), "mine")
  lu.assertNotNil(files.read(folder .. "/game.lua"))
end

function tests.test_any_file_in_the_way_stops_it_and_nothing_changes()
  for _, name in ipairs { "game.lua", "README.md", ".luarc.json", "types/tino.lua", "types", "thief.lua/inner" } do
    local folder = shell.folder { [name] = "mine" }
    local before = listing(folder)
    local status, output = shell.tino("new", folder)
    lu.assertEquals(status, 1)
    lu.assertStrContains(output, folder .. "/" .. name:gsub("/inner", ""))
    lu.assertEquals({ listing(folder), (files.read(folder .. "/" .. name)) }, { before, "mine" })
  end
end

function tests.test_it_does_not_write_through_a_link()
  local folder = shell.folder()
  run_in(folder, "ln -s elsewhere.lua guard.lua")
  lu.assertEquals(shell.tino("new", folder), 1)
  lu.assertEquals(listing(folder), { "./guard.lua" })
end

function tests.test_a_write_that_fails_leaves_nothing()
  local folder = shell.folder()
  local status, output = run_in(folder, "trap '' XFSZ; ulimit -f 16; " .. shell.quote(shell.program) .. " new a/b")
  lu.assertEquals({ status, listing(folder) }, { 1, {} })
  lu.assertStrContains(output, "a/b/types/tino.lua: File too large")
end

function tests.test_an_empty_name_is_a_wrong_command_line()
  lu.assertEquals(shell.tino("new", ""), 2)
end

return tests
