-- A ghost of Pac-Man. All four share these states, and differ only in the cell that they aim at while they chase.
-- Spawn it with a `name`, its `prey`, and the places `home`, `gate` and `corner` in its `mem`.

local lanes = require "behaviours.lib.lanes"
local tino = require "tino"
local after, on, state, when = tino.after, tino.on, tino.state, tino.when

local function ahead_of(agent, cells)
  local way = lanes.facing(agent)
  return { x = agent.x + way.x * cells, y = agent.y + way.y * cells }
end

local CHASES = {
  -- Straight at the prey.
  blinky = function(self)
    return self.prey
  end,
  -- Heads it off.
  pinky = function(self)
    return ahead_of(self.prey, self.lead)
  end,
  -- Comes from the side opposite to its partner.
  inky = function(self)
    local pivot, partner = ahead_of(self.prey, self.lead / 2), self.partner or self
    return { x = 2 * pivot.x - partner.x, y = 2 * pivot.y - partner.y }
  end,
  -- Loses its nerve when it comes close.
  clyde = function(self)
    return self:distance_to(self.prey) > self.shyness and self.prey or self.mem.corner
  end,
}

local function corner(self)
  return self.mem.corner
end

local function quarry(self)
  return self.prey and CHASES[self.name](self) or corner(self)
end

local function anywhere(self)
  local world = self.world
  return { x = world:random(world.grid.width) - 1, y = world:random(world.grid.height) - 1 }
end

-- A ghost plans no path. It takes the lane that is nearest to its aim, and turns back only in a dead end.
local function next_cell(self)
  local facing, best, least = lanes.facing(self), lanes.cell(self), math.huge
  for _, way in ipairs(lanes.WAYS) do
    local cell = lanes.beside(self.world.grid, self, way)
    if cell then
      local is_back = way.x == -facing.x and way.y == -facing.y
      local squared = is_back and 1e9 or (cell.x - self.aim_x) ^ 2 + (cell.y - self.aim_y) ^ 2
      if squared < least then
        best, least = cell, squared
      end
    end
  end
  return best
end

local function roam_towards(choose_aim)
  return function(self)
    while true do
      local aim = choose_aim(self)
      self.aim_x, self.aim_y = aim.x, aim.y
      self.speed = self:is "frightened" and self.frightened_pace or self.pace
      self:travel_to(next_cell(self))
    end
  end
end

local function turn_back(self)
  self.heading = self.heading + math.pi
end

local function tell_prey(message)
  return function(self)
    self.touching:send(message)
  end
end

return tino.machine "ghost" {
  body = {},
  senses = { touching = { kind = "pacman", range = "reach" } },
  vars = { name = "blinky", prey = tino.ref, partner = tino.ref, patience = 1, aim_x = 0, aim_y = 0 },
  consts = {
    pace = 5.5, -- cells a second
    frightened_pace = 3,
    eaten_pace = 12,
    scatter_time = 5, -- seconds
    chase_time = 20,
    fright_time = 6,
    warning_time = 2,
    lead = 4, -- cells
    shyness = 6,
    reach = 0.6,
  },

  on("restart", "waiting"),

  state "waiting" {
    enter = function(self)
      self.x, self.y = self.mem.home.x, self.mem.home.y
    end,
    after("patience", "leaving"),
  },

  state "leaving" {
    run = function(self)
      self.speed = self.frightened_pace
      return self:travel_to(self.mem.gate)
    end,
    tino.done "hunting",
  },

  state "hunting" {
    on("power", { to = "frightened", action = turn_back }),
    when("touching", tell_prey "caught"),

    state "scatter" { run = roam_towards(corner), after("scatter_time", { to = "chase", action = turn_back }) },
    state "chase" { run = roam_towards(quarry), after("chase_time", { to = "scatter", action = turn_back }) },
    tino.history "as_before" {},
  },

  state "frightened" {
    run = roam_towards(anywhere),
    on("power", "blue"),
    when("touching", { to = "eaten", action = tell_prey "ghost_eaten" }),

    state "blue" { after("fright_time - warning_time", "flashing") },
    state "flashing" { after("warning_time", "as_before") },
  },

  state "eaten" {
    run = function(self)
      self.speed = self.eaten_pace
      return self:travel_to(self.mem.home)
    end,
    tino.done "waiting",
  },
}
