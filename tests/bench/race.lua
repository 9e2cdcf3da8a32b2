-- Racing's figures, each beside a baseline from the same run.
--   build/tino run tests/bench/race.lua -- CIRCUIT.csv...

local json = require("tino.core").json
local race = require("tino").race
local shell = require "tests.support.shell"
local support = require "tests.support.race"

local SEEDS = 20
local SEEDING_SKILLS = { 0.6, 0.7, 0.8, 0.9 }

local function timed(job, ...)
  local started = os.clock()
  local result = assert(job(...))
  return result, os.clock() - started
end

local function change(time, baseline)
  return ("%+.1f%%"):format(100 * (time / baseline - 1))
end

local function report_training(track, fastest, title, options)
  local first
  function options.progress(standing)
    first = first or standing
  end
  local lap, seconds = timed(track.train, track, options)
  print(
    ("  %-28s %7.2f s  off %.1f s  first best %.2f s (%s), mean %s  fastest line %s  CPU %.1f s"):format(
      title,
      lap.time,
      lap.off_track,
      first.best.time,
      change(lap.time, first.best.time),
      change(lap.time, first.mean_time),
      change(lap.time, fastest.lap_time),
      seconds
    )
  )
end

local function flying_lap(track, line, skill)
  return support.laps(support.car(track, race.driver(line, { skill = skill })), 2)
end

local function report_circuit(path)
  local track = assert(race.load(path))
  local line, seconds = timed(track.fastest_line, track)
  local centre = assert(track:line(track:rows()))
  print(path)
  print(
    ("  %-28s %7.2f s  centre line %s  CPU %.2f s"):format(
      "fastest line",
      line.lap_time,
      change(line.lap_time, centre.lap_time),
      seconds
    )
  )
  for _, skill in ipairs { 1, 0.5, 0 } do
    local lap = flying_lap(track, line, skill)
    print(
      ("  %-28s %7.2f s  off %.1f s  fastest line %s"):format(
        "driver, skill " .. skill,
        lap.time,
        lap.off_track,
        change(lap.time, line.lap_time)
      )
    )
  end
  local laps = {}
  for i, skill in ipairs(SEEDING_SKILLS) do
    laps[i] = flying_lap(track, line, skill)
  end
  report_training(track, line, "trained", {})
  report_training(track, line, "trained, braking by line", { braking = "line" })
  report_training(track, line, "trained from drivers' laps", { laps = laps })
  io.stdout:flush()
end

local function report_races(title, ...)
  local total = { finishers = 0, passes = 0, contacts = 0 }
  local most = { passes = 0, contacts = 0, hardest_contact = 0, longest_stop = 0 }
  local fewest_passes = math.huge
  for seed = 1, SEEDS do
    local _, output = shell.tino("run", "samples/race.lua", "--json", "--seed", seed, "--", ...)
    local report = assert(json.decode(output))
    for name in pairs(total) do
      total[name] = total[name] + report[name]
    end
    for name in pairs(most) do
      most[name] = math.max(most[name], report[name])
    end
    fewest_passes = math.min(fewest_passes, report.passes)
  end
  print(
    ("%s, %d seeds: %d of %d cars finish; the longest stop is %.1f s"):format(
      title,
      SEEDS,
      total.finishers,
      8 * SEEDS,
      most.longest_stop
    )
  )
  print(("  passes a race    %.1f (%d to %d)"):format(total.passes / SEEDS, fewest_passes, most.passes))
  print(
    ("  contacts a race  %.2f (at most %d; the hardest at %.1f m/s)"):format(
      total.contacts / SEEDS,
      most.contacts,
      most.hardest_contact
    )
  )
end

for _, path in ipairs(arg) do
  report_circuit(path)
end
report_races("eight cars, ten laps", "laps=10")
report_races("with a forced spin", "laps=10", "spin")
