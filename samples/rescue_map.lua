-- The hero's rescue on a map. His needs push walks to the yard, the villain and the victim, round trees, houses and
-- strolling villagers. Then he and the victim go home.

pcall(require, "lib.root")
local maps = require "samples.lib.maps"
local paint = require "samples.lib.paint"
local rescuer = require "behaviours.rescuer"
local tino = require "tino"
local villager = require "behaviours.villager"

-- T is a tree, ~ water, = a bridge, ^ a house, # the tower, and : a road, which costs less than the grass.
-- H is the hero's home, Y the yard, X the villain, V the victim and v a villager.
local COUNTRY = [[
TTT...T.......TT..~~...TT......TT
T..^^......T......~~.....#####..T
...^^.............~~.T...#...#...
...H::::v:::.....~~~.....#.V.#.T.
...........:.....~~......#...#...
.T.....^^.:::.T..~~..T...##X##...
.......^^.:v:....~~........:....T
..TT......:::::v:==:::v:...:.....
...T......v::::::==::::::v::..T..
...........:.....~~..............
.^^........:.....~~~..TT.........
.^^...::v:::.^^...~~..TTT....^^..
......:......^^...~~...T.....^^..
T.....:...........~~~............
T...Y::...T........~~...T......TT
TT.......TTT....T..~~.......T.TTT]]
local RULES = { blocked = "T~^#XVY", costs = { ["."] = 1.4 } }
local _, MARKS = maps.read(COUNTRY, RULES)
local PLACES = { home = MARKS.H[1], yard = MARKS.Y[1], villain = MARKS.X[1], victim = MARKS.V[1] }

local GRASS, LEAVES, SUNLIT, WATER, ROAD, WOOD = "#1d3326", "#27603a", "#347a49", "#25557f", "#4a4636", "#8a6a3f"
local RIVER, TOWER = maps.runs(MARKS["~"]), maps.runs(MARKS["#"])
local _, PAVED = maps.read(COUNTRY:gsub("[vH=]", ":"), RULES)
local ROADS = maps.runs(PAVED[":"])

-- A walk ends on arrival, so she sets out after the hero again and again.
local victim = tino.machine "victim" {
  body = { speed = 3.4 },
  tino.state "captive" { tino.on("freed", "following") },
  tino.state "following" {
    tino.every(0.1, function(self)
      self:move_to(self.world.hero, { within = 1.2 })
    end),
  },
}

local function setup(world)
  world.grid = maps.read(COUNTRY, RULES)
  world.hero = world:spawn(rescuer, PLACES.home, { mem = { places = PLACES } })
  world.hero:add_goal "free"
  world.hero:add_goal "rest"
  world.victim = world:spawn(victim, PLACES.victim)
  for _, place in ipairs(MARKS.v) do
    world:spawn(villager, place, { mem = { haunt = place } })
  end
  world.mem.timeline, world.mem.closest = {}, math.huge
end

local function doing(hero)
  return hero:is "walk" and "walk: " .. hero.bound_for or hero:state()
end

local function update(world)
  local hero, timeline = world.hero, world.mem.timeline
  world.grid:set(PLACES.villain.x, PLACES.villain.y, hero.villain_health <= 0)
  if hero.victim_free and world.victim:is "captive" then
    world.grid:set(PLACES.victim.x, PLACES.victim.y, true)
    world.victim:send "freed"
  end
  if hero:state() and doing(hero) ~= timeline[#timeline] then
    timeline[#timeline + 1] = doing(hero)
  end
  local nearest = world:near(hero, math.huge, { kind = "villager", limit = 1 })[1]
  world.mem.closest = math.min(world.mem.closest, hero:distance_to(nearest))
  return #hero:stack() + #hero:goals() == 0
end

local function draw_country(canvas, grid)
  canvas:rect(-0.6, -0.6, grid.width + 0.2, grid.height + 0.2, GRASS)
  for _, run in ipairs(ROADS) do
    canvas:line(run, { stroke = ROAD, width = 1.05 })
  end
  for _, run in ipairs(RIVER) do
    canvas:line(run, { stroke = WATER, width = 1.2 })
  end
  for _, plank in ipairs(MARKS["="]) do
    canvas:rect(plank.x - 0.5, plank.y - 0.5, 1, 1, { fill = WOOD, stroke = ROAD, width = 0.06 })
  end
  for _, tree in ipairs(MARKS.T) do
    canvas:circle(tree.x, tree.y, 0.56, LEAVES)
    canvas:circle(tree.x - 0.12, tree.y - 0.12, 0.32, SUNLIT)
  end
  for _, roof in ipairs(MARKS["^"]) do
    canvas:rect(roof.x - 0.5, roof.y - 0.5, 1, 1, roof.y % 2 == 1 and "#a5553f" or "#874332")
  end
  maps.walls(canvas, TOWER, 0.9, "#8b98a9", "#566278")
  local yard = PLACES.yard
  canvas:circle(yard.x, yard.y, 0.42, { fill = paint.INK, stroke = paint.RED, width = 0.14 })
  canvas:circle(yard.x, yard.y, 0.13, paint.RED)
  paint.label(canvas, yard.x, yard.y + 0.9, "yard", paint.INK, 0.5)
end

local function draw_person(canvas, agent, colour, word)
  maps.figure(canvas, agent, colour)
  paint.label(canvas, agent.x, agent.y + 0.85, word, colour, 0.5)
end

local function draw(world, canvas)
  local hero, villain = world.hero, PLACES.villain
  local title = hero:state() and hero:stack()[1] .. (#hero:stack() > 1 and "  +  " .. doing(hero) or "") or "home again"
  maps.stage(canvas, world.grid, GRASS, title, "The title is the hero's stack. His route bends round the villagers.")
  draw_country(canvas, world.grid)
  maps.route(canvas, hero, paint.BLUE, 0)
  for _, agent in ipairs(world:agents "villager") do
    canvas:circle(agent.x, agent.y, 0.34, { fill = "#c9b79c", stroke = paint.GROUND, width = 0.07 })
  end
  if hero.villain_health > 0 then
    draw_person(canvas, { x = villain.x, y = villain.y, heading = math.pi / 2 }, paint.RED, "")
    canvas:rect(villain.x - 0.6, villain.y - 0.8, 1.2 * hero.villain_health / 100, 0.18, paint.RED)
  end
  draw_person(canvas, world.victim, paint.GOLD, "victim")
  canvas:circle(hero.x, hero.y, 0.35 + 0.12 * hero.strength, paint.BLUE .. "38")
  draw_person(canvas, hero, paint.BLUE, "hero")
end

return tino.scenario "rescue_map" {
  seed = 1,
  ticks = 60 * 120,
  vars = { hero = tino.ref, victim = tino.ref },
  setup = setup,
  update = update,
  draw = draw,

  report = function(world)
    return {
      timeline = world.mem.timeline,
      victim_free = world.hero.victim_free,
      closest_villager = math.floor(world.mem.closest * 100) / 100,
      seconds = math.floor(world.time),
    }
  end,
}
