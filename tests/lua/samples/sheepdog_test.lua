-- The LÖVE sample's game, without LÖVE.

local lu = require "luaunit"
local shepherd = require "tests.support.shepherd"
local tino = require "tino"

local function load_trial()
  local search_path = package.path
  package.path = "samples/love/?.lua;" .. search_path
  local trial = require "trial"
  package.path = search_path
  for _, name in ipairs { "trial", "field", "dog", "sheep" } do
    package.loaded[name] = nil
  end
  return trial
end

local function penned_after(seconds, play)
  local trial, world = load_trial(), tino.world { seed = 1 }
  local dog = trial.start(world)
  while world.time < seconds and trial.score(world) < 10 do
    play(world, dog)
    world:step(3)
  end
  return (trial.score(world))
end

local tests = {}

function tests.test_a_dog_that_works_pens_the_flock_and_an_idle_one_does_not()
  local function work(world, dog)
    local barks
    dog.want_x, dog.want_y, barks = shepherd(world, dog)
    if barks then
      dog:send "speak"
    end
  end
  lu.assertEquals(penned_after(120, work), 10)
  lu.assertEquals(penned_after(20, function() end), 0)
end

return tests
