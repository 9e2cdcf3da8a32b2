local Game = require "tino.host.game"
local field = require "samples.race.field"
local lu = require "luaunit"

local tests = {}

-- Holds keys as a careful player would: towards the middle of the track ahead, at a modest speed.
local function press_keys(game)
  local car, track = game.world.mem.player, field.course(game.world).track
  local goal = track:place(car.distance + 14)
  local turn = math.cos(car.heading) * (goal.y - car.y) - math.sin(car.heading) * (goal.x - car.x)
  for _, key in ipairs { { "up", car.speed < 15 }, { "left", turn > 0.5 }, { "right", turn < -0.5 } } do
    game:apply { type = "key", key = key[1], down = key[2] }
  end
end

function tests.test_a_players_lap_is_recorded_and_seeds_the_training()
  local game = Game.new(dofile "samples/race.lua", {})
  assert(game:start(1))
  local mem = game.world.mem
  while #mem.recorded == 0 and game.world.time < 150 do
    press_keys(game)
    game:step()
  end
  local track = field.course(game.world).track
  local lap = assert(track:restore_lap(mem.recorded[1]))
  lu.assertAlmostEquals(lap.time, track.length / 15, 5)
  lu.assertTrue(#game:draw() > 30)
  local trained = assert(track:train { laps = { lap }, population = 6, iterations = 6 })
  lu.assertTrue(trained.time < lap.time)
end

return tests
