-- Work that is interrupted half way, by a push, a fault, a reload, a metamethod or a finaliser, is not lost.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, final, action, on = tino.state, tino.final, tino.action, tino.on

local tests = {}

function tests.test_a_covered_action_keeps_all_its_waiting_dones()
  local journal = engine.journal()
  local function region(name)
    return state(name) {
      state "busy" { on("finish", "end") },
      final "end" { set = { x = 1 } },
      tino.done(journal.hook(name)),
    }
  end
  local agent, world = engine.spawn(tino.stack "s" {
    vars = { x = 0 },
    tino.when("x > 0", "cover"),
    action "job" { tino.parallel "p" { region "left", region "right", tino.done "over" }, final "over" {} },
    action "cover" {},
  })
  agent:push "job"
  agent:call "finish"
  agent:pop()
  world:step()
  journal.expect "left right"
  lu.assertEquals(agent:history(), { "job" })
end

function tests.test_a_covered_state_that_becomes_final_ends_its_action_on_resume()
  local function stack(word)
    return tino.stack "s" { action "job" { word "last" {} }, action "cover" {} }
  end
  local agent, world = engine.spawn(stack(state), nil, { state = { "job", "cover" } })
  world:reload(stack(final))
  agent:pop()
  world:step()
  lu.assertEquals(agent:history(), { "job" })
end

function tests.test_a_done_whose_guard_raised_is_kept()
  local world = engine.forgiving_world()
  local function guard()
    return assert(world.mem.mended)
  end
  local agent = world:spawn(tino.machine "m" {
    state "a" { update = engine.succeed, tino.done { to = "b", guard = guard } },
    state "b" {},
  })
  world:step()
  world.mem.mended = true
  agent:resume()
  world:step()
  lu.assertEquals(agent:state(), "b")
end

function tests.test_a_state_that_is_done_hears_the_handler_that_a_reload_adds()
  local function machine(handler)
    return tino.machine "m" { state "a" { run = engine.succeed, handler }, state "b" {} }
  end
  local agent, world = engine.spawn(machine(false))
  world:step()
  world:reload(machine(tino.done "b"))
  world:step()
  lu.assertEquals(agent:state(), "b")
end

function tests.test_an_error_while_a_failure_unwinds_leaves_the_actions_beneath_alone()
  local journal, world = engine.journal(), engine.forgiving_world()
  local function run(self, data)
    journal.add(data)
    return data == "base" and self:wait(99)
  end
  local agent = world:spawn(tino.stack "s" { action "a" { run = run, exit = engine.explode } })
  for _, data in ipairs { "base", "top" } do
    agent:push("a", data)
    world:step()
  end
  agent:resume()
  world:step()
  journal.expect "base top"
end

function tests.test_a_history_never_enters_two_rules_after_a_reload()
  local function machine(inside)
    return tino.machine "m" {
      state "home" { tino.history "h" { deep = true }, on("leave", "away"), inside },
      state "away" { on("back", "h") },
    }
  end
  local agent, world = engine.spawn(machine(tino.parallel "p" { state "x" {}, state "y" {} }))
  agent:call "leave"
  world:reload(machine(state "p" { tino.rule "first" { state "x" {} }, tino.rule "second" { state "y" {} } }))
  agent:call "back"
  lu.assertEquals(agent:states(), { "x" })
end

function tests.test_a_place_may_send_while_a_dead_agents_broadcast_reads_it()
  local journal, world = engine.journal(), engine.world()
  local behaviour = tino.machine "m" {
    body = { speed = 1 },
    state "a" {
      on("hello", function(_, _, sender)
        journal.add(sender.id)
      end),
    },
  }
  local dead, living = world:spawn(behaviour), world:spawn(behaviour)
  dead:despawn()
  local function coordinate()
    living:send("other", nil, { from = living }, "surplus", "arguments")
    return 0
  end
  world:broadcast("hello", nil, { from = dead, at = setmetatable({}, { __index = coordinate }), radius = 1 })
  world:step()
  journal.expect "1"
end

function tests.test_a_world_that_a_finaliser_saved_works_or_raises()
  local behaviour = engine.one_state {}
  local function abandon(finalisers, save)
    local world = engine.world()
    world:spawn(behaviour)
    for _ = 1, finalisers do -- these run between the one that saves the world and the world's own
      engine.when_collected(function() end)
    end
    engine.when_collected(function()
      save(world)
    end)
  end
  for round = 1, 2 do
    local saved
    collectgarbage "stop"
    coroutine.wrap(abandon)(5000 + round, function(world)
      saved = world
    end)
    collectgarbage "restart"
    repeat
      tostring {} -- used, or LuaJIT would not make it
    until saved
    for _ = 1, 5000 do
      local ok, result = pcall(saved.agents, saved)
      assert(ok and #result == 1 or result:find "collected")
    end
  end
end

return tests
