-- The rules benchmark in CLIPS. An agent is a fact, salience orders the rules, and the winner ends the run.
-- A decision asserts the agent's variables as one fact and fires one rule, which retracts it.

local files = require "tino.files"
local expect = require "tino.expect"
local shell = require "tests.support.shell"

local TESTS = { ["=="] = "=", ["<"] = "<", ["<="] = "<=", [">"] = ">", [">="] = ">=" }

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

---Each decision as the call that makes it.
local function decision_calls(first_values, names, agent_count, writes, decisions)
  local agents, calls = {}, {}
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
    calls[d] = ("(assert (agent %s)) (run)"):format(table.concat(slots, " "))
  end
  return table.concat(calls, "\n")
end

---Returns the seconds that the decisions took, parsing left out, and their checksum; nothing without CLIPS.
return function(rules, first_values, agent_count, writes, decisions)
  if shell.run "command -v clips" ~= 0 then
    return
  end
  local names = expect.sorted_names(first_values)
  local lines = { "(defglobal ?*sum* = 0)", ("(deftemplate agent (slot %s))"):format(table.concat(names, ") (slot ")) }
  for place, rule in ipairs(rules) do
    lines[#lines + 1] = defrule(rule, place)
  end
  lines[#lines + 1] = "(deffunction decide-all () (bind ?start (time))"
  lines[#lines + 1] = decision_calls(first_values, names, agent_count, writes, decisions)
  lines[#lines + 1] = '(printout t "result " (- (time) ?start) " " ?*sum* crlf))\n(decide-all)\n(exit)\n'
  local path = os.tmpname()
  assert(files.write(path, table.concat(lines, "\n")))
  local _, output = shell.run("clips -f2 " .. shell.quote(path) .. " </dev/null")
  os.remove(path)
  local seconds, checksum = output:match "result (%S+) (%d+)"
  return tonumber(assert(seconds, output)), tonumber(checksum)
end
