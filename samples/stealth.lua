-- A museum at night: watchmen patrol, see, hear, search and raise the alarm. Take the jewels and get out.
-- The thief works by himself until you press an arrow key. Hold shift to creep.

pcall(require, "lib.root")
local lanes = require "behaviours.lib.lanes"
local maps = require "samples.lib.maps"
local paint = require "samples.lib.paint"
local thief = require "behaviours.thief"
local tino = require "tino"
local watchman = require "behaviours.watchman"

-- D is the door, J a jewel and B the bell. Each watchman walks between the places of one digit.
local MUSEUM = [[
###############################
#.....#...........#...........#
#.D...#.1.......1.#..2.....J..#
#.....#...##.##...............#
#.........#...#.......##.##...#
#.....#...#.J.#...#...#...#...#
###.###...##.##...#...##.##.2.#
#.....#.....1.....#...........#
#.....###.#####.#####.#####.###
#.............................#
#..3...........B...........3..#
##.###.#######.#####.######.###
#.......#.........#.....#.....#
#..##...#..#.4.#..#.....#..J..#
#...#.........................#
#.......#..#...#..#.....#...4.#
###############################]]
local RULES = { blocked = "#" }
local _, MARKS = maps.read(MUSEUM, RULES)
local WALLS = maps.runs(MARKS["#"])
local BELL, DOOR = MARKS.B[1], MARKS.D[1]

local MOODS = {
  { state = "patrol", colour = paint.BLUE, sign = "" },
  { state = "investigate", colour = paint.GOLD, sign = "?" },
  { state = "search", colour = paint.GOLD, sign = "?" },
  { state = "chase", colour = paint.RED, sign = "!" },
  { state = "raise_alarm", colour = paint.RED, sign = "alarm!" },
}
local TITLES = { escaped = "A clean getaway", caught = "Caught!" }
local RAYS, HALVINGS = 32, 7 -- of a sight cone
local RIPPLE_SECONDS = 0.4
local DEMO_SECONDS = 180

local function setup(world)
  local grid, marks = maps.read(MUSEUM, RULES)
  world.grid = grid
  world.thief = world:spawn(thief, DOOR, { mem = { jewels = marks.J, door = DOOR } })
  for digit in ("1234"):gmatch "." do
    local posts = marks[digit]
    local first = world:random(#posts)
    world:spawn(
      watchman,
      { x = posts[first].x, y = posts[first].y, post = first },
      { mem = { posts = posts, bell = BELL } }
    )
  end
  world.mem.steps = {}
end

-- The farthest point that a watchman sees in one direction.
local function end_of_ray(guard, angle)
  local dx, dy, seen, stride = math.cos(angle), math.sin(angle), 0, guard.sight
  for _ = 0, HALVINGS do
    local reach = seen + stride
    if reach <= guard.sight and guard:can_see { x = guard.x + dx * reach, y = guard.y + dy * reach } then
      seen = reach
    end
    stride = stride / 2
  end
  return { x = guard.x + dx * seen, y = guard.y + dy * seen }
end

local function mood_of(guard)
  for _, mood in ipairs(MOODS) do
    if guard:is(mood.state) then
      return mood
    end
  end
end

local function draw_cone(canvas, guard)
  local outline = { guard }
  for ray = 0, RAYS do
    outline[#outline + 1] = end_of_ray(guard, guard.heading + guard.fov * (ray / RAYS - 0.5))
  end
  canvas:line(outline, { fill = mood_of(guard).colour .. "38" })
end

local function draw_things(world, canvas)
  for _, jewel in ipairs(world.thief.mem.jewels) do
    local x, y = jewel.x, jewel.y
    canvas:circle(x, y, 0.6 + 0.08 * math.sin(3 * world.time), paint.VIOLET .. "28")
    canvas:line(
      { x - 0.2, y - 0.28, x + 0.2, y - 0.28, x + 0.38, y - 0.05, x, y + 0.38, x - 0.38, y - 0.05 },
      { fill = paint.VIOLET }
    )
  end
  canvas:rect(DOOR.x - 0.8, DOOR.y - 0.5, 1.6, 1, { fill = paint.GREEN .. "20", stroke = paint.GREEN, width = 0.06 })
  paint.label(canvas, DOOR.x, DOOR.y, "EXIT", paint.GREEN, 0.5)
  local bell = world.alarm and paint.RED or paint.FAINT
  canvas:circle(BELL.x, BELL.y + 0.15, 0.4, { fill = bell, from = math.pi, to = 2 * math.pi })
  canvas:circle(BELL.x, BELL.y + 0.2, 0.11, bell)
  if world.alarm then
    canvas:circle(BELL.x, BELL.y, 0.5 + 2 * world.time % 1, { stroke = paint.RED .. "80", width = 0.06 })
  end
end

local function draw_noise(world, canvas, noise)
  local age = noise and (world.time - noise.time) / RIPPLE_SECONDS or 1
  if age < 1 then
    local colour = paint.INK .. ("%02x"):format(math.floor(160 * (1 - age)))
    canvas:circle(noise.x, noise.y, noise.radius * age, { stroke = colour, width = 0.06 })
  end
end

local function draw(world, canvas)
  local player, guards = world.thief, world:agents "watchman"
  local title = TITLES[player:state()]
    or ("%d of %d jewels%s"):format(player.loot, #MARKS.J, world.alarm and ", and the alarm is up" or "")
  maps.stage(
    canvas,
    world.grid,
    world.alarm and "#241a24" or paint.GROUND,
    title,
    "Arrow keys move the thief. Hold shift to creep."
  )
  for _, guard in ipairs(guards) do
    draw_cone(canvas, guard)
  end
  maps.walls(canvas, WALLS, 1, "#4a5878", "#2b3549")
  draw_things(world, canvas)
  draw_noise(world, canvas, player.mem.noise)
  for _, guard in ipairs(guards) do
    local mood = mood_of(guard)
    maps.figure(canvas, guard, mood.colour)
    paint.label(canvas, guard.x, guard.y - 0.85, mood.sign, mood.colour, 0.7)
  end
  maps.figure(canvas, player, paint.GREEN)
end

-- Counts the steps that watchmen spend in each state, and ends the run.
local function update(world)
  local steps = world.mem.steps
  for _, guard in ipairs(world:agents "watchman") do
    local state = mood_of(guard).state
    steps[state] = (steps[state] or 0) + 1
  end
  return world.thief:finished() or world.thief:is "alone" and world.time >= DEMO_SECONDS
end

return tino.scenario "stealth" {
  seed = 3,
  vars = { alarm = false, thief = tino.ref },
  setup = setup,
  update = update,
  draw = draw,

  input = function(world, event)
    if event.type == "key" and lanes.WAYS[event.key] then
      world.thief:send "steer"
    end
  end,

  report = function(world)
    local spent = {}
    for _, mood in ipairs(MOODS) do
      spent[mood.state] = math.ceil((world.mem.steps[mood.state] or 0) * world.dt)
    end
    return {
      result = world.thief:state(),
      jewels = world.thief.loot,
      alarm = world.alarm,
      seconds = math.floor(world.time),
      watchman_seconds = spent,
    }
  end,
}
