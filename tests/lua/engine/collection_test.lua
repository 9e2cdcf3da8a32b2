-- What the collector may take, and what it may not.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local tests = {}

---Whether the value that `make` returns is collected. A coroutine leaves nothing on this stack.
local function is_collected(make, keeps_compiled_code)
  local weak = setmetatable({}, { __mode = "k" })
  coroutine.wrap(function()
    weak[make()] = true
  end)()
  engine.collect(keeps_compiled_code)
  return next(weak) == nil
end

local function sleep(self)
  self:wait(100)
end

local sleeper = tino.machine "sleeper" {
  vars = { friend = tino.ref },
  tino.state "a" { run = sleep, tino.on("again", "a") },
}

function tests.test_a_world_is_collected_though_its_hooks_messages_and_agents_refer_to_it()
  lu.assertTrue(is_collected(function()
    local world = engine.world()
    local function touch()
      world.mem.touched = true
    end
    local agent = world:spawn(engine.one_state { enter = touch, run = sleep }, nil, { mem = { world } })
    agent:send("later", world, 9)
    world:observe(touch)
    world:step()
    return world
  end))
end

function tests.test_a_world_is_collected_though_hot_loops_used_it()
  local counter = engine.one_state({ tino.on("ask", engine.succeed) }, { count = 0, flag = false })
  local function used_world()
    local agent, world = engine.spawn(counter)
    for _ = 1, 300 do -- enough for LuaJIT to compile it
      agent.count = agent.count + 1
    end
    for _ = 1, 300 do
      world:step()
      agent.flag = agent:call "ask"
    end
    return world
  end
  for _ = 1, 5 do
    lu.assertTrue(is_collected(used_world, true))
  end
end

function tests.test_an_item_is_collected_though_its_hook_refers_to_it()
  lu.assertTrue(is_collected(function()
    local module = {}
    module.item = tino.on("ask", function()
      return module
    end)
    return module.item
  end))
end

function tests.test_an_agent_keeps_its_mem()
  local agent = engine.spawn(sleeper)
  agent.mem.word = "kept"
  engine.collect()
  lu.assertEquals(agent.mem.word, "kept")
end

function tests.test_an_agent_keeps_its_world_and_its_behaviour()
  local agent = engine.spawn(engine.one_state { tino.on("ask", engine.succeed) })
  engine.collect()
  agent.world:step()
  lu.assertEquals({ agent:call "ask" }, { true, true })
end

function tests.test_a_dead_agent_is_collected_and_a_living_one_is_not()
  local other, world = engine.spawn(sleeper)
  local function spawn()
    local agent = world:spawn(sleeper)
    agent.mem.self, other.friend = agent, agent
    world:step()
    return agent
  end
  lu.assertFalse(is_collected(spawn))
  lu.assertTrue(is_collected(function()
    local agent = spawn()
    agent:despawn()
    lu.assertFalse(pcall(other.send, other, "", nil, { from = agent }))
    return agent
  end))
end

function tests.test_a_reload_lets_go_of_the_old_definition()
  local world = engine.world()
  lu.assertTrue(is_collected(function()
    local old = engine.one_state { run = sleep }
    world:spawn(old)
    world:step()
    world:reload(engine.one_state {})
    return old
  end))
end

function tests.test_a_dead_agent_that_a_finaliser_saved_cannot_take_the_place_of_a_living_one()
  local world, saved = engine.world(), nil
  coroutine.wrap(function()
    local dead = world:spawn(sleeper)
    dead:despawn()
    world:step()
    engine.when_collected(function()
      saved = dead
    end)
  end)()
  engine.collect()
  local agent = world:spawn(sleeper)
  agent:send("hello", nil, { from = assert(saved) })
  lu.assertIs(world:get(agent.id), agent)
end

function tests.test_a_world_in_steady_use_does_not_grow()
  local world, count = engine.world(), 0
  local function bytes_after_churn()
    for _ = 1, 10 do
      for _ = 1, 50 do
        local agent = world:spawn(sleeper)
        count = count + 1
        agent.friend = agent
        agent:call("again." .. count, {})
        agent:send("late." .. count, {}, { from = agent, delay = 2 })
        world:step()
        agent:despawn()
      end
      world:reload(sleeper)
      collectgarbage()
    end
    return world:stats().bytes
  end
  local warm = bytes_after_churn()
  lu.assertAlmostEquals(bytes_after_churn(), warm, 4000) -- a leak of 8 bytes an agent would show
end

return tests
