local lu = require "luaunit"
local places = require "tests.support.places"
local tino = require "tino"

local mover = places.mover
local thief = mover "thief"
local T = {}

local function guard_with(sense)
  return tino.machine "guard" {
    body = {},
    vars = { fov = math.pi },
    consts = { sight = 5 },
    senses = { enemy = sense },
    tino.state "calm" { tino.when("enemy", "alert") },
    tino.state "alert" { tino.when("not enemy", "calm") },
  }
end

local function reading(guard)
  return { guard.enemy and guard.enemy.id or false, guard.enemy_dist, guard.enemy_x, guard.enemy_y }
end

function T.test_senses_come_before_settle_and_remember_the_last_place()
  local world = tino.world()
  local guard = world:spawn(guard_with { kind = "thief", range = "sight" })
  local seen = world:spawn(thief, { x = 3, y = 4 })
  lu.assertEquals(reading(guard), { false, math.huge, 0, 0 })
  world:step()
  lu.assertEquals(reading(guard), { 2, 5, 3, 4 })
  lu.assertEquals(guard:state(), "alert")
  seen.x = 4
  world:step()
  lu.assertEquals(reading(guard), { false, math.huge, 3, 4 })
  lu.assertEquals(guard:state(), "calm")
end

function T.test_a_sense_passes_over_those_behind_it_and_behind_walls()
  local world = places.world "....#..\n.......\n......."
  local guard = world:spawn(guard_with { angle = "fov" }, { x = 3 })
  world:spawn(thief, { x = 2 })
  world:spawn(thief, { x = 5 })
  world:spawn(thief, { x = 4, y = 2 })
  world:step()
  lu.assertEquals(guard.enemy.id, 4)
  world.grid:set(4, 0, true)
  world:step()
  lu.assertEquals(guard.enemy.id, 3)
  guard.fov = 7
  world:step()
  lu.assertEquals(guard.enemy.id, 2)
end

function T.test_a_range_of_zero_is_not_unlimited()
  local world = tino.world()
  local guard = world:spawn(guard_with { range = 0 })
  world:spawn(thief, { x = 1 })
  world:step()
  lu.assertNil(guard.enemy)
end

function T.test_a_crowd_looks_at_once_and_then_takes_turns()
  local world = tino.world()
  local guard = guard_with { kind = "thief", every = 0.1 }
  for _ = 1, 60 do
    world:spawn(guard)
  end
  local target = world:spawn(thief)
  for tick = 1, 13 do
    target.x = tick
    world:step()
    local looked = 0
    for _, agent in ipairs(world:agents "guard") do
      looked = looked + (agent.enemy_x == tick and 1 or 0)
      lu.assertTrue(tick - agent.enemy_x < 6)
    end
    lu.assertEquals(looked, tick == 1 and 60 or 10)
  end
end

function T.test_each_sense_has_its_own_period_which_may_be_a_variable()
  for _, slow in ipairs { 0.15, "lag" } do
    local world = tino.world()
    local senses = { quick = { every = 0.1 }, slow = { every = slow }, once = { every = math.huge } }
    local guard, target = world:spawn(mover("guard", { vars = { lag = 0.15 }, senses = senses })), world:spawn(thief)
    for tick = 1, 14 do
      target.x = tick
      world:step()
    end
    lu.assertEquals({ guard.quick_x, guard.slow_x, guard.once_x }, { 13, 10, 1 })
  end
end

function T.test_a_despawn_clears_the_distance_with_the_ref()
  local world = tino.world()
  local guard, seen = world:spawn(guard_with { every = 10 }), world:spawn(thief, { x = 1 })
  world:step()
  seen:despawn()
  lu.assertEquals(reading(guard), { false, math.huge, 1, 0 })
end

function T.test_tuning_and_variants_change_the_range()
  local world = tino.world()
  local base = guard_with { kind = "thief", range = "sight" }
  local guard, owl = world:spawn(base), world:spawn(base:variant "owl" { consts = { sight = 9 } })
  world:spawn(thief:variant "burglar" {}, { x = 8 })
  world:step()
  lu.assertEquals({ guard:state(), owl:state() }, { "calm", "alert" })
  world:tune("guard", { sight = 8 })
  world:step()
  lu.assertEquals(guard:state(), "alert")
end

function T.test_a_reload_adds_changes_and_removes_senses()
  local world = tino.world()
  local guard, seen = world:spawn(mover "guard"), world:spawn(thief, { x = 3 })
  assert(world:reload(guard_with { range = 5, every = 60 }))
  world:step()
  lu.assertIs(guard.enemy, seen)
  assert(world:reload(guard_with { range = 2, every = 60 }))
  lu.assertIs(guard.enemy, seen)
  world:step()
  lu.assertEquals(reading(guard), { false, math.huge, 3, 0 })
  assert(world:reload(mover("guard", { vars = { enemy_dist = 0 } })))
  guard.enemy_dist = 7
  world:step()
  lu.assertEquals(guard.enemy_dist, 7)
end

function T.test_a_paused_agent_is_seen_but_does_not_look()
  local world = tino.world { on_error = function() end }
  local broken = mover("broken", { senses = { other = {} }, enter = error })
  local paused, guard = world:spawn(broken), world:spawn(guard_with {})
  world:step()
  lu.assertIs(guard.enemy, paused)
  lu.assertNil(paused.other)
  paused:resume()
  world:step()
  lu.assertIs(paused.other, guard)
end

return T
