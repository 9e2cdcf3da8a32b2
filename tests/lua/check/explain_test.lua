local lu = require "luaunit"
local tino = require "tino"
local state, rule, when = tino.state, tino.rule, tino.when

local function column(agent, field, options)
  local values = {}
  for i, reason in ipairs(agent:explain(options)) do
    values[i] = reason[field]
  end
  return values
end

local tests = {}

function tests.test_rules_show_each_clause_with_its_values()
  local world = tino.world { vars = { alarm = false } }
  local behaviour = tino.rules "soldier" {
    vars = { health = 80, enemy = tino.ref },
    consts = { low = 50 },
    tino.on("hit", print),
    rule "recover" { when = "health < low and (enemy or world.alarm)" },
    rule "shoot" { when = "enemy" },
    rule "search" {},
  }
  local other = world:spawn(behaviour)
  local agent = world:spawn(behaviour, { enemy = other })
  lu.assertEquals(column(agent, "active"), { false, true, false })
  lu.assertEquals(
    column(agent, "why"),
    { "health < low is false: health = 80, low = 50", "won", "outranked by 'shoot'" }
  )
  local clauses = agent:explain()[1].clauses
  lu.assertEquals(clauses[1].reads, { { name = "health", value = 80 }, { name = "low", value = 50 } })
  lu.assertEquals({ clauses[2].text, clauses[2].value }, { "enemy or world.alarm", true })
  lu.assertIs(clauses[2].reads[1].value, other)
  lu.assertEquals(clauses[2].reads[2], { name = "world.alarm", value = false })
end

function tests.test_once_cooldown_and_commit()
  local function finish()
    return true
  end
  local world = tino.world { rate = 10 }
  local agent = world:spawn(tino.rules "r" {
    vars = { urgent = false },
    rule "urgent" { when = "urgent" },
    rule "greet" { once = true, update = finish },
    rule "wave" { cooldown = 2, update = finish },
    rule "work" { commit = true },
  })
  world:step(7)
  agent.urgent = true
  lu.assertEquals(column(agent, "verdict"), { "outranked", "spent", "cooling", "won" })
  local reasons = agent:explain()
  lu.assertEquals({ reasons[1].rival, reasons[3].remaining, reasons[3].length }, { "work", 1.5, 2 })
end

function tests.test_it_agrees_with_decide_and_changes_nothing()
  local function run(explaining)
    local world, seen = tino.world { seed = 3 }, {}
    local agent = world:spawn(tino.rules "r" {
      policy = "priority",
      vars = { x = 0 },
      rule "a" { when = "x > 3", weight = 1 },
      rule "b" { when = "x > 5" },
      rule "c" { when = "x < 2 or x > 8", priority = 1 },
      rule "d" { when = "x ~= 3" },
    })
    for i = 1, 200 do
      agent.x = world:random(0, 9)
      for _, reason in ipairs(explaining and agent:explain() or {}) do
        lu.assertTrue(reason.verdict == "tied" or (reason.verdict == "won") == (reason.name == agent:decide()))
      end
      world:step()
      seen[i] = agent:state() or "none"
    end
    return seen
  end
  lu.assertEquals(run(true), run(false))
end

function tests.test_functions_can_be_left_alone_and_their_errors_pause_nobody()
  local calls, world = 0, tino.world { seed = 1 }
  local function condition(self)
    calls = calls + 1
    assert(not self.mem.broken, "no luck")
    return self.world:random() > 2
  end
  local behaviour = tino.rules "r" { rule "maybe" { when = condition }, rule "rest" {} }
  local agent, twin = world:spawn(behaviour), tino.world { seed = 1 }
  twin:spawn(behaviour)
  calls = 0
  lu.assertNil(agent:explain({ functions = false })[1].clauses[1].value)
  lu.assertEquals(calls, 0)
  lu.assertIs(agent:explain()[1].clauses[1].value, false)
  lu.assertEquals(world:random(), twin:random())
  agent.mem.broken = true
  lu.assertStrContains(agent:explain()[1].clauses[1].error, "no luck")
  lu.assertNil(agent:fault())
end

function tests.test_transitions_of_the_active_states()
  local world = tino.world { rate = 10 }
  local agent = world:spawn(tino.machine "m" {
    vars = { x = 1 },
    state "outer" {
      when("x > 5", "gone"),
      state "inner" {
        when("x > 4", "gone"),
        when("x > 0", { to = "gone", held = 3 }),
        when("x > 0", function() end),
        tino.after(2, "gone"),
        tino.on("hit", { to = "gone", guard = error }),
      },
    },
    tino.final "gone" {},
  })
  world:step(5)
  lu.assertEquals(column(agent, "verdict"), { "false", "false", "waiting", "spent", "waiting", "waiting" })
  lu.assertEquals(column(agent, "remaining"), { [3] = 2.5, [5] = 1.5 })
  local hit = agent:explain()[6]
  lu.assertEquals({ hit.kind, hit.name, hit.path, hit.to }, { "on", "gone", "outer/inner", { "gone" } })
  lu.assertEquals(hit.clauses, { { text = "a function", guard = true, reads = {} } })
  agent.x = 9
  lu.assertEquals({ agent:explain()[1].verdict, agent:explain()[2].verdict }, { "outranked", "due" })
  world:step()
  lu.assertEquals(agent:explain(), {})
  agent:despawn()
  lu.assertEquals(agent:explain(), {})
end

function tests.test_needs_of_the_top_action_and_explaining_from_a_hook()
  local inside = nil
  local function enter(self)
    inside = column(self, "why")
  end
  local agent = tino.world():spawn(tino.stack "s" {
    vars = { strength = 1, armed = true },
    tino.action "fight" { tino.needs("armed", "train"), tino.needs("strength >= 3", "train"), enter = enter },
    tino.action "train" {},
  })
  agent:push "fight"
  lu.assertEquals(inside, { "met", "unmet, since strength >= 3 is false: strength = 1" })
end

function tests.test_a_run_says_what_it_waits_for()
  local world = tino.world { vars = { other = 0, level = 2 } }
  local agent = world:spawn(tino.machine "m" {
    body = { speed = 1 },
    state "a" {
      run = function(self)
        self:wait(1)
        self:wait_for("reply", 2)
        self:wait_for "reply"
        self:wait_until "world.level > 1 and x > 3"
        self:wait_until(function()
          return self.x == 0
        end)
        self:travel_to { x = 1, y = 0 }
        self:wait(math.huge)
      end,
    },
  })
  local function after(steps)
    world:step(steps)
    local reason = agent:explain()[1]
    lu.assertEquals({ reason.kind, reason.path, reason.active }, { "run", "a", false })
    return { reason.cause, reason.verdict, reason.why, reason.remaining }
  end
  lu.assertEquals(agent:explain(), {})
  lu.assertEquals(after(31), { "wait", "waiting", "waiting for 0.5 s more", 0.5 })
  lu.assertEquals(after(30), { "wait_for reply", "waiting", "waiting for 'reply'", 2 })
  lu.assertEquals(after(120), { "wait_for reply", "waiting", "waiting for 'reply'" })
  agent:send "reply"
  lu.assertEquals(after(2), { "wait_until world.level > 1 and x > 3", "false", "x > 3 is false: x = 0" })
  lu.assertEquals(agent:explain()[1].clauses[1].reads, { { name = "world.level", value = 2 } })
  agent.x = 4
  lu.assertEquals(after(0)[2], "due")
  lu.assertEquals(after(1), { "wait_until a function", "unknown", "a function decides" })
  agent.x = 0
  lu.assertEquals(after(1), { "travel_to", "waiting", "waiting for its walk to end" })
  lu.assertEquals(after(120), { "wait", "waiting", "waiting for ever", math.huge })
end

function tests.test_describe()
  local base = tino.machine "m" {
    vars = { x = 1 },
    consts = { k = 2 },
    initial = "c",
    state "a" { enter = print, tino.on("go", "c") },
    state "b" { state "c" { policy = "all", rule "r" { when = "x > k" } } },
  }
  local description = base:variant "v" { consts = { k = 5 } }:describe()
  lu.assertEquals({ description.name, description.kind }, { "v", "machine" })
  lu.assertEquals(description.variables[2], { name = "k", type = "number", constant = true, default = 5 })
  local _, a, b, c, r = (table.unpack or unpack)(description.nodes)
  lu.assertEquals(
    { a.initial, a.hooks, a.transitions[1].cause, a.transitions[1].to },
    { false, { "enter" }, "on go", { "b/c" } }
  )
  lu.assertEquals({ b.initial, c.policy, r.parent, r.path, r.when }, { true, "all", 4, "b/c/r", "x > k" })
end

return tests
