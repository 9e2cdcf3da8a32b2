-- A finaliser can hand a script objects whose own finalisers are yet to run.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local race = require "tests.support.race"
local tino = require "tino"

local tests = {}

local BYSTANDERS = 2000 -- finalisers between the two that matter, which is more than one step of the collector runs

local function track()
  return assert(tino.race.track(race.stadium_rows(20, 15, 5, 8)))
end

---Gives what `make` does, once the collector has found it to be garbage but before it is finalised.
local function revived(make)
  local saved
  coroutine.wrap(function()
    local object = make()
    engine.collect()
    collectgarbage "stop" -- a cycle that began now would find the object alive
    for _ = 1, BYSTANDERS do
      engine.when_collected(type)
    end
    engine.when_collected(function()
      saved = object
    end)
  end)()
  collectgarbage "restart"
  while not saved do
    engine.when_collected(type) -- the collector's steps are smallest when allocation drives them
  end
  return saved
end

function tests.test_an_object_cannot_be_freed_in_the_middle_of_a_call()
  local map = revived(function()
    local made = tino.rail.generate { seed = 1, width = 32, height = 24 }
    made:add_town { x = 16, y = 12, name = "Midway", population = 50 }
    return made
  end)
  local function score()
    engine.collect()
    return 1
  end
  lu.assertErrorMsgContains("already collected", map.find_site, map, { town = 0, width = 1, height = 1, score = score })
end

function tests.test_a_world_outlasts_a_save_whose_encode_collects_in_a_coroutine()
  local world = revived(function()
    local _, made = engine.spawn(engine.one_state {})
    made.mem.odd = type
    return made
  end)
  local function encode()
    coroutine.wrap(engine.collect)()
    return true
  end
  lu.assertIsString(world:save { encode = encode })
end

function tests.test_a_finaliser_may_use_an_older_object_but_what_it_makes_from_it_ends_with_it()
  local ok, line, length
  coroutine.wrap(function()
    local doomed = track()
    engine.when_collected(function()
      ok, line = pcall(function()
        return doomed:line(doomed:rows())
      end)
      length = ok and line.length
    end)
  end)()
  engine.collect()
  if jit then
    lu.assertStrContains(line, "already collected")
  else
    lu.assertTrue(length > 0)
    lu.assertErrorMsgContains("already collected", line.png, line)
  end
end

function tests.test_a_run_that_waits_under_a_finaliser_goes_on_or_under_luajit_is_paused()
  local world, errors = engine.forgiving_world()
  local function run(self)
    for _ = 1, 3 do
      self:wait(1)
      self.waits = self.waits + 1
    end
  end
  local agent = world:spawn(engine.one_state({ run = run }, { waits = 0 }))
  engine.when_collected(function()
    world:step()
  end)
  engine.collect()
  world:step(5)
  lu.assertEquals(agent.waits, jit and 0 or 3)
  lu.assertEquals(table.concat(errors):find "finaliser" ~= nil, jit ~= nil)
end

return tests
