-- What a C or C++ game sees of tino: its headers, and the names in its libraries.

local files = require "tino.files"
local headers = require "tests.support.headers"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local LIBRARIES = { "libtino", "libtino-formats", "libtino-lua", "libtino-inspect" }
local STRICT = "-Wall -Wextra -Wpedantic -Wshadow -Wundef -Werror -I" .. shell.quote(shell.root .. "/src/include")

local function succeeds(command)
  local status, output = shell.run(command)
  lu.assertEquals(status, 0, command .. "\n" .. output)
  return output
end

local function built(name)
  return shell.quote(shell.build .. "/" .. name)
end

local function names_in(file, options)
  local names = {}
  for name in succeeds(("nm --format=posix %s %s"):format(options, built(file))):gmatch "(%S+) %a [^\n]*\n" do
    names[#names + 1] = name
  end
  lu.assertTrue(#names > 0, file)
  return names
end

-- The functions that each library must export.
local function declared_functions()
  local declared =
    { ["libtino-lua"] = { "luaopen_tino_core" }, ["libtino-inspect"] = { "luaopen_tino_inspect_server" } }
  for _, header in ipairs(headers) do
    for _, name in ipairs(header.functions) do
      local library = name == "tino_lua_preload_inspector" and "libtino-inspect" or header.library
      declared[library] = declared[library] or {}
      table.insert(declared[library], name)
    end
  end
  return declared
end

local tests = {}

function tests.test_each_header_compiles_alone_as_c_and_as_cpp()
  local sources = {}
  for _, header in ipairs(headers) do
    local twice = ("#include <tino/%s>\n"):format(header.name):rep(2)
    sources[header.name .. ".c"] = twice
  end
  local folder = shell.quote(shell.folder(sources))
  succeeds(("cc -std=c11 %s -fsyntax-only %s/*.c"):format(STRICT, folder))
  succeeds(("c++ -std=c++11 %s -fsyntax-only -x c++ %s/*.c"):format(STRICT, folder))
end

function tests.test_cpp_links_every_function_and_may_destroy_null()
  local lines, calls = {}, {}
  for _, header in ipairs(headers) do
    lines[#lines + 1] = ("#include <tino/%s>"):format(header.name)
    for _, name in ipairs(header.functions) do
      lines[#lines + 1] = ("auto use_%s = %s;"):format(name, name)
    end
    for name, verb in header.text:gmatch "TINO_API void (tino_[%w_]+_(%l+))%([^,)]*%)" do
      if verb == "destroy" or verb == "release" then
        calls[#calls + 1] = name .. "(nullptr);"
      end
    end
  end
  lu.assertTableContains(calls, "tino_world_destroy(nullptr);")
  lines[#lines + 1] = ("int main() { %s }\n"):format(table.concat(calls, "\n"))
  local folder = shell.folder { ["all.cpp"] = table.concat(lines, "\n") }
  local libraries = table.concat(LIBRARIES, " "):gsub("lib(%S+)", "-l%1")
  local command = "cd %s && c++ -std=c++20 %s all.cpp -L%s %s $(pkg-config --libs lua5.4) -o all"
  succeeds(command:format(shell.quote(folder), STRICT, built "", libraries))
  succeeds(("LD_LIBRARY_PATH=%s %s/all"):format(built "", shell.quote(folder)))
end

function tests.test_tino_h_includes_the_whole_core()
  local text = files.read "src/include/tino/tino.h"
  for _, header in ipairs(headers) do
    local is_wanted = header.library == "libtino" and header.name ~= "tino.h"
    lu.assertEquals(text:find(('#include "tino/%s"'):format(header.name), 1, true) ~= nil, is_wanted, header.name)
  end
end

function tests.test_shared_libraries_export_exactly_what_is_declared()
  local declared = declared_functions()
  for _, library in ipairs(LIBRARIES) do
    local exported = names_in(library .. ".so", "--dynamic --defined-only")
    table.sort(exported)
    table.sort(declared[library])
    lu.assertEquals(exported, declared[library], library)
  end
end

function tests.test_lua_modules_export_their_opener_alone()
  for _, module in ipairs { "tino/core", "tino/inspect/server" } do
    local opener = "luaopen_" .. module:gsub("/", "_")
    lu.assertEquals(names_in("lua/" .. module .. ".so", "--dynamic --defined-only"), { opener })
  end
end

function tests.test_archives_define_no_name_but_ours()
  for _, library in ipairs(LIBRARIES) do
    for _, name in ipairs(names_in(library .. ".a", "--extern-only --defined-only")) do
      lu.assertTrue(name:find "^tino_" ~= nil or name:find "^luaopen_tino" ~= nil, library .. " defines " .. name)
    end
  end
end

-- The loader fills in .data.rel.ro, and then it is read-only. stb never writes its font, which merely lacks a `const`.
function tests.test_no_library_has_writable_data()
  for _, library in ipairs(LIBRARIES) do
    local symbols = succeeds("objdump --syms " .. built(library .. ".a"))
    lu.assertStrContains(symbols, " O ")
    for section, name in symbols:gmatch " O (%S+)[^\n]- (%S+)\n" do
      local is_constant = section:find "^%.rodata" or section:find "^%.data%.rel%.ro" or name:find "^stb_easy_font_"
      lu.assertNotNil(is_constant, ("%s has %s in %s"):format(library, name, section))
    end
    lu.assertNil(symbols:match "%.tbss" or symbols:match "%.tdata", library .. " has data for each thread")
  end
end

function tests.test_a_game_reaches_its_scripts_worlds()
  lu.assertStrMatches(succeeds(built "lua_test"), "[1-9]%d* passed, 0 failed\n")
end

return tests
