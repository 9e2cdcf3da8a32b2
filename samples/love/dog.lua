-- The player's dog. The game writes `want_x` and `want_y`, and sends "speak".

local field = require "field"
local tino = require "tino"
local after, on, state, when = tino.after, tino.on, tino.state, tino.when

return tino.machine "dog" {
  body = {},
  vars = { want_x = 0, want_y = 0, barked_at = -math.huge },
  consts = { pace = 5.5, agility = 14, voice = 5, breath = 0.7 },

  tino.parallel "working" {
    state "legs" {
      state "wait" { when("want_x ~= 0 or want_y ~= 0", "run") },
      state "run" {
        when("want_x == 0 and want_y == 0", "wait"),
        update = function(self, dt)
          self.speed = self.pace
          field.run(self, self.want_x, self.want_y, dt)
        end,
      },
    },

    state "throat" {
      state "quiet" { on("speak", "bark") },
      state "bark" {
        enter = function(self)
          self.barked_at = self.world.time
          self.world:broadcast("bark", nil, { at = self, radius = self.voice })
        end,
        after("breath", "quiet"),
      },
    },
  },
}
