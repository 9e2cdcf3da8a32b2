-- Pac-Man, who plays by himself until he is sent "steer" with "up", "down", "left" or "right".
-- He needs the place `start` in his `mem`, and `world.mem.pellets`: "dot" or "power", by `lanes.key`.

local lanes = require "behaviours.lib.lanes"
local tino = require "tino"
local after, on, state, when = tino.after, tino.on, tino.state, tino.when

local POINTS = { dot = 10, power = 50, ghost = 200 }

local function eat(self)
  local world = self.world
  local key = lanes.key(world.grid, self)
  local pellet = world.mem.pellets[key]
  if pellet then
    world.mem.pellets[key] = nil
    self.score, self.pellets_left = self.score + POINTS[pellet], self.pellets_left - 1
  end
  if pellet == "power" then
    self.streak = 0
    world:broadcast("power", nil, { kind = "ghost" })
  end
end

local function eat_ghost(self)
  self.score = self.score + POINTS.ghost * 2 ^ self.streak
  self.streak, self.ghosts_eaten = self.streak + 1, self.ghosts_eaten + 1
end

local function steer(self, way)
  self.wish = way
end

-- He turns where he can, and otherwise goes on until he meets a wall.
local function steered_cell(self)
  local grid = self.world.grid
  return lanes.beside(grid, self, lanes.WAYS[self.wish])
    or lanes.beside(grid, self, lanes.facing(self))
    or lanes.cell(self)
end

-- Among the cells that he can reach before any hunter, he heads for a blue ghost that is close, else the nearest
-- pellet, else the farthest cell.
local function own_cell(self)
  local world, hunters, meals = self.world, {}, {}
  for _, ghost in ipairs(world:agents "ghost") do
    if ghost:is "blue" then
      meals[lanes.key(world.grid, ghost)] = true
    elseif ghost:is "leaving" then
      hunters[#hunters + 1] = ghost.mem.gate
    elseif ghost:is "hunting" or ghost:is "flashing" then
      hunters[#hunters + 1] = ghost
    end
  end
  local _, danger = lanes.flood(world.grid, hunters, function(_, steps)
    return steps <= self.foresight
  end)
  local safe = lanes.flood(world.grid, { self }, function(key, steps)
    return not danger[key] or steps + 1 < danger[key].steps
  end)
  local pellet
  for _, cell in ipairs(safe) do
    if meals[cell.key] and cell.steps <= self.foresight then
      return cell.first
    end
    pellet = pellet or world.mem.pellets[cell.key] and cell
  end
  return (pellet or safe[#safe]).first
end

return tino.machine "pacman" {
  body = { speed = 6 },
  vars = { wish = "", lives = 3, score = 0, streak = 0, pellets_left = 0, ghosts_eaten = 0 },
  consts = { foresight = 9 }, -- cells

  on("steer", steer),
  on("ghost_eaten", eat_ghost),

  state "ready" {
    enter = function(self)
      self.x, self.y, self.heading = self.mem.start.x, self.mem.start.y, math.pi
      self.world:broadcast("restart", nil, { kind = "ghost" })
    end,
    after(1, "eating"),
  },

  state "eating" {
    update = eat,
    run = function(self)
      while true do
        self:travel_to(self.wish == "" and own_cell(self) or steered_cell(self))
      end
    end,
    on("steer", { to = "eating", action = steer }), -- starting again lets him turn between two cells
    on("caught", "dying"),
    when("pellets_left == 0", "won"),
  },

  state "dying" {
    enter = function(self)
      self.lives, self.mem.died_at = self.lives - 1, self.world.time
    end,
    after(1.2, { to = "ready", guard = "lives > 0" }),
    after(1.2, "lost"),
  },

  tino.final "won" {},
  tino.final "lost" {},
}
