-- Random conditions against Lua's own evaluation, and rule sets against a plain scan.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local properties = {}

local NUMBERS = { 0, 1, -1, 2, 3, 0.5, -2.5, 1 + 2 ^ -52, 1 - 2 ^ -53, 1e308, 5e-324, math.huge, -math.huge, 0 / 0 }
local LITERALS = { "0.0", "1.0", "2.0", "3.0", "0.5", "- 1.0", "- 2.5", "1e308", "math.huge", "(0.0 / 0.0)", "limit" }
local COMPARISONS = { "<", "<=", ">", ">=", "==", "~=" }
-- Conditions compute as Lua 5.4 does, and LuaJIT's % and ^ differ from that at the extremes.
local OPERATORS = jit and { "+", "-", "*", "/" } or { "+", "-", "*", "/", "%", "^" }
local MOODS = { "calm", "sad", "" }

-- Conditions ----------------------------------------------------------------------------------------------------------

local function variable(dice)
  return dice.pick { "x", "y", "z", "x", "y", "world.level" }
end

local function number(dice, depth)
  local shape = depth > 0 and dice.roll(7) or dice.roll(2)
  if shape <= 2 then
    return shape == 1 and variable(dice) or dice.pick(LITERALS)
  end
  local left, right = number(dice, depth - 1), number(dice, depth - 1)
  if shape == 3 then
    return ("%s(%s)"):format(dice.pick { "abs", "sqrt", "floor", "- ", "" }, left)
  elseif shape == 4 then
    return ("%s(%s, %s)"):format(dice.pick { "min", "max" }, left, right)
  end
  return ("%s %s %s"):format(left, dice.pick(OPERATORS), right)
end

local function clause(dice)
  local shape, comparison = dice.roll(6), dice.pick(COMPARISONS)
  if shape <= 2 then
    return ("%s %s %s"):format(variable(dice), comparison, dice.pick(LITERALS))
  elseif shape == 3 then
    return ("%s %s %s"):format(dice.pick(LITERALS), comparison, variable(dice))
  elseif shape == 4 then
    return ("%s %s %s"):format(number(dice, 2), comparison, number(dice, 2))
  end
  return dice.pick { "flag", "not flag", "flag == false", "foe", "foe == nil", "mood == 'sad'", "mood ~= ''" }
end

local function condition(dice, depth)
  if depth == 0 or dice.chance(0.3) then
    return clause(dice)
  end
  local text = ("%s %s %s"):format(condition(dice, depth - 1), dice.pick { "and", "or" }, condition(dice, depth - 1))
  return dice.pick({ "%s", "(%s)", "not (%s)" }):format(text)
end

local function floor(value)
  return value == 0 and value or math.floor(value) + 0.0 -- a float, and with the sign of its zero
end

-- As Lua 5.4's, which keep a first argument that is NaN. LuaJIT's don't.
local function min(first, second)
  return second < first and second or first
end

local function max(first, second)
  return first < second and second or first
end

---Lua's own reading of a condition, over a table of floats.
local function in_lua(text, values)
  local compiled = assert(load("return " .. text, "=condition", "t", values))
  return function()
    return compiled() and true or false
  end
end

local VARIABLES = { x = 0, y = 0, z = 0, flag = false, mood = "calm", foe = tino.ref }

local function first_values()
  local values = { x = 0.0, y = 0.0, z = 0.0, flag = false, mood = "calm", limit = 1.0, world = { level = 0.0 } }
  values.abs, values.min, values.max, values.sqrt, values.floor = math.abs, min, max, math.sqrt, floor
  values.math = math
  return values
end

---Changes one thing, both for the agent and in `values`.
local function disturb(dice, agent, values, numbers)
  local name = dice.pick { "x", "y", "z", "x", "y", "flag", "mood", "foe", "level", "limit" }
  local value = dice.pick(numbers) + 0.0
  if name == "level" then
    agent.world.level, values.world.level = value, value
  elseif name == "limit" then
    agent.world:tune(agent.behaviour, { limit = value })
    values.limit = value
  else
    local others = { flag = not values.flag, mood = dice.pick(MOODS), foe = not values.foe and agent or nil }
    if type(VARIABLES[name]) ~= "number" then
      value = others[name]
    end
    agent[name], values[name] = value, value
  end
end

local function spawn(word, body)
  body.vars, body.consts = VARIABLES, { limit = 1 }
  return engine.world({ vars = { level = 0 } }):spawn(word "subject"(body))
end

local function follower(name, text)
  return tino.state(name) {
    tino.state "no" { tino.when(text, "yes") },
    tino.state "yes" { tino.when(("not (%s)"):format(text), "no") },
  }
end

---An agent that is woken only by changes is always where Lua, asked at every step, says. So is a `wait_until`.
function properties.conditions_agree_with_lua(dice)
  local text, values = condition(dice, 2), first_values()
  local waited
  local holds, top = in_lua(text, values), follower("follower", text)
  local function run(self)
    while true do
      self:wait_until(text)
      waited = true
      self:wait()
    end
  end
  local agent = spawn(tino.machine, {
    run = run,
    dice.chance(0.5) and top or tino.parallel "both" { top, follower("other", condition(dice, 1)) },
  })
  for _ = 1, 60 do
    disturb(dice, agent, values, NUMBERS)
    waited = false
    agent.world:step()
    if (agent:state() == "yes") ~= holds() or waited ~= holds() then
      lu.fail(("%s is %s for %s"):format(text, tostring(holds()), lu.prettystr(values)))
    end
  end
end

-- Rules ---------------------------------------------------------------------------------------------------------------

local function random_rule(dice, values, spread)
  local clauses = engine.list(dice.roll(1, 4), function()
    if dice.chance(0.25) then
      return ("(%s)"):format(clause(dice))
    end
    return ("%s %s %d"):format(dice.pick { "x", "y", "z" }, dice.pick(COMPARISONS), dice.roll(spread))
  end)
  local text = table.concat(clauses, " and ")
  local rule = { holds = in_lua(text, values), priority = dice.roll(5), specific = #clauses, first = 0, when = text }
  if dice.chance(0.05) then
    rule.when, rule.specific = rule.holds, 1
  end
  return rule
end

local function scan(rules, policy)
  local winners, best = {}, -math.huge
  for i, rule in ipairs(rules) do
    if policy == "all" and rule.holds() then
      winners[#winners + 1] = "r" .. i
    elseif policy ~= "all" and rule[policy] > best and rule.holds() then
      winners, best = { "r" .. i }, rule[policy]
    end
  end
  return winners
end

function properties.rules_agree_with_a_scan(dice, seed)
  local policy = ({ "first", "priority", "specific", "all" })[seed % 4 + 1]
  local values, spread = first_values(), dice.pick { 3, 20, 1000 }
  local rules = engine.list(dice.pick { 3, 8, 64, 65, 130, 520 }, function()
    return random_rule(dice, values, spread)
  end)
  local items = engine.list(#rules, function(i)
    return tino.rule("r" .. i) { when = rules[i].when, priority = rules[i].priority }
  end)
  local agent = spawn(tino.rules, { policy = policy, items })
  for _ = 1, 60 do
    disturb(dice, agent, values, dice.chance(0.2) and NUMBERS or { dice.roll(0, spread), dice.roll(spread) + 0.5 })
    local expected, decided = scan(rules, policy), agent:decide()
    lu.assertEquals(policy == "all" and decided or { decided }, expected)
    agent.world:step()
    lu.assertEquals(agent:states(), expected)
  end
end

return properties
