local lu = require "luaunit"
local places = require "tests.support.places"
local tino = require "tino"

local mover, assert_at = places.mover, places.assert_at
local walker = mover "walker"
local T = {}

local RING = ".....\n.###.\n....."

function T.test_a_walk_with_no_grid_goes_straight_and_ends_on_the_spot()
  local world = tino.world()
  local agent = world:spawn(walker, { speed = 5 })
  lu.assertTrue(agent:move_to { x = 3, y = 4 })
  world:step(30)
  assert_at(agent, 1.5, 2)
  lu.assertAlmostEquals(agent.heading, math.acos(0.6), 1e-9)
  world:step(30)
  lu.assertEquals({ agent.x, agent.y, agent:route() }, { 3, 4, {} })
end

function T.test_a_walk_goes_round_walls_and_carries_its_pace_round_corners()
  local world = places.world(RING)
  local agent = world:spawn(walker, { x = 1, speed = 90 })
  agent:move_to { x = 1, y = 2 }
  lu.assertEquals(agent:route(), { { x = 0, y = 0 }, { x = 0, y = 1 }, { x = 0, y = 2 }, { x = 1, y = 2 } })
  world:step()
  assert_at(agent, 0, 0.5)
  world:step(2)
  assert_at(agent, 1, 2)
end

function T.test_no_way_is_an_expected_failure_that_stops_the_walker()
  local world = places.world "..#."
  local agent = world:spawn(walker)
  agent:move_to { x = 1, y = 0 }
  for reason, x in pairs { blocked = 2, outside = 9, ["no path"] = 3, finite = 0 / 0 } do
    local ok, why = agent:move_to { x = x, y = 0 }
    lu.assertNil(ok)
    lu.assertStrContains(why, reason)
  end
  world:step()
  assert_at(agent, 0, 0)
  lu.assertErrorMsgContains("within must be zero or more", agent.move_to, agent, agent, { within = -1 })
end

function T.test_within_stops_short_and_reaches_a_blocked_goal()
  local world = tino.world()
  local agent = world:spawn(walker, { speed = 600 })
  agent:move_to({ x = 5, y = 0 }, { within = 1.5 })
  world:step()
  assert_at(agent, 3.5, 0)
  lu.assertTrue(agent:distance_to { x = 5, y = 0 } <= 1.5)
  world.grid = assert(tino.path.parse "#....")
  lu.assertNil((agent:move_to({ x = 0, y = 0 }, { within = 0.9 })))
  lu.assertTrue(agent:move_to({ x = 0, y = 0 }, { within = 1 }))
  world:step()
  assert_at(agent, 1, 0)
end

function T.test_halt_and_speed()
  local world = tino.world()
  local agent = world:spawn(walker)
  agent:move_to { x = 9, y = 0 }
  agent.speed = 0
  world:step()
  agent.speed = 120
  world:step()
  agent:halt()
  world:step()
  assert_at(agent, 2, 0)
end

function T.test_a_walk_turns_back_from_a_shut_door_waits_and_takes_one_that_opens()
  local world = places.world(RING)
  local agent = world:spawn(walker)
  agent:move_to { x = 4, y = 0 }
  world:step()
  world.grid:set(3, 0, false)
  world:step(2)
  assert_at(agent, 0, 1)
  world.grid:set(3, 2, false)
  world:step(5)
  assert_at(agent, 0, 1)
  world.grid:set(3, 2, true)
  world:step()
  assert_at(agent, 0, 2)
  world.grid:set(3, 0, true)
  world.grid:set(1, 2, 50)
  world:step(6)
  assert_at(agent, 4, 0)
end

function T.test_a_walker_steps_out_of_a_door_that_shuts_on_it()
  local world = places.world "....."
  local agent = world:spawn(walker)
  agent:move_to { x = 4, y = 0 }
  world:step(2)
  world.grid:set(2, 0, false)
  world:step(2)
  assert_at(agent, 4, 0)
end

function T.test_a_walk_plans_again_for_another_grid_or_after_a_jump()
  local world = tino.world()
  local agent = world:spawn(walker, { y = 1 })
  agent:move_to { x = 4, y = 1 }
  world.grid = assert(tino.path.parse "#....\n.###.\n.....")
  world:step()
  assert_at(agent, 0, 2)
  agent.x, agent.y = 3, 0
  world:step()
  assert_at(agent, 4, 0)
end

function T.test_a_walk_follows_an_agent_a_table_or_an_object()
  for _, wrap in ipairs {
    function(world)
      return world:spawn(walker, { x = 4 })
    end,
    function()
      return { x = 4, y = 0 }
    end,
    function()
      local inner = { x = 4, y = 0 }
      return setmetatable({}, { __index = inner, __newindex = inner })
    end,
  } do
    local world = places.world(RING)
    local agent, place = world:spawn(walker), wrap(world)
    agent:move_to(place)
    world:step()
    place.x, place.y = 0, 2
    world:step(3)
    assert_at(agent, 0, 2)
  end
end

function T.test_a_far_table_that_begins_to_move_is_noticed_within_a_tenth_of_a_second()
  local world = tino.world()
  local agent, place = world:spawn(walker), { x = 100, y = 0 }
  agent:move_to(place)
  world:step(20)
  place.x = 200
  world:step(6)
  lu.assertEquals(agent:route(), { { x = 200, y = 0 } })
  for x = 201, 206 do
    place.x = x
    world:step()
    lu.assertEquals(agent:route(), { place })
  end
end

function T.test_a_place_may_do_anything_when_it_is_read()
  local world = tino.world()
  local agent, reads = world:spawn(walker), 0
  agent:move_to(setmetatable({ y = 0 }, {
    __index = function()
      reads = reads + 1
      if reads > 1 then
        agent:despawn()
        world:spawn(walker):move_to { x = 1, y = 0 }
        error "broken"
      end
      return 9
    end,
  }))
  world:step(3)
  lu.assertEquals(reads, 2)
  assert_at(world:get(2), 1, 0)
end

function T.test_a_walk_outlasts_a_reload_and_a_fault_but_not_a_despawn()
  local world = tino.world { on_error = function() end }
  local agent = world:spawn(mover "walker")
  agent:move_to { x = 9, y = 0 }
  world:step()
  assert(world:reload(mover("walker", { vars = { age = 0 }, [2] = tino.on("break", error) })))
  world:step()
  agent:call "break"
  world:step(3)
  assert_at(agent, 2, 0)
  agent:resume()
  world:step()
  agent:despawn()
  world:step()
  assert_at(agent, 3, 0)
  lu.assertErrorMsgContains("was despawned", agent.move_to, agent, { x = 0, y = 0 })
end

-- Journeys ------------------------------------------------------------------------------------------------------------

local function traveller()
  return tino.machine "traveller" {
    body = { speed = 60 },
    tino.state "going" {
      tino.on("stop", "resting"),
      run = function(self)
        local arrived, why = self:travel_to(self.mem.place)
        self.mem.result = ("%s %s %d"):format(tostring(arrived), tostring(why), self.world.tick)
      end,
    },
    tino.state "resting" {},
  }
end

local function set_out(world, place)
  return world:spawn(traveller(), nil, { mem = { place = place } })
end

function T.test_how_journeys_end()
  local function nothing() end
  for result, case in pairs {
    ["true nil 5"] = { 4, nothing },
    ["true nil 2"] = { 0, nothing },
    ["nil there is no way 2"] = { 9, nothing },
    ["nil there is no way 4"] = {
      4,
      function(world)
        world.grid:set(3, 0, false)
      end,
    },
    ["nil halted 3"] = {
      4,
      function(_, agent)
        agent:halt()
      end,
    },
    ["nil the place is gone 4"] = {
      4,
      function(_, _, place)
        place:despawn()
      end,
    },
  } do
    local world = places.world "....."
    local place = world:spawn(walker, { x = case[1] })
    local agent = set_out(world, place)
    world:step(2)
    case[2](world, agent, place)
    world:step(5)
    lu.assertEquals(agent.mem.result, result)
  end
end

function T.test_a_journey_stops_on_exit_and_only_a_run_can_make_one()
  local world = tino.world()
  local agent = set_out(world, { x = 9, y = 0 })
  world:step(2)
  agent:call "stop"
  lu.assertEquals(agent:route(), {})
  world:step(2)
  assert_at(agent, 2, 0)
  lu.assertErrorMsgContains("only inside its own run", agent.travel_to, agent, agent)
end

function T.test_a_journey_loses_no_step_in_a_reload()
  local world = tino.world()
  local agent = set_out(world, { x = 4, y = 0 })
  world:step(2)
  assert(world:reload(traveller()))
  world:step(3)
  lu.assertEquals(agent.mem.result, "true nil 5")
end

local function hero()
  return tino.stack "hero" {
    body = { speed = 60 },
    tino.action "go" {
      run = function(self, place)
        return self:travel_to(place)
      end,
    },
    tino.action "stand" {},
  }
end

function T.test_a_covered_journey_stands_still_and_goes_on_from_wherever_it_is_uncovered()
  local world = tino.world()
  local agent = world:spawn(hero())
  agent:push("go", { x = 4, y = 0 })
  world:step(2)
  agent:push "stand"
  world:step(2)
  assert_at(agent, 2, 0)
  agent:push("go", { x = 4, y = 0 })
  agent:push("go", { x = 2, y = 1 })
  world:step(2)
  assert_at(agent, 2, 1)
  agent:pop()
  agent:move_to { x = -9, y = 1 }
  agent:pop()
  world:step(4)
  assert_at(agent, 4, 0)
  lu.assertEquals(agent:stack(), {})
end

function T.test_a_covered_journey_starts_again_after_a_reload()
  local world = tino.world()
  local agent = world:spawn(hero())
  agent:push("go", { x = 4, y = 0 })
  world:step()
  agent:push "stand"
  assert(world:reload(hero()))
  world:step(2)
  agent:pop()
  world:step(3)
  assert_at(agent, 4, 0)
end

return T
