-- A pike prowls, stalks the koi, and gives a moment's warning before it strikes. Edit this while the game runs.
-- The game writes x, y, heading and koi_dist, and reads goal_x, goal_y, pull, speed, size and colour.

local pond = require "pond"
local tino = require "tino"
local after, state, when = tino.after, tino.state, tino.when

local function wander(self)
  while true do
    self.goal_x, self.goal_y = self.world:random(pond.width), self.world:random(pond.height)
    self:wait(4)
  end
end

local function warn(self)
  pond.splash(self, 2.5)
end

-- A strike goes straight, so the koi can dodge it.
local function aim_ahead(self)
  self.goal_x = self.x + pond.width * math.cos(self.heading)
  self.goal_y = self.y + pond.width * math.sin(self.heading)
end

local function bite(self)
  pond.splash(self, 4)
  pond.bite()
end

return tino.machine "pike" {
  body = {},
  vars = { koi_dist = math.huge, goal_x = 0, goal_y = 0, pull = 0, colour = 0 },
  consts = { size = 3.6, sight = 8, range = 3.5, jaws = 1 },

  state "prowl" {
    set = { pull = 0, speed = 1.6, colour = 0x6F8F4E },
    run = wander,
    when("koi_dist < sight and not world.koi_hidden", { to = "hunt", held = 0.5 }),
  },
  state "hunt" {
    when("world.koi_hidden or koi_dist > 1.5 * sight", "prowl"),

    state "stalk" {
      set = { pull = 1, speed = 3.6, colour = 0x9C9A45 },
      when("koi_dist < range", "coil"),
    },
    state "coil" {
      set = { speed = 0.4, colour = 0xD8503C },
      enter = warn,
      after(0.45, "strike"),
    },
    state "strike" {
      set = { pull = 0, speed = 12 },
      enter = aim_ahead,
      when("koi_dist < jaws", { to = "sulk", action = bite }),
      after(0.6, "sulk"),
    },
  },
  state "sulk" {
    set = { pull = -0.5, speed = 1.2, colour = 0x55705A },
    after(3, "prowl"),
  },
}
