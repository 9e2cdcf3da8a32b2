-- The game in docs/embedding.md, built and run by that page's own commands.

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local PAGE = assert(files.read "docs/embedding.md")
local SESSION = PAGE:match "```console\n(.-)```"
local OUTPUT = SESSION:gsub("%$ [^\n]*\n", "")

-- `edit` is given the page's files, by name, and its commands as one line, which it returns.
local function run(edit)
  local saved, commands = {}, {}
  for name, text in PAGE:gmatch "```%a+ file=(%S+)\n(.-)```" do
    saved[name] = text
  end
  for command in SESSION:gmatch "%$ ([^\n]*)\n" do
    commands[#commands + 1] = command
  end
  local line = edit(saved, table.concat(commands, " && "))
  local places = { shell.quote(shell.folder(saved)), shell.quote(shell.build), shell.quote(shell.root) }
  local status, output =
    shell.run(("cd %s && ln -s %s build && ln -s %s/src . && "):format(table.unpack(places)) .. line)
  lu.assertEquals(status, 0, output)
  return output
end

local tests = {}

function tests.test_it_prints_what_the_page_says()
  local output = run(function(_, line)
    return line
  end)
  lu.assertEquals(output, OUTPUT)
end

function tests.test_it_does_the_same_in_cpp()
  local output = run(function(saved, line)
    saved["game.cpp"] = saved["game.c"]:gsub("<lauxlib.h>\n#include <lualib.h>", "<lua.hpp>")
    return (line:gsub("^cc game.c", "c++ -Wall -Wextra game.cpp"))
  end)
  lu.assertEquals(output, OUTPUT)
end

function tests.test_an_error_in_a_c_function_is_traced_through_the_games_files_alone()
  local output = run(function(saved, line)
    saved["dog.lua"] = saved["dog.lua"]:gsub('play_sound "woof"', "play_sound()")
    return line
  end)
  lu.assertStrContains(output, "agent 1 (dog) in 'bark': ./dog.lua:8: bad argument #1 to 'play_sound'")
  lu.assertStrContains(output, "\tlevel.lua:12:")
  lu.assertNotStrContains(output, "[tino]")
  lu.assertStrContains(output, "\n2 m: bark\n")
end

return tests
