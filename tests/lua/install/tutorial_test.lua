-- Follows docs/tutorial.md from top to bottom. tests/browser/tutorial_test.js plays it.
--   ```console        each `$ command` prints the lines beneath it, if there are any; "..." stands for any word
--   ```lua fragment   is part of a file of the project
--   ```diff           is an edit of guard.lua

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local function as_pattern(text)
  return (text:gsub("%p", "%%%0"):gsub("%%%.%%%.%%%.", "%%S+"))
end

local steps = {}

function steps.console(reader, block)
  for command, wanted in block:gmatch "%$ ([^\n]*)\n([^$]*)" do
    command = command:gsub("^tino play (.*) %-%-open$", "tino play %1 --ticks 1")
    local script = 'PATH=%s:"$PATH"; cd %s && %s'
    local status, output = shell.run(script:format(shell.quote(shell.build), shell.quote(reader.folder), command))
    lu.assertEquals(status, wanted:find "^tino: " and 1 or 0, command .. "\n" .. output)
    lu.assertTrue(wanted == "" or output:find("^" .. as_pattern(wanted) .. "$") ~= nil, command .. "\n" .. output)
    reader.folder = reader.folder .. "/" .. (command:match "^cd (.*)" or ".")
  end
end

steps["lua fragment"] = function(reader, block)
  lu.assertStrContains(select(2, shell.run("cat " .. shell.quote(reader.folder) .. "/*.lua")), block)
end

function steps.diff(reader, block)
  local function without(sign)
    return (("\n" .. block):gsub("\n%" .. sign .. "[^\n]*", ""):gsub("\n.", "\n"))
  end
  local path = reader.folder .. "/guard.lua"
  local text, count = assert(files.read(path)):gsub(as_pattern(without "+"), (without("-"):gsub("%%", "%%%%")))
  lu.assertEquals(count, 1, block)
  assert(files.write(path, text))
end

local SEARCH = [[
local tino = require "tino"
local world = tino.world {}
local guard = world:spawn(require "guard", {}, { mem = { posts = { { x = 0, y = 0 } } } })
local thief = world:spawn(require "thief", { x = 6 }, { mem = { coins = { { x = 50, y = 0 } } } })
for _, steps in ipairs { 1, 240, 120 } do
  world:step(steps)
  print(guard:state(), guard.x == 6)
  thief.x = -50
end]]

local tests = {}

function tests.test_it_goes_as_written_and_the_guard_then_searches()
  local reader = { folder = shell.folder() }
  for kind, block in assert(files.read "docs/tutorial.md"):gmatch "```([^\n]+)\n(.-)```" do
    if kind ~= "sh" then -- `make test-install` does that
      steps[kind](reader, block)
    end
  end
  assert(files.write(reader.folder .. "/search.lua", SEARCH))
  lu.assertEquals({ shell.tino("check", reader.folder .. "/game.lua") }, { 0, "" })
  lu.assertEquals(shell.tino("run", reader.folder .. "/guard_test.lua"), 0)
  lu.assertEquals(
    select(2, shell.tino("run", reader.folder .. "/search.lua")),
    "chase\tfalse\nsearch\ttrue\nwalk\tfalse\n"
  )
end

return tests
