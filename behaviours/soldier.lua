-- The soldier of Pozzer's Figure 2, with nested states. The flat figure repeats "health < 25%" four times,
-- "distance > 30" three times and the state "Dodging" three times. Here each is written once.

local tino = require "tino"
local field = require "behaviours.lib.field"
local state, on, when, after, done = tino.state, tino.on, tino.when, tino.after, tino.done

local function take_hit(self, damage)
  self.health = self.health - damage
end

local function sidestep(self)
  field.walk(self, field.spot_near(self.world, self, 6), self.sprint)
  self:wait(0.2)
end

return tino.machine "soldier" {
  vars = { team = "army", x = 0, y = 0, health = 100, enemy = tino.ref, enemy_dist = math.huge, fired_at = -1 },
  consts = { sight = 100, reach = 30, pace = 22, sprint = 40, damage = 15 },

  run = field.keep_watch,
  on("shot", { action = take_hit, first = true }), -- with no target, so the states inside hear it too

  state "fit" {
    when("health < 25", { to = "recovering", first = true }),

    state "idle" { when("enemy_dist < sight", "pursuing") },

    state "pursuing" {
      when("enemy_dist > sight", "idle"),
      when("enemy_dist < reach", "combat"),
      update = function(self)
        field.step(self, self.enemy)
      end,
    },

    state "combat" {
      when("enemy_dist > reach", "pursuing"),

      state "engaging" {
        on("shot", "dodging"),
        tino.history "where_it_was" {},

        state "positioning" {
          done "attacking",
          run = function(self)
            field.walk(self, field.spot_near(self.world, self.enemy or self, 18))
          end,
        },
        state "attacking" {
          after(1.5, "positioning"),
          tino.every(0.4, function(self)
            field.shoot(self, self.damage)
          end),
        },
      },

      state "dodging" { done "where_it_was", run = sidestep },
    },
  },

  state "recovering" {
    when("health >= 100", "fit"),
    drift = { health = 15 },
    update = function(self)
      if self.enemy_dist < 2 * self.reach then
        field.step(self, self.enemy, -self.sprint)
      end
    end,
  },
}
