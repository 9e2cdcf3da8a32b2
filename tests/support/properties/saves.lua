-- Random machines, stacks and rule sets, saved and restored at random ticks.

local engine = require "tests.support.engine"
local generate = require "tests.support.random_behaviours"
local lu = require "luaunit"
local tino = require "tino"

local properties = {}

local KINDS = { "machine", "stack", "rules" }
local ROUNDS, CROWD = 40, 3

local function ignore() end

local function act_at_random(self, data, sender)
  local world = self.world
  local deed, message = world:random(14), generate.MESSAGES[world:random(#generate.MESSAGES)]
  if deed == 1 then
    self.mem.sent = (sender or self):send(message, self.mem, world:random(5))
  elseif deed == 2 then
    self.mem.cancelled = world:cancel(self.mem.sent or 0)
  elseif deed == 3 then
    self.mem.heard, self.mem.sender = data, sender
  elseif deed == 4 then
    self:raise(message, { world.tick })
    assert(world:random(6) > 1, "bang")
  end
end

---Hooks that draw on the world's generator, so that any difference spreads. `left_out` has the kinds that get none.
local function hooks(lines, left_out)
  return function(what, node)
    return not left_out[what]
        and function(self, data, sender)
          local world = self.world
          lines[#lines + 1] = ("%d: %d %s %s"):format(world.tick, self.id, what, node.name)
          generate.cut_loops_short(self, what)
          if what == "duration" then
            return world:random(1200) % (self.flag and 1200 or 6)
          elseif what == "condition" or what == "update" then
            return world:random(4) == 1
          elseif what == "run" and not left_out.waits then
            self:wait(world:random(4))
          elseif what == "action" or what == "enter" then
            act_at_random(self, data, sender)
          end
          return what == "data" and { node.name } or nil
        end
      or nil
  end
end

local function disturb(dice, world, plan, behaviour)
  local agents = world:agents()
  local agent, other, deed = dice.pick(agents), dice.pick(agents), dice.roll(12)
  if deed == 1 then
    agent.x, agent.y, agent.flag, agent.foe = dice.roll(0, 4), dice.roll(0, 4), dice.chance(0.5), other
  elseif deed == 2 then
    world.alarm = not world.alarm
  elseif deed == 3 then
    world:broadcast(dice.pick(generate.MESSAGES), { other }, { delay = dice.roll(3), from = agent })
  elseif deed == 4 and plan.kind == "stack" then
    agent[dice.pick { "push", "add_goal", "pop" }](agent, dice.pick(plan).name, other.mem)
  elseif deed == 5 then
    other.mem.late, world.mem[#world.mem + 1] = agent, agent
    other:send("a", nil, { delay = 3, from = agent })
    agent:despawn()
    world:spawn(behaviour)
  elseif deed == 6 then
    world:tune(plan.name, { pace = dice.roll(4) })
  elseif deed <= 8 then
    agent:resume()
  else
    agent:call(dice.pick(generate.MESSAGES), nil, { from = other })
  end
end

local function populate(seed, behaviour)
  local world = engine.world { seed = seed, vars = { alarm = false }, on_error = ignore }
  for _ = 1, CROWD do
    world:spawn(behaviour)
  end
  return world
end

local function through_a_save(world, behaviour)
  return (assert(tino.restore(assert(world:save()), { behaviour }, { on_error = ignore })))
end

local function describe(world)
  local stats, parts = world:stats(), {}
  for _, agent in ipairs(world:agents()) do
    parts[#parts + 1] = ("%s %s %s"):format(table.concat(agent:states(), ","), agent.y, agent:fault() ~= nil)
  end
  local counts = { stats.agents, stats.faulted, stats.pending, stats.transitions, stats.delivered, stats.dropped }
  return ("%s; %s; %s"):format(world:hash(), table.concat(counts, " "), table.concat(parts, "; "))
end

local function assert_same(actual, expected)
  for i = 1, math.max(#actual, #expected) do
    lu.assertEquals(actual[i], expected[i], "after " .. tostring(expected[i - 1]))
  end
end

local function story(plan, seed, restores)
  local dice, lines = engine.dice(seed), {}
  local behaviour = generate.build(plan, hooks(lines, { waits = true }))
  local world = populate(seed, behaviour)
  for _ = 1, ROUNDS do
    disturb(dice, world, plan, behaviour)
    if dice.chance(0.4) and restores then
      behaviour = generate.build(plan, hooks(lines, { waits = true }))
      world = through_a_save(world, behaviour)
    end
    lines[#lines + 1] = describe(world)
    world:step(dice.chance(0.02) and 300 or dice.roll(0, 2))
  end
  return lines
end

function properties.restoring_changes_nothing(dice, seed)
  local plan = generate.plan(dice, KINDS[seed % 3 + 1])
  assert_same(story(plan, seed, true), story(plan, seed, false))
end

-- The old code is gone by the time of a restore, so it has no hooks for leaving here.
local function edited_story(kind, seed, restores)
  local dice, lines = engine.dice(seed), {}
  local plan = generate.plan(dice, kind, 14)
  local behaviour = generate.build(plan, hooks(lines, { exit = true }))
  local world = populate(seed, behaviour)
  for _ = 1, ROUNDS do
    disturb(dice, world, plan, behaviour)
    if dice.chance(0.15) then
      plan = generate.plan(dice, kind, 14)
      behaviour = generate.build(plan, hooks(lines, { exit = true }))
      if restores then
        world = through_a_save(world, behaviour)
      else
        assert(world:reload(behaviour))
      end
    end
    lines[#lines + 1] = describe(world)
    world:step(dice.roll(0, 2))
  end
  return lines
end

function properties.restoring_under_newer_code_is_a_reload(_, seed)
  local kind = KINDS[seed % 3 + 1]
  assert_same(edited_story(kind, seed, true), edited_story(kind, seed, false))
end

-- Walkers -------------------------------------------------------------------------------------------------------------

local SIDE = 12

local WALKER = tino.machine "walker" {
  body = { speed = 0.7 },
  senses = { other = { range = 4, angle = 3, every = 3 } },
  vars = { heard = 0 },
  tino.state "walking" {
    tino.on("shout", function(self)
      self.heard = self.heard + 1
    end),
  },
}

local function disturb_walkers(dice, world)
  local function coordinate()
    return dice.roll(0, SIDE - 1)
  end
  local agents = world:agents()
  local agent, other, deed = dice.pick(agents), dice.pick(agents), dice.roll(12)
  if deed <= 2 then
    agent.mem.goal = { x = coordinate(), y = coordinate() }
    agent:move_to(agent.mem.goal, { within = dice.pick { 0, 0, 1.5 } })
  elseif deed == 3 then
    agent:move_to(other)
  elseif deed == 4 and agent.mem.goal then
    agent.mem.goal.x = coordinate()
  elseif deed == 5 then
    world:broadcast("shout", nil, { at = agent, radius = 5, delay = 2, from = other })
  elseif deed == 6 then
    agent:despawn()
    world:spawn(WALKER, { x = coordinate(), y = coordinate() })
  elseif deed == 7 and dice.chance(0.2) then
    world.grid = dice.chance(0.8) and tino.path.grid(SIDE, SIDE, { moves = dice.pick { 4, 8 } }) or nil
  elseif world.grid then
    world.grid:set(coordinate(), coordinate(), dice.pick { false, false, 1, 3 })
  end
end

local function walking_story(seed, restores)
  local dice, lines, world = engine.dice(seed), {}, engine.world()
  world.grid = tino.path.grid(SIDE, SIDE)
  for i = 1, 2 * CROWD do
    world:spawn(WALKER, { x = i, y = i })
  end
  for _ = 1, 4 * ROUNDS do
    disturb_walkers(dice, world)
    world = dice.chance(0.3) and restores and through_a_save(world, WALKER) or world
    world:step(dice.roll(0, 1))
    lines[#lines + 1] = describe(world)
  end
  return lines
end

function properties.walkers_go_on_as_they_would_have(_, seed)
  assert_same(walking_story(seed, true), walking_story(seed, false))
end

return properties
