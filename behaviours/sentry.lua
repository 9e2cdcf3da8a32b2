-- The guard of Pozzer's Figure 6, on a stack of any depth. No action says what comes after it: when one is done,
-- the one beneath carries on from where it was. `mem.posts` lists the places of its round.

local tino = require "tino"
local field = require "behaviours.lib.field"
local action, on, when, every = tino.action, tino.on, tino.when, tino.every

local function say(words)
  return function(self)
    self.says = words
  end
end

return tino.stack "sentry" {
  vars = {
    team = "watch",
    x = 0,
    y = 0,
    next_post = 1,
    says = "",
    enemy = tino.ref,
    enemy_dist = math.huge,
    fired_at = -1,
  },
  consts = { sight = 40, pace = 45, damage = 20 },
  idle = { "idle" },

  run = field.keep_watch,

  action "idle" {
    every(2, "patrol"), -- its clock stands still while it is covered
    on("noise", "search"),
    resume = say "All is well.",
  },

  action "patrol" {
    on("noise", "search"),
    set = { next_post = 1, says = "Time for my round." },
    pause = say "What was that?",
    resume = say "Now, where was I?",
    run = function(self)
      -- It takes one step at a time from wherever it is, so a search may leave it anywhere.
      while self.mem.posts[self.next_post] do
        field.walk(self, self.mem.posts[self.next_post])
        self.next_post = self.next_post + 1
      end
    end,
  },

  action "search" {
    when("enemy", "combat"),
    resume = say "Any more of you?",
    run = function(self, noise)
      field.walk(self, noise)
      self:wait(1.5)
    end,
  },

  action "combat" {
    enter = say "Halt!",
    every(0.5, function(self)
      field.shoot(self, self.damage)
    end),
    update = function(self)
      return self.enemy == nil
    end,
  },
}
