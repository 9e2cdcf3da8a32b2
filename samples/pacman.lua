-- Pac-Man and four ghosts, each with its own chase. He plays by himself until you press an arrow key.

pcall(require, "lib.root")
local ghost = require "behaviours.ghost"
local lanes = require "behaviours.lib.lanes"
local maps = require "samples.lib.maps"
local pacman = require "behaviours.pacman"
local paint = require "samples.lib.paint"
local tino = require "tino"

-- Pellets are . and o; P is the start, G the gate, - the door of the ghosts' house, and h a ghost's bed.
local MAZE = [[
#######################
#.....#.........#.....#
#o###.#.#######.#.###o#
#.....................#
###.#.####.#.####.#.###
#...#......#......#...#
#.###.#.#######.#.###.#
#.....#    G    #.....#
#.###.# ###-### #.###.#
#...#.  #hh hh#  .#...#
###.#.# ####### #.#.###
#.....#         #.....#
#.###.###.###.###.###.#
#...#......P......#...#
###.#.#.#######.#.#.###
#o....#....#....#....o#
#.########.#.########.#
#.....................#
#######################]]
local RULES = { blocked = "#", moves = 4, costs = { ["-"] = 2 } }
local _, MARKS = maps.read(MAZE, RULES)
local WALLS = maps.runs(MARKS["#"])
local PELLETS = { { mark = ".", name = "dot" }, { mark = "o", name = "power" } }

local GHOSTS = {
  { name = "blinky", patience = 1, corner = { x = 22, y = 0 } },
  { name = "pinky", patience = 2, corner = { x = 0, y = 0 } },
  { name = "inky", patience = 4, corner = { x = 22, y = 18 } },
  { name = "clyde", patience = 6, corner = { x = 0, y = 18 } },
}
local COLOURS = { blinky = "#ff4d4d", pinky = "#ff9fdc", inky = "#45e0ee", clyde = "#ffb14a" }
local YELLOW, PELLET, BLUE, WHITE, NIGHT = "#ffe135", "#ffd9b8", "#2f45ff", "#ffffff", "#06070f"
local BANNERS = { ready = "READY!", won = "YOU WIN!", lost = "GAME OVER" }
local DEMO_SECONDS = 180

local function setup(world)
  world.grid = maps.read(MAZE, RULES)
  world.mem.pellets = {}
  for _, pellet in ipairs(PELLETS) do
    for _, place in ipairs(MARKS[pellet.mark]) do
      world.mem.pellets[lanes.key(world.grid, place)] = pellet.name
    end
  end
  world.pacman = world:spawn(pacman, { pellets_left = #MARKS["."] + #MARKS.o }, { mem = { start = MARKS.P[1] } })
  local leader
  for i, one in ipairs(GHOSTS) do
    local vars = { name = one.name, patience = one.patience, prey = world.pacman, partner = leader }
    local agent = world:spawn(ghost, vars, { mem = { home = MARKS.h[i], gate = MARKS.G[1], corner = one.corner } })
    leader = leader or agent
  end
end

local function draw_pellets(world, canvas)
  local radii = { dot = 0.11, power = 0.28 + 0.05 * math.sin(8 * world.time) }
  for _, pellet in ipairs(PELLETS) do
    for _, place in ipairs(MARKS[pellet.mark]) do
      if world.mem.pellets[lanes.key(world.grid, place)] then
        canvas:circle(place.x, place.y, radii[pellet.name], PELLET)
      end
    end
  end
end

-- `mouth` is half the angle of the gap.
local function draw_pacman(canvas, x, y, radius, heading, mouth)
  canvas:circle(x, y, radius, { fill = YELLOW, from = heading + mouth, to = heading + 2 * math.pi - mouth })
end

local function draw_player(world, canvas, player)
  local mouth = 0.1 + 0.7 * math.abs(math.sin((player.x + player.y) * math.pi / 2 + 0.8))
  if player:is "dying" or player:is "lost" then
    mouth = (world.time - player.mem.died_at) * math.pi
  end
  if mouth < math.pi then
    draw_pacman(canvas, player.x, player.y, 0.58, player.heading, mouth)
  end
  for life = 1, player.lives do
    draw_pacman(canvas, life - 0.6, -1.4, 0.38, 0, 0.6)
  end
end

local function draw_sheet(canvas, x, y, colour, flutter)
  canvas:circle(x, y - 0.05, 0.54, colour)
  canvas:rect(x - 0.54, y - 0.05, 1.08, 0.45, colour)
  for fold = -1, 1 do
    canvas:circle(x + fold * 0.36, y + 0.36 + (fold == 0 and flutter or -flutter), 0.18, colour)
  end
end

local function draw_ghost(world, canvas, agent)
  local x, y, way, colour = agent.x, agent.y, lanes.facing(agent), COLOURS[agent.name]
  local flutter = 0.04 * math.sin(16 * world.time)
  if agent:is "frightened" then
    local is_pale = agent:is "flashing" and world.tick % 24 < 12
    local face = is_pale and COLOURS.blinky or PELLET
    draw_sheet(canvas, x, y, is_pale and WHITE or BLUE, flutter)
    canvas:circle(x - 0.18, y - 0.15, 0.09, face)
    canvas:circle(x + 0.18, y - 0.15, 0.09, face)
    canvas:line(
      { x - 0.3, y + 0.25, x - 0.1, y + 0.12, x + 0.1, y + 0.25, x + 0.3, y + 0.12 },
      { stroke = face, width = 0.07 }
    )
    return
  end
  if not agent:is "eaten" then
    draw_sheet(canvas, x, y, colour, flutter)
  end
  for side = -0.22, 0.22, 0.44 do
    canvas:circle(x + side + way.x * 0.06, y - 0.12 + way.y * 0.06, 0.17, WHITE)
    canvas:circle(x + side + way.x * 0.14, y - 0.12 + way.y * 0.14, 0.09, BLUE)
  end
end

-- A ring on the cell that a hunting ghost aims at.
local function draw_aim(world, canvas, agent)
  if agent:is "hunting" then
    local x = math.max(0, math.min(agent.aim_x, world.grid.width - 1))
    local y = math.max(0, math.min(agent.aim_y, world.grid.height - 1))
    canvas:line({ agent.x, agent.y, x, y }, { stroke = COLOURS[agent.name] .. "38", width = 0.06 })
    canvas:circle(x, y, 0.36, { stroke = COLOURS[agent.name] .. "b0", width = 0.08 })
  end
end

local function draw(world, canvas)
  local player, door = world.pacman, MARKS["-"][1]
  local caption = player.wish == "" and "Press an arrow key to play." or "Arrow keys steer."
  maps.stage(canvas, world.grid, NIGHT, ("%05d"):format(player.score), caption .. " A ring is a ghost's aim.")
  canvas:line({ door.x - 1, door.y, door.x + 1, door.y }, { stroke = COLOURS.pinky, width = 0.14 })
  maps.walls(canvas, WALLS, 0.56, BLUE, "#0b1040")
  draw_pellets(world, canvas)
  for _, agent in ipairs(world:agents "ghost") do
    draw_aim(world, canvas, agent)
    draw_ghost(world, canvas, agent)
  end
  draw_player(world, canvas, player)
  paint.label(canvas, door.x, door.y + 3, BANNERS[player:state()] or "", YELLOW, 0.9)
end

return tino.scenario "pacman" {
  seed = 1,
  vars = { pacman = tino.ref },
  setup = setup,
  draw = draw,

  input = function(world, event)
    if event.type == "key" and event.down and lanes.WAYS[event.key] then
      world.pacman:send("steer", event.key)
    end
  end,

  update = function(world)
    return world.pacman:finished() or world.pacman.wish == "" and world.time >= DEMO_SECONDS
  end,

  report = function(world)
    local player = world.pacman
    return {
      result = player:state(),
      score = player.score,
      lives = player.lives,
      pellets_left = player.pellets_left,
      ghosts_eaten = player.ghosts_eaten,
      seconds = math.floor(world.time),
    }
  end,
}
