-- How long tino.check takes on generated behaviours, beside the time that defining them takes. CPU time.

local tino = require "tino"

local VARIABLES, VALUES = 16, 100

local vars = {}
for v = 1, VARIABLES do
  vars["v" .. v] = 0
end

---Rules of two to four comparisons, each of which holds for up to `widest` of a variable's values.
local function rule_set(count, widest)
  local random, rules = tino.world { seed = count + widest }, {}
  for i = 1, count do
    local clauses = {}
    for j = 1, random:random(2, 4) do
      local name, width = "v" .. random:random(VARIABLES), random:random(widest)
      clauses[j] = random:random(2) == 1 and ("%s < %d"):format(name, width)
        or ("%s >= %d"):format(name, VALUES - width)
    end
    rules[i] = tino.rule("r" .. i) { when = table.concat(clauses, " and ") }
  end
  return tino.rules "generated" { vars = vars, rules }
end

---A ring of states, each of which passes on at a value of its own, and goes back to the first at another.
local function ring(count)
  local states = {}
  for i = 1, count do
    states[i] = tino.state("s" .. i) {
      tino.when(("v1 == %d"):format(i), "s" .. i % count + 1),
      tino.when(("v1 == %d"):format(-i - 1), i > 1 and "s1" or "s2"),
    }
  end
  return tino.machine "ring" { vars = vars, states }
end

local function measure(title, make, ...)
  local start = os.clock()
  local behaviour = make(...)
  local defined = os.clock()
  local findings, skipped = tino.check(behaviour), ""
  local seconds = os.clock() - defined
  for _, finding in ipairs(findings) do
    skipped = finding.kind == "skipped" and ", and some skipped" or skipped
  end
  local line = "%-28s %7.3f s, %5.1f times its definition; %d findings%s"
  print(line:format(title, seconds, seconds / (defined - start), #findings, skipped))
end

measure("1,000 narrow rules", rule_set, 1000, 20)
measure("1,000 overlapping rules", rule_set, 1000, 50)
measure("1,000 heavily overlapping", rule_set, 1000, 70)
measure("1,000 broad rules", rule_set, 1000, 100)
measure("10,000 narrow rules", rule_set, 10000, 20)
measure("1,000 states in a ring", ring, 1000)
