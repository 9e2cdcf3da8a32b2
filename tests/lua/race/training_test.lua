local lu = require "luaunit"
local race = require("tino").race
local shell = require "tests.support.shell"
local support = require "tests.support.race"

local tests = {}

local track = support.stadium(100, 25, 6)
local expert_lap = support.laps(support.car(track, race.driver(assert(track:fastest_line()), { skill = 0.8 })), 2)

local function train(options)
  local standings = {}
  options.population, options.iterations = 12, options.iterations or 60
  function options.progress(standing)
    standings[#standings + 1] = standing
  end
  return assert(track:train(options)), standings
end

function tests.test_the_autopilot_brakes_for_each_corner_and_holds_its_speed()
  local car = support.car(track, race.autopilot(track))
  local lap = support.laps(car, 2)
  lu.assertEquals(car.off_track, 0)
  lu.assertAlmostEquals(lap:corner_speeds()[1], math.sqrt(0.95 * 9.8 * 25), 0.7)
  lu.assertTrue(car.speed > 25)
end

function tests.test_steering_is_limited_to_one_radian()
  for _, side in ipairs { 1, -1 } do
    local car = track:place(10)
    car.heading = side * 2
    lu.assertEquals(race.autopilot(track):control(car, 0.01), -side)
  end
end

function tests.test_the_blend_keeps_steering_from_jumping_between_sectors()
  local function biggest_jump(blend)
    local autopilot, last, biggest = race.autopilot(track, { blend = blend }), 0, 0
    for distance = 0, track.length, 0.1 do
      local steer = autopilot:control(track:place(distance), 0.01)
      last, biggest = steer, math.max(biggest, math.abs(steer - last))
    end
    return biggest
  end
  lu.assertTrue(biggest_jump(1) < biggest_jump(0) / 3)
end

function tests.test_training_beats_its_first_population_and_never_gets_worse()
  for _, braking in ipairs { "checkpoints", "line" } do
    local lap, standings = train { braking = braking }
    lu.assertEquals(#standings, 61)
    for i = 2, #standings do
      lu.assertTrue(standings[i].objective <= standings[i - 1].objective)
    end
    lu.assertTrue(standings[61].objective < standings[1].objective)
    lu.assertAlmostEquals(standings[61].objective, lap.time + 1.5 * lap.off_track, 1e-9)
    lu.assertEquals(lap:line({ braking = braking }).lap_time, lap.time)
  end
end

function tests.test_a_seed_fixes_the_result()
  local function json(seed)
    return train({ seed = seed, iterations = 5 }):save()
  end
  lu.assertEquals(json(3), json(3))
  lu.assertNotEquals(json(3), json(4))
end

function tests.test_recorded_laps_seed_it_and_set_the_corner_speeds()
  local slow_lap = support.laps(support.car(track, race.autopilot(track, { grip = 5 })), 2)
  local slower_lap = support.laps(support.car(track, race.autopilot(track, { grip = 3 })), 2)
  local lap, standings = train { laps = { slow_lap, slower_lap }, iterations = 0 }
  lu.assertEquals(standings[1].recorded, 2)
  lu.assertAlmostEquals(lap:corner_speeds()[2], (slow_lap:corner_speeds()[2] + slower_lap:corner_speeds()[2]) / 2, 1e-9)
end

function tests.test_an_experts_laps_make_a_better_start_and_stay_on_the_track()
  local seeded = train { laps = { expert_lap } }
  lu.assertTrue(seeded.time < train({}).time)
  lu.assertEquals(seeded.off_track, 0)
end

function tests.test_progress_can_stop_it_or_yield()
  local seen = 0
  local trainer = coroutine.wrap(function()
    return track:train {
      population = 4,
      progress = function(standing)
        seen = standing.iteration
        return coroutine.yield()
      end,
    }
  end)
  trainer()
  trainer(false)
  lu.assertTrue(trainer(true).time > 0)
  lu.assertEquals(seen, 1)
end

function tests.test_an_open_road_can_be_trained()
  local road = support.winding_road()
  local lap = assert(road:train { population = 6, iterations = 6 })
  lu.assertFalse(lap:line().closed)
  lu.assertAlmostEquals(lap.time / road:fastest_line().lap_time, 1.2, 0.2)
end

function tests.test_laps_save_and_load_exactly()
  local path = shell.folder { ["lap.json"] = expert_lap:save() } .. "/lap.json"
  local loaded = assert(track:load_lap(path))
  lu.assertEquals(loaded:sectors(), expert_lap:sectors())
  lu.assertEquals(loaded:corner_speeds(), expert_lap:corner_speeds())
end

function tests.test_a_damaged_or_foreign_lap_is_refused()
  local json = expert_lap:save()
  local function problem(text, other)
    return select(2, (other or track):restore_lap(text))
  end
  lu.assertStrMatches(problem(json:sub(1, 200)), "line %d+: this is not JSON.*")
  lu.assertStrContains(problem "[]", "not a saved lap")
  lu.assertStrContains(problem((json:gsub('"version": 1', '"version": 2'))), "version 2")
  lu.assertStrContains(problem((json:gsub('"across": 0', '"across": 7', 1))), "sector 1: across must be")
  lu.assertStrContains(problem(json, support.figure_of_eight()), "another track")
  local moved = support.stadium_rows(100, 25, 6)
  for _, row in ipairs(moved) do
    row.x = row.x + 5
  end
  lu.assertStrContains(problem(json, race.track(moved)), "another track")
  lu.assertErrorMsgContains("another track", race.autopilot, support.stadium(), { lap = expert_lap })
end

function tests.test_it_learns_from_a_rivals_better_sectors()
  for braking, rival in pairs { checkpoints = expert_lap, line = track:train { braking = "line", iterations = 100 } } do
    local car = support.car(track, race.autopilot(track, { braking = braking }))
    local before = support.laps(car, 2)
    car.pilot:learn(rival)
    local after = support.laps(car, 12)
    lu.assertTrue(after.time + 1.5 * after.off_track < 0.99 * before.time, braking)
  end
end

function tests.test_it_learns_nothing_from_a_worse_rival()
  local car = support.car(track, race.autopilot(track))
  local before = support.laps(car, 2)
  car.pilot:learn(support.laps(support.car(track, race.autopilot(track, { grip = 5, top_speed = 15 })), 2))
  lu.assertAlmostEquals(support.laps(car, 3).time, before.time, 0.03)
end

return tests
