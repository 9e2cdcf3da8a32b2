-- Where agents and shapes are.

local geometry = {}

local max, min = math.max, math.min

local MARGIN = 0.06 -- round a picture that sets no view, as a share of its size

local function read_place(agent)
  return agent.x + 0, agent.y + 0
end

---Whether an agent has the variables x and y, and they are numbers.
---@param agent tino.Agent
---@return boolean
function geometry.has_place(agent)
  return (pcall(read_place, agent))
end

---@param agent tino.Agent
---@return number? x nil unless it has the variables x and y, and they are finite
---@return number y
function geometry.place_of(agent)
  local ok, x, y = pcall(read_place, agent)
  return ok and x - x == y - y and x or nil, y
end

---@param shape tino.Shape
---@return number left, number top, number right, number bottom
function geometry.bounds_of(shape)
  if shape.type == "grid" then
    return -0.5, -0.5, shape.w - 0.5, shape.h - 0.5
  elseif shape.type == "line" then
    local points, left, top, right, bottom = shape.points or {}, math.huge, math.huge, -math.huge, -math.huge
    for i = 1, #points, 2 do
      left, right = min(left, points[i]), max(right, points[i])
      top, bottom = min(top, points[i + 1]), max(bottom, points[i + 1])
    end
    return left, top, right, bottom
  end
  local r = shape.r or 0
  return shape.x - r, shape.y - r, shape.x + (shape.w or r), shape.y + (shape.h or r)
end

---The last view that was set, or else one that holds every shape.
---@param shapes tino.Shape[]
---@return { x: number, y: number, w: number, h: number }
function geometry.view_of(shapes)
  for i = #shapes, 1, -1 do
    if shapes[i].type == "view" then
      return shapes[i] --[[@as table]]
    end
  end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, shape in ipairs(shapes) do
    local l, t, r, b = geometry.bounds_of(shape)
    left, top, right, bottom = min(left, l), min(top, t), max(right, r), max(bottom, b)
  end
  if left > right then
    return { x = 0, y = 0, w = 1, h = 1 }
  end
  local margin = MARGIN * (right + bottom > left + top and max(right - left, bottom - top) or 1)
  return { x = left - margin, y = top - margin, w = right - left + 2 * margin, h = bottom - top + 2 * margin }
end

return geometry
