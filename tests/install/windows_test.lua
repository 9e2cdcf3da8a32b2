-- The core, cross-compiled. Nothing here runs it.

local installing = require "tests.support.installing"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local function sorted(text, pattern)
  local found = {}
  for name in text:gmatch(pattern) do
    found[#found + 1] = name
  end
  table.sort(found)
  return found
end

local tests = {}

function tests.test_the_dll_exports_the_interface_and_a_program_links_with_it()
  local folder = installing.game()
  installing.run(folder, 'make -C %s windows BUILD="$PWD" WERROR=1', shell.root)
  installing.run(folder, "x86_64-w64-mingw32-gcc -Wall -Werror lamp.c -I%s/src/include -Lwindows -ltino", shell.root)
  lu.assertStrContains(installing.run(folder, "x86_64-w64-mingw32-objdump -p a.exe"), "DLL Name: tino.dll")

  local dll = installing.run(folder, "x86_64-w64-mingw32-objdump -p windows/tino.dll")
  local library = installing.run(shell.build, "nm -D --defined-only libtino.so")
  local exported = sorted(dll:match "%[Ordinal/Name Pointer%] Table\n(.-\n)\n", "([%w_]+)\n")
  lu.assertTableContains(exported, "tino_world_step")
  lu.assertEquals(exported, sorted(library, " ([%w_]+)\n"))
  lu.assertEquals(sorted(dll, "DLL Name: (%S+)"), { "KERNEL32.dll", "msvcrt.dll" })
end

return tests
