local lu = require "luaunit"
local race = require("tino").race
local support = require "tests.support.race"

local tests = {}

local function clearance(track, line)
  local right, left = track:edges()
  local least = math.huge
  for i = 1, #line, 2 do
    local x, y = line:point(i)
    least = math.min(least, support.distance_to_chain(x, y, right, track.closed))
    least = math.min(least, support.distance_to_chain(x, y, left, track.closed))
  end
  return least
end

function tests.test_round_a_ring_it_hugs_the_inside_at_the_limit_of_grip()
  local line = assert(support.circle(50, 5):fastest_line { margin = 1, drag = 0, grip = 8 })
  lu.assertAlmostEquals(line.length, 2 * math.pi * 46, 0.2)
  lu.assertAlmostEquals(line.lap_time, 2 * math.pi * math.sqrt(46 / 8), 0.02)
end

function tests.test_a_straight_road_takes_the_textbook_time()
  local road = assert(race.parse "0,0,4,4\n100,0,4,4\n200,0,4,4\n300,0,4,4\n")
  local car = { engine = 6, power = 1e9, drag = 0 }
  lu.assertAlmostEquals(road:fastest_line(car).lap_time, 10, 0.01)
  car.stop, car.brakes = true, 6
  lu.assertAlmostEquals(road:fastest_line(car).lap_time, 2 * math.sqrt(50), 0.02)
  lu.assertAlmostEquals(road:fastest_line({ start_speed = 30, top_speed = 30 }).lap_time, 10, 0.01)
end

function tests.test_it_uses_the_room_and_keeps_the_margin()
  for _, track in ipairs { support.stadium(80, 15, 5), support.stadium(60, 40, 12, 15), support.winding_road() } do
    local line = assert(track:fastest_line { margin = 1.5 })
    lu.assertAlmostEquals(clearance(track, line), 1.52, 0.02)
    lu.assertTrue(line.lap_time < 0.98 * track:line(track:rows()).lap_time)
  end
end

function tests.test_each_car_is_fastest_on_its_own_line()
  local track = support.stadium(150, 15, 7)
  local cars = { { power = 15e3 }, { power = 900e3, engine = 9 } }
  for i, car in ipairs(cars) do
    local others, points = assert(track:fastest_line(cars[3 - i])), {}
    for k = 1, #others do
      local x, y = others:point(k)
      points[k] = { x = x, y = y }
    end
    lu.assertTrue(track:fastest_line(car).lap_time < 0.995 * track:line(points, car).lap_time)
  end
end

function tests.test_a_model_car_gets_the_same_line_in_small()
  local large = assert(support.stadium(80, 15, 5):fastest_line { margin = 1, drag = 0, power = 1e9 })
  local model = { margin = 0.1, turn_radius = 0.4, grip = 0.98, engine = 0.6, drag = 0, power = 1e9 }
  lu.assertAlmostEquals(support.stadium(8, 1.5, 0.5, 0.4):fastest_line(model).lap_time, large.lap_time, 0.01)
end

function tests.test_a_bend_that_is_too_tight_is_named()
  local track = assert(race.parse(support.csv(support.stadium_rows(30, 2.5, 1, 1))))
  local line, problem = track:fastest_line { margin = 0.5 }
  lu.assertNil(line)
  lu.assertStrMatches(problem, "line %d+: found no line here that keeps a margin of 0.5 m with a turn_radius of 4 m")
  lu.assertNotNil(track:fastest_line { margin = 0.5, turn_radius = 2 })
end

function tests.test_a_track_past_the_limit_is_refused()
  lu.assertStrContains(select(2, support.circle(20000, 5):fastest_line()), "past the limit of 25000 times turn_radius")
end

function tests.test_points_must_go_round_the_track()
  local track, backwards = support.stadium(), {}
  for _, row in ipairs(track:rows()) do
    table.insert(backwards, 1, row)
  end
  lu.assertStrContains(select(2, track:line(backwards)), "once round the track")
  lu.assertStrContains(select(2, track:line {}), "too few points")
end

function tests.test_csv_and_png()
  local track = support.stadium(40, 15, 5)
  local line, count = track:line(track:rows()), 0
  for x, y, speed in line:csv({ speeds = true }):gmatch "\n([^,]+),([^,]+),([^\n]+)" do
    count = count + 1
    lu.assertAlmostEquals({ tonumber(x), tonumber(y), tonumber(speed) }, { line:point(count) }, 0.00006)
  end
  lu.assertEquals(count, #line)
  lu.assertStrMatches(line:csv(), "# x_m,y_m\n0%.0000,0%.0000\n.*")
  lu.assertEquals(line:png({ size = 512 }):sub(13, 20), "IHDR\0\0\2\0")
end

-- It starts in a corner, and the inner edge folds over itself in each.
local function triangle(apex_x, count, half_width)
  local corners = { { 0, 0 }, { 120, 0 }, { apex_x, 90 }, { 0, 0 } }
  local function curve(t)
    local side, share = math.floor(3 * t) + 1, 3 * t % 1
    local from, to = corners[side], corners[side + 1]
    return from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share
  end
  return assert(race.track(support.rows(curve, count, half_width)))
end

function tests.test_sharp_corners_whose_inner_edge_folds()
  for _, track in ipairs { triangle(60, 181, 5), triangle(20, 361, 7), triangle(90, 70, 6) } do
    local line = assert(track:fastest_line())
    local _, inner = track:edges()
    for i = 1, #line do
      local x, y = line:point(i)
      lu.assertTrue(support.distance_to_chain(x, y, inner, true) >= 0.75)
    end
    local lap = support.laps(support.car(track, race.driver(line), 40), 1)
    lu.assertEquals(lap.off_track, 0)
    lu.assertAlmostEquals(lap.time / line.lap_time, 1.04, 0.04)
  end
end

return tests
