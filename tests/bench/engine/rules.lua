-- Ordered rules in tino, against the same rules as a Lua if-chain and, if it is installed, in CLIPS.
--
-- A decision is three variable writes and one `agent:decide()`. The Lua sides take turns at short slices of the work,
-- and each slice counts at its best over several rounds. Costs are CPU time, and every side must pick the same winners.

local clips = require "tests.bench.engine.clips"
local generator = require("tests.bench.engine.common").generator
local tino = require "tino"

local clock, floor = os.clock, math.floor

local WORKLOADS = { { rules = 100, decisions = 100000 }, { rules = 1000, decisions = 30000 } }
local CLIPS_DECISIONS = 3000

local AGENTS = 100
local VALUES = 100 -- a variable goes from 0 to VALUES - 1
local SLICES = 20
local MIN_ROUNDS, MAX_ROUNDS = 2, 25
local SECONDS_PER_WORKLOAD = 3

local NAMES = {}
for v = 1, 16 do
  NAMES[v] = "v" .. v
end

---A comparison that about `width` of a variable's values meet. Returns it, and how many really do.
local function comparison(random, name, width)
  if width <= 1 then
    return ("%s == %d"):format(name, random(0, VALUES - 1)), 1
  end
  width = math.min(floor(width + 0.5), VALUES - 1)
  local forms = { { "<", width }, { "<=", width - 1 }, { ">", VALUES - 1 - width }, { ">=", VALUES - width } }
  local form = forms[random(1, #forms)]
  return ("%s %s %d"):format(name, form[1], form[2]), width
end

---Two to four comparisons on different variables, which all hold with about the given chance.
local function condition(random, chance)
  local clauses, used = {}, {}
  for left = random(2, 4), 1, -1 do
    local name
    repeat
      name = NAMES[random(1, #NAMES)]
    until not used[name]
    local width = VALUES * chance ^ (1 / left) * (left > 1 and random(20, 250) / 100 or 1)
    local text, met = comparison(random, name, width)
    clauses[#clauses + 1], used[name], chance = text, true, chance * VALUES / met
  end
  return table.concat(clauses, " and ")
end

---Rules so narrow that the winner is on average about half way down. The last is the default.
local function rule_list(count)
  local random, rules = generator(count), {}
  for r = 1, count do
    rules[r] = { name = "r" .. r, when = r < count and condition(random, 2 / count) or nil }
  end
  return rules
end

---Three names and three values for each decision.
local function write_list(decisions)
  local random, names, values = generator(7), {}, {}
  for k = 1, 3 * decisions do
    names[k], values[k] = NAMES[random(1, #NAMES)], random(0, VALUES - 1)
  end
  return { names = names, values = values }
end

local function first_values()
  local vars = {}
  for _, name in ipairs(NAMES) do
    vars[name] = 50
  end
  return vars
end

---Returns a function that makes agents whose `decide` reads each variable once, into a local, and tries each rule.
local function by_hand(rules)
  local lines = { "return function(self)" }
  for _, name in ipairs(NAMES) do
    lines[#lines + 1] = ("local %s = self.%s"):format(name, name)
  end
  for _, rule in ipairs(rules) do
    lines[#lines + 1] = (rule.when and "if %s then return %q end" or "%sreturn %q"):format(rule.when or "", rule.name)
  end
  lines[#lines + 1] = "end"
  local class = { __index = { decide = assert(load(table.concat(lines, "\n"), "=if-chain"))() } }
  return function()
    local agents = {}
    for i = 1, AGENTS do
      agents[i] = setmetatable(first_values(), class)
    end
    return agents
  end
end

---Returns a function that makes agents in a new world, which only they keep alive.
local function in_tino(rules)
  local definition = { vars = first_values() }
  for r, rule in ipairs(rules) do
    definition[r] = tino.rule(rule.name) { when = rule.when }
  end
  local behaviour = tino.rules("rules" .. #rules)(definition)
  return function()
    local world, agents = tino.world { seed = 1 }, {}
    for i = 1, AGENTS do
      agents[i] = world:spawn(behaviour)
    end
    return agents
  end
end

---The agents take decisions `first` to `last` in turn. Fills `winners` and returns the seconds taken.
local function decide(agents, writes, winners, first, last)
  local names, values, start = writes.names, writes.values, clock()
  for d = first, last do
    local agent, k = agents[d % AGENTS + 1], 3 * d
    agent[names[k - 2]] = values[k - 2]
    agent[names[k - 1]] = values[k - 1]
    agent[names[k]] = values[k]
    winners[d] = agent:decide()
  end
  return clock() - start
end

---A checksum of every winner in order.
local function checksum_of(winners, decisions)
  local checksum = 0
  for d = 1, decisions do
    checksum = (checksum * 1009 + tonumber(winners[d]:match "^r(%d+)$")) % 2147483647
  end
  return checksum
end

local function nanoseconds_each(slices, decisions)
  local seconds = 0
  for _, slice in ipairs(slices) do
    seconds = seconds + slice
  end
  return math.max(seconds, 1e-6) * 1e9 / decisions
end

local function measure(workload)
  local decisions, length = workload.decisions, floor(workload.decisions / SLICES)
  local rules, writes = rule_list(workload.rules), write_list(decisions)
  local makers, best, winners = { by_hand(rules), in_tino(rules) }, { {}, {} }, { {}, {} }
  for d = 1, decisions do
    winners[1][d], winners[2][d] = false, false
  end
  local start = clock()
  for round = 1, MAX_ROUNDS do
    local sides = { makers[1](), makers[2]() }
    collectgarbage()
    for slice = 1, SLICES do
      for s, agents in ipairs(sides) do
        local seconds = decide(agents, writes, winners[s], (slice - 1) * length + 1, slice * length)
        best[s][slice] = math.min(best[s][slice] or seconds, seconds)
      end
    end
    assert(checksum_of(winners[1], decisions) == checksum_of(winners[2], decisions), "tino picked other winners")
    if round >= MIN_ROUNDS and clock() - start > SECONDS_PER_WORKLOAD then
      break
    end
  end
  local seconds, checksum = clips(rules, first_values(), AGENTS, writes, CLIPS_DECISIONS)
  assert(not seconds or checksum == checksum_of(winners[1], CLIPS_DECISIONS), "CLIPS picked other winners")
  return nanoseconds_each(best[1], decisions),
    nanoseconds_each(best[2], decisions),
    seconds and nanoseconds_each({ seconds }, CLIPS_DECISIONS)
end

local ROW = "%-30s %8s %8s %9s  %10s %12s"
print(ROW:format("rules, ns a decision", "Lua", "tino", "CLIPS", "Lua / tino", "CLIPS / tino"))
for _, workload in ipairs(WORKLOADS) do
  local hand, ours, peer = measure(workload)
  local peer_ratio = peer and ("%.0f"):format(peer / ours) or "-"
  print(
    ROW:format(
      workload.rules,
      floor(hand),
      floor(ours),
      peer and floor(peer) or "-",
      ("%.2f"):format(hand / ours),
      peer_ratio
    )
  )
end
