-- What `tino play` costs beyond `tino run`, with no page open: the processor time of the same steps in each.
--   build/tino run tests/bench/play.lua

local shell = require "tests.support.shell"

local ROUNDS = 5
local CASES = { { agents = 10, ticks = 600000 }, { agents = 1000, ticks = 12000 }, { agents = 10000, ticks = 1200 } }
local REAL_TIME_TICKS, RATE = 300, 60

local function start(words, agents, ticks)
  -- A machine's speed wanders by more than the difference, so the two take turns on one core.
  local command = "taskset -c 0 %s %s tests/bench/play_crowd.lua --ticks %d -- %d"
  return assert(io.popen(command:format(shell.quote(shell.program), words, ticks, agents)))
end

local function seconds_of(pipe)
  local output = pipe:read "*a"
  pipe:close()
  return tonumber((assert(output:match "processor seconds: ([%d.]+)", output)))
end

local function measure(play_words, agents, ticks)
  local run, play = start("run", agents, ticks), start(play_words, agents, ticks)
  return seconds_of(run), seconds_of(play)
end

print(("At full speed, the median and the range of %d rounds:"):format(ROUNDS))
for _, case in ipairs(CASES) do
  local extras = {}
  for round = 1, ROUNDS do
    local run, play = measure("play --speed 1e9", case.agents, case.ticks)
    extras[round] = 100 * (play / run - 1)
  end
  table.sort(extras)
  local format = "  %5d agents  play costs %+.1f%%  (%+.1f%% to %+.1f%%)"
  print(format:format(case.agents, extras[math.ceil(ROUNDS / 2)], extras[1], extras[ROUNDS]))
end

print "In real time, as shares of one core:"
for _, case in ipairs(CASES) do
  local run, play = measure("play", case.agents, REAL_TIME_TICKS)
  local percent = 100 * RATE / REAL_TIME_TICKS
  print(("  %5d agents  run %.2f%%  play %.2f%%"):format(case.agents, run * percent, play * percent))
end
