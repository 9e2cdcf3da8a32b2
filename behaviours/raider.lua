-- A simple foe for the other fighters: it prowls, and shoots whoever comes near.

local tino = require "tino"
local field = require "behaviours.lib.field"
local state, on, when, every = tino.state, tino.on, tino.when, tino.every

return tino.machine "raider" {
  vars = { team = "raiders", x = 0, y = 0, health = 100, enemy = tino.ref, enemy_dist = math.huge, fired_at = -1 },
  consts = { sight = 32, pace = 10, damage = 20 },

  state "alive" {
    when("health <= 0", { to = "dead", first = true }),
    run = field.keep_watch,
    on("shot", function(self, damage)
      self.health = self.health - damage
    end),

    state "prowl" { when("enemy", "shoot"), run = field.wander },
    state "shoot" {
      when("not enemy", "prowl"),
      every(1.3, function(self)
        field.shoot(self, self.damage)
      end),
    },
  },
  tino.final "dead" {},
}
