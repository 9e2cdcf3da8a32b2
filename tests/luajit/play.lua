-- Plays a sample, and prints each transition and now and then the world's hash. Either Lua runs it.
--   tests/luajit/play.lua SAMPLE TICKS

require "tests.support.shell" -- under LuaJIT, it stands in for the program
local Game = require "tino.host.game"
local options = require "tino.host.options"
local scenario = require "tino.scenario"
local script = require "tino.host.script"

local SEED, TICKS_A_HASH = 7, 100
local path, ticks = arg[1], tonumber(arg[2])

script.prepare(path, {})
local game = Game.new(dofile(path), { ticks = ticks, on_world = options.tracer(print) })
scenario.last_place = nil -- or `tino run` would say that it was never run
assert(game:start(SEED))
repeat
  if game.world.tick % TICKS_A_HASH == 0 then
    print(game.world.tick, game.world:hash())
  end
until not game:step()
print("ended", game.world.tick, game.world:hash())
