-- Run with: tino run guard_test.lua

local guard = require "guard"
local lu = require "luaunit"
local thief = require "thief"
local tino = require "tino"

local SECOND = 60 -- steps

-- A guard at 0, 0 that walks towards +x, and a thief at `place`.
local function meeting(place)
  local world = tino.world { seed = 1 }
  local officer = world:spawn(guard, {}, { mem = { posts = { { x = 10, y = 0 } } } })
  local player = world:spawn(thief, place, { mem = { home = { x = -50, y = 0 }, coins = { { x = 50, y = 0 } } } })
  return world, officer, player
end

TestGuard = {}

function TestGuard.test_it_chases_and_catches_a_thief_in_front()
  local world, officer, player = meeting { x = 3, y = 0 }
  world:step()
  lu.assertEquals(officer:state(), "chase")
  world:step(SECOND)
  lu.assertEquals({ officer:state(), player:state() }, { "gloat", "caught" })
end

function TestGuard.test_it_misses_a_thief_behind()
  local world, officer = meeting { x = -1, y = 0 }
  world:step(SECOND)
  lu.assertEquals(officer:state(), "walk")
end

os.exit(lu.LuaUnit.run() == 0, true)
