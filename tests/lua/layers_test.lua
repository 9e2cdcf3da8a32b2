-- Imports point one way, as docs/architecture.md draws them.

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local STANDARD_C = "assert.h ctype.h float.h inttypes.h limits.h math.h stdalign.h stdarg.h stdatomic.h stdbool.h "
  .. "stddef.h stdint.h stdio.h stdlib.h string.h"
local ENGINE = "world/ behaviour/ expr/ tino/ sanitizer/ "

-- What each folder of src/ may include, beside standard C, base/ and its own headers. A word that ends in "/" allows a
-- whole folder, and "<>" any library.
local ALLOWED = {
  include = "tino/",
  base = "",
  expr = "tino/value.h tino/behaviour.h",
  path = "tino/path.h tino/graph.h tino/search.h",
  learn = "tino/learn.h",
  rail = "tino/rail.h tino/search.h",
  race = "tino/race.h",
  world = ENGINE .. "path/",
  behaviour = ENGINE,
  formats = "tino/ race/ csv.h jansson.h stb/",
  bind = "tino/ formats/ world/save/save.h <>", -- Lua's values are written with the core's own bytes
  embed = "tino/ bind/",
  inspect = "tino/ bind/ embed/ <>",
  host = "tino/ bind/ embed/ inspect/ <>",
}

local function may_include(folder, bracket, header)
  local allowed = (" %s %s %s/ base/ tino/base.h "):format(STANDARD_C, ALLOWED[folder], folder)
  local function lists(word)
    return allowed:find(" " .. word .. " ", 1, true)
  end
  return lists(header) or lists(header:match "^[^/]*/" or header) or (bracket == "<" and lists "<>")
end

local function sources(folder, pattern)
  local paths = shell.lines(("find %s -name '%s' | sort"):format(folder, pattern))
  lu.assertTrue(#paths > 0)
  return paths
end

local tests = {}

function tests.test_c_includes_only_what_lies_below()
  local wrong = {}
  for _, path in ipairs(sources("src", "*.[ch]")) do
    local folder = path:match "^src/(%w+)/"
    lu.assertNotNil(ALLOWED[folder], path .. " is in no layer")
    for bracket, header in assert(files.read(path)):gmatch '#include (["<])([^">]+)' do
      wrong[#wrong + 1] = not may_include(folder, bracket, header) and path .. " includes " .. header or nil
    end
  end
  lu.assertEquals(wrong, {})
end

local LUA_LAYERS = { inspect = 1, host = 2, commands = 2, cli = 2 } -- any other module is at 0

function tests.test_lua_requires_only_what_lies_below()
  local wrong = {}
  for _, path in ipairs(sources("lua/tino", "*.lua")) do
    local layer = LUA_LAYERS[path:match "^lua/tino/(%w+)"] or 0
    -- A `require` inside a function, as in `tino.inspect`, loads nothing until it is called.
    for module in ("\n" .. assert(files.read(path))):gmatch '\n%S[^\n]-require[ (]"tino%.(%w+)' do
      wrong[#wrong + 1] = (LUA_LAYERS[module] or 0) > layer and path .. " requires tino." .. module or nil
    end
  end
  lu.assertEquals(wrong, {})
end

return tests
