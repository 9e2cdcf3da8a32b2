local lu = require "luaunit"
local support = require "tests.support.race"

local tests = {}

-- Carries a car from one distance to another at 10 m/s, and returns the laps that it finished.
local function carry(track, timer, from, to, offset, step)
  local laps, steps = {}, math.ceil(math.abs(to - from) / (step or 1))
  timer:update(track:place(from, offset), 0)
  for i = 1, steps do
    laps[#laps + 1] =
      timer:update(track:place(from + (to - from) * i / steps, offset), math.abs(to - from) / steps / 10)
  end
  return laps
end

function tests.test_a_lap_is_timed_from_line_to_line_between_updates()
  local track = support.stadium()
  local laps = carry(track, track:timer(), -20.3, 2 * track.length + 5, 3, 2.7)
  lu.assertEquals(#laps, 2)
  lu.assertAlmostEquals(laps[2].time, track.length / 10, 1e-6)
  lu.assertEquals(laps[2].off_track, 0)
  local interfaces = track:interfaces()
  for i, sector in ipairs(laps[1]:sectors()) do
    lu.assertAlmostEquals(sector.time, (interfaces[i + 1].distance - interfaces[i].distance) / 10, 0.01)
    lu.assertAlmostEquals(sector.across, 0.5 + 3 / (12 * 0.92), 0.01)
  end
  lu.assertAlmostEquals(laps[1]:corner_speeds()[1], 10 * 27 / 30, 0.2)
end

function tests.test_time_off_the_track_is_counted()
  local track = support.stadium()
  local timer = track:timer()
  carry(track, timer, 0, 30)
  carry(track, timer, 30, 80, -7)
  lu.assertFalse(timer.on_track)
  lu.assertAlmostEquals(carry(track, timer, 80, track.length + 1)[1].off_track, 5, 1e-6)
end

function tests.test_reversing_over_the_line_gains_no_lap()
  local track = support.stadium()
  local timer = track:timer()
  lu.assertEquals(#carry(track, timer, 0, track.length + 10), 1)
  carry(track, timer, track.length + 10, track.length - 150)
  lu.assertAlmostEquals(timer.distance, track.length - 150, 0.1)
  lu.assertEquals(#carry(track, timer, track.length - 150, track.length + 50), 0)
  lu.assertEquals({ timer.laps, timer.sector }, { 1, 1 })
  lu.assertEquals(#carry(track, track:timer(), 0, -2 * track.length), 0)
end

function tests.test_a_crossover_does_not_confuse_it()
  local track = support.figure_of_eight()
  for _, start in ipairs { 0.25, 0.75 } do
    local timer = track:timer()
    for distance = start * track.length, 2 * track.length, 1.5 do
      timer:update(track:place(distance, 4), 0.1)
      lu.assertAlmostEquals(timer.distance, distance - track.length, 0.5)
    end
  end
end

function tests.test_a_short_cut_is_followed_but_not_recorded()
  local track = support.stadium()
  local timer = track:timer()
  carry(track, timer, 0, 60)
  for y = 1, 60 do
    timer:update({ x = 60, y = y, heading = math.pi }, 0.1)
  end
  lu.assertAlmostEquals(timer.distance, 140 + 30 * math.pi, 1)
  lu.assertEquals(#carry(track, timer, timer.distance, track.length + 1), 0)
  lu.assertEquals(timer.laps, 1)
  lu.assertEquals(#carry(track, timer, track.length + 1, 2 * track.length + 1), 1)
end

function tests.test_an_open_road_is_timed_once()
  local road = support.winding_road()
  local timer = road:timer()
  carry(road, timer, 0, road.length - 1)
  local last = road:place(road.length)
  last.x = last.x + 5
  lu.assertAlmostEquals(timer:update(last, 0.6).time, road.length / 10, 0.1)
  lu.assertNil(timer:update(last, 1))
  lu.assertEquals(timer.laps, 1)
end

return tests
