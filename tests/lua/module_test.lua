-- The module in a stock interpreter: lua5.4, or luajit when that runs the tests.

local lu = require "luaunit"
local shell = require "tests.support.shell"

local SCRIPT = [[
local before = {}
for name in pairs(_G) do before[name] = true end
setmetatable(_G, { __newindex = function(_, name) error("set the global " .. name) end })

local tino = require "tino"
local world = tino.world {}
local lamp = world:spawn(tino.machine "lamp" { tino.state "off" { tino.after(1, "on") }, tino.state "on" {} })
local inspector, watcher = assert(tino.inspect(world)), tino.watch(world)
inspector:advance(1)
inspector:close()

for name in pairs(_G) do assert(before[name], name) end
print(lamp:state(), watcher:poll(), tostring(world):match "^%S+", tostring(tino.path.grid(1, 1)):match "^%S+")
print(pcall(world.random, world, 2 ^ 63))
]]

local tests = {}

function tests.test_it_loads_from_the_build_tree_and_sets_no_globals()
  local command = ("LUA_PATH='lua/?.lua;lua/?/init.lua' LUA_CPATH=%s %s %s"):format(
    shell.quote(shell.build .. (jit and "/luajit/?.so" or "/lua/?.so")),
    jit and shell.lua or "lua5.4",
    shell.quote(shell.folder { ["main.lua"] = SCRIPT } .. "/main.lua")
  )
  local _, output = shell.run(command)
  lu.skipIf(output:lower():find "asan", "stock Lua can't load a module that was built with a sanitizer")
  lu.assertStrMatches(output, "on\tfalse\ttino.world:\ttino.grid:\nfalse\t.*main.lua:14: a bound must be from .*")
end

return tests
