-- Random behaviours, and the engine itself as the judge of what the checker says about them.

local lu = require "luaunit"
local tino = require "tino"

local support = {}

local NAN = 0 / 0
local VARS = { a = 0, b = 0, f = false, s = "x" }
-- Conditions compare with 1, 2 and infinity, so these stand for every value.
local NUMBERS = { -math.huge, 0, 1, 1.5, 2, 3, math.huge, NAN }

local function generator(seed)
  local world = tino.world { seed = seed }
  return function(choices)
    if type(choices) == "table" then
      return choices[world:random(#choices)]
    end
    return world:random(choices)
  end
end

local function comparison(pick)
  local form, sign = pick(8), pick { "<", "<=", ">", ">=", "==", "~=" }
  local name, bound = pick { "a", "a", "b" }, pick { "1", "2", "1", "2", "two", "1 + 1", "math.huge" }
  if form == 1 then
    return pick { "f", "not f", "f == true", "f ~= true" }
  elseif form == 2 then
    return ("s %s '%s'"):format(pick { "==", "~=" }, pick { "x", "y" })
  end
  return ("%s %s %s"):format(form == 3 and bound or name, sign, form == 3 and name or bound)
end

local function condition(pick, depth)
  local form = depth > 0 and pick(6) or 1
  if form <= 2 then
    return comparison(pick)
  elseif form == 3 then
    return ("not (%s)"):format(condition(pick, depth - 1))
  end
  return ("(%s) %s (%s)"):format(condition(pick, depth - 1), pick { "and", "and", "or" }, condition(pick, depth - 1))
end

-- Calls `visit` with every kind of value, and whether one is NaN.
local function each_case(visit)
  for _, a in ipairs(NUMBERS) do
    for _, b in ipairs(NUMBERS) do
      for _, s in ipairs { "x", "y", "z" } do
        visit({ a = a, b = b, s = s, f = false }, a ~= a or b ~= b)
        visit({ a = a, b = b, s = s, f = true }, a ~= a or b ~= b)
      end
    end
  end
end

local function define(word, items, fields)
  fields = fields or {}
  fields.vars, fields.consts, fields[1] = VARS, { two = 2 }, items
  return word "random"(fields)
end

-- Rules ---------------------------------------------------------------------------------------------------------------

local function random_rules(pick)
  local rules, policy = {}, pick { "first", "first", "priority", "specific", "all" }
  for i = 1, 1 + pick(6) do
    rules[i] = { when = pick(9) > 1 and condition(pick, 2) or nil, priority = pick(2) }
    rules[i].weight = pick(6) == 1 and 1 or nil
    rules[i].once = not rules[i].weight and pick(8) == 1
  end
  return rules, policy
end

local function rule_set(rules, policy, wanted)
  local items = {}
  for i, rule in ipairs(rules) do
    items[i] = wanted(i) and tino.rule("r" .. i)(rule)
  end
  return define(tino.rules, items, { policy = policy })
end

-- Whether the rule wins, or is drawn for, with ordinary numbers, and with any.
local function can_win(behaviour, name)
  local world, ordinary, any = tino.world(), false, false
  each_case(function(values, has_nan)
    if ordinary then
      return
    end
    -- With no step, nothing but the first choice is made.
    local agent = world:spawn(behaviour, values)
    for _, reason in ipairs(agent:explain()) do
      local wins = reason.active or (reason.why:find "keeps a tie" ~= nil)
      any = any or (reason.name == name and wins)
      ordinary = ordinary or (reason.name == name and wins and not has_nan)
    end
  end)
  return ordinary, any
end

function support.check_rules(seed, tally)
  local rules, policy = random_rules(generator(seed))
  local found = {}
  for _, finding in ipairs(tino.check(rule_set(rules, policy, tostring))) do
    found[finding.path] = finding.kind ~= "ignored" and finding or found[finding.path]
    tally[finding.kind] = (tally[finding.kind] or 0) + 1
    tally.together = (tally.together or 0) + (#finding.culprits > 1 and 1 or 0)
  end
  for index in ipairs(rules) do
    local name = "r" .. index
    local finding, where = found[name], ("seed %d, %s"):format(seed, name)
    local others_spent = rule_set(rules, policy, function(i)
      return i == index or not rules[i].once
    end)
    local ordinary, any = can_win(others_spent, name)
    lu.assertEquals(finding == nil, ordinary, where)
    if finding then
      lu.assertTrue(finding.unless_nan or not any, where)
      local named = { [name] = true }
      for _, culprit in ipairs(finding.culprits) do
        named[culprit.name] = true
      end
      local few = rule_set(rules, policy, function(i)
        return named["r" .. i] or false
      end)
      local few_ordinary, few_any = can_win(few, name)
      lu.assertFalse(few_ordinary, where .. ": its culprits must be enough")
      lu.assertTrue(finding.unless_nan or not few_any, where)
    end
  end
end

-- Machines ------------------------------------------------------------------------------------------------------------

local LEAVES = { "p", "q", "r", "t" }

local function is_forked(seed)
  return seed % 4 == 0
end

local function random_set(pick)
  return pick { false, false, false, { a = pick { 0, 1, 3 } }, { f = pick(2) == 1 }, { s = "y" } } or nil
end

-- Each transition gets a file of its own from its chunk's name, which tells it from the others.
local function random_transitions(pick, most, list)
  local items = {}
  for i = 1, pick(most + 1) - 1 do
    local how = { to = pick { "p", "q", "r", "t", "outer" }, first = pick(5) == 1 }
    local word, argument = tino.when, condition(pick, 1)
    if pick(4) == 1 then
      word, argument, how.guard = tino.on, pick { "m", "m.n", "*" }, pick(3) > 1 and condition(pick, 1) or nil
    end
    list[#list + 1] = "t" .. (#list + 1)
    items[i] =
      load("local word, argument, how = ... return (word(argument, how))", "=" .. list[#list])(word, argument, how)
  end
  return items
end

local function write_given(self)
  for name, value in pairs(self.mem) do
    self[name] = value
  end
end

-- If it is `steered`, it copies its `mem` to its variables once it has entered its first states, whatever they `set`.
local function random_machine(seed, steered)
  local pick, files = generator(seed), {}
  local function state(name, children, word)
    return (word or tino.state)(name) { set = random_set(pick), random_transitions(pick, 2, files), children or false }
  end
  local steering = steered and tino.when("true", { first = true, action = write_given })
  local outer = state("outer", { state "p", state "q" }, is_forked(seed) and tino.parallel)
  return define(tino.machine, { steering, random_transitions(pick, 1, files), outer, state "r", state "t" })
end

local LONGEST_SETTLE = 30 -- transitions; these machines have fewer ways to be than that

-- Runs the machine from every state and value. Says which transitions are taken, and whether it ever loops.
local function run_everywhere(machine)
  local world, taken, loops, has_nan, steps = tino.world(), {}, false, false, 0
  world:observe(function(event)
    taken[event.file] = (taken[event.file] == "ordinary" or not has_nan) and "ordinary" or "nan"
    steps = steps + 1
    if steps > LONGEST_SETTLE then
      loops = loops or not has_nan
      event.agent:despawn()
    end
  end, { types = { "transition" } })
  each_case(function(values, nan)
    for _, leaf in ipairs(LEAVES) do
      for _, message in ipairs { "m", "m.n", "other" } do
        has_nan, steps = nan, 0
        local agent = world:spawn(machine, nil, { state = leaf, mem = values })
        if not agent:alive() then
          break
        end
        steps = 0
        agent:call(message)
        agent:despawn()
      end
    end
  end)
  return taken, loops
end

local function starts_loop(machine, finding)
  local world = tino.world { on_error = function() end }
  local agent = world:spawn(machine, nil, { state = finding.path, mem = finding.values })
  return (agent:fault() or ""):find "never settles" ~= nil
end

-- With parallel states the checker may miss a loop, but what it says must still be true.
function support.check_machine(seed, tally)
  local steered = random_machine(seed, true)
  local taken, loops = run_everywhere(steered)
  local found_loop, dead = false, {}
  for _, finding in ipairs(tino.check(random_machine(seed, false), { entries = LEAVES })) do
    local where = ("seed %d: %s"):format(seed, finding.message)
    tally[finding.kind] = (tally[finding.kind] or 0) + 1
    if finding.kind == "loop" then
      found_loop = true
      lu.assertTrue(starts_loop(steered, finding), where)
    else
      dead[finding.file] = true
      lu.assertNotEquals(taken[finding.file], "ordinary", where)
      lu.assertTrue(finding.unless_nan or not taken[finding.file], where)
    end
  end
  if is_forked(seed) then
    return
  end
  lu.assertEquals(found_loop, loops, "loops with seed " .. seed)
  for _, node in ipairs(random_machine(seed, false):describe().nodes) do
    for _, transition in ipairs(node.transitions) do
      local accounted_for = transition.trigger == "on" or dead[transition.file] or taken[transition.file] == "ordinary"
      lu.assertTrue(accounted_for, ("seed %d: '%s' is never taken"):format(seed, transition.cause))
    end
  end
end

-- Stacks --------------------------------------------------------------------------------------------------------------

function support.check_stack(seed, tally)
  local pick, actions = generator(seed), {}
  for i, name in ipairs(LEAVES) do
    local needs = {}
    for j = 1, pick(3) - 1 do
      needs[j] = tino.needs(condition(pick, 1), pick(LEAVES))
    end
    actions[i] = tino.action(name) { needs }
  end
  local stack = define(tino.stack, actions, { slots = pick { false, 2 } or nil })
  local function circles(values, action)
    local world = tino.world { on_error = function() end }
    local agent = world:spawn(stack, values, { state = action })
    world:step()
    return (agent:fault() or ""):find "circle" ~= nil
  end
  local found = false
  for _, finding in ipairs(tino.check(stack, { entries = LEAVES })) do
    tally[finding.kind] = (tally[finding.kind] or 0) + 1
    found = found or finding.kind == "circle"
    lu.assertTrue(finding.kind ~= "circle" or circles(finding.values, finding.path), "seed " .. seed)
  end
  each_case(function(values, has_nan)
    for _, action in ipairs((found or has_nan) and {} or LEAVES) do
      lu.assertFalse(circles(values, action), "a circle was missed with seed " .. seed)
    end
  end)
end

support.generator, support.condition, support.define = generator, condition, define

return support
