local lu = require "luaunit"
local race = require("tino").race
local support = require "tests.support.race"

local tests = {}

local track = support.stadium()
local line = assert(track:fastest_line { margin = 1 })

local function racer(options, distance, offset)
  return support.car(track, race.driver(line, options), distance, offset)
end

function tests.test_an_expert_laps_near_the_lines_time_from_rest()
  local car = racer(nil, 0, 4)
  lu.assertAlmostEquals(support.laps(car, 2).time / line.lap_time, 1.025, 0.015)
  lu.assertEquals(car.off_track, 0)
end

function tests.test_it_drives_a_car_with_no_slip_that_tells_it_little()
  local driver, timer, car, dt, lap = race.driver(line), track:timer(), track:place(0), 1 / 30, nil
  while timer.laps < 2 do
    local steer, throttle, brake = driver:control(car, dt)
    car.speed = math.max(car.speed + (throttle * 6 - brake * 9.8) * dt, 0)
    car.heading = car.heading + car.speed * math.tan(steer) / 2.7 * dt
    car.x, car.y = car.x + car.speed * math.cos(car.heading) * dt, car.y + car.speed * math.sin(car.heading) * dt
    lap = timer:update(car, dt)
    lu.assertTrue(timer.on_track and timer.time < 60)
  end
  lu.assertTrue(lap.time < 1.04 * line.lap_time)
end

function tests.test_less_skill_is_slower_and_less_even_but_stays_on()
  local last = 0
  for _, skill in ipairs { 1, 0.5, 0 } do
    local car = racer { skill = skill }
    local time = support.laps(car, 4).time
    lu.assertTrue(time > 1.04 * last)
    lu.assertEquals(math.abs(time - car.laps[2].time) > 0.02, skill < 1)
    lu.assertEquals(car.off_track, 0)
    last = time
  end
end

function tests.test_it_learns_that_there_is_less_grip_than_it_was_told()
  local car = racer()
  local figures = { grip = 7 }
  lu.assertTrue(support.laps(car, 1, figures).off_track > 0)
  lu.assertEquals(support.laps(car, 5, figures).off_track, 0)
end

function tests.test_it_rejoins_from_anywhere_facing_any_way()
  for _, place in ipairs { { 20, 0 }, { 150, -5 }, { 140, -25 }, { 50, 18 } } do
    for heading = 0, 5 do
      local car = racer({ reverse = heading % 2 == 0 }, place[1], place[2])
      car.heading = heading
      support.run({ car }, 16)
      lu.assertTrue(car.timer.on_track and car.speed > 12 and car.timer.distance > place[1] + 60 - track.length)
    end
  end
end

function tests.test_it_recovers_from_a_spin()
  local car = racer()
  support.run({ car }, 20)
  car.heading, car.slip, car.yaw_rate = car.heading + 2, -2, 4
  support.run({ car }, 0.1)
  lu.assertTrue(car.pilot.in_trouble)
  lu.assertTrue(support.laps(car, 2).time < 1.05 * line.lap_time)
  lu.assertFalse(car.pilot.in_trouble)
end

function tests.test_it_finds_itself_after_the_game_moves_it_to_a_crossover()
  local eight = support.figure_of_eight()
  local driver = race.driver(assert(eight:fastest_line { margin = 1 }))
  for _, share in ipairs { 0.75, 0, 0.25 } do
    local car = support.car(eight, driver, share * eight.length)
    support.laps(car, 1)
    lu.assertEquals(car.off_track, 0)
  end
end

function tests.test_it_stops_at_the_end_of_an_open_road()
  local road = support.winding_road()
  local car = support.car(road, race.driver(assert(road:fastest_line { margin = 1, stop = true })))
  support.run({ car }, 50)
  lu.assertAlmostEquals(car.timer.distance, road.length, 2)
  lu.assertAlmostEquals({ car.x, car.speed, car.off_track }, { 500, 0, 0 }, 5)
end

function tests.test_it_passes_a_slower_car_cleanly()
  local slow, fast = racer({ skill = 0.3 }, 10), racer(nil, 0)
  lu.assertEquals(support.run({ slow, fast }, 50), 0)
  lu.assertTrue(fast.timer.distance > slow.timer.distance + 20)
end

function tests.test_told_to_follow_it_stays_close_behind()
  local slow, fast = racer({ skill = 0 }, 10), racer(nil, 0)
  fast.pilot:set_tactic "follow"
  lu.assertEquals(support.run({ slow, fast }, 50), 0)
  lu.assertAlmostEquals(slow.timer.distance - fast.timer.distance, 14, 9)
  lu.assertTrue(fast.pilot.ahead < 0.5 and slow.pilot.behind < 0.5 and fast.pilot.faster > 0)
  lu.assertEquals(slow.pilot.ahead, math.huge)
end

function tests.test_it_goes_round_a_parked_car_wherever_that_stands()
  for _, distance in ipairs { 10, 100, 150, 200, 300 } do
    for offset = -4, 4, 2 do
      local car, parked = racer(), support.car(track, nil, distance, offset)
      local where = ("%d, %d"):format(distance, offset)
      lu.assertEquals(support.run({ car, parked }, 28), 0, where)
      lu.assertTrue(car.timer.distance > distance + 50, where)
    end
  end
end

function tests.test_it_waits_behind_a_blocked_track()
  local cars = { racer() }
  for offset = -4.5, 4.5, 3 do
    cars[#cars + 1] = support.car(track, nil, 330, offset)
  end
  lu.assertEquals(support.run(cars, 35), 0)
  lu.assertAlmostEquals(cars[1].timer.distance, 319, 6)
  lu.assertFalse(cars[1].pilot.room)
end

function tests.test_defending_covers_the_inside()
  local function offset_before_the_bend(tactic)
    local car = racer(nil, -90)
    car.pilot:set_tactic(tactic)
    support.run({ car }, 30, function()
      return car.x > 75
    end)
    return car.y
  end
  lu.assertTrue(offset_before_the_bend "defend" > offset_before_the_bend "follow" + 2)
end

function tests.test_two_cars_nose_to_nose_get_going()
  for _, reverse in ipairs { true, false } do
    local one, other = racer({ reverse = reverse }, 20), racer({ reverse = reverse }, 25)
    other.heading = math.pi
    lu.assertTrue(support.run({ one, other }, 30) < 3)
    lu.assertTrue(one.speed > 12 and other.speed > 12)
  end
end

function tests.test_collisions_part_cars_and_keep_their_momentum()
  local physics = race.physics()
  local back, front = { x = 0, y = 0, heading = 0, speed = 20 }, { x = 4, y = 0, heading = 0, speed = 10 }
  lu.assertAlmostEquals(physics:collide(back, front), 10, 1e-9)
  lu.assertAlmostEquals({ front.x - back.x, back.speed, front.speed }, { 4.4, 14, 16 }, 1e-9)
  lu.assertNil(physics:collide(back, { x = 0, y = 2, heading = 0, speed = 0 }))
end

function tests.test_tyres_slip_at_the_limit_of_grip()
  local physics, car = race.physics { drag = 0 }, { x = 0, y = 0, heading = 0, speed = 30 }
  physics:move(car, 1, 0.5, 0, 0)
  physics:move(car, 1, 0.5, 0, 0)
  lu.assertAlmostEquals(car.speed * car.yaw_rate, 9.8, 1.5)
  lu.assertTrue(car.slip < -0.01)
end

function tests.test_bad_arguments_raise()
  local driver, car = race.driver(line), track:place(0)
  lu.assertErrorMsgContains("the car's heading must be a number", driver.control, driver, { x = 0, y = 0 }, 0.1)
  lu.assertErrorMsgContains("another car's x must be from", driver.control, driver, car, 0.1, { { x = 0 / 0 } })
  lu.assertErrorMsgContains("dt must be from 0", driver.control, driver, car, -1)
  lu.assertErrorMsgContains("did you mean 'pass'", driver.set_tactic, driver, "past")
  lu.assertErrorMsgContains("skill must be from 0 to 1", race.driver, line, { skill = 80 })
end

return tests
