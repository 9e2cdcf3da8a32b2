-- The scenario: a yard, a thief and two guards.

local guard = require "guard"
local thief = require "thief"
local tino = require "tino"

local MAP = [[
###################
#...#.............#
#...#.............#
#...#...###...##..#
#.......###...##..#
#.................#
#.....#.......##..#
#.....#..###..##..#
#.....#..###......#
#.................#
###################]]

local BLUE, RED, GREEN, GREY = "#58a6ff", "#f2695c", "#56d38a", "#8b949e"
local COLOURS = { walk = BLUE, look = BLUE, chase = RED, gloat = RED, free = GREEN, caught = GREY }
local ANY_OTHER_STATE, GOLD, WALL, LIT = "#d2a8ff", "#f5c451", "#39414d", "#f5c45138"

local function at(x, y)
  return { x = x, y = y }
end

---@param canvas tino.Canvas
---@param agent tino.Agent a guard
local function light_what_it_sees(canvas, agent)
  local grid, eyes = assert(agent.world.grid), { range = agent.sight, angle = agent.cone }
  for y = 0, grid.height - 1 do
    for x = 0, grid.width - 1 do
      if agent:can_see(at(x, y), eyes) then
        canvas:rect(x - 0.5, y - 0.5, 1, 1, LIT)
      end
    end
  end
end

return tino.scenario "yard" {
  seed = 1,

  setup = function(world)
    world.grid = assert(tino.path.parse(MAP))
    local home, coins = at(2, 1), { at(3, 8), at(12, 2), at(17, 8), at(8, 7), at(17, 1) }
    world:spawn(thief, home, { mem = { home = home, coins = coins } })
    world:spawn(guard, at(13, 5), { mem = { posts = { at(7, 5), at(7, 1), at(13, 1), at(13, 5) } } })
    world:spawn(guard, at(17, 5), { mem = { posts = { at(17, 9), at(7, 9), at(17, 5) } } })
  end,

  draw = function(world, canvas)
    local player = world:agents("thief")[1]
    canvas:view(-0.5, -0.5, world.grid.width, world.grid.height)
    for _, agent in ipairs(world:agents "guard") do
      light_what_it_sees(canvas, agent)
    end
    canvas:grid(world.grid, WALL)
    canvas:circle(player.mem.coins[1].x, player.mem.coins[1].y, 0.25, GOLD)
    for _, agent in ipairs(world:agents()) do
      canvas:circle(agent.x, agent.y, 0.4, COLOURS[agent:state()] or ANY_OTHER_STATE)
    end
    canvas:text(0, 0, ("Coins: %d. The arrow keys move you."):format(player.score), { fill = GOLD, size = 0.5 })
  end,

  report = function(world)
    return world:census()
  end,
}
