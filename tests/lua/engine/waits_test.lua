-- `run` hooks and their waits.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on = tino.state, tino.on

local tests = {}

---Spawns an agent whose `run` is `script(self, note)`; `note` adds its arguments and the tick to the journal.
local function running(script, ...)
  local journal, world = engine.journal(), engine.world { vars = { alarm = false } }
  local function note(...)
    journal.add(world.tick, ...)
  end
  local function run(self)
    script(self, note)
  end
  return world:spawn(engine.one_state({ run = run, ... }, { x = 0 })), world, journal
end

function tests.test_a_run_starts_in_the_first_act_phase_with_the_data_and_sender()
  local journal = engine.journal()
  local agent, world = engine.spawn(tino.machine "m" {
    state "a" { on("go", "b") },
    state "b" {
      run = function(self, data, sender)
        journal.add(self.world.tick, data, sender == self)
      end,
    },
  })
  agent:call("go", "now", { from = agent })
  journal.expect ""
  world:step(3)
  journal.expect "1:now:true"
end

function tests.test_a_run_stops_when_its_state_is_left_and_starts_afresh()
  local agent, world, journal = running(function(self, note)
    note "start"
    self:wait(3)
    note "end"
  end, on("again", "only"))
  world:step(2)
  agent:call "again"
  world:step(6)
  journal.expect "1:start 3:start 6:end"
end

function tests.test_wait_takes_seconds_or_one_step()
  local _, world, journal = running(function(self, note)
    self:wait()
    note()
    for _, seconds in ipairs { 0, 1, 2.5, math.huge } do
      self:wait(seconds)
      note()
    end
  end)
  world:step(2000)
  journal.expect "2 3 4 7"
end

function tests.test_wait_until_returns_at_once_if_it_holds()
  local _, world, journal = running(function(self, note)
    self:wait_until "x == 0 and is('only')"
    self:wait_until(engine.succeed)
    note()
  end)
  world:step(3)
  journal.expect "1"
end

function tests.test_wait_until_follows_variables_the_world_and_functions()
  local agent, world, journal = running(function(self, note)
    self:wait_until "x > 2"
    note()
    self:wait_until "world.alarm"
    note()
    self:wait_until(function(me)
      return me.mem.ready
    end)
    note()
  end)
  agent.x = 2
  world:step(3)
  agent.x = 3
  world:step(3)
  world.alarm = true
  world:step(3)
  agent.mem.ready = true
  world:step(3)
  journal.expect "4 7 10"
end

function tests.test_wait_for_gives_the_message_or_false_when_the_time_is_up()
  local agent, world, journal = running(function(self, note)
    local heard, data, sender = self:wait_for("hit", 5)
    note(heard, data, sender == self)
    note(self:wait_for("hit", 5))
  end)
  agent:send("miss", 1, 2)
  agent:send("hit.fire", 2, { delay = 3, from = agent })
  world:step(20)
  journal.expect "3:true:2:true 8:false"
end

function tests.test_wait_for_sees_only_what_comes_while_it_waits_and_consumes_none()
  local handled = engine.journal()
  local agent, world, journal = running(function(self, note)
    self:wait(2)
    note(select(2, self:wait_for "hit"), nil)
  end, on("hit", handled.data "on"))
  for tick = 1, 5 do
    agent:send("hit", tick, tick)
  end
  world:step(6)
  journal.expect "4:4:nil"
  handled.expect "on:1 on:2 on:3 on:4 on:5"
end

function tests.test_a_wait_ends_in_the_act_phase()
  local agent, world, journal = running(function(self, note)
    self:wait_for "go"
    note "woken"
  end)
  world:step()
  agent:call "go"
  journal.expect ""
  world:observe(function(event)
    journal.add(event.name)
  end)
  agent:send "later"
  world:step()
  journal.expect "later 2:woken"
end

function tests.test_waits_belong_to_the_agents_own_run()
  for method, argument in pairs { wait = 1, wait_until = "x > 0", wait_for = "go" } do
    local function refused(agent)
      engine.misuse(function()
        agent[method](agent, argument)
      end, "own run")
    end
    local other = running(function() end)
    local agent, world, journal = running(function(self, note)
      local neighbour = self.world:spawn(tino.machine "n" { vars = { x = 0 }, state "a" { enter = refused } })
      refused(neighbour)
      refused(other)
      coroutine.wrap(refused)(self)
      note "checked"
    end, on("try", refused))
    refused(agent)
    lu.assertTrue(agent:call "try")
    world:step()
    journal.expect "1:checked"
  end
end

function tests.test_a_wait_may_stand_in_pcall_and_the_step_in_a_coroutine()
  local _, world, journal = running(function(self, note)
    note((pcall(self.wait, self, 2)))
  end)
  for _ = 1, 3 do
    coroutine.wrap(world.step)(world)
  end
  journal.expect "3:true"
end

return tests
