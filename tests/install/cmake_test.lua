-- The game in docs/install.md, which adds tino's sources to its own CMake build.

local installing = require "tests.support.installing"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local UNPACK = "tar xf %s; mv tino-* tino; unset CC\n"

local tests = {}

function tests.test_the_documented_lines_build_a_game_with_lua_and_one_without()
  local _, tarball = installing.sources()
  local folder = installing.game()
  installing.run(folder, UNPACK .. "cmake -G Ninja -B out; cmake --build out; rm -r tino", tarball)
  lu.assertEquals(installing.run(folder, "out/lamp; out/game"), "on after 1 click\non\tbuilt in\n")
end

function tests.test_cmake_does_not_overwrite_the_makefile()
  local _, tarball = installing.sources()
  local folder = shell.folder()
  local _, output = installing.try(folder, UNPACK .. "cd tino; cmake .", tarball)
  lu.assertStrContains(output, "Build tino with make")
  installing.run(folder, "cmp tino/Makefile %s/Makefile", shell.root)
end

return tests
