-- State machines in tino, against the same machines written by hand in Lua and, as the limit, as a switch in C.
--
-- A side is a function of the inputs. It sets up and returns `step(tick)`, `checksum()` and perhaps `write(tick)`.
-- The sides take turns at short slices of the work, so that a busy machine slows them all, and each slice counts at
-- its best over several rounds. Costs are CPU time, and inputs are made before the clock starts.

local common = require "tests.bench.engine.common"

local clock, floor = os.clock, math.floor
local AGENTS, STEPS = common.AGENTS, common.STEPS

local SLICES = 20
local MIN_ROUNDS, MAX_ROUNDS = 2, 25
local SECONDS_PER_WORKLOAD = 2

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
  return clock() - start - 2 * (last - first + 1) * (reading or 0), stepping
end

---Returns each side's best seconds for each slice, as `all` and `step`. Raises if the sides end differently.
local function measure(workload)
  local input, slices = workload.input(), workload.slices or SLICES
  local length = floor((workload.steps or STEPS) / slices)
  local reading = workload.step_name and clock_cost()
  local best, start = {}, clock()
  for round = 1, MAX_ROUNDS do
    local sides = {}
    for s, make in ipairs(workload.sides) do
      sides[s], best[s] = make(input), best[s] or { all = {}, step = {} }
    end
    collectgarbage()
    for slice = 1, slices do
      for s, side in ipairs(sides) do
        local all, step = play(side, (slice - 1) * length + 1, slice * length, reading)
        best[s].all[slice] = math.min(best[s].all[slice] or all, all)
        best[s].step[slice] = math.min(best[s].step[slice] or step, step)
      end
    end
    for _, side in ipairs(sides) do
      assert(side.checksum() == sides[1].checksum(), workload.name .. ": the sides ended differently")
    end
    if round >= MIN_ROUNDS and clock() - start > SECONDS_PER_WORKLOAD then
      break
    end
  end
  return best
end

local function nanoseconds_each(workload, slices)
  local seconds = 0
  for _, slice in ipairs(slices) do
    seconds = seconds + slice
  end
  return math.max(seconds, 1e-6) * 1e9 / ((workload.calls or AGENTS) * (workload.steps or STEPS))
end

local function print_row(workload, best, name, part)
  local hand, ours = nanoseconds_each(workload, best[1][part]), nanoseconds_each(workload, best[2][part])
  local limit = best[3] and ("%.2f"):format(nanoseconds_each(workload, best[3][part])) or "-"
  local unit = workload.calls and "message" or "agent-step"
  print(("%-30s %8.2f %8.2f %9s  %-10s %10.2f"):format(name, hand, ours, limit, unit, hand / ours))
end

print(("%-30s %8s %8s %9s  %-10s %10s"):format("machines", "Lua", "tino", "C switch", "ns per", "Lua / tino"))
for _, group in ipairs { "guards", "messages", "timers", "workers" } do
  for _, workload in ipairs((require("tests.bench.engine." .. group))) do
    local best = measure(workload)
    if workload.step_name then
      print_row(workload, best, workload.step_name, "step")
    end
    print_row(workload, best, workload.name, "all")
  end
end
