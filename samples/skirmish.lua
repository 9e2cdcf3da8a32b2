-- The soldier of Figure 2 takes on two raiders. The report lists each state that it passes through.

pcall(require, "lib.root")
local tino = require "tino"
local raider = require "behaviours.raider"
local soldier = require "behaviours.soldier"
local diary = require "samples.lib.diary"
local paint = require "samples.lib.paint"

local OUTER_STATES = { "fit", "combat", "engaging" }

-- Such as "fit / combat / dodging".
local function path_of(agent)
  local names = {}
  for _, name in ipairs(OUTER_STATES) do
    names[#names + 1] = agent:is(name) and name or nil
  end
  names[#names + 1] = agent:state()
  return table.concat(names, " / ")
end

local function raiders_left(world)
  return (world:census().raider.dead or 0) < #world:agents "raider"
end

return tino.scenario "skirmish" {
  seed = 1,
  ticks = 60 * 120,
  vars = { soldier = tino.ref },

  setup = function(world)
    world.soldier = world:spawn(soldier, { x = 90, y = 90 })
    world:spawn(raider, { x = 205, y = 60 })
    world:spawn(raider, { x = 230, y = 130 })
  end,

  update = function(world)
    diary.note(world, path_of(world.soldier))
    return world.soldier:is "idle" and not raiders_left(world)
  end,

  draw = function(world, canvas)
    local hero = world.soldier
    paint.stage(canvas, path_of(hero), "It pursues inside the outer ring, and fights inside the inner one.")
    paint.tiles(canvas)
    paint.ring(canvas, hero, hero.sight, paint.BLUE)
    paint.ring(canvas, hero, hero.reach, paint.BLUE)
    for _, agent in ipairs(world:agents()) do
      paint.fighter(canvas, agent, agent == hero and paint.BLUE or paint.RED, agent.health)
    end
  end,

  report = function(world)
    return { states = diary.lines(world), won = not raiders_left(world) }
  end,
}
