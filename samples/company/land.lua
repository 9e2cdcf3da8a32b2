-- The island from above. Tile (x, y) is the square from (x, y) to (x + 1, y + 1).

local rail = require("tino").rail

local SEA = "#3f78a8"
local COLOURS = { coast = "#d9cc98", river = "#5b9bc8", road = "#77777a", house = "#c98b6b", industry = "#565c66" }
local LOWLAND, HIGHLAND, WOODS = { 127, 170, 90 }, { 222, 212, 160 }, { 59, 112, 64 }
local HIGHLAND_LEVEL, WOODS_SHARE = 8, 0.4
local LABEL = { fill = "#1c1a17", size = 1.6 }
local OVERLAP = 0.08 -- tiles, so that no seam shows between rectangles

local function mix(from, to, share)
  return from + (to - from) * share
end

local function colour_of(map, x, y)
  local kind, channels = map:kind(x, y), {}
  if COLOURS[kind] or kind == "sea" or kind == "void" then
    return COLOURS[kind] or SEA
  end
  for i = 1, 3 do
    local ground = mix(LOWLAND[i], HIGHLAND[i], math.min(1, (map:level(x, y) - 1) / HIGHLAND_LEVEL))
    channels[i] = math.floor(mix(ground, WOODS[i], kind == "trees" and WOODS_SHARE or 0))
  end
  return ("#%02x%02x%02x"):format(channels[1], channels[2], channels[3])
end

-- Runs of one colour along the rows; each grows downwards while the next row has the same run.
local function patches_of(map)
  local patches, open = {}, {}
  for y = 0, map.height - 1 do
    local x = 0
    while x < map.width do
      local first, colour = x, colour_of(map, x, y)
      repeat
        x = x + 1
      until x == map.width or colour_of(map, x, y) ~= colour
      local above = open[first]
      if above and above.y + above.h == y and above.w == x - first and above.colour == colour then
        above.h = above.h + 1
      elseif colour ~= SEA then
        open[first] = { x = first, y = y, w = x - first, h = 1, colour = colour }
        patches[#patches + 1] = open[first]
      end
    end
  end
  return patches
end

local views = setmetatable({}, { __mode = "k" })

local function view_of(island)
  if not views[island] then
    local map = assert(rail.generate(island))
    views[island] = { patches = patches_of(map), towns = map:towns(), industries = map:industries() }
  end
  return views[island]
end

---@param island tino.rail.IslandOptions
---@param canvas tino.Canvas
return function(island, canvas)
  local view = view_of(island)
  canvas:rect(0, 0, island.width, island.height, SEA)
  for _, patch in ipairs(view.patches) do
    canvas:rect(patch.x, patch.y, patch.w + OVERLAP, patch.h + OVERLAP, patch.colour)
  end
  for _, town in ipairs(view.towns) do
    canvas:text(town.x, town.y, town.name, LABEL)
  end
  for _, industry in ipairs(view.industries) do
    canvas:text(industry.x, industry.y - 1, industry.name .. " " .. industry.id, LABEL)
  end
end
