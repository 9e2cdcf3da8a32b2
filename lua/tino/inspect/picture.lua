-- The world's picture: the scenario's own or a plain one, and where the agents are in it.

local draw_plain = require "tino.inspect.plain"
local geometry = require "tino.inspect.geometry"
local pack = require "tino.inspect.pack"

local MOST_FAULT_SPOTS = 100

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

---Where agents are: each at the first shape that names it, or at its x and y if no shape names any.
---@param agents tino.Agent[]
---@return { x: number, y: number, r: number }[] spots of those that are in the picture
function Picture:spots(agents)
  local spots, wanted = {}, {}
  for _, agent in ipairs(agents) do
    local x, y = geometry.place_of(agent)
    wanted[agent] = agent:alive()
    spots[#spots + 1] = wanted[agent] and not self.tagged and x and { x = x, y = y, r = 0 } or nil
  end
  for _, shape in ipairs(self.tagged and agents[1] and self.shapes or {}) do
    if wanted[shape.agent] then
      local x, y, r = spot_of(shape)
      spots[#spots + 1], wanted[shape.agent] = { x = x, y = y, r = r }, nil
    end
  end
  return spots
end

---@return { x: number, y: number, r: number }[]
function Picture:fault_spots()
  local world, faulted = self.stage.world(), {}
  local count = math.min(world:stats().faulted, MOST_FAULT_SPOTS)
  for _, agent in ipairs(count > 0 and world:agents() or {}) do
    faulted[#faulted + 1] = agent:fault() and agent
    if #faulted == count then
      break
    end
  end
  return self:spots(faulted)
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
