-- The limits of behaviours, worlds and the checker.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local probe = require "tests.support.limits.probe"
local tino = require "tino"

local state, on, when = tino.state, tino.on, tino.when
local light, numbered = probe.light, probe.numbered

local limits = {}

local function named_states(count, body)
  return engine.list(count, function(i)
    return state("s" .. i)(body)
  end)
end

local function check_condition(condition)
  lu.assertTrue(engine.spawn(engine.one_state({ on("go", { guard = condition }) }, { x = true })):call "go")
end

-- Behaviours ----------------------------------------------------------------------------------------------------------

limits["states, actions and rules in a behaviour"] = probe.slow(function(count)
  local agent = engine.spawn(tino.machine "m" { named_states(count, {}), on("go", "s" .. count) })
  agent:call "go"
  lu.assertEquals(agent:state(), "s" .. count)
end)

limits["transitions in a behaviour"] = probe.slow(function(count)
  lu.assertTrue(engine.spawn(engine.one_state(probe.repeated(count, on("go", {})))):call "go")
end)

limits["digits of a number in a condition"] = light(function(digits)
  check_condition(("0"):rep(digits - 1) .. "7 == 7")
end)

limits["depth of states"] = light(function(depth)
  local item = state "leaf" {}
  for _ = 2, depth do
    item = state "shell" { item }
  end
  lu.assertEquals(engine.spawn(tino.machine "m" { item }):state(), "leaf")
end)

limits["depth of lists of items"] = light(function(depth)
  local item = state "leaf" {}
  for _ = 1, depth do
    item = { item }
  end
  lu.assertEquals(engine.spawn(tino.machine "m" { item }):state(), "leaf")
end)

limits["depth of variants of variants"] = light(function(depth)
  local behaviour = engine.one_state({}, { x = 0 })
  for i = 1, depth do
    behaviour = behaviour:variant("v" .. i) { vars = { x = i } }
  end
  lu.assertEquals(engine.spawn(behaviour).x, depth)
end)

limits["depth of brackets in a condition"] = light(function(depth)
  check_condition(("("):rep(depth) .. "x" .. (")"):rep(depth))
end)

limits["names, literals and operators in a condition"] = light(function(count)
  check_condition(("not "):rep(1 - count % 2) .. "false" .. (" or x"):rep(math.floor((count - 1) / 2)))
end)

limits["bytes in a condition"] = light(function(length)
  check_condition("x" .. (" "):rep(length - 1))
end)

limits["variables and constants of a behaviour"] = light(function(count)
  local behaviour = tino.machine "m" { vars = numbered(count - 1, 7), consts = { last = 8 }, state "only" {} }
  lu.assertEquals(engine.spawn(behaviour).last, 8)
end)

limits["targets of a transition"] = light(function(count)
  local names, regions = probe.names(count, "s"), tino.parallel "p"(named_states(count, {}))
  lu.assertEquals(
    engine.spawn(tino.machine "m" { state "a" { when("true", { to = names }) }, regions }):states(),
    names
  )
end)

limits["drifts in a state"] = light(function(count)
  local agent, world = engine.spawn(engine.one_state({ drift = numbered(count, 1) }, numbered(count, 0)))
  world:step()
  lu.assertEquals(agent["v" .. count], 1)
end)

limits["bytes in the name of a behaviour, a state or a variable"] = light(probe.each {
  function(length)
    lu.assertEquals(#engine.spawn(tino.machine(("n"):rep(length)) { state "only" {} }).behaviour, length)
  end,
  function(length)
    lu.assertEquals(#engine.spawn(tino.machine "m" { state(("n"):rep(length)) {} }):state(), length)
  end,
  function(length)
    local name = ("n"):rep(length)
    lu.assertTrue(engine.spawn(engine.one_state({ on("go", { guard = name }) }, { [name] = true })):call "go")
  end,
})

limits["actions on a stack"] = light(probe.each {
  function(count)
    tino.stack "s" { slots = count, tino.action "a" {} }
  end,
  function(count)
    local agent = engine.spawn(tino.stack "s" { tino.action "a" {} })
    for _ = 1, count do
      agent:push "a"
    end
    lu.assertEquals(#agent:stack(), count)
  end,
})

limits["actions in a stack's history"] = light(function(count)
  local agent, world =
    engine.spawn(tino.stack "s" { history = count, idle = "a", tino.action "a" { update = engine.succeed } })
  world:step(3 * count)
  lu.assertEquals(#agent:history(), count)
end)

-- Worlds --------------------------------------------------------------------------------------------------------------

limits["variables of a world"] = light(function(count)
  lu.assertEquals(tino.world({ vars = numbered(count, 7) })["v" .. count], 7)
end)

limits["agents alive at once"] = probe.filling("long", function()
  local world, behaviour = engine.world(), engine.one_state {}
  return function()
    world:spawn(behaviour)
  end
end)

limits["states that an agent is spawned in"] = light(function(count)
  local names, regions = probe.names(count, "s"), tino.parallel "p"(named_states(count, {}))
  lu.assertEquals(engine.spawn(tino.machine "m" { state "a" {}, regions }, nil, { state = names }):states(), names)
end)

limits["bytes in the name of a message"] = light(probe.each {
  function(length)
    lu.assertFalse(engine.spawn(engine.one_state {}):call(("n"):rep(length)))
  end,
  function(length)
    engine.world():broadcast(("n"):rep(length))
  end,
  function(length)
    engine.one_state { on(("n"):rep(length), {}) }
  end,
})

limits["messages under way"] = probe.filling("long", function()
  local agent = engine.spawn(engine.one_state {})
  return function()
    agent:send "news"
  end
end)

limits["messages that paused agents keep, in all"] = probe.trimming("long", function(count)
  local world, broken = engine.forgiving_world(), engine.one_state { enter = engine.explode }
  local agents = 2000
  for _ = 1, agents do
    world:spawn(broken)
  end
  local rounds = math.ceil(8.2 * count / agents) -- together, more than may be under way at once
  for _ = 1, rounds do
    world:broadcast "news"
    world:step()
  end
  local stats = world:stats()
  lu.assertEquals(stats.pending + stats.dropped, agents * rounds)
  return stats.pending
end)

limits["steps in a message's delay"] = light(function(steps)
  local agent, world = engine.spawn(engine.one_state {})
  lu.assertTrue(world:cancel(agent:send("late", nil, steps)))
end)

limits["depth of calls and spawns inside hooks"] = light(probe.each {
  function(depth)
    local behaviour
    local function breed(self)
      return self.id <= depth and self.world:spawn(behaviour)
    end
    behaviour = engine.one_state { enter = breed }
    lu.assertEquals(#engine.spawn(behaviour).world:agents(), depth + 1)
  end,
  function(depth)
    local world = engine.world()
    local function pass_on(self)
      return self.id > depth and self.id or select(2, world:get(self.id + 1):call "go")
    end
    local behaviour = engine.one_state { on("go", pass_on) }
    for _ = 0, depth do
      world:spawn(behaviour)
    end
    lu.assertEquals({ world:get(1):call "go" }, { true, depth + 1 })
  end,
})

local function count_in_one_settle(goal)
  local function count(self)
    self.x = self.x + 1
  end
  return engine.spawn(engine.one_state({ when("x < " .. goal, { to = "only", action = count }) }, { x = 0 })).x
end

-- A few more are taken, so that the error can show the loop.
limits["transitions and raised messages in one settle"] = {
  quick = function(limit)
    lu.assertEquals(count_in_one_settle(limit), limit)
    probe.refuses(limit, count_in_one_settle, limit + 100)
  end,
}

limits["transitions that one message or change sets off together"] = light(function(count)
  local agent, world = engine.spawn(tino.machine "m" { tino.parallel "p"(named_states(count, { on("go", {}) })) })
  agent:call "go"
  lu.assertEquals(world:stats().transitions, count)
end)

limits["goals that wait for one agent"] = probe.filling("quick", function()
  local agent = engine.spawn(tino.stack "s" { tino.action "a" {} })
  return function()
    agent:add_goal "a"
  end
end)

limits["calls that wait for one agent"] = light(function(count)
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

limits["raised messages that wait for one agent"] = light(function(count)
  local function flood(self)
    for _ = 1, count do
      self:raise "here"
    end
    self:despawn() -- or it would meet the limit of one settle
  end
  engine.spawn(engine.one_state { enter = flood })
end)

limits["steps in one `advance`"] = probe.heavy(probe.each {
  function(seconds)
    lu.assertEquals(engine.world():advance(seconds), seconds)
  end,
  function(seconds)
    lu.assertEquals(assert(tino.inspect(engine.world())):advance(seconds), seconds)
  end,
})

-- The checker ---------------------------------------------------------------------------------------------------------

local function finding_in_a_ring(length)
  local states = engine.list(length, function(i)
    return state("s" .. i) { when("x > 0", "s" .. i % length + 1) }
  end)
  return tino.check(tino.machine "ring" { vars = { x = 0 }, states })[1].kind
end

limits["transitions in a loop"] = {
  quick = function(limit)
    lu.assertEquals({ finding_in_a_ring(limit), finding_in_a_ring(limit + 1) }, { "loop", "skipped" })
  end,
}

-- Saves ---------------------------------------------------------------------------------------------------------------

limits["depth of tables inside what `encode` gives"] = probe.light(function(depth)
  local world, data = tino.world(), true
  world.mem.act = print
  for _ = 3, depth do -- `mem` and the function are the first two levels
    data = { data }
  end
  local text = assert(world:save {
    encode = function()
      return data
    end,
  })
  assert(tino.restore(text, {}, { decode = tostring }))
end)

-- Each history takes a bit for every node, in every agent.
limits["times its size that a save's older behaviours may take in memory"] = {
  long = function(limit)
    local histories = engine.list(2000, function(i)
      return tino.history("h" .. i) {}
    end)
    local world, older = tino.world(), engine.one_state { histories, tino.state "inner" {} }
    local function restore_with(count)
      while world:stats().agents < count do
        world:spawn(older)
      end
      assert(tino.restore(assert(world:save()), { engine.one_state {} }))
    end
    restore_with(100)
    probe.refuses(limit, restore_with, 400)
  end,
}

return limits
