-- Maps that are drawn as rows of text, and the frame and the walls that their samples share.

local paint = require "samples.lib.paint"
local tino = require "tino"

local maps = {}

local STRIP = 1.8 -- cells above and below the map

-- Returns the grid, and for each character the list of its places, row by row.
function maps.read(text, options)
  local marks, y = {}, 0
  for row in text:gmatch "[^\n]+" do
    for x = 1, #row do
      local mark = row:sub(x, x)
      marks[mark] = marks[mark] or {}
      table.insert(marks[mark], { x = x - 1, y = y })
    end
    y = y + 1
  end
  return assert(tino.path.parse(text, options)), marks
end

-- Shows the whole grid, with a title above it and a caption below.
function maps.stage(canvas, grid, ground, title, caption)
  local width, height, middle = grid.width, grid.height, (grid.width - 1) / 2
  canvas:view(-1, -0.5 - STRIP, width + 1, height + 2 * STRIP)
  canvas:rect(-1, -0.5 - STRIP, width + 1, height + 2 * STRIP, "#0e131c")
  canvas:rect(0, 0, width - 1, height - 1, ground)
  paint.label(canvas, middle, -0.5 - STRIP / 2, title, paint.INK, 0.8)
  paint.label(canvas, middle, height - 0.5 + STRIP / 2, caption, paint.FAINT, 0.55)
end

-- The straight runs of places, as lines. A place with no neighbour is a line of no length.
function maps.runs(places)
  local taken, runs = {}, {}
  local function has(x, y)
    return taken[y] and taken[y][x]
  end
  for _, place in ipairs(places) do
    taken[place.y] = taken[place.y] or {}
    taken[place.y][place.x] = true
  end
  for _, place in ipairs(places) do
    local x, y = place.x, place.y
    local right, bottom = x, y
    while not has(x - 1, y) and has(right + 1, y) do
      right = right + 1
    end
    while not has(x, y - 1) and has(x, bottom + 1) do
      bottom = bottom + 1
    end
    if right > x then
      runs[#runs + 1] = { x, y, right, y }
    end
    if bottom > y or not (right > x or has(x - 1, y) or has(x, y - 1)) then
      runs[#runs + 1] = { x, y, x, bottom }
    end
  end
  return runs
end

-- Draws runs as walls of a thickness, with an outline.
function maps.walls(canvas, runs, thickness, outline, fill)
  for _, style in ipairs { { stroke = outline, width = thickness }, { stroke = fill, width = thickness - 0.18 } } do
    for _, run in ipairs(runs) do
      canvas:line(run, style)
    end
  end
end

-- A disc, with a dot on the side that the agent faces.
function maps.figure(canvas, agent, colour)
  local x, y, heading = agent.x, agent.y, agent.heading
  canvas:circle(x, y, 0.4, { fill = colour, stroke = paint.GROUND, width = 0.07 })
  canvas:circle(x + 0.2 * math.cos(heading), y + 0.2 * math.sin(heading), 0.1, paint.GROUND)
end

-- The way that an agent is about to walk. A `shift` keeps apart routes that share a lane.
function maps.route(canvas, agent, colour, shift)
  local points = { agent.x + shift, agent.y + shift }
  for i, point in ipairs(agent:route()) do
    points[2 * i + 1], points[2 * i + 2] = point.x + shift, point.y + shift
  end
  canvas:line(points, { stroke = colour, width = 0.1 })
end

return maps
