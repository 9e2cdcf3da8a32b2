-- The rules benchmark in CLIPS. An agent is a fact, salience orders the rules, and the winner ends the run.
-- A decision asserts the agent's variables as one fact and fires one rule, which retracts it.

local files = require "tino.files"
local expect = require "tino.expect"
local shell = require "tests.support.shell"

local TESTS = { ["=="] = "=", ["<"] = "<", ["<="] = "<=", [">"] = ">", [">="] = ">=" }

local DECIDE_ALL = [[
(deffunction decide-all ()
  (bind ?start (time))
  (do-for-all-facts ((?input input)) TRUE (assert (agent %s)) (run))
  (printout t "result " (- (time) ?start) " " ?*sum* crlf))
(decide-all)
(exit)
]]

local function defrule(rule, place)
  local slots = {}
  for name, sign, value in (rule.when or ""):gmatch "(%w+) (%S+) (%d+)" do
    slots[#slots + 1] = ("(%s ?%s&:(%s ?%s %s))"):format(name, name, TESTS[sign], name, value)
  end
  local action = ("(retract ?agent) (bind ?*sum* (mod (+ (* ?*sum* 1009) %d) 2147483647))"):format(place)
  return ("(defrule %s (declare (salience %d)) ?agent <- (agent %s) => %s)"):format(
    rule.name,
    -place,
    table.concat(slots, " "),
    action
  )
end

---The variables at each decision, as facts that no rule reads.
local function input_facts(first_values, names, agent_count, writes, decisions)
  local agents, facts = {}, {}
  for d = 1, decisions do
    local number = d % agent_count + 1
    agents[number] = agents[number] or setmetatable({}, { __index = first_values })
    local slots = {}
    for k = 3 * d - 2, 3 * d do
      agents[number][writes.names[k]] = writes.values[k]
    end
    for i, name in ipairs(names) do
      slots[i] = ("(%s %d)"):format(name, agents[number][name])
    end
    facts[d] = ("(assert (input (decision %d) %s))"):format(d, table.concat(slots, " "))
  end
  return table.concat(facts, "\n")
end

---Returns the seconds that the decisions took, parsing left out, and their checksum; nothing without CLIPS.
return function(rules, first_values, agent_count, writes, decisions)
  if shell.run "command -v clips" ~= 0 then
    return
  end
  local names = expect.sorted_names(first_values)
  local slots = ("(slot %s)"):format(table.concat(names, ") (slot "))
  local lines = {
    "(defglobal ?*sum* = 0)",
    ("(deftemplate agent %s)"):format(slots),
    ("(deftemplate input (slot decision) %s)"):format(slots),
  }
  for place, rule in ipairs(rules) do
    lines[#lines + 1] = defrule(rule, place)
  end
  lines[#lines + 1] = input_facts(first_values, names, agent_count, writes, decisions)
  lines[#lines + 1] = DECIDE_ALL:format((slots:gsub("slot (%w+)", "%1 ?input:%1")))
  local path = os.tmpname()
  assert(files.write(path, table.concat(lines, "\n")))
  local _, output = shell.run("timeout 120 clips -f2 " .. shell.quote(path) .. " </dev/null")
  os.remove(path)
  local seconds, checksum = output:match "result (%S+) (%d+)"
  return assert(tonumber(seconds), output), tonumber(checksum)
end
