local lu = require "luaunit"
local places = require "tests.support.places"
local tino = require "tino"

local mover, ids = places.mover, places.ids
local T = {}

function T.test_a_body_has_four_variables()
  local world = tino.world()
  local agent = world:spawn(mover("walker", { body = { speed = 2 } }), { y = 3 })
  lu.assertEquals({ agent.x, agent.y, agent.heading, agent.speed }, { 0, 3, 0, 2 })
  lu.assertEquals(world:spawn(mover("plain", { body = {} })).speed, 1)
end

function T.test_vars_and_variants_give_a_body_other_defaults()
  local world = tino.world()
  local base = mover("walker", { vars = { x = 5, energy = 1 } })
  local fast = world:spawn(base:variant "runner" { vars = { speed = 9 } })
  lu.assertEquals({ fast.x, fast.speed, fast.energy }, { 5, 9, 1 })
end

function T.test_wrong_definitions_are_refused()
  for message, fields in pairs {
    ["did you mean 'speed'"] = { body = { sped = 1 } },
    ["speed must be zero or more"] = { body = { speed = -1 } },
    ["body must be a table"] = { body = true },
    ["body takes named fields"] = { body = { 2 } },
    ["'speed' belongs to the body"] = { consts = { speed = 2 } },
    ["'x' belongs to the body"] = { vars = { x = "left" } },
    ["'foe' belongs to the body or a sense, so it must be a ref"] = { vars = { foe = 1 }, senses = { foe = {} } },
    ["did you mean 'range'"] = { senses = { foe = { rang = 1 } } },
    ["did you mean 'sight'"] = { consts = { sight = 1 }, senses = { foe = { range = "sigt" } } },
    ["foe: range, angle and every must be"] = { senses = { foe = { every = -1 } } },
    ["'send' can't name a sense"] = { senses = { send = {} } },
    ["'foe_x' is declared twice"] = { senses = { foe = {}, foe_x = {} } },
  } do
    lu.assertErrorMsgContains(message, mover, "wrong", fields)
  end
  lu.assertErrorMsgContains("needs a body", tino.machine "blind", { senses = { foe = {} } })
end

function T.test_the_grid_is_a_field_of_the_world()
  local world, grid = tino.world(), tino.path.grid(2, 2)
  lu.assertNil(world.grid)
  world.grid = grid
  lu.assertIs(world.grid, grid)
  lu.assertErrorMsgContains("must be a grid from tino.path", function()
    world.grid = {}
  end)
  world.grid = nil
  lu.assertNil(world.grid)
end

function T.test_a_place_is_anything_with_x_and_y()
  local world = tino.world()
  local walker = mover "walker"
  local agent, other = world:spawn(walker), world:spawn(walker, { x = 3, y = 4 })
  local marker = world:spawn(tino.machine "marker" { vars = { x = 0, y = 2 }, tino.state "idle" {} })
  lu.assertEquals(agent:distance_to(other), 5)
  lu.assertEquals(agent:distance_to { x = -6, y = 8 }, 10)
  lu.assertEquals(agent:distance_to(setmetatable({}, { __index = other })), 5)
  lu.assertEquals(agent:distance_to(marker), 2)
  lu.assertEquals(agent:distance_to(tino.world():spawn(walker, { x = 7 })), 7)
  other:despawn()
  lu.assertEquals(agent:distance_to(other), 5)
  lu.assertErrorMsgContains("a place must be", agent.distance_to, agent, nil)
  lu.assertErrorMsgContains("a place's x must be a number", agent.distance_to, agent, { 1, 2 })
  lu.assertErrorMsgContains("'marker' has no body", marker.distance_to, marker, agent)
end

function T.test_sight_has_a_range_a_cone_and_walls()
  local world = places.world ".....\n.....\n..#..\n.....\n....."
  local agent = world:spawn(mover "watcher", { x = 0, y = 2 })
  lu.assertTrue(agent:can_see { x = 1, y = 2 })
  lu.assertFalse(agent:can_see { x = 4, y = 2 })
  lu.assertTrue(agent:can_see({ x = 0, y = 4 }, { range = 2 }))
  lu.assertFalse(agent:can_see({ x = 0, y = 4 }, { range = 1.99 }))
  lu.assertTrue(agent:can_see({ x = 1, y = 3 }, { angle = math.pi / 2 }))
  lu.assertFalse(agent:can_see({ x = 1, y = 3 }, { angle = math.pi / 2 - 0.01 }))
  agent.heading = -math.pi / 2
  lu.assertTrue(agent:can_see({ x = 0, y = 0 }, { angle = 0 }))
  lu.assertFalse(agent:can_see({ x = 0, y = 4 }, { angle = 6 }))
  lu.assertTrue(agent:can_see(agent, { angle = 0, range = 0 }))
  lu.assertErrorMsgContains("the range must be zero or more", agent.can_see, agent, agent, { range = -1 })
  world.grid = nil
  lu.assertTrue(agent:can_see { x = 4, y = 2 })
end

function T.test_near_sorts_by_distance_then_id()
  local world = tino.world()
  local guard, thief = mover "guard", mover "thief"
  local centre = world:spawn(guard)
  world:spawn(thief, { x = 2 })
  world:spawn(guard:variant "captain" {}, { x = -2 })
  world:spawn(guard, { y = 1 })
  world:spawn(thief, { y = 2.01 })
  lu.assertEquals(ids(world:near(centre, 2)), { 4, 2, 3 })
  lu.assertEquals(ids(world:near({ x = 0, y = 0 }, math.huge, { limit = 2 })), { 1, 4 })
  lu.assertEquals(ids(world:near(centre, 9, { kind = guard })), { 4, 3 })
  lu.assertEquals(ids(world:near(centre, 9, { kind = "captain" })), { 3 })
  lu.assertEquals(world:near(centre, 9, { kind = "dragon" }), {})
  lu.assertEquals(tino.world():near({ x = 0, y = 0 }, 1), {})
  lu.assertErrorMsgContains("the radius must be zero or more", world.near, world, centre, -1)
end

function T.test_near_sees_every_kind_of_write()
  local world = tino.world()
  local agent = world:spawn(tino.machine "mover" {
    body = {},
    tino.state "still" { tino.on("jump", "far") },
    tino.state "far" { set = { x = 100 }, drift = { y = 600 } },
  })
  local function found_at(x, y)
    return world:near({ x = x, y = y }, 0.01)[1] == agent
  end
  lu.assertTrue(found_at(0, 0))
  agent.x = 50
  lu.assertTrue(found_at(50, 0))
  agent:call "jump"
  lu.assertTrue(found_at(100, 0))
  world:step()
  lu.assertTrue(found_at(100, 10))
  agent:despawn()
  lu.assertFalse(found_at(100, 10))
end

local function listener(name, heard)
  return tino.machine(name) {
    body = {},
    tino.state "idle" {
      tino.on("bang", function(self)
        heard[#heard + 1] = self.id
      end),
    },
  }
end

function T.test_a_broadcast_goes_to_those_in_range_when_it_is_sent()
  local world, heard = tino.world(), {}
  local guard = listener("guard", heard)
  local sender, leaver, comer = world:spawn(guard), world:spawn(guard, { x = 8 }), world:spawn(guard, { x = 9 })
  local dying = world:spawn(guard)
  world:spawn(listener("cat", heard), { x = 1 })
  world:broadcast("bang", nil, { at = sender, radius = 8, from = sender, delay = 0.5 })
  leaver.x, comer.x = 99, 0
  dying:despawn()
  world:spawn(guard)
  world:step(30)
  lu.assertEquals(heard, { 2, 5 })
  lu.assertEquals(world:stats().dropped, 1)
end

function T.test_a_broadcast_in_a_radius_can_be_narrowed_and_cancelled()
  local world, heard = tino.world(), {}
  local guard = world:spawn(listener("guard", heard))
  world:spawn(listener("cat", heard))
  world:broadcast("bang", nil, { at = guard, radius = 1, kind = "cat" })
  lu.assertTrue(world:cancel(world:broadcast("bang", nil, { at = guard, radius = 1 })))
  world:broadcast("bang", nil, { at = { x = 50, y = 0 }, radius = 1 })
  world:step()
  lu.assertEquals(heard, { 2 })
  lu.assertErrorMsgContains("'at' and 'radius' together", world.broadcast, world, "bang", nil, { radius = 1 })
end

function T.test_a_reload_gives_and_takes_a_body()
  local world = tino.world()
  local function bodiless()
    return tino.machine "walker" { vars = { a = 1, x = 4 }, tino.state "idle" {} }
  end
  local agent = world:spawn(bodiless())
  assert(world:reload(mover "walker"))
  lu.assertEquals(world:near({ x = 4, y = 0 }, 0), { agent })
  agent:move_to { x = 9, y = 0 }
  assert(world:reload(bodiless()))
  world:step()
  lu.assertEquals({ agent.a, agent.x }, { 1, 4 })
  lu.assertEquals(world:near({ x = 4, y = 0 }, 99), {})
end

return T
