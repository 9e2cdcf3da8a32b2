-- Not under LuaJIT: it tests the tino program.

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local support = require "tests.support.race"

local tests = {}

local OVAL = support.csv(support.stadium_rows(60, 20, 5))

local function tino_race(folder, words)
  return shell.run(("cd %s && %s race %s"):format(shell.quote(folder), shell.quote(shell.program), words))
end

function tests.test_it_writes_and_draws_the_fastest_line()
  local folder = shell.folder { ["oval.csv"] = OVAL }
  local status, output = tino_race(folder, "oval.csv --grip 12 --margin 1")
  lu.assertEquals(status, 0, output)
  local line = require("tino").race.parse(OVAL):fastest_line { grip = 12, margin = 1 }
  lu.assertStrContains(output, ("Fastest line: %.2f s"):format(line.lap_time))
  lu.assertEquals(files.read(folder .. "/oval-line.csv"), line:csv())
  lu.assertEquals(files.read(folder .. "/oval-line.png"):sub(2, 4), "PNG")
end

function tests.test_a_trained_lap_is_saved_and_drives_the_same_again()
  local folder = shell.folder { ["oval.csv"] = OVAL }
  local _, trained = tino_race(folder, "oval.csv --train --iterations 12 --population 6")
  lu.assertStrMatches(trained, ".*time %(s%) +objective.*\n +12 +[%d. ]+#+ done\n.*")
  local _, replayed = tino_race(folder, "oval.csv --guide oval-lap.json")
  lu.assertStrContains(replayed, "Autopilot: " .. trained:match "Trained lap: (%S+)")
  local _, seeded =
    tino_race(folder, "oval.csv --train --iterations 0 --population 4 --laps oval-lap.json --save next.json")
  lu.assertStrContains(seeded, "1 recorded")
end

function tests.test_exit_statuses()
  local folder = shell.folder { ["oval.csv"] = OVAL, ["bad.csv"] = OVAL .. "1,2,nan,4\n" }
  for words, wanted in pairs {
    ["bad.csv"] = 1,
    ["none.csv"] = 1,
    ["oval.csv --margin 6"] = 1,
    ["oval.csv --csv no/such/folder.csv"] = 1,
    ["oval.csv --guide oval.csv"] = 1,
    ["oval.csv --grip 0"] = 2,
    ["oval.csv --grip much"] = 2,
    ["oval.csv --seed 3"] = 2,
    ["oval.csv --train --laps oval-lap.json"] = 2,
    ["oval.csv --csv out --png out"] = 2,
    ["oval.csv --csv oval.csv"] = 2,
    ["oval.csv --csv ./oval.csv"] = 2,
  } do
    local status, output = tino_race(folder, words)
    lu.assertEquals(status, wanted, words .. ": " .. output)
    lu.assertNotStrContains(output, "traceback")
  end
  lu.assertEquals(files.read(folder .. "/oval.csv"), OVAL)
end

return tests
