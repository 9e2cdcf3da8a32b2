-- Ordered rules in tino, against the same rules as a Lua if-chain and, if it is installed, in CLIPS.
--
-- A decision is three variable writes and one `agent:decide()`. Every side must pick the same winners.

local clips = require "tests.bench.engine.clips"
local generator = require("tests.bench.engine.common").generator
local rounds = require "tests.bench.engine.rounds"
local tino = require "tino"

local floor = math.floor

local WORKLOADS = { { rules = 100, decisions = 100000 }, { rules = 1000, decisions = 30000 } }
local CLIPS_DECISIONS = 3000

local AGENTS = 100
local VALUES = 100 -- a variable goes from 0 to VALUES - 1
local SLICES = 20
local LOOP = "tests/bench/engine/decide.lua"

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

---A checksum of every winner in order.
local function checksum_of(winners, decisions)
  local checksum = 0
  for d = 1, decisions do
    checksum = (checksum * 1009 + tonumber(winners[d]:match "^r(%d+)$")) % 2147483647
  end
  return checksum
end

local function new_side(agents, decisions, decide)
  local winners = {}
  for d = 1, decisions do
    winners[d] = false
  end
  local function checksum()
    return checksum_of(winners, decisions)
  end
  return { agents = agents, winners = winners, checksum = checksum, decide = decide }
end

---Returns the nanoseconds that a decision takes by hand, in tino, and perhaps in CLIPS.
local function measure(workload)
  local decisions = workload.decisions
  local rules, writes = rule_list(workload.rules), write_list(decisions)
  local hand_agents, tino_agents = by_hand(rules), in_tino(rules)
  local hand_loop, tino_loop = dofile(LOOP), dofile(LOOP)
  local best, hand_side = rounds {
    name = workload.rules .. " rules",
    turns = decisions,
    slices = SLICES,
    set_up = function()
      return { new_side(hand_agents(), decisions, hand_loop), new_side(tino_agents(), decisions, tino_loop) }
    end,
    play = function(side, first, last)
      return { all = side.decide(side.agents, writes, side.winners, first, last) }
    end,
  }
  local seconds, checksum = clips(rules, first_values(), AGENTS, writes, CLIPS_DECISIONS)
  assert(not seconds or checksum == checksum_of(hand_side.winners, CLIPS_DECISIONS), "CLIPS picked other winners")
  return best[1].all * 1e9 / decisions, best[2].all * 1e9 / decisions, seconds and seconds * 1e9 / CLIPS_DECISIONS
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
