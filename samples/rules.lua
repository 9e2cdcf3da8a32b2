-- A soldier made of three rules hunts two raiders. The report lists each change of rule, with the values behind it.

pcall(require, "lib.root")
local tino = require "tino"
local raider = require "behaviours.raider"
local rifleman = require "behaviours.rifleman"
local diary = require "samples.lib.diary"
local paint = require "samples.lib.paint"

local RULES = { "search", "recover", "shoot" }

local function raiders_left(world)
  return #world:agents "raider" - (world:census().raider.dead or 0)
end

local function facts(agent)
  local distance = agent.enemy and ("%.0f"):format(agent.enemy_dist) or "unknown"
  return ("health %.0f, distance %s"):format(agent.health, distance)
end

return tino.scenario "rules" {
  seed = 1,
  ticks = 60 * 120,
  vars = { soldier = tino.ref, last_rule = "" },

  setup = function(world)
    world.soldier = world:spawn(rifleman, { x = 70, y = 80 })
    world:spawn(raider, { x = 190, y = 50 })
    world:spawn(raider, { x = 260, y = 120 })
  end,

  update = function(world)
    local rule = world.soldier:state()
    if rule and rule ~= world.last_rule then
      world.last_rule = rule
      diary.note(world, ("%-8s %s"):format(rule, facts(world.soldier)))
    end
    return raiders_left(world) == 0
  end,

  draw = function(world, canvas)
    local soldier = world.soldier
    paint.stage(canvas, facts(soldier), "The first rule that holds is the active one.")
    paint.tiles(canvas)
    for i, name in ipairs(RULES) do
      paint.box(canvas, 28, 14 * i - 2, 42, name, soldier:is(name) and paint.BLUE or nil)
    end
    paint.ring(canvas, soldier, soldier.reach, paint.BLUE)
    for _, agent in ipairs(world:agents()) do
      paint.fighter(canvas, agent, agent == soldier and paint.BLUE or paint.RED, agent.health)
    end
  end,

  report = function(world)
    return { raiders_left = raiders_left(world), rules = diary.lines(world) }
  end,
}
