-- A save of each version, made from tests/support/saved_scene.lua. Recordings keep hashes, so those are pinned too.

local files = require "tino.files"
local lu = require "luaunit"
local scene = require "tests.support.saved_scene"
local tino = require "tino"

local tests = {}

local function open(newer)
  return assert(tino.restore(assert(files.read "tests/formats/save-1.bin"), scene.behaviours(newer), scene.RESTORING))
end

function tests.test_save_version_1_opens_whole()
  local world = open()
  local walker, captain, trainee, mem = world:get(1), world:get(2), world:get(3), world.mem
  lu.assertEquals({ world.tick, world.weather, world.leader == captain, world.grid:get(8, 1) }, { 6, "dry", true, 2.5 })
  lu.assertEquals({ walker:states(), walker.motto, captain:state() }, { { "pacing", "eyes" }, "charge", "hiding" })
  lu.assertEquals(
    { trainee:stack(), trainee:goals(), trainee:history() },
    { { "quest", "train" }, { "rest" }, { "rest" } }
  )
  lu.assertStrContains(world:get(5):fault(), "bang")
  lu.assertTrue(mem[1] == mem[2] and mem[1] == mem.sealed.inside and mem.itself == mem and mem.grid == world.grid)
  lu.assertEquals({ mem.bytes, mem[2.5], mem.tree:predict { sky = "grey" } }, { "\0\r\n\255", math.huge, "no", 1 })
  lu.assertEquals({ world:hash(), (scene.world()):hash() }, { "7abc751cf31b1ca1", "7abc751cf31b1ca1" })
end

function tests.test_save_version_1_goes_on_as_it_did()
  local world = open()
  world:get(5):resume()
  world:step(2100)
  lu.assertEquals(world:hash(), "3189516860bcc2f1")
end

function tests.test_save_version_1_opens_under_newer_behaviours()
  local world = open(true)
  world:step(2100)
  lu.assertEquals(world:hash(), "2a22c564c2ca83bc")
end

return tests
