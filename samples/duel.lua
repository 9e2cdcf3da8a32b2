-- Two soldiers fire in the same step. Pozzer warns that the one who is updated first may kill the other before it
-- can fire. With `send` both fall; with `call`, for contrast, the first one spawned always wins.

pcall(require, "lib.root")
local tino = require "tino"
local duellist = require "behaviours.duellist"
local paint = require "samples.lib.paint"

local instant_duellist = duellist:variant "instant_duellist" { consts = { instant = true } }

local SIGNAL_AT = 3 -- seconds

local function face_off(world, behaviour, y)
  local first, second = world:spawn(behaviour, { x = 90, y = y }), world:spawn(behaviour, { x = 230, y = y })
  first.enemy, second.enemy = second, first
  return { first = first, second = second }
end

local function draw_pair(canvas, pair, heading)
  paint.label(canvas, 160, pair.first.y - 24, heading, paint.INK, 6)
  for i, agent in ipairs { pair.first, pair.second } do
    local colour, y = i == 1 and paint.RED or paint.BLUE, agent.y + 2 * i - 3
    if agent.fired_at >= 0 then
      canvas:line({ agent.x, y, agent.enemy.x, y }, { stroke = colour .. "a0", width = 0.6 })
    end
    if agent:finished() then
      paint.grave(canvas, agent, colour)
      paint.label(canvas, agent.x, agent.y + 11, agent:state(), paint.FAINT)
    else
      paint.figure(canvas, agent, colour, agent:state())
    end
  end
end

local function outcome(pair)
  return { first = pair.first:state(), second = pair.second:state() }
end

return tino.scenario "duel" {
  ticks = 60 * (SIGNAL_AT + 3),

  setup = function(world)
    world.mem.send = face_off(world, duellist, 55)
    world.mem.call = face_off(world, instant_duellist, 135)
    world:broadcast("signal", nil, { delay = SIGNAL_AT })
  end,

  draw = function(world, canvas)
    local title = world.time < SIGNAL_AT and ("%.1f"):format(SIGNAL_AT - world.time) or "Fire!"
    paint.stage(canvas, title, "All four get the signal in the same step.")
    draw_pair(canvas, world.mem.send, "send: the shots land in the next step")
    draw_pair(canvas, world.mem.call, "call: the first shot lands at once")
  end,

  report = function(world)
    return { ["with send"] = outcome(world.mem.send), ["with call"] = outcome(world.mem.call) }
  end,
}
