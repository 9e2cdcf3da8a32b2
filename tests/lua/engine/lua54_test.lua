-- What only Lua 5.4 has: integers, and variables that are closed.
-- Not under LuaJIT: it has neither.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local tests = {}

function tests.test_numbers_are_doubles_and_whole_ones_read_back_as_integers()
  local agent = engine.spawn(engine.one_state({}, { x = 1.0 }))
  lu.assertEquals(math.type(agent.x), "integer")
  for value, kind in pairs { [-3.0] = "integer", [2 ^ 53] = "integer", [0.5] = "float", [1e300] = "float" } do
    agent.x = value + 0.0
    lu.assertEquals({ agent.x, math.type(agent.x) }, { value, kind })
  end
  agent.x = (1 << 53) + 1
  lu.assertEquals(agent.x, 1 << 53)
  agent.x = math.maxinteger
  lu.assertEquals({ agent.x, math.type(agent.x) }, { 2 ^ 63, "float" })
end

function tests.test_ids_ticks_and_draws_are_integers()
  local agent, world = engine.spawn(engine.one_state {})
  local widest = world:random(math.mininteger, math.maxinteger)
  for _, number in ipairs { agent.id, world.tick, agent:send "a", world:random(6), widest, (world:advance(2)) } do
    lu.assertEquals(math.type(number), "integer")
  end
end

local function closing(journal, on_close)
  return tino.machine "m" {
    tino.state "a" {
      run = function(self)
        local _ <close> = setmetatable({}, { __close = on_close or journal.hook "closed" })
        journal.add "started"
        self:wait_for "boom"
        error "bang"
      end,
      exit = journal.hook "-a",
      tino.on("leave", "b"),
    },
    journal.state "b",
  }
end

function tests.test_a_run_is_closed_on_exit_despawn_reload_and_error()
  local journal, world = engine.journal(), engine.forgiving_world()
  local behaviour = closing(journal)
  local agents = engine.list(4, function()
    return world:spawn(behaviour)
  end)
  world:step()
  journal.take()
  agents[1]:call "leave"
  journal.expect "closed -a +b"
  agents[2]:despawn()
  journal.expect "closed -a"
  agents[3]:call "boom"
  world:step()
  journal.expect "closed"
  world:reload(closing(journal))
  journal.expect "closed"
  world:step()
  journal.expect "started started"
end

function tests.test_an_error_or_a_wait_while_closing_pauses_the_agent_after_the_transition()
  local agent
  local function wait()
    agent:wait()
  end
  for cause, on_close in pairs { bang = engine.explode, ["own run"] = wait, yield = coroutine.yield } do
    local world = engine.forgiving_world()
    agent = world:spawn(closing(engine.journal(), on_close))
    world:step()
    agent:call "leave"
    lu.assertEquals(agent:state(), "b")
    lu.assertStrContains(agent:fault(), cause)
  end
end

function tests.test_a_script_that_closes_or_resumes_a_run_only_faults_it()
  for _, meddle in ipairs { coroutine.close, coroutine.resume } do
    local world, thread = engine.forgiving_world(), nil
    local agent = world:spawn(engine.one_state {
      run = function(self)
        thread = coroutine.running()
        self:wait()
      end,
    })
    world:step()
    meddle(thread)
    world:step()
    lu.assertStrContains(agent:fault(), "coroutine")
  end
end

return tests
