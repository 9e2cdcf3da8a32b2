-- The field: its map, and how an animal runs over it. Units are cells, seconds and radians.

local tino = require "tino"

local field = {}

-- T is a tree, # a fence and ~ water.
field.MAP = [[
TTTTTTTTTTTTTTTTTTTTTTTT
TTT..........TTTTTTTTTTT
TT..............TTTTTTTT
T................TTTTTTT
T.................######
T.......T..............#
T......................#
T......................#
T......................#
T......................#
T.................######
T................TTTTTTT
TT.......~~~~...TTTTTTTT
TTT....~~~~~~~~TTTTTTTTT
TTTTTTTTTTTTTTTTTTTTTTTT]]

---The open cells inside the fence.
field.PEN = { left = 19, top = 5, right = 22, bottom = 9 }

local WHISKER = 0.6 -- how far ahead an animal looks for obstacles
local SWERVES = { 0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.6, -2.6 }

---@return tino.path.Grid
function field.grid()
  return assert(tino.path.parse(field.MAP, { blocked = "T#~" }))
end

---@param agent tino.Agent
---@param heading number
---@param distance number
---@return boolean
local function is_clear(agent, heading, distance)
  local x, y = agent.x + math.cos(heading) * distance, agent.y + math.sin(heading) * distance
  return agent.world.grid:get(math.floor(x + 0.5), math.floor(y + 0.5)) ~= false
end

---Turns an agent towards a direction, or as near to it as obstacles allow, and moves it at its `speed`.
---@param agent tino.Agent with the constant `agility`, in radians a second
---@param dx number
---@param dy number
---@param dt number
function field.run(agent, dx, dy, dt)
  local wanted = (math.atan2 or math.atan)(dy, dx) ---@diagnostic disable-line: deprecated
  for _, swerve in ipairs(SWERVES) do
    if is_clear(agent, wanted + swerve, WHISKER) then
      local turn = (wanted + swerve - agent.heading + math.pi) % (2 * math.pi) - math.pi
      agent.heading = agent.heading + math.max(-agent.agility * dt, math.min(turn, agent.agility * dt))
      break
    end
  end
  local stride = agent.speed * dt
  if is_clear(agent, agent.heading, stride) then
    agent.x, agent.y = agent.x + math.cos(agent.heading) * stride, agent.y + math.sin(agent.heading) * stride
  end
end

return field
