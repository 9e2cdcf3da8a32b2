-- Variables, constants, conditions and durations.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local state, on, when, after = tino.state, tino.on, tino.when, tino.after

local tests = {}

local holder = tino.machine "holder" {
  vars = { energy = 100, armed = false, mood = "calm", enemy = tino.ref },
  consts = { sight = 30 },
  state "alone" { when("enemy", "hunting"), when("sight > 35", "seeing") },
  state "hunting" { when("not enemy", "alone") },
  state "seeing" {},
}

function tests.test_each_agent_has_its_own_variables()
  local agent, world = engine.spawn(holder)
  local other = world:spawn(holder)
  agent.energy, agent.armed, agent.mood = 0.1, true, "a\0b"
  lu.assertEquals({ agent.energy, agent.armed, agent.mood }, { 0.1, true, "a\0b" })
  lu.assertEquals({ other.energy, other.armed, other.mood, other.sight }, { 100, false, "calm", 30 })
end

function tests.test_the_default_fixes_the_type()
  local agent = engine.spawn(holder)
  local wrong = { energy = { "1", true, {}, agent }, armed = { 0, "" }, mood = { 1 }, enemy = { 1, true } }
  for name, values in pairs(wrong) do
    local before = agent[name]
    for i = 1, #values + (name == "enemy" and 0 or 1) do -- the one more is nil
      engine.misuse(function()
        agent[name] = values[i]
      end, name)
    end
    lu.assertEquals(agent[name], before)
  end
end

function tests.test_a_ref_is_a_boolean_in_conditions_and_empties_on_despawn()
  local agent, world = engine.spawn(holder)
  local enemy = world:spawn(holder)
  lu.assertNil(agent.enemy)
  agent.enemy = enemy
  world:step()
  lu.assertIs(agent.enemy, enemy)
  lu.assertEquals(agent:state(), "hunting")
  enemy:despawn()
  lu.assertNil(agent.enemy)
  world:spawn(holder)
  world:step()
  lu.assertEquals({ agent:state(), agent.enemy }, { "alone" })
  agent.enemy = agent
  agent.enemy = nil
  lu.assertNil(agent.enemy)
  engine.misuse(function()
    agent.enemy = engine.spawn(holder)
  end, "world")
end

function tests.test_constants_cannot_be_written()
  local agent, world = engine.spawn(holder)
  engine.misuse(function()
    agent.sight = 1
  end, "constant")
  engine.misuse(function()
    world:spawn(holder, { sight = 1 })
  end, "constant")
end

function tests.test_tuning_reaches_every_agent_but_variants_that_set_their_own()
  local agent, world = engine.spawn(holder)
  local plain, own =
    world:spawn(holder:variant "plain" {}), world:spawn(holder:variant "own" { consts = { sight = 5 } })
  world:tune("holder", { sight = 40 })
  lu.assertEquals({ agent.sight, plain.sight, own.sight, world:spawn(holder).sight }, { 40, 40, 5, 40 })
  lu.assertEquals(engine.spawn(holder).sight, 30)
  world:step()
  lu.assertEquals({ agent:state(), plain:state(), own:state() }, { "seeing", "seeing", "alone" })
  world:reload(holder)
  lu.assertEquals({ agent.sight, plain.sight, own.sight }, { 30, 30, 5 })
end

function tests.test_mem_is_a_plain_table_for_each_agent_and_the_world()
  local agent, world = engine.spawn(holder)
  agent.mem.post, world.mem.score = print, 3
  engine.collect()
  lu.assertEquals({ agent.mem, world.mem, world:spawn(holder).mem }, { { post = print }, { score = 3 }, {} })
  lu.assertNil(getmetatable(agent.mem))
end

function tests.test_world_variables_serve_lua_and_conditions()
  local world = engine.world { vars = { alarm = false } }
  local agent = world:spawn(tino.machine "m" { state "a" { when("world.alarm", "b") }, state "b" {} })
  world:step()
  lu.assertEquals({ world.alarm, agent:state() }, { false, "a" })
  world.alarm = true
  world:step()
  lu.assertEquals({ world.alarm, agent:state() }, { true, "b" })
  engine.misuse(function()
    world.alarm = 1
  end, "boolean")
end

function tests.test_world_variables_in_conditions_are_checked_at_spawn()
  local world = engine.world { vars = { alarm = false } }
  for condition, cause in pairs { ["world.alram"] = "'alarm'", ["world.alarm > 1"] = "boolean" } do
    local behaviour = engine.one_state { when(condition, "only") }
    lu.assertErrorMsgContains(cause, world.spawn, world, behaviour)
  end
  lu.assertEquals(world:agents(), {})
end

function tests.test_the_names_of_fields_and_methods_cannot_be_declared()
  local agents = "id world mem alive despawn state states is finished go raise send call message fault resume wait "
    .. "wait_until wait_for add_goal push pop stack history decide explain distance_to can_see move_to halt travel_to"
  for name in agents:gmatch "%S+" do
    for _, field in ipairs { "vars", "consts" } do
      engine.misuse(function()
        tino.machine "m" { [field] = { [name] = 0 }, state "a" {} }
      end, name)
    end
  end
  local worlds = "tick time dt mem random agents get stats observe spawn step advance broadcast cancel tune reload "
    .. "save grid near key"
  for name in worlds:gmatch "%S+" do
    engine.misuse(function()
      tino.world { vars = { [name] = 0 } }
    end, name)
  end
end

function tests.test_later_built_ins_give_way_to_a_declared_name()
  local world = engine.world { vars = { census = 1, behaviours = 2 } }
  local agent = world:spawn(engine.one_state({}, { goals = 3, behaviour = "good" }))
  agent.goals = agent.goals + 1
  lu.assertEquals({ world.census, world.behaviours, agent.goals, agent.behaviour }, { 1, 2, 4, "good" })
  lu.assertEquals(world:spawn(holder).behaviour, "holder")
end

-- Conditions ----------------------------------------------------------------------------------------------------------

local function holds(condition)
  return engine
    .spawn(tino.machine "m" {
      vars = { x = 7, yes = true, mood = "it's", enemy = tino.ref },
      consts = { two = 2 },
      state "outer" { state "inner" { on("ask", { guard = condition }) } },
      state "other" {},
    })
    :call "ask"
end

function tests.test_conditions_are_a_subset_of_lua()
  for _, condition in ipairs {
    "x + 1 == 8 and x - 1 == 6 and x * two == 14 and x / two == 3.5",
    "x % 4 == 3 and -x % 4 == 1 and x % -4 == -1",
    "2 ^ 3 ^ 2 == 512 and -two ^ 2 == -4 and 2 ^ -1 == .5 and 1 + 2 * 3 == x and (1 + 2) * 3 == 9",
    "x >= 7 and x <= 7 and x ~= 8 and x < 1e1 and x > 0x6 and x < math.huge",
    "true or yes and false",
    "abs(-x) == 7 and min(x, two) == 2 and max(1, x, 3) == 7 and sqrt(49) == x and floor(-0.5) == -1",
    [[mood == "it's" and mood == 'it\'s' and mood ~= '']],
    "yes == true and not enemy and enemy == nil",
    "is('outer') and is('inner') and not is('other')",
  } do
    lu.assertTrue(holds(condition), condition)
    lu.assertFalse(holds(("not (%s)"):format(condition)), condition)
  end
end

function tests.test_a_function_serves_as_a_condition_with_the_data_and_sender()
  local agent = engine.spawn(engine.one_state {
    on("hit", {
      guard = function(self, data, sender)
        return data > 5 and sender == self
      end,
    }),
  })
  lu.assertTrue(agent:call("hit", 6, { from = agent }))
  lu.assertFalse(agent:call("hit", 5, { from = agent }))
  lu.assertFalse(agent:call("hit", 6))
end

function tests.test_a_function_condition_is_called_in_every_step()
  local ticks = {}
  local function look(self)
    ticks[self.world.tick + 1] = true
    return self.world.tick == 4
  end
  local agent, world = engine.spawn(tino.machine "m" { state "a" { when(look, "b") }, state "b" {} })
  world:step(9)
  lu.assertEquals({ ticks, agent:state() }, { { true, true, true, true, true }, "b" })
end

function tests.test_a_duration_is_read_when_its_timer_is_set_after_set_and_enter()
  local journal = engine.journal()
  local function patience(self)
    return self.patience
  end
  local agent, world = engine.spawn(engine.one_state({
    set = { patience = 2 },
    enter = function(self)
      self.patience = self.patience + 1
    end,
    after("patience * 2", journal.timed "text"),
    after(patience, journal.timed "function"),
    after(4, journal.timed "number"),
  }, { patience = 50 }))
  agent.patience = 1
  world:step(9)
  journal.expect "function@3 number@4 text@6"
end

return tests
