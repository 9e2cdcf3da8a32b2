-- Up to a limit things work, and past it comes an error that names it.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on, when = tino.state, tino.on, tino.when

local tests = {}

---`make(limit)` must work, and `make(limit + 1)` raise with the limit in its message.
local function holds_up_to(limit, make)
  make(limit)
  lu.assertErrorMsgContains(tostring(limit), make, limit + 1)
end

local function numbered(count, value)
  local map = {}
  for i = 1, count do
    map["v" .. i] = value
  end
  return map
end

local function named_states(count, body)
  return engine.list(count, function(i)
    return state("s" .. i)(body)
  end)
end

local function repeated(count, item)
  return engine.list(count, function()
    return item
  end)
end

function tests.test_nodes()
  local states = named_states(16383, {})
  local agent = engine.spawn(tino.machine "m" { states, on("go", "s16383") })
  agent:call "go"
  lu.assertEquals(agent:state(), "s16383")
  lu.assertErrorMsgContains("16383", tino.machine "m", { states, state "extra" {} })
end

function tests.test_transitions()
  holds_up_to(65000, function(count)
    lu.assertTrue(engine.spawn(engine.one_state(repeated(count, on("go", {})))):call "go")
  end)
end

function tests.test_nesting_of_states()
  holds_up_to(64, function(depth)
    local item = state "leaf" {}
    for _ = 2, depth do
      item = state "shell" { item }
    end
    lu.assertEquals(engine.spawn(tino.machine "m" { item }):state(), "leaf")
  end)
end

local function check_condition(condition)
  lu.assertTrue(engine.spawn(engine.one_state({ on("go", { guard = condition }) }, { x = true })):call "go")
end

function tests.test_nesting_of_brackets()
  holds_up_to(64, function(depth)
    check_condition(("("):rep(depth) .. "x" .. (")"):rep(depth))
  end)
end

function tests.test_terms()
  holds_up_to(2000, function(count)
    check_condition(("not "):rep(count - 1999) .. "false" .. (" or x"):rep(999))
  end)
end

function tests.test_variables()
  holds_up_to(1024, function(count)
    lu.assertEquals(engine.spawn(engine.one_state({}, numbered(count, 7)))["v" .. count], 7)
  end)
  holds_up_to(1024, function(count)
    lu.assertEquals(tino.world({ vars = numbered(count, 7) })["v" .. count], 7)
  end)
end

function tests.test_targets()
  holds_up_to(256, function(count)
    local names = engine.list(count, function(i)
      return "s" .. i
    end)
    local regions = tino.parallel "p"(named_states(count, {}))
    lu.assertEquals(
      engine.spawn(tino.machine "m" { state "a" { when("true", { to = names }) }, regions }):states(),
      names
    )
  end)
end

function tests.test_drifts()
  holds_up_to(64, function(count)
    local agent, world = engine.spawn(engine.one_state({ drift = numbered(count, 1) }, numbered(count, 0)))
    world:step()
    lu.assertEquals(agent["v" .. count], 1)
  end)
end

function tests.test_names()
  holds_up_to(255, function(length)
    local name = ("n"):rep(length)
    local agent =
      engine.spawn(tino.machine(name) { vars = { [name] = true }, state(name) { on(name, { guard = name }) } })
    lu.assertEquals({ agent:state(), agent[name], agent:call(name) }, { name, true, true })
  end)
  holds_up_to(255, function(length)
    lu.assertFalse(engine.spawn(engine.one_state {}):call(("n"):rep(length)))
  end)
end

function tests.test_slots_and_history()
  for _, field in ipairs { "slots", "history" } do
    holds_up_to(256, function(count)
      tino.stack "s" { [field] = count, tino.action "a" {} }
    end)
  end
end

function tests.test_spawns_and_calls_inside_hooks()
  holds_up_to(64, function(depth)
    local behaviour
    local function breed(self)
      return self.id <= depth and self.world:spawn(behaviour)
    end
    behaviour = engine.one_state { enter = breed }
    lu.assertEquals(#engine.spawn(behaviour).world:agents(), depth + 1)
  end)
  holds_up_to(64, function(depth)
    local world = engine.world()
    local function pass_on(self)
      return self.id > depth and self.id or select(2, world:get(self.id + 1):call "go")
    end
    local behaviour = engine.one_state { on("go", pass_on) }
    for _ = 0, depth do
      world:spawn(behaviour)
    end
    lu.assertEquals({ world:get(1):call "go" }, { true, depth + 1 })
  end)
end

function tests.test_transitions_in_one_settle()
  local function count_to(goal)
    local function count(self)
      self.x = self.x + 1
    end
    return engine.spawn(engine.one_state({ when("x < " .. goal, { to = "only", action = count }) }, { x = 0 })).x
  end
  lu.assertEquals(count_to(10000), 10000)
  lu.assertErrorMsgContains("10000", count_to, 10100)
end

function tests.test_goals_that_wait()
  local agent = engine.spawn(tino.stack "s" { tino.action "a" {} })
  for _ = 1, 100000 do
    agent:add_goal "a"
  end
  lu.assertErrorMsgContains("100000", agent.add_goal, agent, "a")
end

function tests.test_calls_that_wait()
  holds_up_to(100000, function(count)
    local heard = 0
    local function ask(self)
      for _ = 1, count do
        self:call "here"
      end
    end
    local function hear()
      heard = heard + 1
    end
    engine.spawn(engine.one_state { enter = ask, on("here", hear) })
    lu.assertEquals(heard, count)
  end)
end

function tests.test_transitions_taken_together()
  holds_up_to(256, function(count)
    local agent, world = engine.spawn(tino.machine "m" { tino.parallel "p"(named_states(count, { on("go", {}) })) })
    agent:call "go"
    lu.assertEquals(world:stats().transitions, count)
  end)
end

function tests.test_steps_in_one_advance()
  holds_up_to(1000000, function(seconds)
    lu.assertEquals(engine.world():advance(seconds), seconds)
  end)
end

return tests
