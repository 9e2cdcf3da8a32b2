-- `send`, `broadcast`, `call` and `cancel`.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on = tino.state, tino.on

local tests = {}

---Agents that note each message as `tick:id:data:sender`, and run the function that comes with "do".
local function crowd(count)
  local journal, world = engine.journal(), engine.world()
  local behaviour = engine.one_state {
    on("do", function(self, job)
      return job(self)
    end),
    on("m", function(self, data, sender)
      journal.add(world.tick, self.id, data, sender and sender.id)
    end),
  }
  return world, journal, engine.list(count, function()
    return world:spawn(behaviour)
  end), behaviour
end

function tests.test_two_agents_that_shoot_in_one_step_are_both_hit()
  local world = engine.world()
  local duellist = tino.machine "duellist" {
    state "aiming" {
      run = function(self)
        world:get(3 - self.id):send "hit"
      end,
      on("hit", "fallen"),
    },
    tino.final "fallen" {},
  }
  local first, second = world:spawn(duellist), world:spawn(duellist)
  world:step()
  lu.assertFalse(first:finished() or second:finished())
  world:step()
  lu.assertTrue(first:finished() and second:finished())
end

function tests.test_options_are_a_delay_or_a_table()
  local world, journal, agents = crowd(2)
  agents[1]:send("m", "a", 3)
  agents[1]:send("m", "b", { delay = 2, from = agents[2] })
  agents[1]:send("m", "c", {})
  agents[1]:call("m", "d", { from = agents[1] })
  world:step(3)
  journal.expect "0:1:d:1 1:1:c:nil 2:1:b:2 3:1:a:nil"
end

function tests.test_the_sender_is_by_default_the_agent_whose_hook_is_running()
  local world, journal, agents = crowd(3)
  agents[1]:call("do", function()
    agents[2]:call("do", function()
      agents[3]:send("m", "inner")
    end)
    agents[3]:send("m", "outer")
    agents[3]:call("m", "call")
  end)
  world:step()
  journal.expect "0:3:call:1 1:3:inner:2 1:3:outer:1"
end

function tests.test_cancel_says_whether_it_was_in_time()
  local world, journal, agents = crowd(1)
  local withdrawn, late, all = agents[1]:send("m", "a"), agents[1]:send("m", "b"), world:broadcast("m", "c")
  lu.assertEquals({ world:cancel(withdrawn), world:cancel(withdrawn), world:cancel(all) }, { true, false, true })
  world:step()
  agents[1]:send("m", "d")
  lu.assertEquals({ world:cancel(late), world:cancel(withdrawn), world:cancel(0) }, { false, false, false })
  world:step()
  journal.expect "1:1:b:nil 2:1:d:nil"
end

function tests.test_a_message_can_be_cancelled_in_the_step_in_which_it_is_due()
  local world, journal, agents = crowd(1)
  local id
  agents[1]:send("do", function()
    journal.add(world:cancel(id))
  end)
  id = agents[1]:send "m"
  world:step()
  journal.expect "true"
end

function tests.test_a_broadcast_reaches_those_alive_at_delivery_but_the_sender()
  local world, journal, agents, behaviour = crowd(4)
  world:broadcast("m", "x", { from = agents[2], delay = 2 })
  world:step()
  agents[3]:despawn()
  world:spawn(behaviour)
  world:step()
  journal.expect "2:1:x:2 2:4:x:2 2:5:x:2"
end

function tests.test_kind_narrows_a_broadcast()
  local world, journal, _, behaviour = crowd(1)
  world:spawn(behaviour:variant "special" {})
  world:spawn(tino.machine "stranger" { state "a" { on("m", engine.explode) } })
  world:broadcast("m", "all", { kind = "one" })
  world:broadcast("m", "few", { kind = "special" })
  world:step()
  journal.expect "1:1:all:nil 1:2:all:nil 1:2:few:nil"
end

function tests.test_a_call_settles_before_and_after_and_gives_the_actions_result()
  local function answer(self, data)
    self.x = 2
    return data
  end
  local agent = engine.spawn(tino.machine "m" {
    vars = { x = 0 },
    on("echo", answer),
    state "a" { tino.when("x == 1", "b") },
    state "b" { on("ask", answer), tino.when("x == 2", { to = "c", action = engine.succeed }) },
    state "c" {},
  })
  lu.assertEquals({ agent:call "ask" }, { false })
  agent.x = 1
  lu.assertEquals({ agent:call("ask", "answer") }, { true, "answer" })
  lu.assertEquals(agent:state(), "c")
  lu.assertEquals({ agent:call("echo", false) }, { true, false })
end

function tests.test_a_call_to_an_agent_inside_a_hook_waits_for_it_to_end()
  local _, journal, agents = crowd(2)
  agents[1]:call("do", function(self)
    journal.add(self:call("m", "own"))
    agents[2]:call("do", function()
      journal.add(self:call("m", "back"))
    end)
    journal.add "end"
  end)
  journal.expect "nil nil end 0:1:own:1 0:1:back:2"
end

function tests.test_data_is_any_value_and_is_never_copied()
  local got
  local agent, world = engine.spawn(engine.one_state {
    on("m", function(_, data)
      got = data
    end),
  })
  for _, data in ipairs { {}, print, false, 0.5, "text", agent, world, io.stdout, coroutine.create(print) } do
    agent:send("m", data)
    collectgarbage "step"
    world:step()
    lu.assertTrue(rawequal(got, data))
  end
end

function tests.test_message_describes_the_one_being_handled()
  local world, seen = tino.world { rate = 4 }, nil
  local agent = world:spawn(engine.one_state {
    on("hit", function(self)
      seen = self:message()
    end),
  })
  world:step()
  agent:send("hit.fire", 7, { delay = 0.5, from = agent })
  world:step(2)
  lu.assertEquals(seen, { name = "hit.fire", data = 7, sender = agent, sent = 0.25, due = 0.75 })
  lu.assertNil(agent:message())
end

function tests.test_a_message_to_a_despawned_agent_is_dropped_and_one_from_it_arrives()
  local world, journal, agents, behaviour = crowd(2)
  agents[1]:send("m", "early", 3)
  agents[2]:send("m", "farewell", { from = agents[1], delay = 3 })
  agents[1]:despawn()
  agents[1]:send("m", "late")
  lu.assertFalse(agents[1]:call "m")
  agents[1] = nil
  world:step()
  engine.collect()
  world:spawn(behaviour)
  world:step(2)
  journal.expect "3:2:farewell:1"
  lu.assertEquals(world:stats().dropped, 3)
end

function tests.test_spawn_from_a_hook_acts_at_once()
  local world, journal, agents = crowd(1)
  agents[1]:call("do", function()
    journal.add(world:spawn(tino.machine "child" { journal.state "a" }):state())
  end)
  journal.expect "+a a"
end

function tests.test_many_and_long_message_names_are_told_apart()
  local long = ("x"):rep(100)
  local agent, world = engine.spawn(engine.one_state {
    on(long, engine.succeed),
    on("n", function(self)
      return self:message().name
    end),
  })
  for i = 1, 2000 do
    lu.assertEquals(select(2, agent:call("n." .. i)), "n." .. i)
  end
  lu.assertEquals({ (agent:call(long)), (agent:call(long .. "x")) }, { true, false })
  lu.assertEquals(world:spawn(tino.machine "late" { vars = { x = 4 }, state "a" {} }).x, 4)
end

return tests
