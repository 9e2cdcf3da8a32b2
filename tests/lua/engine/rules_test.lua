-- Rules: policies, ties, and what keeps a rule in or out.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local rule, on = tino.rule, tino.on

local tests = {}

local function ruled(body)
  body.vars = body.vars or { x = 0 }
  return engine.spawn(tino.rules "r"(body))
end

---Writes each value to `x` and takes a step. Gives the active rules after each, with "-" for none.
local function winners(agent, values)
  return table.concat(
    engine.list(#values, function(i)
      agent.x = values[i]
      agent.world:step()
      return agent:state() and table.concat(agent:states(), "+") or "-"
    end),
    " "
  )
end

function tests.test_the_soldier_follows_the_first_rule_that_holds()
  local agent, world = ruled {
    vars = { distance = 100, health = 100 },
    rule "recover" { when = "health < 50", drift = { health = 10 } },
    rule "shoot" { when = "distance <= 30" },
    rule "search" {},
  }
  lu.assertEquals(agent:state(), "search")
  agent.distance, agent.health = 30, 30
  world:step(2)
  lu.assertEquals({ agent:state(), agent.health }, { "recover", 50 })
  world:step()
  lu.assertEquals({ agent:is "shoot", agent:is "recover" }, { true, false })
end

function tests.test_the_winner_is_active_as_a_state_is_and_there_may_be_none()
  local journal = engine.journal()
  local agent = ruled {
    journal.node(rule, "big", { when = "x > 5", tino.after(1, journal.timed "after") }),
    journal.node(rule, "some", { when = "x > 0", on("hit", {}) }),
  }
  lu.assertEquals(winners(agent, { 0, 1, 2 }), "- some some")
  lu.assertTrue(agent:call "hit")
  lu.assertEquals(winners(agent, { 6, 7, 0 }), "big big -")
  lu.assertEquals({ agent:call "hit", agent:decide() }, { false })
  journal.expect "+some -some +big after@5 -big"
end

function tests.test_a_done_rule_exits_and_the_winner_is_entered_in_the_next_step()
  for _, policy in ipairs { "first", "all" } do
    local journal = engine.journal()
    local agent, world = ruled {
      policy = policy,
      rule "a" { update = engine.succeed, enter = journal.timed "+", exit = journal.timed "-" },
    }
    world:step(2)
    agent:call "settle"
    journal.expect "+@0 -@1 +@2 -@2"
  end
end

function tests.test_priority_prefers_the_highest_and_then_the_earlier()
  local agent = ruled {
    policy = "priority",
    rule "low" { priority = -1 },
    rule "plain" { when = "x >= 1" },
    rule "early" { when = "x >= 3", priority = 2.5 },
    rule "late" { when = "x >= 2", priority = 2.5 },
  }
  lu.assertEquals(winners(agent, { 0, 1, 2, 3 }), "low plain late early")
end

function tests.test_specific_counts_the_operands_of_the_outermost_and()
  local agent = ruled {
    policy = "specific",
    rule "none" {},
    rule "one" { when = "x >= 1 and x < 9 and x ~= 8 or x == 20" },
    rule "two" { when = "x >= 2 and (x < 9 or x == 10 or x == 11)" },
    rule "three" { when = "(x >= 3 and x < 9 and x ~= 8)" },
    rule "also_two" { when = "x >= 2 and x < 9" },
  }
  lu.assertEquals(winners(agent, { 0, 1, 2, 3 }), "none one two three")
end

function tests.test_under_all_every_rule_that_holds_is_active()
  local agent = ruled { policy = "all", rule "odd" { when = "x % 2 == 1" }, rule "big" { when = "x > 2" } }
  lu.assertEquals(winners(agent, { 1, 3, 4, 0 }), "odd odd+big big -")
  lu.assertEquals(agent:decide(), {})
  agent.x = 5
  lu.assertEquals(agent:decide(), { "odd", "big" })
end

local weighted = tino.rules "weighted" {
  policy = "priority",
  vars = { x = 0 },
  rule "heavy" { when = "x > 0", weight = 3 },
  rule "light" { when = "x > 0" },
  rule "off" { when = "x > 9", weight = 100 },
}

local function draws(seed, count)
  local agent = engine.world { seed = seed }:spawn(weighted)
  return winners(
    agent,
    engine.list(2 * count, function(i)
      return i % 2
    end)
  )
end

function tests.test_a_weight_makes_a_tie_a_seeded_draw()
  local _, heavy = draws(1, 1000):gsub("heavy", "")
  lu.assertAlmostEquals(heavy, 750, 55) -- four standard deviations
  lu.assertEquals(draws(1, 30), draws(1, 30))
  lu.assertNotEquals(draws(1, 30), draws(2, 30))
end

function tests.test_in_a_weighted_tie_the_active_rule_stays()
  local agent = engine.spawn(weighted, { x = 1 })
  local first = agent:state()
  lu.assertEquals(winners(agent, { 10, 1, 10, 1, 10 }), first:rep(5, " "))
end

function tests.test_a_rule_with_once_is_entered_once()
  local agent = ruled { rule "greet" { when = "x > 0", once = true }, rule "stand" {} }
  lu.assertEquals(winners(agent, { 1, 2, 0, 1 }), "greet greet stand stand")
end

function tests.test_a_cooldown_counts_from_the_exit()
  local agent = ruled { rule "shout" { when = "x > 0", cooldown = 3 }, rule "stand" {} }
  lu.assertEquals(winners(agent, { 1, 1, 1, 1, 0, 1, 1, 1 }), "shout shout shout shout stand stand stand shout")
end

function tests.test_nothing_replaces_a_committed_rule_until_it_is_done()
  local function swing(self)
    self:wait(3)
  end
  local agent = ruled { rule "flee" { when = "x == 2" }, rule "swing" { when = "x == 1", commit = true, run = swing } }
  lu.assertEquals(winners(agent, { 1, 0, 2, 2, 2 }), "swing swing swing - flee")
end

function tests.test_set_lets_rules_chain_within_one_settle()
  local journal = engine.journal()
  ruled {
    journal.node(rule, "third", { when = "x == 2" }),
    journal.node(rule, "second", { when = "x == 1", set = { x = 2 } }),
    journal.node(rule, "first", { set = { x = 1 } }),
  }
  journal.expect "+first -first +second -second +third"
end

function tests.test_decide_names_the_winner_now_and_runs_no_hook()
  local agent = ruled { rule "new" { when = "x > 0", enter = engine.explode }, rule "old" { exit = engine.explode } }
  agent.x = 1
  lu.assertEquals({ agent:decide(), agent:state() }, { "new", "old" })
end

function tests.test_decide_uses_up_no_random_number()
  for seed = 1, 20 do
    local world = engine.world { seed = seed }
    local agent = world:spawn(weighted)
    agent.x = 1
    local foretold = agent:decide()
    lu.assertEquals(winners(agent, { 1 }), foretold)
    local untouched = engine.world { seed = seed }
    untouched:spawn(weighted, { x = 1 })
    lu.assertEquals(world:random(), untouched:random())
  end
end

function tests.test_conditions_that_the_index_cannot_take_keep_their_place()
  local function is_seven(self)
    return self.x == 7
  end
  local body = engine.list(20, function(i)
    return rule("upto" .. i) { when = "x <= " .. i }
  end)
  table.insert(body, 4, rule "even" { when = "x % 2 == 0" })
  table.insert(body, 7, rule "seven" { when = is_seven })
  lu.assertEquals(winners(ruled(body), { 2, 4, 5, 7, 9, 21, 22 }), "upto2 even upto5 seven upto9 - even")
end

function tests.test_rules_may_read_more_variables_than_the_index_takes()
  local vars = {}
  local rules = engine.list(50, function(i)
    vars["v" .. i] = 0
    return rule("r" .. i) { when = ("v%d > 0"):format(i) }
  end)
  local agent = ruled { vars = vars, rules }
  lu.assertNil(agent:decide())
  for i = 50, 1, -1 do
    agent["v" .. i] = 1
    lu.assertEquals(agent:decide(), "r" .. i)
  end
end

function tests.test_a_state_may_hold_rules_and_a_policy()
  local journal = engine.journal()
  local agent = engine.spawn(tino.machine "m" {
    vars = { x = 0 },
    tino.state "fight" {
      policy = "priority",
      tino.when("x < 0", "rest"),
      rule "jab" { when = "x > 0" },
      journal.node(rule, "kick", { when = "x > 1", priority = 1 }),
    },
    journal.state "rest",
  })
  lu.assertEquals(winners(agent, { 0, 1, 2, -1, 2 }), "fight jab kick rest rest")
  journal.expect "+kick -kick +rest"
end

return tests
