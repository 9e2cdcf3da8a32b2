-- A night watchman, who patrols, sees, hears, gives chase, searches and raises the alarm.
-- He needs a list of `posts` and the place of the `bell` in his `mem`, and the world's variable `alarm`.

local tino = require "tino"
local after, done, failed, on, state, when = tino.after, tino.done, tino.failed, tino.on, tino.state, tino.when

local function clue(self)
  return { x = self.clue_x, y = self.clue_y }
end

local function note_clue(self, place)
  self.clue_x, self.clue_y = place.x, place.y
end

local function note_last_sighting(self)
  self.clue_x, self.clue_y = self.thief_x, self.thief_y
end

local function at_pace(name)
  return function(self)
    self.speed = self[name]
  end
end

local function pause(name, next_state)
  return state(name) { drift = { heading = "turn_rate" }, after("pause", next_state) }
end

local function walk_to_next_post(self)
  self:travel_to(self.mem.posts[self.post])
  self.post = self.post % #self.mem.posts + 1
end

local function walk_near_clue(self)
  local world, spread = self.world, self.search_radius
  self:travel_to { x = self.clue_x + world:random(-spread, spread), y = self.clue_y + world:random(-spread, spread) }
end

local function shout(self)
  local place = { x = self.thief_x, y = self.thief_y }
  self.world:broadcast("shout", place, { at = self, radius = self.voice, kind = "watchman" })
end

return tino.machine "watchman" {
  body = {},
  senses = { thief = { kind = "thief", range = "sight", angle = "fov", every = 0.1 } },
  vars = { sight = 5, post = 1, clue_x = 0, clue_y = 0 },
  consts = {
    fov = 1.4, -- radians
    alarmed_sight = 6.5, -- cells
    voice = 9,
    search_radius = 3,
    reach = 0.7,
    stroll = 1.6, -- cells a second
    hurry = 2.6,
    sprint = 3.4,
    turn_rate = 2, -- radians a second
    pause = 1.5, -- seconds
    search_time = 6,
  },

  when("world.alarm", function(self)
    self.sight = self.alarmed_sight
  end),

  state "watching" {
    when("thief", { to = "chase", held = 0.2 }),
    on({ "noise", "shout" }, { to = "investigate", action = note_clue }),

    state "patrol" {
      enter = at_pace "stroll",
      state "walk" { run = walk_to_next_post, done "stand" },
      pause("stand", "walk"),
    },

    state "investigate" {
      enter = at_pace "hurry",
      run = function(self)
        self:travel_to(clue(self), { within = self.reach })
      end,
      done "search",
    },

    state "search" {
      enter = at_pace "stroll",
      after("search_time", "patrol"),
      pause("peer", "prowl"),
      state "prowl" { run = walk_near_clue, done "peer" },
    },
  },

  state "chase" {
    enter = shout,
    run = function(self)
      local thief = self.thief
      self.speed = self.sprint
      if thief and self:travel_to(thief, { within = self.reach }) then
        thief:send "caught"
      end
    end,
    exit = note_last_sighting,
    done "search",
    when("not thief and not world.alarm", { to = "raise_alarm", held = 1 }),
    when("not thief and world.alarm", { to = "investigate", held = 1 }),
  },

  state "raise_alarm" {
    run = function(self)
      return self:travel_to(self.mem.bell, { within = 1 })
    end,
    done {
      action = function(self)
        self.world.alarm = true
        self.world:broadcast("shout", clue(self), { kind = "watchman" })
      end,
    },
    failed "investigate",
    when("world.alarm", "investigate"),
  },
}
