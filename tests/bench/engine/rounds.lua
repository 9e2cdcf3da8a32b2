-- Times rival ways of doing one job.
--
-- The sides take turns at short slices of the work, so that a busy machine slows them all, and each slice counts at
-- its best over several rounds. Costs are CPU time.

local MIN_ROUNDS, MAX_ROUNDS = 2, 25
local SECONDS = 2.5 -- after which no round begins

local function sum(list)
  local total = 0
  for _, number in ipairs(list) do
    total = total + number
  end
  return total
end

local function play_round(contest, best)
  local sides, length = contest.set_up(), math.floor(contest.turns / contest.slices)
  collectgarbage()
  for slice = 1, contest.slices do
    for s, side in ipairs(sides) do
      best[s] = best[s] or {}
      for part, seconds in pairs(contest.play(side, (slice - 1) * length + 1, slice * length)) do
        best[s][part] = best[s][part] or {}
        best[s][part][slice] = math.min(best[s][part][slice] or seconds, seconds)
      end
    end
  end
  for _, side in ipairs(sides) do
    assert(side.checksum() == sides[1].checksum(), contest.name .. ": the sides ended differently")
  end
  return sides[1]
end

---Returns a table for each side, of each part's seconds; and the first side, as the last round left it. A contest has:
---  name, turns, slices       the work is so many turns, in so many slices
---  set_up()                  returns new sides, each with a `checksum()` on which all must agree at the end
---  play(side, first, last)   plays those turns, and returns a table of the seconds that each part took
return function(contest)
  local best, start, first_side = {}, os.clock(), nil
  if jit then
    jit.flush() -- what was compiled for other contests
  end
  for round = 1, MAX_ROUNDS do
    first_side = play_round(contest, best)
    if round >= MIN_ROUNDS and os.clock() - start > SECONDS then
      break
    end
  end
  for _, parts in ipairs(best) do
    for part, slices in pairs(parts) do
      parts[part] = math.max(sum(slices), 1e-6)
    end
  end
  return best, first_side
end
