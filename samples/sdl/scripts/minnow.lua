-- A minnow keeps with its shoal, and is faster than the koi until it tires. Edit this while the game runs.
-- The game writes x, y, heading and koi_dist, and reads goal_x, goal_y, pull, speed, size and colour.

local pond = require "pond"
local tino = require "tino"
local after, every, on, state, when = tino.after, tino.every, tino.on, tino.state, tino.when

local SHOALS = 3

-- Each shoal follows a figure of eight of its own.
local function follow_shoal(self)
  local phase = self.world.time / 7 + self.id % SHOALS * 2 * math.pi / SHOALS
  self.goal_x = pond.width * (0.5 + 0.4 * math.sin(phase))
  self.goal_y = pond.height * (0.5 + 0.35 * math.sin(2 * phase))
end

local function frighten_neighbours(self)
  pond.splash(self, 0.8)
  self.world:broadcast("fright", nil, { at = self, radius = self.voice, kind = "minnow", delay = 0.1 })
end

local function vanish(self)
  pond.splash(self, 1.8)
  self:despawn()
end

return tino.machine "minnow" {
  body = {},
  vars = { koi_dist = math.huge, goal_x = 0, goal_y = 0, pull = 0, colour = 0, breath = 1 },
  consts = { size = 0.95, nerve = 2.6, voice = 1.5 },

  on("eaten", vanish),

  state "shoal" {
    set = { pull = 0, speed = 2.4, colour = 0xBFE8E4 },
    drift = { breath = "(1 - breath) / 2" },
    enter = follow_shoal,
    every(0.5, follow_shoal),
    when("koi_dist < nerve and not world.koi_hidden", { to = "bolt", action = frighten_neighbours }),
    on("fright", "bolt"),
  },
  state "bolt" {
    set = { pull = -0.8, speed = 6.5, colour = 0xFFFFFF },
    drift = { breath = -0.9 },
    when("breath <= 0", "tired"),
    when("koi_dist > 2 * nerve", "shoal"),
  },
  state "tired" {
    set = { pull = -0.4, speed = 1.6, colour = 0xF7D774, breath = 0.5 },
    after(2.5, "shoal"),
  },
}
