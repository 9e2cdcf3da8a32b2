-- The picture of a game that has no `draw`: its agents, coloured by state.

local geometry = require "tino.inspect.geometry"
local new_canvas = require "tino.canvas"
local text = require "tino.inspect.text"

local floor, max = math.floor, math.max

local MOST_PLAIN_AGENTS, MOST_LABELS = 20000, 48
local TILE_ASPECT, TILE_RADIUS, LABELLED_RADIUS, LABEL_SIZE = 1.5, 0.4, 0.2, 0.11 -- for agents that have no place
local LEAST_ROWS = 3 -- that the view has room for
local DOTS_ACROSS = 100 -- for those that have one
local LABEL, FAINT, FAULT = "#e6e9ef", "#98a1b2", "#ff5d5d"

local function draw_grid(world, canvas)
  canvas:grid(world.grid)
end

---A circle for each agent at its place, or in rows if none has a place.
---@param agents tino.Agent[]
---@param shapes tino.Shape[] what lies beneath them; the circles are added
---@return tino.Shape[] circles
---@return number label_size
local function lay_out(agents, shapes)
  local circles, placeless = {}, {}
  for _, agent in ipairs(agents) do
    local name, x, y = text.behaviour_of(agent), nil, nil
    if not placeless[name] then
      x, y = geometry.place_of(agent)
      placeless[name] = not x and not geometry.has_place(agent)
    end
    if x then
      circles[#circles + 1] = { type = "circle", x = x, y = y, agent = agent }
      shapes[#shapes + 1] = circles[#circles]
    end
  end
  if circles[1] then
    local view = geometry.view_of(shapes)
    local radius = max(view.w, view.h) / max(DOTS_ACROSS, 4 * math.sqrt(#circles))
    for _, circle in ipairs(circles) do
      circle.r = radius
    end
    return circles, 1.6 * radius
  end
  local columns = math.ceil(math.sqrt(#agents * TILE_ASPECT))
  local radius = #agents > MOST_LABELS and TILE_RADIUS or LABELLED_RADIUS
  for i, agent in ipairs(agents) do
    circles[i] = { type = "circle", x = (i - 1) % columns, y = floor((i - 1) / columns), r = radius, agent = agent }
    shapes[#shapes + 1] = circles[i]
  end
  local rows = agents[1] and circles[#circles].y + 1 or 0
  local w, h = max(columns + 1, LEAST_ROWS * TILE_ASPECT), max(rows + 1, LEAST_ROWS)
  shapes[#shapes + 1] = { type = "view", x = (columns - 1 - w) / 2, y = (rows - 1 - h) / 2, w = w, h = h }
  return circles, LABEL_SIZE
end

---@param world tino.World
---@param colour_of fun(state: string?): string
---@return tino.Shape[]
return function(world, colour_of)
  local canvas, shapes = new_canvas()
  local agents = world:agents()
  for i = #agents, MOST_PLAIN_AGENTS + 1, -1 do
    agents[i] = nil
  end
  pcall(draw_grid, world, canvas) -- it may have none
  local circles, size = lay_out(agents, shapes)
  local any_faulted = world:stats().faulted > 0
  for _, circle in ipairs(circles) do
    local agent = circle.agent --[[@as tino.Agent]]
    local state = agent:state()
    circle.fill = any_faulted and agent:fault() and FAULT or colour_of(state)
    if #circles <= MOST_LABELS then
      local y = circle.y + circle.r + 1.8 * size
      canvas:text(circle.x, y, state or "", { fill = LABEL, size = size, align = "center" })
      canvas:text(circle.x, y + 1.2 * size, tostring(agent), { fill = FAINT, size = 0.8 * size, align = "center" })
    end
  end
  return shapes
end
