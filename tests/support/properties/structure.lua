-- Random machines, stacks and rule sets under random input and reloads.

local engine = require "tests.support.engine"
local generate = require "tests.support.random_behaviours"
local legal = require "tests.support.legal_states"
local lu = require "luaunit"
local tino = require "tino"

local properties = {}

local KINDS = { "machine", "stack", "rules" }
local ROUNDS = 60

---Hooks whose results follow from the agent and the tick, so that two worlds can be compared.
local function hooks(note, with_runs)
  return function(what, node)
    if what == "run" and not with_runs then
      return nil
    end
    return function(self)
      note(self, what, node)
      generate.cut_loops_short(self, what)
      local beat = (self.world.tick + #node.name + self.id) % 7
      if what == "run" then
        self:wait(beat)
      elseif what == "duration" then
        return 3
      elseif what == "update" then
        return beat < 2, beat == 2 and self.flag and "failed" or nil
      end
      return what == "condition" and beat < 3 or nil
    end
  end
end

local function disturb(dice, agent, plan)
  local deed, world = dice.roll(8), agent.world
  if deed == 1 then
    agent.x, agent.y = dice.roll(0, 4), dice.roll(0, 4)
  elseif deed == 2 then
    agent.flag, agent.foe, agent.mood = dice.chance(0.5), dice.chance(0.5) and agent or nil, "calm"
  elseif deed == 3 then
    world.alarm = not world.alarm
  elseif deed == 4 then
    agent:send(dice.pick(generate.MESSAGES), nil, dice.roll(4))
  elseif deed == 5 and plan.kind == "stack" then
    agent[dice.pick { "push", "add_goal", "pop" }](agent, dice.pick(plan).name)
  else
    agent:call(dice.pick(generate.MESSAGES))
  end
end

local function new_world(seed)
  return (engine.forgiving_world { seed = seed, vars = { alarm = false } })
end

---The active nodes are always a legal set, and each that is entered exits exactly once.
function properties.states_stay_legal(dice, seed)
  local kind, ledger, world = KINDS[seed % 3 + 1], legal.ledger(), new_world(seed)
  local name_count = dice.pick { 8, 14, 24 }
  local plan = generate.plan(dice, kind, name_count)
  local agent = world:spawn(generate.build(plan, hooks(ledger.note, true)))
  for _ = 1, ROUNDS do
    disturb(dice, agent, plan)
    ledger.check(agent, plan)
    world:step(dice.roll(0, 1))
    if dice.chance(0.12) then
      plan = generate.plan(dice, kind, name_count)
      assert(world:reload(generate.build(plan, hooks(ledger.note, true))))
    end
    ledger.check(agent, plan)
  end
  agent:despawn()
  ledger.check_closed()
end

---What the hooks and states of an agent did, up to its first fault, since a reload would wake it.
local function story(plan, seed, how)
  local dice, world, lines = engine.dice(seed), new_world(seed), {}
  local function note(_, what, node)
    if what ~= "condition" and what ~= "duration" and what ~= "goal" then -- these are only asked
      lines[#lines + 1] = ("%d %s %s"):format(world.tick, what, node.name)
    end
  end
  local agent = world:spawn(generate.build(plan, hooks(note, how.runs), how.extra))
  for _ = 1, ROUNDS do
    disturb(dice, agent, plan)
    world:step()
    if agent:fault() then
      break
    elseif dice.chance(0.2) and how.reloads then
      assert(world:reload(generate.build(plan, hooks(note))))
    end
    lines[#lines + 1] = ("%s %s %g"):format(
      table.concat(agent:states(), ","),
      table.concat(agent:stack(), ","),
      agent.y
    )
  end
  return lines
end

local function assert_same(actual, expected)
  for i = 1, math.max(#actual, #expected) do
    lu.assertEquals(actual[i], expected[i])
  end
end

function properties.reloading_the_same_code_changes_nothing(dice, seed)
  local plan = generate.plan(dice, KINDS[seed % 3 + 1])
  assert_same(story(plan, seed, { reloads = true }), story(plan, seed, {}))
end

---A function condition has an agent settled in every step, and a history takes it off the paths for simple machines.
function properties.short_cuts_change_nothing(dice, seed)
  local plan = generate.plan(dice, KINDS[seed % 3 + 1], dice.pick { 5, 8, 24 })
  local polling = tino.when(function() end, {})
  local extra = { polling, plan.kind == "machine" and tino.history "unused" {} }
  assert_same(story(plan, seed, { runs = true }), story(plan, seed, { runs = true, extra = extra }))
end

return properties
