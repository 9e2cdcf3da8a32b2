-- Three soldiers are wounded in turn. Every medic sets out, and the rest turn back when the first arrives.

pcall(require, "lib.root")
local tino = require "tino"
local casualty = require "behaviours.casualty"
local field = require "behaviours.lib.field"
local medic = require "behaviours.medic"
local diary = require "samples.lib.diary"
local paint = require "samples.lib.paint"

local POSTS = { { x = 60, y = 45 }, { x = 260, y = 70 }, { x = 150, y = 145 } }
local SECONDS_APART = 8

-- What is happening now, if anything.
local function news(world)
  local running = world:census().medic.answering or 0
  for _, soldier in ipairs(world:agents "casualty") do
    if soldier:is "calling" and running > 0 then
      return ("%s calls, and %d medics are on their way"):format(soldier.name, running)
    elseif soldier:is "mending" and running == 0 then
      return ("%s treats %s, and the rest have turned back"):format(soldier.medic.name, soldier.name)
    end
  end
end

return tino.scenario "medics" {
  seed = 1,
  ticks = 60 * (SECONDS_APART * #POSTS + 2),

  setup = function(world)
    for i = 1, 4 do
      local spot = field.random_spot(world)
      world:spawn(medic, { name = "medic " .. i, x = spot.x, y = spot.y })
    end
    for i, post in ipairs(POSTS) do
      local soldier = world:spawn(casualty, { name = "soldier " .. i, x = post.x, y = post.y })
      soldier:send("wound", 70, { delay = 1 + SECONDS_APART * (i - 1) })
    end
  end,

  update = function(world)
    local text = news(world)
    if text then
      diary.note(world, text)
    end
  end,

  draw = function(world, canvas)
    paint.stage(canvas, news(world) or "all is quiet", "One broadcast calls the medics, and another sends them back.")
    paint.tiles(canvas)
    for _, soldier in ipairs(world:agents "casualty") do
      if soldier:is "calling" then
        paint.ring(canvas, soldier, world.time % 1 * 40, paint.RED)
      end
      paint.figure(canvas, soldier, soldier:is "well" and paint.BLUE or paint.RED, soldier:state(), soldier.health)
    end
    for _, agent in ipairs(world:agents "medic") do
      if agent:is "answering" then
        canvas:line({ agent, agent.patient }, { stroke = paint.GREEN .. "50", width = 0.5 })
      end
      paint.figure(canvas, agent, agent:is "routine" and paint.FAINT or paint.GREEN, agent:state())
    end
  end,

  report = function(world)
    local medics = {}
    for _, agent in ipairs(world:agents "medic") do
      medics[agent.name] = { treated = agent.treated, turned_back = agent.turned_back }
    end
    return { events = diary.lines(world), medics = medics }
  end,
}
