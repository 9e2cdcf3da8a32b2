-- The samples that live on a map, played by themselves and by keys.

local lu = require "luaunit"
local Game = require "tino.host.game"

local TICKS_A_PICTURE = 120
local T = {}

local function start(name)
  local game = Game.new(dofile("samples/" .. name .. ".lua"), {})
  assert(game:start())
  return game, game.world
end

local function step(game, count)
  for _ = 1, count do
    game:step()
  end
end

-- Gives the report, and the set of states that were entered.
local function play_out(game, each_step)
  local entered = {}
  game.world:observe(function(event)
    entered[event.name] = true
  end, { types = { "enter" } })
  repeat
    if game.world.tick % TICKS_A_PICTURE == 0 then
      lu.assertEquals(game:draw()[1].type, "view")
    end
    if each_step then
      each_step()
    end
  until not game:step()
  lu.assertEquals(game:draw()[1].type, "view")
  return game:report(), entered
end

local function assert_entered(entered, names)
  for name in names:gmatch "%S+" do
    lu.assertTrue(entered[name], name)
  end
end

local function press(game, key, down)
  game:apply { type = "key", key = key, down = down ~= false }
end

function T.test_pacman_plays_by_himself()
  local report, entered = play_out((start "pacman"))
  assert_entered(entered, "scatter chase frightened flashing eaten")
  lu.assertEquals({ report.result, report.pellets_left }, { "won", 0 })
end

function T.test_pacman_follows_the_keys_and_loses_if_he_stands_still()
  local game, world = start "pacman"
  press(game, "right")
  step(game, 200)
  lu.assertEquals({ world.pacman.x, world.pacman.y }, { 17, 13 })
  local report = play_out(game)
  lu.assertEquals({ report.result, report.lives }, { "lost", 0 })
end

function T.test_each_ghost_has_its_own_chase()
  local _, world = start "pacman"
  local ghost, prey = require "behaviours.ghost", world.pacman -- he is at 11, 13, and faces left
  local partner = world:agents "ghost"[1]
  world:step()
  partner.x, partner.y = 5, 3
  for _, case in ipairs {
    { name = "blinky", y = 1, aim = { 11, 13 } },
    { name = "pinky", y = 1, aim = { 7, 13 } },
    { name = "inky", y = 1, aim = { 13, 23 } },
    { name = "clyde", y = 1, aim = { 11, 13 } },
    { name = "clyde", y = 11, aim = { 0, 18 } },
  } do
    local vars = { name = case.name, x = 9, y = case.y, prey = prey, partner = partner }
    local agent = world:spawn(ghost, vars, { state = "chase", mem = { corner = { x = 0, y = 18 } } })
    world:step()
    lu.assertEquals({ agent.aim_x, agent.aim_y }, case.aim)
  end
end

function T.test_the_watchmen_see_hear_search_and_raise_the_alarm()
  local report, entered = play_out((start "stealth"))
  assert_entered(entered, "stand investigate search chase raise_alarm")
  lu.assertTrue(report.alarm)
end

function T.test_the_thief_is_heard_when_he_runs_but_not_when_he_creeps()
  for _, creeps in ipairs { false, true } do
    local game, world = start "stealth"
    local guard = world:agents "watchman"[1]
    guard.x, guard.y, guard.heading, guard.speed = 4, 4, 0, 0 -- with his back to the door
    press(game, "lshift", creeps)
    press(game, "down")
    step(game, 30)
    lu.assertEquals(guard:is "investigate", not creeps)
    lu.assertAlmostEquals(world.thief.y, creeps and 3 or 4.5, 0.2)
  end
end

function T.test_couriers_deliver_and_no_door_shuts_on_them()
  local game, world = start "maze"
  local couriers = world:agents "courier"
  local report = play_out(game, function()
    for _, agent in ipairs(couriers) do
      assert(world.grid:get(math.floor(agent.x + 0.5), math.floor(agent.y + 0.5)), "a courier is in a wall")
    end
  end)
  lu.assertTrue(report.delivered > 20)
end

function T.test_a_click_works_a_door()
  local game, world = start "maze"
  local door = world:agents "door"[1]
  game:apply { type = "pointer", x = door.x + 0.3, y = door.y, button = 1, down = true }
  step(game, 1)
  lu.assertFalse(world.grid:get(door.x, door.y))
end

function T.test_the_heros_needs_walk_him_round_the_villagers()
  local report = play_out((start "rescue_map"))
  lu.assertEquals(
    table.concat(report.timeline, ", "),
    "walk: yard, free, stronger, free, walk: villain, free, fight, free, walk: victim, free, walk: home, rest"
  )
  lu.assertTrue(report.closest_villager > 0.74) -- the two discs never touch
end

return T
