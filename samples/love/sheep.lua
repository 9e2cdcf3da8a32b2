-- A sheep grazes, keeps near the others, and keeps away from the dog. Change a constant and save, while the game runs.

local field = require "field"
local tino = require "tino"
local after, done, on, state, when = tino.after, tino.done, tino.on, tino.state, tino.when

local PEN = field.PEN
local IN_PEN = ("x >= %d and y >= %d and y <= %d"):format(PEN.left, PEN.top - 1, PEN.bottom + 1)

local function a_while(self)
  return self.appetite * (0.5 + self.world:random())
end

local function amble_near_a_friend(self)
  local world, friend = self.world, self.friend or self
  self.speed = self.stroll
  self:travel_to { x = friend.x + world:random(-1, 1), y = friend.y + world:random(-1, 1) }
end

local function run_from_the_dog(self, dt)
  local dx, dy = self.x - self.dog_x, self.y - self.dog_y
  local friend = self.friend
  if friend and self.friend_dist > 0 then
    -- Towards a far friend, and away from one that is too close.
    local pull = self.loyalty * (self.friend_dist - self.elbow_room) / self.friend_dist ^ 2
    dx, dy = dx + (friend.x - self.x) * pull, dy + (friend.y - self.y) * pull
  end
  field.run(self, dx, dy, dt)
end

local function at_pace(name)
  return function(self)
    self.speed = self[name]
  end
end

return tino.machine "sheep" {
  body = {},
  senses = {
    dog = { kind = "dog", range = "wariness" },
    friend = { kind = "sheep", range = 6, every = 0.1 },
  },
  consts = {
    wariness = 3.5, -- cells
    elbow_room = 0.9,
    loyalty = 2,
    stroll = 0.8, -- cells a second
    trot = 2.2,
    gallop = 4.5,
    agility = 6, -- radians a second
    appetite = 3, -- seconds
  },

  state "loose" {
    when(IN_PEN, "penned"),
    on("bark", {
      to = "bolt",
      action = function(self, _, dog)
        self.dog_x, self.dog_y = dog.x, dog.y
      end,
    }),

    state "calm" {
      when("dog", "flee"),
      state "graze" { after(a_while, "amble") },
      state "amble" { run = amble_near_a_friend, done "graze" },
    },
    state "flee" {
      enter = at_pace "trot",
      update = run_from_the_dog,
      when("not dog", { to = "calm", held = 0.3 }),
    },
    state "bolt" { enter = at_pace "gallop", update = run_from_the_dog, after(0.6, "flee") },
  },

  state "penned" {
    state "settle" {
      run = function(self)
        local world = self.world
        local x = PEN.left + 1 + world:random() * (PEN.right - PEN.left - 1)
        self.speed = self.stroll
        self:travel_to { x = x, y = PEN.top + world:random() * (PEN.bottom - PEN.top) }
      end,
      done "doze",
    },
    state "doze" { after("appetite * 3", "settle") },
  },
}
