-- The guard of Figure 6 hears an intruder on its round. Its stack grows to four actions, and unwinds by itself.

pcall(require, "lib.root")
local tino = require "tino"
local raider = require "behaviours.raider"
local sentry = require "behaviours.sentry"
local diary = require "samples.lib.diary"
local paint = require "samples.lib.paint"

local intruder = raider:variant "intruder" { consts = { pace = 0, sight = 45 } }

local POSTS = { { x = 200, y = 140 }, { x = 200, y = 45 }, { x = 90, y = 45 }, { x = 90, y = 140 } }
local HIDEOUT = { x = 280, y = 60 }
local NOISE_AT = 5.5 -- seconds

return tino.scenario "patrol" {
  ticks = 60 * 22,
  vars = { guard = tino.ref },

  setup = function(world)
    local home = POSTS[#POSTS]
    world.guard = world:spawn(sentry, { x = home.x, y = home.y }, { mem = { posts = POSTS } })
    world:spawn(intruder, HIDEOUT)
    world.guard:send("noise", HIDEOUT, { delay = NOISE_AT })
  end,

  update = function(world)
    if world.guard:state() then
      diary.note(world, table.concat(world.guard:stack(), " > "))
    end
  end,

  draw = function(world, canvas)
    local guard = world.guard
    paint.stage(canvas, "The guard's round", "Only the top action is active. Those beneath wait where they were.")
    paint.tiles(canvas)
    canvas:line({ POSTS[4], POSTS[1], POSTS[2], POSTS[3], POSTS[4] }, { stroke = paint.LINE, width = 1 })
    canvas:rect(110, 65, 70, 55, { fill = paint.PANEL, stroke = paint.LINE, width = 0.6 })
    if world.time > NOISE_AT and world.time < NOISE_AT + 1 then
      paint.ring(canvas, HIDEOUT, 90 * (world.time - NOISE_AT), paint.GOLD)
    end
    paint.ring(canvas, guard, guard.sight, paint.BLUE)
    paint.fighter(canvas, guard, paint.BLUE)
    paint.label(canvas, guard.x, guard.y - 12, guard.says)
    for _, agent in ipairs(world:agents "intruder") do
      paint.fighter(canvas, agent, paint.RED, agent.health)
    end
    paint.stack(canvas, 32, 160, guard:stack(), paint.BLUE)
  end,

  report = function(world)
    return { history = world.guard:history(), stack = diary.lines(world) }
  end,
}
