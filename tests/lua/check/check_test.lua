local lu = require "luaunit"
local tino = require "tino"
local state, rule, action = tino.state, tino.rule, tino.action
local when, on, after, needs = tino.when, tino.on, tino.after, tino.needs

local function hook() end

local function define(word, body)
  body.vars = body.vars or { x = 0, y = 0, flag = false, mood = "calm", enemy = tino.ref }
  return word "sample"(body)
end

-- Findings as sorted "kind path" words.
local function summary(word, body, options)
  local words = {}
  for i, finding in ipairs(tino.check(define(word, body), options)) do
    words[i] = finding.kind .. " " .. finding.path
  end
  table.sort(words)
  return table.concat(words, ", ")
end

local function only(word, body, options)
  local findings = tino.check(define(word, body), options)
  lu.assertEquals(#findings, 1)
  return findings[1]
end

local function can_hold(condition)
  return summary(tino.rules, { rule "r" { when = condition } }) == ""
end

local tests = {}

function tests.test_conditions_that_can_never_hold()
  for _, condition in ipairs {
    "x < 1 and x > 1",
    "x < 1 and x >= 1",
    "x > 1 and x < 1.0000000000000002",
    "x > math.huge",
    "x < 0 and x >= -0",
    "x == 0 / 0",
    "flag and not flag",
    "enemy and enemy == nil",
    "mood == 'a' and mood == 'b'",
    "world.alarm and world.alarm == false",
    "x + y > 5 and x + y < 3",
    "x < y and y < x",
    "(x < 1) ~= (1 > x)",
    "false",
  } do
    lu.assertFalse(can_hold(condition), condition)
  end
end

function tests.test_conditions_that_only_just_hold()
  for _, condition in ipairs {
    "x <= 1 and x >= 1",
    "x > 1 and x < 2",
    "x > 1 and x < 1.0000000000000004",
    "x >= math.huge",
    "x ~= x",
    "mood ~= 'a' and mood ~= 'calm'",
    "x + y > 5 and x - y < 3",
    "x <= y and y <= x",
  } do
    lu.assertTrue(can_hold(condition), condition)
  end
end

function tests.test_a_hidden_rule_names_what_hides_it_and_where()
  local line = debug.getinfo(1, "l").currentline
  local finding = only(tino.rules, {
    rule "calm" { when = "mood == 'calm'" },
    rule "hurt" { when = "x < 50" },
    rule "dying" { when = "x < 10" },
  })
  lu.assertEquals({ finding.kind, finding.path, finding.line }, { "hidden", "dying", line + 4 })
  lu.assertStrContains(finding.file, "check_test.lua")
  lu.assertEquals(
    finding.message,
    ("the rule 'dying' can never fire: it is hidden by 'hurt' (line %d)"):format(line + 3)
  )
end

function tests.test_a_gap_for_nan_alone_is_reported_unless_nan_is_expected()
  local low, high, rest = rule "low" { when = "x < 5" }, rule "high" { when = "x >= 5" }, rule "rest" {}
  local finding = only(tino.rules, { low, high, rest })
  lu.assertStrMatches(finding.message, ".* 'low' .* and 'high' .* together %(unless a number is NaN%)")
  lu.assertTrue(finding.unless_nan)
  lu.assertEquals(summary(tino.rules, { vars = { x = 0 / 0 }, low, high, rest }), "")
  lu.assertFalse(only(tino.rules, { low, rule "other" { when = "not (x < 5)" }, rest }).unless_nan)
end

function tests.test_a_priority_or_a_weight_that_the_policy_never_reads()
  local function under(policy)
    local rules = { rule "a" { when = "x > 1", priority = 2 }, rule "b" { when = "x < 0", weight = 2 } }
    return summary(tino.rules, { policy = policy, rules })
  end
  lu.assertEquals({ under(), under "all" }, { "ignored a, ignored b", "ignored a, ignored b" })
  lu.assertEquals({ under "specific", under "priority" }, { "ignored a", "" })
end

function tests.test_rules_that_give_way_hide_nothing()
  for _, first in ipairs { { once = true }, { cooldown = 1 }, { when = hook } } do
    lu.assertEquals(summary(tino.rules, { rule "a"(first), rule "b" {} }), "")
  end
  lu.assertEquals(summary(tino.rules, { rule "a" { commit = true }, rule "b" { when = hook } }), "hidden b")
  lu.assertEquals(summary(tino.rules, { policy = "all", rule "a" {}, rule "b" {} }), "")
  lu.assertEquals(summary(tino.rules, { policy = "priority", rule "a" {}, rule "b" { priority = 1 } }), "hidden a")
  lu.assertEquals(summary(tino.rules, { policy = "priority", rule "a" {}, rule "b" { weight = 1 } }), "")
end

function tests.test_constants_are_named_and_switches_are_open()
  local base = define(tino.rules, {
    consts = { sight = 30, flies = false, level = 1 },
    rule "fly" { when = "flies or level > 3" },
    rule "see" { when = "x < sight" },
    rule "near" { when = "x < 20" },
  })
  lu.assertEquals(#tino.check(base), 1)
  lu.assertStrContains(tino.check(base)[1].message, "with sight = 30")
  lu.assertEquals(tino.check(base:variant "blind" { consts = { sight = 5 } }), {})
end

function tests.test_transitions_are_hidden_in_the_order_of_the_search()
  local function nested(outer, inner)
    return summary(tino.machine, { state "a" { outer, state "b" { inner } }, state "c" {} })
  end
  lu.assertEquals(nested(when("x > 5", "c"), when("x > 1", "c")), "hidden a")
  lu.assertEquals(nested(when("x > 1", "c"), when("x > 5", "c")), "")
  lu.assertEquals(nested(when("x > 1", { to = "c", first = true }), when("x > 5", "c")), "hidden a/b")
  lu.assertEquals(nested(when("x > 5", "c"), when("x > 1", { to = "c", held = 1 })), "")
  lu.assertEquals(nested(when("x > 5", "c"), when("x > 1", hook)), "")
  lu.assertEquals(nested(on("hit.fire", "c"), on("hit", "c")), "hidden a")
  lu.assertEquals(nested(on("hitch", "c"), on("hit", "c")), "")
  lu.assertEquals(nested(on({ "hit", "miss" }, "c"), on("hit", "c")), "")
  lu.assertEquals(nested(on("hit", "c"), on("hit", { to = "c", guard = "flag" })), "")
  lu.assertEquals(nested(on("hit", { first = true, action = hook }), on("hit", "c")), "")
end

function tests.test_an_action_between_two_guards_may_change_what_they_see()
  local early, late = on("m", { first = true, guard = "x > 1", to = "b" }), on("m", { guard = "x > 5", to = "b" })
  lu.assertEquals(summary(tino.machine, { state "a" { early, late }, state "b" {} }), "hidden a")
  local writer = on("m", { first = true, action = hook })
  lu.assertEquals(summary(tino.machine, { state "a" { early, writer, late }, state "b" {} }), "")
end

function tests.test_state_tests_know_the_tree()
  lu.assertEquals(summary(tino.machine, { state "a" { when("is('b')", hook) }, state "b" {} }), "never a")
  local regions = tino.parallel "p" { state "a" { when("is('b')", hook) }, state "b" {} }
  lu.assertEquals(summary(tino.machine, { regions }), "")
end

function tests.test_timers_and_dones_that_never_come()
  local b = state "b" {}
  lu.assertEquals(summary(tino.machine, { state "a" { after(1, "b"), after(2, hook) }, b }), "hidden a")
  lu.assertEquals(summary(tino.machine, { state "a" { after(2, hook), after(1.99, "b") }, b }), "")
  lu.assertEquals(summary(tino.machine, { state "a" { after(1, { to = "b", guard = "flag" }), after(2, "b") }, b }), "")
  lu.assertEquals(summary(tino.machine, { state "a" { tino.done "b" }, b }), "never a, unreachable b")
  lu.assertEquals(summary(tino.machine, { state "a" { tino.done "b", tino.final "end" {} }, b }), "")
end

function tests.test_states_that_nothing_reaches()
  local island = state "b" { on("m", "c"), state "inner" {} }
  local function machine(first, options)
    return summary(tino.machine, { first, island, state "c" { on("m", "b") } }, options)
  end
  lu.assertEquals(machine(state "a" {}), "unreachable b, unreachable c")
  lu.assertEquals(machine(state "a" { enter = hook }), "")
  lu.assertEquals(machine(state "a" { enter = hook }, { trust_hooks = true }), "unreachable b, unreachable c")
  lu.assertEquals(machine(state "a" {}, { entries = { "inner" } }), "")
  local skipped = state "b" { state "first" {}, state "second" {} }
  lu.assertEquals(summary(tino.machine, { state "a" { on("m", "second") }, skipped }), "unreachable b/first")
  local remembered = state "b" { tino.history "h" { default = "second" }, state "first" {}, state "second" {} }
  lu.assertEquals(summary(tino.machine, { state "a" { on("m", "h") }, remembered }), "unreachable b/first")
end

function tests.test_any_action_may_be_a_goal_unless_the_entries_say_otherwise()
  local actions = { action "a" { needs("flag", "b") }, action "b" {}, action "c" {} }
  lu.assertEquals(summary(tino.stack, { actions }), "")
  lu.assertEquals(summary(tino.stack, { actions }, { entries = "a" }), "unreachable c")
  local hidden = action "a" { needs("x >= 5", "b"), needs("x >= 3", "c") }
  lu.assertEquals(summary(tino.stack, { hidden, action "b" {}, action "c" {} }), "hidden a, unreachable c")
end

function tests.test_a_loop_comes_with_values_that_start_it()
  local machine = define(tino.machine, {
    state "a" { when("x > 20 and mood ~= 'calm' and world.alarm", "b") },
    state "b" { when("x < 30", "a") },
  })
  local finding = tino.check(machine)[1]
  lu.assertEquals({ finding.kind, finding.values.x, finding.values["world.alarm"] }, { "loop", 21, true })
  lu.assertStrContains(finding.message, "'b' -> 'a' -> 'b', starting with")
  local world = tino.world { vars = { alarm = true } }
  local values = { x = finding.values.x, mood = finding.values.mood }
  lu.assertErrorMsgContains("never settles", world.spawn, world, machine, values, { state = finding.path })
end

function tests.test_what_breaks_a_loop()
  local function pair(b, options)
    return summary(tino.machine, { state "a" { when("x > 1", "b") }, state "b"(b) }, options)
  end
  lu.assertEquals(pair { when("x > 0", "a") }, "loop b")
  lu.assertEquals(pair { when("x <= 1", "a") }, "")
  lu.assertEquals(pair { when("x > 0", { to = "a", held = 1 }) }, "")
  lu.assertEquals(pair { when(hook, "a") }, "")
  lu.assertEquals(pair { when("true", "a"), set = { x = 0 } }, "")
  lu.assertEquals(pair { when("true", "a"), set = { x = 7 } }, "loop b")
  lu.assertEquals(pair { when("true", "a"), enter = hook }, "")
  lu.assertEquals(pair { when("true", "a"), update = hook }, "loop b")
  lu.assertEquals(pair({ when("true", "a"), enter = hook }, { trust_hooks = true }), "loop b")
end

function tests.test_states_that_all_lead_to_each_other_fit_the_budget()
  local states = {}
  for from = 1, 25 do
    local body = {}
    for to = 1, 25 do
      body[to] = to ~= from and when("x == " .. to, "s" .. to)
    end
    states[from] = state("s" .. from)(body)
  end
  lu.assertEquals(summary(tino.machine, { states }), "")
end

function tests.test_needs_in_a_circle()
  local function pair(b)
    return summary(tino.stack, { slots = 2, action "a" { needs("x > 1", "b"), update = hook }, action "b"(b) })
  end
  lu.assertEquals(pair { needs("flag", "a") }, "circle b")
  lu.assertEquals(pair { needs("x <= 1", "a") }, "")
  lu.assertEquals(pair { needs("flag", "a"), set = { x = 2 } }, "")
  lu.assertEquals(pair { needs("flag", "a"), enter = hook }, "")
end

-- Nine pigeons don't fit eight holes, and a proof has to try them all.
function tests.test_a_hard_condition_is_skipped_and_the_rest_are_checked()
  local vars, clauses = { x = 0 }, {}
  for p = 1, 9 do
    local holes = {}
    for h = 1, 8 do
      vars["p" .. p], holes[h] = 0, ("p%d == %d"):format(p, h)
    end
    clauses[#clauses + 1] = "(" .. table.concat(holes, " or ") .. ")"
  end
  local rules = {}
  for h = 1, 8 do
    for p = 1, 9 do
      for q = 1, p - 1 do
        rules[#rules + 1] = rule("r" .. #rules) { when = ("p%d == %d and p%d == %d"):format(p, h, q, h) }
      end
    end
  end
  local body = { vars = vars, rules, rule "hard" { when = table.concat(clauses, " and ") } }
  body[3] = rule "easy" { when = "x < 1 and x > 2" }
  lu.assertEquals(summary(tino.rules, body, { budget = 4000000 }), "never easy, skipped hard")
end

function tests.test_misuse()
  local machine = define(tino.machine, { state "search" {} })
  lu.assertErrorMsgMatches(".*check_test.lua:%d+: check needs a behaviour, got table", function()
    tino.check {}
  end)
  lu.assertErrorMsgContains("did you mean 'search'", tino.check, machine, { entries = "serch" })
  lu.assertErrorMsgContains("did you mean 'budget'", tino.check, machine, { buget = 1 })
end

return tests
