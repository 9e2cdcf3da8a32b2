-- The look that the papers' samples share: a dark field, with a strip above it for a title and one below for a caption.

local field = require "behaviours.lib.field"

local paint = {
  RED = "#f2695c",
  BLUE = "#58a6ff",
  GREEN = "#56d38a",
  GOLD = "#f5c451",
  VIOLET = "#b392f0",
  INK = "#e6edf3",
  FAINT = "#8b98a9",
  LINE = "#36425a",
  PANEL = "#222c3d",
  GROUND = "#161d2a",
}

local STRIP, TILE = 16, 20
local FIGURE_RADIUS = 4.5
local TRACER_SECONDS = 0.12

-- Text, centred on x, y.
function paint.label(canvas, x, y, text, colour, size)
  canvas:text(x, y, text, { fill = colour or paint.INK, size = size or 5.2, align = "center" })
end

function paint.stage(canvas, title, caption)
  canvas:view(0, -STRIP, field.WIDTH, field.HEIGHT + 2 * STRIP)
  canvas:rect(0, -STRIP, field.WIDTH, field.HEIGHT + 2 * STRIP, "#0e131c")
  canvas:rect(0, 0, field.WIDTH, field.HEIGHT, paint.GROUND)
  paint.label(canvas, field.WIDTH / 2, -STRIP / 2, title, paint.INK, 7)
  paint.label(canvas, field.WIDTH / 2, field.HEIGHT + STRIP / 2, caption, paint.FAINT, 5.5)
end

function paint.tiles(canvas)
  local style = { stroke = "#ffffff09", width = 0.4 }
  for x = TILE, field.WIDTH - TILE, TILE do
    canvas:line({ x, 0, x, field.HEIGHT }, style)
  end
  for y = TILE, field.HEIGHT - TILE, TILE do
    canvas:line({ 0, y, field.WIDTH, y }, style)
  end
end

-- A bar that is centred on x, and `percent` full.
function paint.bar(canvas, x, y, width, percent, colour)
  canvas:rect(x - width / 2, y, width, 1.6, paint.LINE)
  canvas:rect(x - width / 2, y, width * math.max(0, math.min(percent, 100)) / 100, 1.6, colour)
end

function paint.ring(canvas, place, radius, colour)
  canvas:circle(place.x, place.y, radius, { fill = colour .. "08", stroke = colour .. "30", width = 0.4 })
end

-- A disc with a word beneath it, and perhaps a bar of health above. If the place is an agent, a click picks it.
function paint.figure(canvas, place, colour, word, health)
  local agent = place.id and place
  canvas:circle(place.x, place.y, FIGURE_RADIUS, { fill = colour, stroke = paint.GROUND, width = 0.8, agent = agent })
  paint.label(canvas, place.x, place.y + FIGURE_RADIUS + 6.5, word, colour)
  if health then
    paint.bar(canvas, place.x, place.y - FIGURE_RADIUS - 5, 12, health, health < 50 and paint.GOLD or paint.GREEN)
  end
end

function paint.grave(canvas, place, colour)
  local x, y, style = place.x, place.y, { stroke = colour .. "80", width = 1.2 }
  canvas:line({ x - 3, y - 3, x + 3, y + 3 }, style)
  canvas:line({ x - 3, y + 3, x + 3, y - 3 }, style)
end

-- A fighter with its state and its last shot, or its grave.
function paint.fighter(canvas, agent, colour, health)
  if agent:finished() then
    return paint.grave(canvas, agent, colour)
  end
  if agent.enemy and agent.world.time - agent.fired_at < TRACER_SECONDS then
    canvas:line({ agent, agent.enemy }, { stroke = colour .. "c0", width = 0.7 })
  end
  paint.figure(canvas, agent, colour, agent:state() or "", health)
end

-- A labelled box, centred on x, y, that is lit if it has a colour.
function paint.box(canvas, x, y, width, text, colour)
  local style = { fill = colour and colour .. "38" or paint.PANEL, stroke = colour or paint.LINE, width = 0.6 }
  canvas:rect(x - width / 2, y - 5.5, width, 11, style)
  paint.label(canvas, x, y, text, colour and paint.INK or paint.FAINT, 5)
end

-- A stack of actions, from its base at x, y upward. The top one is lit in the colour.
function paint.stack(canvas, x, y, actions, colour)
  for depth, name in ipairs(actions) do
    paint.box(canvas, x, y - 13 * (depth - 1), 40, name, depth == #actions and colour or nil)
  end
end

return paint
