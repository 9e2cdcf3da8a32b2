-- Draws the field and the animals in cells, and the words in pixels. It reads the agents' states and variables.

local field = require "field"
local trial = require "trial"

local graphics = love.graphics

local COLOURS = {
  night = { 0.09, 0.17, 0.12 },
  grass = { 0.47, 0.69, 0.35 },
  tuft = { 0.40, 0.62, 0.30 },
  straw = { 0.83, 0.73, 0.45 },
  bank = { 0.72, 0.70, 0.47 },
  water = { 0.36, 0.64, 0.78 },
  leaves = { 0.16, 0.39, 0.24 },
  sunlit = { 0.23, 0.49, 0.28 },
  wood = { 0.47, 0.32, 0.20 },
  wool = { 0.98, 0.96, 0.91 },
  coat = { 0.16, 0.14, 0.15 },
  shadow = { 0, 0, 0, 0.18 },
  panel = { 0.05, 0.10, 0.07, 0.8 },
  alarm = { 1, 0.55, 0.45 },
}
local ROUND = 24 -- segments of a circle; LÖVE would count them from its radius, which is small in cells
local BARK_SECONDS = 0.35
local HELP = "arrows run     space barks     R starts again     I opens the inspector     try editing sheep.lua"

local small_font, large_font = graphics.newFont(14), graphics.newFont(22)

local function blob(colour, x, y, width, height)
  graphics.setColor(COLOURS[colour])
  graphics.ellipse("fill", x, y, width, height or width, ROUND)
end

-- The field -----------------------------------------------------------------------------------------------------------

local function each_cell(letter, visit)
  local y = 0
  for row in field.MAP:gmatch "[^\n]+" do
    for column in row:gmatch("()" .. letter) do
      visit(column - 1, y, love.math.noise(column * 1.7, y * 2.3))
    end
    y = y + 1
  end
end

local function draw_ground(grid)
  local pen = field.PEN
  graphics.setColor(COLOURS.grass)
  graphics.rectangle("fill", 0, 0, grid.width - 0.5, grid.height - 1)
  each_cell("%.", function(x, y, chance)
    blob("tuft", x + chance - 0.5, y + chance * 7 % 1 - 0.5, 0.16 * chance, 0.08 * chance)
  end)
  graphics.setColor(COLOURS.straw)
  graphics.rectangle("fill", pen.left, pen.top - 1, pen.right - pen.left + 1, pen.bottom - pen.top + 2)
  for _, layer in ipairs { { "bank", 0.85 }, { "water", 0.72 } } do
    each_cell("~", function(x, y)
      blob(layer[1], x, y, layer[2])
    end)
  end
end

local function draw_fence_and_trees()
  local pen = field.PEN
  local left, top, right, bottom = pen.left - 1, pen.top - 1, pen.right + 1, pen.bottom + 1
  graphics.setColor(COLOURS.wood)
  graphics.setLineWidth(0.12)
  graphics.line(left, top, right, top, right, bottom, left, bottom)
  each_cell("#", function(x, y)
    blob("wood", x, y, 0.17)
  end)
  for _, layer in ipairs { { "shadow", 0.15, 0.66 }, { "leaves", 0, 0.66 }, { "sunlit", -0.12, 0.3 } } do
    each_cell("T", function(x, y, chance)
      blob(layer[1], x + layer[2], y + layer[2], layer[3] + chance * 0.18)
    end)
  end
end

-- The animals, each facing along +x -----------------------------------------------------------------------------------

local function draw_sheep(sheep, time)
  for puff = 1, 7 do
    local angle = puff / 7 * 2 * math.pi
    blob("wool", math.cos(angle) * 0.24, math.sin(angle) * 0.16, 0.17)
  end
  blob("wool", 0, 0, 0.25)
  local nose = sheep:is "graze" and 0.42 + 0.03 * math.sin(time * 9 + sheep.id) or 0.38
  blob("coat", nose, 0, 0.16, 0.11)
  blob("coat", nose - 0.07, 0, 0.05, 0.2)
end

local function draw_dog(dog, time)
  blob("coat", -0.45, 0.08 * math.sin(time * (dog:is "run" and 22 or 8)), 0.2, 0.06)
  blob("coat", 0, 0, 0.36, 0.19)
  blob("wool", 0.2, 0, 0.09, 0.18)
  blob("coat", 0.38, 0, 0.16, 0.14)
  blob("coat", 0.33, 0, 0.06, 0.21)
  blob("wool", 0.5, 0, 0.12, 0.05)
end

local function draw_animal(agent, time)
  local size = agent.behaviour == "lamb" and 0.8 or 1.15
  blob("shadow", agent.x + 0.08, agent.y + 0.12, 0.38 * size)
  graphics.push()
  graphics.translate(agent.x, agent.y)
  graphics.rotate(agent.heading)
  graphics.scale(size)
  local draw_body = agent.behaviour == "dog" and draw_dog or draw_sheep
  draw_body(agent, time)
  graphics.pop()
end

local function draw_bark(dog, time)
  local spread = (time - dog.barked_at) / BARK_SECONDS
  if spread < 1 then
    graphics.setColor(1, 1, 1, 1 - spread)
    graphics.setLineWidth(0.08)
    graphics.circle("line", dog.x, dog.y, dog.voice * spread, 2 * ROUND)
  end
end

-- Words ---------------------------------------------------------------------------------------------------------------

local function label(text, font, y, colour)
  local margin, window = 8, graphics.getWidth()
  local width, lines = font:getWrap(text, window - 8 * margin)
  graphics.setColor(COLOURS.panel)
  local height = #lines * font:getHeight() + margin
  graphics.rectangle("fill", (window - width) / 2 - 2 * margin, y, width + 4 * margin, height, margin)
  graphics.setColor(COLOURS[colour])
  graphics.printf(text, font, 4 * margin, y + margin / 2, window - 8 * margin, "center")
end

local function draw_words(world, notice)
  local penned, flock, seconds = trial.score(world)
  local score = penned == flock and "That'll do! All in" or ("%d of %d penned"):format(penned, flock)
  label(("%s     %.1f s"):format(score, seconds), large_font, 6, "wool")
  label(HELP, small_font, graphics.getHeight() - 30, "wool")
  if notice then
    label(notice.text, small_font, 48, notice.bad and "alarm" or "straw")
  end
end

---@param world tino.World
---@param notice { text: string, bad: boolean }?
return function(world, notice)
  local grid = world.grid --[[@as tino.path.Grid]]
  local scale = math.min(graphics.getWidth() / grid.width, graphics.getHeight() / grid.height)
  graphics.clear(COLOURS.night)
  graphics.push()
  graphics.translate(graphics.getWidth() / 2, graphics.getHeight() / 2)
  graphics.scale(scale)
  graphics.translate((1 - grid.width) / 2, (1 - grid.height) / 2)
  draw_ground(grid)
  for _, agent in ipairs(world:agents()) do
    draw_animal(agent, world.time)
  end
  draw_fence_and_trees()
  draw_bark(world:agents("dog")[1], world.time)
  graphics.pop()
  draw_words(world, notice)
end
