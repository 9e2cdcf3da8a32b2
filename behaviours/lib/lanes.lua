-- Going from cell to cell along the lanes of a maze. A lane is a cell of plain cost, so a door that costs more keeps
-- out those who only follow lanes, and lets in those who plan a path.

local lanes = {}

-- In the order that settles ties.
lanes.WAYS = {
  { name = "up", x = 0, y = -1 },
  { name = "left", x = -1, y = 0 },
  { name = "down", x = 0, y = 1 },
  { name = "right", x = 1, y = 0 },
}
for _, way in ipairs(lanes.WAYS) do
  lanes.WAYS[way.name] = way
end

local function round(number)
  return math.floor(number + 0.5)
end

function lanes.cell(place)
  return { x = round(place.x), y = round(place.y) }
end

-- A number for the cell that a place is in.
function lanes.key(grid, place)
  return round(place.y) * grid.width + round(place.x)
end

function lanes.facing(agent)
  return { x = round(math.cos(agent.heading)), y = round(math.sin(agent.heading)) }
end

-- The lane next to a place, or nil.
function lanes.beside(grid, place, way)
  local x, y = round(place.x) + way.x, round(place.y) + way.y
  return grid:get(x, y) == 1 and { x = x, y = y } or nil
end

-- Spreads from some places, through the cells that `may_enter(key, steps)` allows. Returns a list of the cells, nearest
-- first, each with its `key`, its `steps` and the `first` cell on the way to it; and the same cells by key.
function lanes.flood(grid, places, may_enter)
  local list, by_key = {}, {}
  local function visit(cell, steps, first)
    local key = lanes.key(grid, cell)
    if not by_key[key] and (steps == 0 or not may_enter or may_enter(key, steps)) then
      cell.key, cell.steps, cell.first = key, steps, steps <= 1 and cell or first
      list[#list + 1], by_key[key] = cell, cell
    end
  end
  for _, place in ipairs(places) do
    visit(lanes.cell(place), 0)
  end
  for _, cell in ipairs(list) do
    for _, way in ipairs(lanes.WAYS) do
      local next_cell = lanes.beside(grid, cell, way)
      if next_cell then
        visit(next_cell, cell.steps + 1, cell.first)
      end
    end
  end
  return list, by_key
end

return lanes
