-- The race from above. The track's y goes up and the canvas's down, so every y is negated here.

local field = require "samples.race.field"

local GRASS, ROAD, EDGE, LINE, INK, DIM, PANEL =
  "#1d3324", "#3a4049", "#c9ced6", "#525a66", "#f2f4f7", "#aab2bd", "#101418"
local COLOURS = { "#ff5a5f", "#ffb020", "#f5e663", "#59d66b", "#35c9e0", "#6f8cff", "#d98bff", "#ffffff" }
local CAR_LENGTH, CAR_WIDTH = 4.4, 1.9
local ASPECT, CLOSE_UP = 16 / 9, 120 -- the view's width over its height; its height in m when it follows a car
local LOOK_AHEAD = 0.8 -- s by which that view leads the car
local PANEL_SHARE, BORDER = 0.2, 0.06 -- of the view's width
local STRIPS = 4 -- strokes that make up the road
local HELP = { "Arrows  drive white", "A  hand it back", "C  camera", "X  spin the leader", "W  write your laps" }

local sceneries = setmetatable({}, { __mode = "k" })

---A closed path, `across` of the way from the right edge to the left.
local function ring(right, left, across)
  local points = {}
  for i = 0, #right do
    local r, l = right[i % #right + 1], left[i % #right + 1]
    points[2 * i + 1], points[2 * i + 2] = r.x + (l.x - r.x) * across, -(r.y + (l.y - r.y) * across)
  end
  return points
end

---The view that shows these rings whole, with room for the panel on its left.
local function overview(...)
  local left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
  for _, points in ipairs { ... } do
    for i = 1, #points, 2 do
      left, right = math.min(left, points[i]), math.max(right, points[i])
      top, bottom = math.min(top, points[i + 1]), math.max(bottom, points[i + 1])
    end
  end
  local w = math.max((right - left) / (1 - PANEL_SHARE - BORDER), (bottom - top) * ASPECT * (1 + 2 * BORDER))
  return { x = (left + right - w * (1 + PANEL_SHARE)) / 2, y = (top + bottom - w / ASPECT) / 2, w = w, h = w / ASPECT }
end

local function survey(course)
  local right, left = course.track:edges()
  local scenery = { edges = { ring(right, left, 0), ring(right, left, 1) }, strips = {}, line = {}, widest = 0 }
  for i = 1, STRIPS do
    scenery.strips[i] = ring(right, left, (i - 0.5) / STRIPS)
  end
  for _, row in ipairs(course.track:rows()) do
    scenery.widest = math.max(scenery.widest, row.right + row.left)
  end
  for i = 1, #course.line + 3, 4 do
    local x, y = course.line:point(i > #course.line and 1 or i)
    scenery.line[#scenery.line + 1] = { x, -y }
  end
  scenery.start = { right[1].x, -right[1].y, left[1].x, -left[1].y }
  scenery.overview = overview(scenery.edges[1], scenery.edges[2])
  return scenery
end

local function draw_track(canvas, scenery)
  for _, strip in ipairs(scenery.strips) do
    canvas:line(strip, { stroke = ROAD, width = 1.05 * scenery.widest / STRIPS })
  end
  canvas:line(scenery.line, { stroke = LINE, width = 0.6 })
  for _, edge in ipairs(scenery.edges) do
    canvas:line(edge, { stroke = EDGE, width = 0.7 })
  end
  canvas:line(scenery.start, { stroke = INK, width = 1.2 })
end

local function draw_car(canvas, car, zoom)
  local reach = zoom * (CAR_LENGTH - CAR_WIDTH) / 2
  local dx, dy = reach * math.cos(car.heading), -reach * math.sin(car.heading)
  canvas:line(
    { car.x - dx, -car.y - dy, car.x + dx, -car.y + dy },
    { stroke = COLOURS[car.number], width = zoom * CAR_WIDTH, agent = car.agent }
  )
  canvas:circle(car.x + dx / 2, -car.y + dy / 2, zoom * CAR_WIDTH / 3, PANEL)
end

local function draw_panel(world, canvas, view)
  local mem, size = world.mem, view.h / 40
  local x, y = view.x + size, view.y + size / 2
  local function write(text, colour)
    y = y + 1.5 * size
    canvas:text(x, y, text, { fill = colour, size = size })
  end
  canvas:rect(view.x, view.y, PANEL_SHARE * view.w, view.h, PANEL)
  local order = field.order(world)
  local lap = math.floor(order[1].distance / mem.length) + 1
  write(("Lap %d of %d"):format(math.max(1, math.min(lap, mem.laps)), mem.laps), INK)
  for _, car in ipairs(order) do
    local doing = car.finished and "finished" or car == mem.player and mem.driving and "you" or car.agent:state()
    write(("#%d  skill %.1f  %s"):format(car.number, car.skill, doing), COLOURS[car.number])
  end
  y = y + size
  write(("Passes %d, contacts %d"):format(mem.passes, mem.contacts), INK)
  write(("White: %.0f km/h"):format(3.6 * mem.player.speed), INK)
  write(mem.player.best_lap and ("Best lap %.2f s"):format(mem.player.best_lap) or "No lap yet", INK)
  write(("Your laps recorded: %d"):format(#mem.recorded), INK)
  y = y + size
  for _, text in ipairs(HELP) do
    write(text, DIM)
  end
  if mem.notice then
    canvas:text(x + PANEL_SHARE * view.w, view.y + 2 * size, mem.notice, { fill = INK, size = size })
  end
end

---@param world tino.World
---@param canvas tino.Canvas
return function(world, canvas)
  local mem, course = world.mem, field.course(world)
  sceneries[course] = sceneries[course] or survey(course)
  local view = sceneries[course].overview
  if mem.close_up then
    local car, w = mem.player, CLOSE_UP * ASPECT
    local course_angle, lead = car.heading + car.slip, LOOK_AHEAD * car.speed
    local x, y = car.x + lead * math.cos(course_angle), car.y + lead * math.sin(course_angle)
    view = { x = x - w * (1 + PANEL_SHARE) / 2, y = -y - CLOSE_UP / 2, w = w, h = CLOSE_UP }
  end
  canvas:view(view.x, view.y, view.w, view.h)
  canvas:rect(view.x, view.y, view.w, view.h, GRASS)
  draw_track(canvas, sceneries[course])
  for _, car in ipairs(mem.cars) do
    draw_car(canvas, car, mem.close_up and 1 or 1.5) -- larger than life from afar
  end
  draw_panel(world, canvas, view)
end
