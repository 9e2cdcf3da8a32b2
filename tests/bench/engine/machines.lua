-- State machines in tino, against the same machines written by hand in Lua and, as the limit, as a switch in C.
--
-- A side is a function of the inputs. It sets up and returns `step(tick)`, `checksum()` and perhaps `write(tick)`.
-- Inputs are made before the clock starts.

local common = require "tests.bench.engine.common"
local rounds = require "tests.bench.engine.rounds"

local clock = os.clock
local AGENTS, STEPS = common.AGENTS, common.STEPS

local SLICES = 20

---The seconds that one reading of the clock takes. It matters beside a step of a few microseconds.
local function clock_cost()
  local best = math.huge
  for _ = 1, 20 do
    local start = clock()
    for _ = 1, 99 do
      clock()
    end
    best = math.min(best, (clock() - start) / 100)
  end
  return best
end

---Plays ticks `first` to `last`. Returns the seconds for all of it and, given `clock_cost()`, for `step` alone.
local function play(side, first, last, reading)
  local write, step, stepping, start = side.write, side.step, 0, clock()
  for tick = first, last do
    if write then
      write(tick)
    end
    if reading then
      local before = clock()
      step(tick)
      stepping = stepping + (clock() - before - reading)
    else
      step(tick)
    end
  end
  return { all = clock() - start - 2 * (last - first + 1) * (reading or 0), step = stepping }
end

---Returns each side's seconds, as `all` and `step`.
local function measure(path, place)
  local workload, makers = dofile(path)[place], {}
  local input, reading = workload.input(), workload.step_name and clock_cost()
  -- LuaJIT may stop compiling a loop that calls tino, so each side has its own copy of the code.
  for s in ipairs(workload.sides) do
    makers[s] = dofile(path)[place].sides[s]
  end
  return rounds {
    name = workload.name,
    turns = workload.steps or STEPS,
    slices = workload.slices or SLICES,
    set_up = function()
      local sides = {}
      for s, make in ipairs(makers) do
        sides[s] = make(input)
      end
      return sides
    end,
    play = function(side, first, last)
      return play(side, first, last, reading)
    end,
  }
end

local function nanoseconds_each(workload, seconds)
  return seconds * 1e9 / ((workload.calls or AGENTS) * (workload.steps or STEPS))
end

local function print_row(workload, best, name, part)
  local hand, ours = nanoseconds_each(workload, best[1][part]), nanoseconds_each(workload, best[2][part])
  local limit = best[3] and ("%.2f"):format(nanoseconds_each(workload, best[3][part])) or "-"
  local unit = workload.calls and "message" or "agent-step"
  print(("%-30s %8.2f %8.2f %9s  %-10s %10.2f"):format(name, hand, ours, limit, unit, hand / ours))
end

print(("%-30s %8s %8s %9s  %-10s %10s"):format("machines", "Lua", "tino", "C switch", "ns per", "Lua / tino"))
for _, group in ipairs { "guards", "messages", "timers", "workers" } do
  local path = ("tests/bench/engine/%s.lua"):format(group)
  for place, workload in ipairs(dofile(path)) do
    local best = measure(path, place)
    if workload.step_name then
      print_row(workload, best, workload.step_name, "step")
    end
    print_row(workload, best, workload.name, "all")
  end
end
