-- How creature.lua looks: the meadow on the left, and the creature's tree on the right.

local picture = {}

local MEADOW = { x = 0, y = 1.5, w = 16, h = 12, columns = 4, rows = 3 }
local PANEL = { x = 16.5, y = 0, w = 13.5, h = 17 }
local BUTTONS = {
  { verdict = "reward", text = "Reward (Up)", x = 0.5, y = 15.3, w = 7.2, h = 1.4, colour = "#2f7d4f" },
  { verdict = "scold", text = "Scold (Down)", x = 8.3, y = 15.3, w = 7.2, h = 1.4, colour = "#a8402f" },
}
local INK, FAINT, LIT = "#f2efe6", "#8d97a3", "#ffd75e"
local PAINTS = { blue = "#4f8ff0", red = "#e5484d", yellow = "#f0cf4f" }
local CHOICE_COLOURS = { eat = "#2f7d4f", leave = "#a8402f" }

-- A place in a numbered plot of the meadow. `across` and `down` go from 0 to 1.
function picture.spot_in_plot(plot, across, down)
  local column, row = (plot - 1) % MEADOW.columns, math.floor((plot - 1) / MEADOW.columns)
  return MEADOW.x + (column + 0.3 + 0.4 * across) * MEADOW.w / MEADOW.columns,
    MEADOW.y + (row + 0.3 + 0.4 * down) * MEADOW.h / MEADOW.rows
end

-- The verdict of the button under a point, if any.
function picture.button_at(x, y)
  for _, button in ipairs(BUTTONS) do
    if x >= button.x and x <= button.x + button.w and y >= button.y and y <= button.y + button.h then
      return button.verdict
    end
  end
end

local function draw_thing(canvas, thing)
  local x, y, r, paint = thing.x, thing.y, thing.size == "large" and 0.7 or 0.38, PAINTS[thing.colour]
  if thing.kind == "berry" then
    canvas:line({ x, y, x + r / 2, y - 1.5 * r }, { stroke = "#9fd68a", width = r / 5 })
    canvas:circle(x, y, 0.85 * r, paint)
  elseif thing.kind == "mushroom" then
    canvas:rect(x - r / 4, y, r / 2, r, INK)
    canvas:circle(x, y, r, { fill = paint, from = math.pi, to = 2 * math.pi })
  else
    local boulder = { fill = paint, stroke = "#8d97a3", width = r / 5, from = math.pi, to = 2 * math.pi }
    canvas:circle(x - r / 4, y + r / 2, r, boulder)
    canvas:circle(x + r / 2, y + r / 2, 0.6 * r, boulder)
  end
end

local function draw_creature(canvas, creature)
  local x, y = creature.x, creature.y
  canvas:circle(x, y, 0.8, creature:is "sorry" and "#9b8f9e" or creature:is "pleased" and "#f7b36b" or "#d99a6c")
  for _, side in ipairs { -1, 1 } do
    canvas:circle(x + side * 0.3, y - 0.2, 0.2, INK)
    canvas:circle(x + side * 0.3, y - 0.2, 0.09, "#22262b")
  end
  if creature:is "visiting" and creature.choice == "eat" then
    canvas:circle(x, y + 0.15, 0.4, { fill = "#5a2a22", from = 0, to = math.pi })
  else
    canvas:line({ x - 0.25, y + 0.35, x + 0.25, y + 0.35 }, { stroke = "#5a2a22", width = 0.08 })
  end
end

local function news(creature)
  if not creature:is "visiting" then
    return "It looks for something to eat."
  end
  local deed = ("It %ss a %s %s %s."):format(creature.choice, creature.size, creature.colour, creature.kind)
  return deed .. (creature:is "pleased" and " Good!" or creature:is "sorry" and " Bad!" or " Well?")
end

local function leads_to(node, creature)
  for _, value in ipairs(node.values) do
    if creature[node.parent.attribute] == value then
      return true
    end
  end
  return false
end

local function counts_of(node)
  local parts = {}
  for i, count in ipairs(node.counts) do
    parts[i] = count.weight .. " " .. count.label
  end
  return table.concat(parts, ", ")
end

-- A line for each node, indented by depth. The path of the thing in hand is lit.
local function draw_tree(canvas, tree, creature)
  local nodes = tree:nodes()
  local pitch = math.min(1.3, (PANEL.h - 2) / #nodes)
  local size, spots = math.min(0.5, 0.7 * pitch), {}
  for i, node in ipairs(nodes) do
    local x, y, above = PANEL.x + 0.8 + 0.7 * node.depth, PANEL.y + 1.4 + i * pitch, spots[node.parent]
    local lit = creature:is "visiting" and (not above or above.lit and leads_to(node, creature))
    spots[node] = { x = x, y = y, lit = lit }
    if above then
      canvas:line({ above.x, above.y, above.x, y, x, y }, { stroke = lit and LIT or FAINT, width = 0.06 })
    end
    canvas:circle(x, y, 0.35 * size, lit and LIT or FAINT)
    local text = above and node.branch or "anything"
    canvas:text(x + 0.4, y, text, { fill = lit and LIT or INK, size = size })
    if not node.attribute then
      canvas:rect(PANEL.x + 7.7, y - 0.7 * size, 1.8, 1.4 * size, CHOICE_COLOURS[node.label])
      canvas:text(PANEL.x + 7.9, y, node.label, { fill = INK, size = size })
    end
    canvas:text(PANEL.x + 9.8, y, counts_of(node), { fill = FAINT, size = 0.8 * size })
  end
end

function picture.draw(world, canvas)
  local creature = world.mem.creature
  canvas:view(0, 0, PANEL.x + PANEL.w, PANEL.h)
  canvas:rect(0, 0, PANEL.x + PANEL.w, PANEL.h, "#1b1f24")
  canvas:rect(MEADOW.x, MEADOW.y, MEADOW.w, MEADOW.h, "#2c4a32")
  for _, thing in ipairs(world.mem.things) do
    draw_thing(canvas, thing)
  end
  draw_creature(canvas, creature)
  canvas:text(0.5, 0.75, news(creature), { fill = INK, size = 0.65 })

  local teacher = world.tutor and "The tutor is teaching. Reward or scold to take over."
    or "You are teaching. T calls the tutor."
  canvas:text(0.5, 14.4, teacher, { fill = FAINT, size = 0.5 })
  for _, button in ipairs(BUTTONS) do
    canvas:rect(button.x, button.y, button.w, button.h, button.colour .. (creature:is "waiting" and "ff" or "66"))
    canvas:text(button.x + 1.8, button.y + button.h / 2, button.text, { fill = INK, size = 0.6 })
  end

  local learner = creature.mem.learner
  canvas:rect(PANEL.x, PANEL.y, PANEL.w, PANEL.h, "#252b32")
  local title = ("Its tree, from %d of at most %d lessons"):format(#learner, learner.memory)
  canvas:text(PANEL.x + 0.5, 0.75, title, { fill = INK, size = 0.6 })
  if creature.mem.tree then
    draw_tree(canvas, creature.mem.tree, creature)
  end
end

return picture
