-- A creature that learns what to eat from the player's praise and blame, as the one in Black & White does.
--   build/tino play samples/learn/creature.lua
-- After it eats or leaves a thing, press Up to reward it or Down to scold it, or click the buttons.
-- Until you do, a tutor teaches it that rocks and red things are not food. T calls the tutor back.

local picture = require "creature_picture"
local tino = require "tino"
local state, on, after = tino.state, tino.on, tino.after

local KINDS, COLOURS, SIZES = { "berry", "mushroom", "rock" }, { "blue", "red", "yellow" }, { "large", "small" }
local THINGS = 12
local OPPOSITE = { eat = "leave", leave = "eat" }

local function pick(world, list)
  return list[world:random(#list)]
end

-- Gives a thing new looks, and a new spot in its own plot of the meadow.
local function regrow(world, thing)
  thing.kind, thing.colour, thing.size = pick(world, KINDS), pick(world, COLOURS), pick(world, SIZES)
  thing.x, thing.y = picture.spot_in_plot(thing.plot, world:random(), world:random())
  return thing
end

local function walk(self, dt)
  local dx, dy = self.mem.thing.x - self.x, self.mem.thing.y - self.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance <= self.reach then
    return true
  end
  self.x, self.y = self.x + dx / distance * self.pace * dt, self.y + dy / distance * self.pace * dt
end

-- The learner reads `kind`, `colour` and `size` straight from the agent. Knowing nothing, the creature tries a bite.
local function decide(self)
  local thing = self.mem.thing
  self.kind, self.colour, self.size = thing.kind, thing.colour, thing.size
  self.choice = self.mem.learner:predict(self) or "eat"
end

local function remember(self, label, weight)
  self.mem.learner:observe(self, label, weight)
  self.mem.tree = self.mem.learner:tree()
end

local creature = tino.machine "creature" {
  vars = { x = 2, y = 4, kind = "", colour = "", size = "", choice = "" },
  consts = { pace = 5, reach = 1.1, patience = 3 },

  state "walking" {
    enter = function(self)
      self.mem.thing = pick(self.world, self.world.mem.things)
    end,
    update = walk,
    tino.done "visiting",
  },
  state "visiting" {
    enter = decide,
    exit = function(self)
      regrow(self.world, self.mem.thing)
    end,

    state "waiting" {
      on("reward", "pleased"),
      on("scold", "sorry"),
      after("patience", "walking"),
    },
    state "pleased" {
      enter = function(self)
        remember(self, self.choice, 1)
      end,
      after(0.7, "walking"),
    },
    state "sorry" {
      enter = function(self)
        remember(self, OPPOSITE[self.choice], 2) -- a scolding sticks
      end,
      after(0.7, "walking"),
    },
  },
}

local function tutors_choice(thing)
  return (thing.kind == "rock" or thing.colour == "red") and "leave" or "eat"
end

-- The share of all possible things on which the learner agrees with the tutor.
local function agreement(learner)
  local agreed = 0
  for _, kind in ipairs(KINDS) do
    for _, colour in ipairs(COLOURS) do
      for _, size in ipairs(SIZES) do
        local thing = { kind = kind, colour = colour, size = size }
        agreed = agreed + (learner:predict(thing) == tutors_choice(thing) and 1 or 0)
      end
    end
  end
  return agreed / (#KINDS * #COLOURS * #SIZES)
end

local VERDICT_KEYS = { up = "reward", down = "scold" }

return tino.scenario "creature" {
  ticks = 10 * 60 * 60,
  vars = { tutor = true },

  setup = function(world)
    world.mem.things = {}
    for plot = 1, THINGS do
      world.mem.things[plot] = regrow(world, { plot = plot })
    end
    local learner = tino.learn.learner { attributes = { "kind", "colour", "size" }, memory = 40 }
    world.mem.creature = world:spawn(creature, nil, { mem = { learner = learner } })
  end,

  input = function(world, event)
    if not event.down then
      return
    end
    local verdict = event.type == "pointer" and picture.button_at(event.x, event.y) or VERDICT_KEYS[event.key]
    if verdict then
      world.tutor = false
      world.mem.creature:send(verdict)
    elseif event.key == "t" then
      world.tutor = not world.tutor
    end
  end,

  -- The tutor looks up once a second.
  update = function(world)
    local pupil = world.mem.creature
    if world.tutor and world.tick % 60 == 0 and pupil:is "waiting" then
      pupil:send(pupil.choice == tutors_choice(pupil) and "reward" or "scold")
    end
  end,

  draw = picture.draw,

  report = function(world)
    local learner = world.mem.creature.mem.learner
    return { remembered = #learner, agrees_with_tutor = agreement(learner) }
  end,
}
