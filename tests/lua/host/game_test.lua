local lu = require "luaunit"
local Game = require "tino.host.game"
local Loop = require "tino.host.loop"
local Timeline = require "tino.host.timeline"
local files = require "tino.files"
local shell = require "tests.support.shell"
local tino = require "tino"

local tests = {}

local function started(fields, options)
  local game = Game.new(tino.scenario "test"(fields), options or {})
  assert(game:start())
  return game
end

local function key(name, down)
  return { type = "key", key = name, down = down }
end

function tests.test_input_comes_before_update_and_does_not_repeat()
  local log = {}
  local game = started {
    input = function(world, event)
      log[#log + 1] = event.type == "key" and ("%s %s"):format(event.key, world:key(event.key)) or event.x
    end,
    update = function(world, dt)
      log[#log + 1] = ("update %d %d %s"):format(world.tick, 1 / dt, world:key "left")
    end,
  }
  game:apply(key("left", true))
  game:apply(key("left", true))
  game:apply { type = "pointer", x = 3, y = 4, button = 1, down = true }
  lu.assertFalse(game.world:key "left")
  game:step()
  game:apply(key("left", false))
  game:step()
  lu.assertEquals(log, { "left true", 3, "update 0 60 true", "left false", "update 1 60 false" })
end

function tests.test_a_misspelt_key_gets_a_hint()
  local world = tino.world {}
  for wrong, right in pairs { lfet = "left", Left = "left", enter = "return", W = "w", [" "] = "space" } do
    lu.assertErrorMsgContains(("did you mean '%s'"):format(right), world.key, world, wrong)
  end
  lu.assertFalse(world:key "é")
end

function tests.test_draw_is_recorded_and_may_not_change_the_world()
  local faults = {}
  local game = started({
    vars = { alarm = false },
    draw = function(world, canvas)
      canvas:circle(1, 2, 3)
      if world.tick > 0 then
        world.alarm = true
      end
    end,
  }, {
    on_fault = function(message)
      faults[#faults + 1] = message
    end,
  })
  lu.assertEquals(game:draw(), { { type = "circle", x = 1, y = 2, r = 3 } })
  game:step()
  lu.assertNil(game:draw())
  lu.assertNil(game:draw())
  lu.assertEquals(#faults, 1)
  lu.assertStrContains(faults[1], "the scenario's draw: ")
  lu.assertFalse(game.world.alarm)
  game.world.alarm = true
end

function tests.test_the_loop_keeps_time_at_any_speed_and_pauses()
  local path = shell.folder { ["slow.lua"] = 'return require("tino").scenario "slow" { rate = 8 }' } .. "/slow.lua"
  local game = Game.from_file(path, {}, {})
  local timeline = Timeline.new(game, {})
  assert(timeline:start())
  local loop = Loop.new(timeline)
  local function tick_at(now)
    while loop:advance(now) <= 0 do
    end
    return game.world.tick
  end
  lu.assertEquals({ tick_at(0), tick_at(0.0625), tick_at(0.25) }, { 0, 0, 2 })
  loop.speed = 4
  lu.assertEquals(tick_at(0.5), 10)
  loop:single_step()
  lu.assertEquals(tick_at(5), 11)
  loop.paused, loop.speed = false, 1
  lu.assertEquals(tick_at(5.125), 12)
  lu.assertEquals(tick_at(100), 15, "a long stall is not made up for")
end

local SCENARIO = [[
local word, setups, updates, log = %q, 0, 0, {}
local function count() updates = updates + 1 end
return require("tino").scenario "test" {
  seed = 1,
  setup = function(world) setups = setups + 1; log[1] = world:random(1000000) end,
  update = function() count() %s end,
  report = function() return { word = word, setups = setups, updates = updates, drawn = log[1] } end,
}
]]

local function from_file(options)
  local path = shell.folder { ["test.lua"] = SCENARIO:format("old", "") } .. "/test.lua"
  local game = Game.from_file(path, {}, options or {})
  assert(game:start())
  return game,
    function(text)
      assert(files.write(path, text))
      lu.assertFalse(game:poll())
      return game:poll()
    end
end

function tests.test_a_reloaded_scenario_keeps_its_world_and_the_locals_that_changed()
  local game, save = from_file()
  local world, drawn = game.world, game:report().drawn
  for i, word in ipairs { "new", "newer" } do
    game:step()
    lu.assertTrue(save(SCENARIO:format(word, "")))
    lu.assertEquals(game:report(), { word = word, setups = 1, updates = i, drawn = drawn })
  end
  lu.assertIs(game.world, world)
end

function tests.test_half_a_scenario_does_not_win()
  local game, save = from_file()
  lu.assertStrContains(select(2, save(SCENARIO:format("new", ""):match '^.-"test"')), "must return a scenario")
  lu.assertEquals(game:report().word, "old")
end

function tests.test_a_broken_hook_rests_until_the_next_reload()
  local faults = 0
  local game, save = from_file {
    on_fault = function()
      faults = faults + 1
    end,
  }
  save(SCENARIO:format("new", 'error "oh"'))
  game:step()
  game:step()
  lu.assertEquals({ faults, game.world.tick, game:report().updates }, { 1, 2, 1 })
  save(SCENARIO:format("new", ""))
  game:step()
  lu.assertEquals({ faults, game:report().updates }, { 1, 2 })
end

function tests.test_starting_again_leaves_nothing_behind()
  local game = from_file()
  local first = game:report()
  game:apply(key("a", true))
  game:step()
  assert(game:start(2))
  lu.assertNotEquals(game:report().drawn, first.drawn)
  assert(game:start())
  lu.assertEquals({ game:report(), game.world.tick, game.world:key "a" }, { first, 0, false })
end

function tests.test_a_start_that_fails_leaves_the_game_as_it_was()
  local game, save = from_file()
  local world = game.world
  save((SCENARIO:format("new", ""):gsub("setups %+ 1", "nil + 1")))
  lu.assertStrContains(select(2, game:start()), "test.lua:5:")
  lu.assertIs(game.world, world)
  lu.assertEquals(game:report().setups, 1)
end

return tests
