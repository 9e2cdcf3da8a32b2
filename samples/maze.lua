-- Couriers cross a maze whose doors open and shut, and their routes change as they go. Click a door to work it.

pcall(require, "lib.root")
local courier = require "behaviours.courier"
local door = require "behaviours.door"
local maps = require "samples.lib.maps"
local paint = require "samples.lib.paint"
local tino = require "tino"

-- + is a door, and D a depot.
local MAZE = [[
###############################
#D....#.......#...+.....#....D#
#.###.#.#####.#.#.#.###.#.###.#
#...#.+.#...#...#.#...#.+...#.#
###.#.#.#.#.#####.###.#.###.#+#
#...#...#.#...+.....#.#...#...#
#.#######.###.#####.#.###.###.#
#...+.....#...#...#.....#.....#
#.#.#.###.#.###.#.###+#.#####.#
#.#.#...#...+..D#.+...#...+...#
#.#.###.#####.###.#.#####.#.###
#.#...#.....#.....#.....#.#...#
#+###.#####.###+#######.#.###.#
#...#...+.#...#.....#...#...#.#
#.#.###.#.###.#.###.#.#####.#.#
#D#.....#.......#...+........D#
###############################]]
local RULES = { blocked = "#", moves = 4 }
local _, MARKS = maps.read(MAZE, RULES)
local WALLS = maps.runs(MARKS["#"])

local COLOURS = { paint.RED, paint.BLUE, paint.GREEN, paint.VIOLET }
local SLIDE_SECONDS = 0.15

local function setup(world)
  world.grid = maps.read(MAZE, RULES)
  for i = 1, #COLOURS do
    world:spawn(courier, { x = MARKS.D[i].x, y = MARKS.D[i].y, depot = i }, { mem = { depots = MARKS.D } })
  end
  for _, place in ipairs(MARKS["+"]) do
    world:spawn(door, place)
  end
end

local function total(world, name)
  local sum = 0
  for _, agent in ipairs(world:agents "courier") do
    sum = sum + agent[name]
  end
  return sum
end

-- Two leaves that slide out of the walls on either side.
local function draw_door(world, canvas, agent)
  local slid = math.min((world.time - agent.moved_at) / SLIDE_SECONDS, 1)
  local gap = 0.62 * (agent:is "shut" and 1 - slid or slid)
  local style = { stroke = paint.GOLD .. (agent:is "shut" and "ff" or "a0"), width = 0.26 }
  local is_across = not world.grid:get(agent.x - 1, agent.y)
  for side = -1, 1, 2 do
    local dx, dy = is_across and side or 0, is_across and 0 or side
    canvas:line({ agent.x + dx * gap, agent.y + dy * gap, agent.x + dx * 0.8, agent.y + dy * 0.8 }, style)
  end
end

local function draw(world, canvas)
  local couriers, title = world:agents "courier", ("%d parcels delivered"):format(total(world, "delivered"))
  maps.stage(canvas, world.grid, paint.GROUND, title, "Routes change as the doors move. Click a door to work it.")
  for _, depot in ipairs(MARKS.D) do
    canvas:rect(depot.x - 0.5, depot.y - 0.5, 1, 1, { fill = paint.PANEL, stroke = paint.FAINT, width = 0.05 })
  end
  for i, agent in ipairs(couriers) do
    maps.route(canvas, agent, COLOURS[i] .. "b0", 0.15 * (i - (#couriers + 1) / 2))
  end
  for _, agent in ipairs(world:agents "door") do
    draw_door(world, canvas, agent)
  end
  maps.walls(canvas, WALLS, 0.5, "#4a5878", "#2b3549")
  for i, agent in ipairs(couriers) do
    maps.figure(canvas, agent, COLOURS[i])
    paint.label(canvas, agent.x, agent.y - 0.8, agent:is "shut_in" and "no way!" or "", COLOURS[i], 0.55)
  end
end

return tino.scenario "maze" {
  seed = 1,
  ticks = 60 * 120,
  setup = setup,
  draw = draw,

  input = function(world, event)
    local clicked = event.type == "pointer" and event.down and world:near(event, 1, { kind = "door", limit = 1 })[1]
    if clicked then
      clicked:send "toggle"
    end
  end,

  report = function(world)
    return {
      delivered = total(world, "delivered"),
      door_moves = world.grid.revision,
      seconds_shut_in = math.floor(total(world, "waited")),
    }
  end,
}
