local json = require("tino.core").json
local lu = require "luaunit"
local race = require("tino").race
local shell = require "tests.support.shell"
local support = require "tests.support.race"

local tests = {}

-- A loop with waves of several lengths in its radius.
local function generated_circuit(seed)
  local function curve(t)
    local angle, radius = 2 * math.pi * t, 1
    for waves = 2, 9 do
      radius = radius + 0.3 / waves * math.sin(seed * waves ^ 2) * math.sin(waves * angle + seed * waves)
    end
    return 220 * radius * math.cos(angle), 220 * radius * math.sin(angle)
  end
  return assert(race.track(support.rows(curve, 300, 3 + seed % 5)))
end

function tests.test_eight_cars_finish_ten_laps_after_a_spin()
  for seed = 1, 2 do
    local status, output = shell.tino("run", "samples/race.lua", "--json", "--seed", seed, "--", "spin")
    lu.assertEquals(status, 0, output)
    local report = json.decode(output)
    lu.assertEquals(report.finishers, 8)
    lu.assertTrue(report.passes >= 3 and report.contacts <= 4 and report.longest_stop < 15, output)
  end
end

function tests.test_the_papers_training_beats_its_first_population_on_three_circuits()
  for _, track in ipairs { race.load "samples/race/heron.csv", support.figure_of_eight(), generated_circuit(1) } do
    local first
    local lap = track:train {
      progress = function(standing)
        first = first or standing.best
      end,
    }
    lu.assertTrue(lap.time < 0.995 * first.time and lap.off_track < 0.5)
  end
end

function tests.test_any_car_gets_round_any_circuit_near_its_lines_time()
  local cars =
    { {}, { grip = 5 }, { grip = 14, brakes = 14, power = 500e3, engine = 9 }, { mass = 4000, wheelbase = 4 } }
  for seed = 1, 24 do
    local track, figures = generated_circuit(seed), cars[seed % #cars + 1]
    local line = assert(track:fastest_line(figures))
    local car = support.car(track, race.driver(line, figures))
    lu.assertTrue(support.laps(car, 2, figures).time < 1.06 * line.lap_time, "seed " .. seed)
    lu.assertEquals(car.off_track, 0, "seed " .. seed)
  end
end

return tests
