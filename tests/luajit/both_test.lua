-- LuaJIT, which runs this file, against Lua 5.4 in the tino program.

local files = require "tino.files"
local lu = require "luaunit"
local scene = require "tests.support.saved_scene"
local shell = require "tests.support.shell"
local tino = require "tino"

local PLAY, TICKS = "tests/luajit/play.lua", 1200

local tests = {}

for _, path in ipairs(shell.lines "ls samples/*.lua") do
  tests["test_the_same_run_of_" .. path:gsub("%W", "_")] = function()
    local here = shell.lines(("%s %s %s %d"):format(shell.lua, PLAY, path, TICKS))
    local there = shell.lines(("%s run %s -- %s %d"):format(shell.quote(shell.program), PLAY, path, TICKS))
    lu.assertStrMatches(here[#here], "ended\t%d+\t%x+")
    for i = 1, math.max(#here, #there) do
      lu.assertEquals(here[i], there[i])
    end
  end
end

local GO_ON = [[
local files, scene = require "tino.files", require "tests.support.saved_scene"
local world = assert(require("tino").restore(assert(files.read(arg[1])), scene.behaviours(), scene.RESTORING))
io.write(world:hash())
world:step(50)
assert(files.write(arg[1], assert(world:save(scene.SAVING))))
]]

function tests.test_a_save_moves_to_lua_5_4_and_back()
  local world = scene.world()
  local text = assert(world:save(scene.SAVING))
  local folder = shell.folder { ["go_on.lua"] = GO_ON, save = text }
  lu.assertEquals({ shell.tino("run", folder .. "/go_on.lua", "--", folder .. "/save") }, { 0, world:hash() })

  local stayed = assert(tino.restore(text, scene.behaviours(), scene.RESTORING))
  local returned = assert(tino.restore(assert(files.read(folder .. "/save")), scene.behaviours(), scene.RESTORING))
  stayed:step(100)
  returned:step(50)
  lu.assertEquals(returned:hash(), stayed:hash())
end

return tests
