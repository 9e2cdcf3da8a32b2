-- The world's picture: the scenario's own or a plain one, and where the agents are in it.

local draw_plain = require "tino.inspect.plain"
local geometry = require "tino.inspect.geometry"
local pack = require "tino.inspect.pack"

---@class tino.PagePicture
---@field private stage tino.Stage
---@field private colour_of fun(state: string?): string
---@field private shapes tino.Shape[] as they were last sent
---@field private tagged boolean whether any of them names its agent
local Picture = {}
Picture.__index = Picture

---@param stage tino.Stage
---@param colour_of fun(state: string?): string
---@return tino.PagePicture
function Picture.new(stage, colour_of)
  return setmetatable({ stage = stage, colour_of = colour_of, shapes = {}, tagged = false }, Picture)
end

---Draws the world as it is now.
---@return table packed
function Picture:take()
  self.shapes, self.tagged = self.stage.draw() or draw_plain(self.stage.world(), self.colour_of), false
  for _, shape in ipairs(self.shapes) do
    self.tagged = self.tagged or shape.agent ~= nil
  end
  return pack(self.shapes)
end

---@param shape tino.Shape
---@return number x, number y, number radius
local function spot_of(shape)
  local left, top, right, bottom = geometry.bounds_of(shape)
  return (left + right) / 2, (top + bottom) / 2, math.max(right - left, bottom - top, shape.width or 0) / 2
end

---Where an agent is: at the first shape that names it, or at its x and y if no shape names any.
---@param agent tino.Agent?
---@return { x: number, y: number, r: number }?
function Picture:spot(agent)
  if not agent or not agent:alive() then
    return nil
  elseif not self.tagged then
    local x, y = geometry.place_of(agent)
    return x and { x = x, y = y, r = 0 }
  end
  for _, shape in ipairs(self.shapes) do
    if shape.agent == agent then
      local x, y, r = spot_of(shape)
      return { x = x, y = y, r = r }
    end
  end
end

---The nearest agent that is within `reach` of a point.
---@param x number
---@param y number
---@param reach number
---@return tino.Agent?
function Picture:agent_at(x, y, reach)
  local nearest, least = nil, math.huge
  local function offer(agent, at_x, at_y, radius)
    local distance = at_x and math.sqrt((at_x - x) ^ 2 + (at_y - y) ^ 2) or math.huge
    if distance < least and distance <= reach + (radius or 0) then
      nearest, least = agent, distance
    end
  end
  for _, shape in ipairs(self.shapes) do
    if shape.agent then
      offer(shape.agent, spot_of(shape))
    end
  end
  for _, agent in ipairs(self.tagged and {} or self.stage.world():agents()) do
    offer(agent, geometry.place_of(agent))
  end
  return nearest
end

return Picture
