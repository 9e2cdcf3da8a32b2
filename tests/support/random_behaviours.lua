-- Generates valid machines, stacks and rule sets. A plan is plain data, so one can be built twice, or edited first.

local tino = require "tino"

local generate = {}

generate.MESSAGES = { "a", "b", "c", "a.x" }
generate.NAMES = {}
for i = 1, 24 do
  generate.NAMES[i] = "n" .. i
end

local CONDITIONS = { "x > 2", "x < 1", "x == y", "y >= 3 and flag", "not flag", "foe", "mood == 'sad'", "world.alarm" }
local POLICIES = { "first", "priority", "specific", "all" }
local ROOT_CHILDREN = { machine = "state", stack = "action", rules = "rule" }
local MOST_DEPTH, MOST_HOOKS_A_TICK = 4, 100

-- Shapes --------------------------------------------------------------------------------------------------------------

local function add_node(dice, plan, parent, kind)
  local node = { kind = kind, name = table.remove(plan.unused, dice.roll(#plan.unused)), parent = parent }
  node.depth, node.task = parent.depth + 1, (kind == "action" or kind == "rule") and node or parent.task
  parent[#parent + 1], plan.nodes[#plan.nodes + 1], plan.named[node.name] = node, node, node
  return node
end

local function child_kind(dice, parent, holds)
  if holds ~= "state" then
    return holds
  elseif #parent > 0 and parent.kind ~= "parallel" and dice.chance(0.2) then
    return "final"
  end
  return dice.chance(0.2) and "parallel" or "state"
end

local function grow(dice, plan, parent, holds)
  parent.holds, parent.policy = holds, holds == "rule" and dice.pick(POLICIES) or nil
  for _ = 1, dice.roll(2, 3) do
    if #plan.unused > 0 then
      add_node(dice, plan, parent, child_kind(dice, parent, holds))
    end
  end
  if holds == "state" and parent.parent and #plan.unused > 0 and dice.chance(0.3) then
    add_node(dice, plan, parent, "history").deep = dice.chance(0.5)
  end
  for _, child in ipairs(parent) do
    local may_hold = child.kind ~= "final" and child.kind ~= "history" and child.depth < MOST_DEPTH
    if may_hold and #plan.unused > 0 and dice.chance(child.kind == "parallel" and 0.9 or 0.4) then
      grow(dice, plan, child, child.kind ~= "parallel" and dice.chance(0.2) and "rule" or "state")
    end
  end
end

function generate.inside(inner, outer)
  repeat
    inner = inner.parent
  until inner == outer or not inner
  return inner ~= nil
end

local function can_reach(from, target)
  local task = target.parent.task
  return target.kind ~= "rule" and (not task or task == from or generate.inside(from, task))
end

-- Transitions and hooks -----------------------------------------------------------------------------------------------

local function plan_transition(dice, plan, node)
  local target = dice.pick(plan.nodes)
  local word = dice.pick { "on", "on", "on", "on", "when", "after", "every", "done", "failed" }
  local transition = {
    word = word,
    to = can_reach(node, target) and target.name or nil,
    guard = dice.chance(0.2) and dice.pick(CONDITIONS) or nil,
    first = dice.chance(0.15),
    reenter = dice.chance(0.2),
    data = dice.chance(0.15),
    polled = dice.chance(0.15),
  }
  if word == "on" then
    transition.argument = dice.pick(generate.MESSAGES)
  elseif word == "when" then
    transition.argument, transition.held = dice.pick(CONDITIONS), dice.chance(0.6) and dice.roll(3) or nil
  elseif word == "after" or word == "every" then
    transition.argument = dice.pick { 1, 2, 5, "pace", "pace + 1" }
  end
  return transition
end

local function furnish(dice, plan, node)
  node.transitions = {}
  for i = 1, node.kind == "history" and 0 or dice.roll(0, 3) do
    node.transitions[i] = plan_transition(dice, plan, node)
  end
  node.updates, node.runs, node.drifts = dice.chance(0.25), dice.chance(0.25), dice.chance(0.1)
  node.set = dice.chance(0.15) and dice.pick { { x = 0 }, { mood = "sad" }, { foe = tino.ref } } or nil
  if node.kind == "rule" then
    node.when, node.priority = dice.chance(0.8) and dice.pick(CONDITIONS) or nil, dice.roll(2)
    node.weight, node.cooldown = dice.chance(0.3) and 2 or nil, dice.chance(0.3) and dice.roll(3) or nil
    node.once, node.commit = dice.chance(0.1), dice.chance(0.1)
  elseif node.kind == "action" and node ~= plan[#plan] and dice.chance(0.3) then
    node.need = { dice.pick(CONDITIONS), plan[#plan].name }
  end
end

---Every plan draws on the same names, so a reload from one to another keeps, moves and removes nodes.
---@param kind "machine"|"stack"|"rules"
function generate.plan(dice, kind, name_count)
  local plan = { kind = kind, name = kind, depth = 0, nodes = {}, named = {}, unused = {} }
  for i = 1, name_count or #generate.NAMES do
    plan.unused[i] = generate.NAMES[i]
  end
  grow(dice, plan, plan, ROOT_CHILDREN[kind])
  furnish(dice, plan, plan)
  for _, node in ipairs(plan.nodes) do
    furnish(dice, plan, node)
  end
  if kind == "stack" then
    plan.slots, plan.idle = dice.pick { 2, 3, 6 }, dice.chance(0.5) and { plan[1].name, plan[2].name } or nil
  end
  plan.has_spare_variable = dice.chance(0.5)
  return plan
end

---Raises once an agent has run very many hooks in one tick, which ends a loop far sooner than the engine would.
function generate.cut_loops_short(agent, what)
  local mem, tick = agent.mem, agent.world.tick
  if what == "enter" or what == "action" then
    mem.hook_count, mem.tick = mem.tick == tick and mem.hook_count + 1 or 1, tick
    assert(mem.hook_count < MOST_HOOKS_A_TICK, "a loop")
  end
end

-- Building ------------------------------------------------------------------------------------------------------------

local function build_transition(node, transition, hook)
  local how = { to = transition.to, first = transition.first, reenter = transition.reenter, held = transition.held }
  how.action, how.data = hook("action", node), transition.data and hook("data", node) or nil
  how.guard = transition.polled and hook("condition", node) or transition.guard
  if transition.argument == nil then
    return tino[transition.word](how)
  end
  local is_timer = transition.word == "after" or transition.word == "every"
  return tino[transition.word](is_timer and transition.polled and hook("duration", node) or transition.argument, how)
end

local COPIED = { "set", "policy", "when", "priority", "weight", "cooldown", "once", "commit", "slots", "idle" }

local function build_body(node, hook)
  local body = { enter = hook("enter", node), exit = hook("exit", node), drift = node.drifts and { y = 1 } or nil }
  body.update, body.run = node.updates and hook("update", node) or nil, node.runs and hook("run", node) or nil
  for _, field in ipairs(COPIED) do
    body[field] = node[field]
  end
  if node.kind == "action" then
    body.pause, body.resume = hook("pause", node), hook("resume", node)
    body[1] = node.need and tino.needs(node.need[1], node.need[2])
  end
  for _, transition in ipairs(node.transitions) do
    body[#body + 1] = build_transition(node, transition, hook)
  end
  for _, child in ipairs(node) do
    body[#body + 1] =
      tino[child.kind](child.name)(child.kind == "history" and { deep = child.deep } or build_body(child, hook))
  end
  return body
end

---`hook(what, node)` gives each hook, or nil for none. The world must have the variable `alarm`.
---`extra` is a further item for the root.
function generate.body(plan, hook, extra)
  local body = build_body(plan, hook)
  body[#body + 1] = extra
  body.vars = { x = 0, y = 0, flag = false, mood = "calm", foe = tino.ref }
  body.vars.ally = plan.has_spare_variable and tino.ref or nil
  body.consts = { pace = 2 }
  body.next_goal = plan.kind == "stack" and hook("goal", plan) or nil
  return body
end

---The behaviour of that table.
function generate.build(plan, hook, extra)
  return tino[plan.kind](plan.name)(generate.body(plan, hook, extra))
end

return generate
