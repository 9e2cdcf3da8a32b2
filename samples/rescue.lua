-- The hero frees the victim, and its stack goes through the timeline of Figure 5. Then it idles, without repeating.

pcall(require, "lib.root")
local tino = require "tino"
local hero = require "behaviours.hero"
local paint = require "samples.lib.paint"

local GROUND, TOWER = 85, 205

-- Such as "Free+Fight".
local function spell(stack)
  return (("+" .. table.concat(stack, "+")):gsub("%+%l", string.upper):sub(2))
end

local function note_stack(world)
  local stack, timeline = world.hero:stack(), world.mem.timeline
  if stack[1] == "free" and spell(stack) ~= spell(timeline[#timeline] or {}) then
    timeline[#timeline + 1] = stack
  end
end

-- The first "fight" is pushed and dropped within one step, so only an observer sees it. A save holds no observers.
local function watch_entries(world)
  world:observe(function()
    note_stack(world)
  end, { types = { "enter" } })
end

local function draw_scene(canvas, agent)
  local y = GROUND - 5
  canvas:rect(TOWER, 25, 30, GROUND - 25, paint.LINE)
  for x = TOWER - 2, TOWER + 26, 14 do
    canvas:rect(x, 17, 6, 9, paint.LINE)
  end
  canvas:rect(TOWER + 7, 32, 16, 22, paint.GROUND)
  canvas:line({ 40, GROUND, 280, GROUND }, { stroke = paint.FAINT, width = 0.5 })

  canvas:circle(agent.x, y, 3 + 1.2 * agent.strength, { fill = paint.BLUE .. "30", agent = agent })
  paint.figure(canvas, { x = agent.x, y = y }, paint.BLUE, "hero")
  if agent.villain_health > 0 then
    paint.figure(canvas, { x = TOWER - 14, y = y }, paint.RED, "villain", agent.villain_health)
  else
    paint.grave(canvas, { x = TOWER - 14, y = y }, paint.RED)
  end
  local cell, outside = { x = TOWER + 15, y = 40 }, { x = agent.x - 22, y = y }
  paint.figure(canvas, agent.victim_free and outside or cell, paint.GOLD, "victim")
end

return tino.scenario "rescue" {
  seed = 1,
  ticks = 60 * 10,
  vars = { hero = tino.ref },

  setup = function(world)
    world.mem.timeline = {}
    world.hero = world:spawn(hero, { x = TOWER - 40, tower = TOWER })
    world.hero:add_goal "free"
    watch_entries(world)
  end,

  restore = watch_entries,
  update = note_stack,

  draw = function(world, canvas)
    paint.stage(canvas, spell(world.hero:stack()), "The stack's two slots, over time.")
    draw_scene(canvas, world.hero)
    for i, stack in ipairs(world.mem.timeline) do
      local is_now = i == #world.mem.timeline and not world.hero.victim_free
      paint.stack(canvas, 48 * i - 8, 150, stack, is_now and paint.BLUE or nil)
    end
    canvas:line({ 20, 163, 300, 163, 296, 161, 300, 163, 296, 165 }, { stroke = paint.FAINT, width = 0.5 })
  end,

  report = function(world)
    local moments = {}
    for i, stack in ipairs(world.mem.timeline) do
      moments[i] = spell(stack)
    end
    return { history = world.hero:history(), timeline = table.concat(moments, "; ") }
  end,
}
