-- Two teams of bots fight until one is left.
--   build/tino run samples/arena.lua --seed 7     another fight
--   build/tino play samples/arena.lua             watch it, and edit behaviours/bot.lua while it plays

pcall(require, "lib.root")
local tino = require "tino"
local bot = require "behaviours.bot"
local field = require "behaviours.lib.field"
local diary = require "samples.lib.diary"
local paint = require "samples.lib.paint"

local TEAM_SIZE = 6
local COLOURS = { red = paint.RED, blue = paint.BLUE }

local function spawn_team(world, team, x)
  for i = 1, TEAM_SIZE do
    world:spawn(bot, { name = team .. " " .. i, team = team, x = x, y = field.HEIGHT * i / (TEAM_SIZE + 1) })
  end
end

local function standing(world)
  local count = { red = 0, blue = 0 }
  for _, agent in ipairs(world:agents()) do
    count[agent.team] = count[agent.team] + (agent:is "alive" and 1 or 0)
  end
  return count.red, count.blue
end

local function result(world)
  local red, blue = standing(world)
  if red > 0 and blue > 0 then
    return ("%d red against %d blue"):format(red, blue)
  elseif red == blue then
    return "nobody is left"
  end
  return ("%s wins, with %d of %d standing"):format(red > 0 and "red" or "blue", red + blue, TEAM_SIZE)
end

local function deaths(world)
  local fallen, lines = world:agents(), {}
  table.sort(fallen, function(a, b)
    return a.died_at < b.died_at or (a.died_at == b.died_at and a.id < b.id)
  end)
  for _, agent in ipairs(fallen) do
    if agent:is "dead" and agent.last_hit_by then
      lines[#lines + 1] = diary.stamp(agent.died_at, ("%s shoots %s"):format(agent.last_hit_by.name, agent.name))
    end
  end
  return lines
end

return tino.scenario "arena" {
  seed = 5,
  ticks = 60 * 180,

  setup = function(world)
    spawn_team(world, "red", 30)
    spawn_team(world, "blue", field.WIDTH - 30)
  end,

  update = function(world)
    local red, blue = standing(world)
    return red == 0 or blue == 0
  end,

  draw = function(world, canvas)
    paint.stage(canvas, result(world), "Edit behaviours/bot.lua and save: the fight goes on under the new code.")
    paint.tiles(canvas)
    for _, agent in ipairs(world:agents()) do
      if agent:is "recharge" then
        paint.ring(canvas, agent, 8 + world.time % 1 * 6, paint.GREEN)
      end
      paint.fighter(canvas, agent, COLOURS[agent.team], agent.energy)
    end
  end,

  report = function(world)
    local bots = {}
    for _, agent in ipairs(world:agents()) do
      bots[agent.name] = {
        energy = math.ceil(agent.energy),
        escapes = agent.escapes,
        kills = agent.kills,
        shots = agent.shots,
        state = agent:state(),
      }
    end
    return { bots = bots, deaths = deaths(world), result = result(world) }
  end,
}
