-- The soldier of Pozzer's three rules, in the paper's order. The first whose condition holds is the active one.

local tino = require "tino"
local field = require "behaviours.lib.field"
local rule = tino.rule

return tino.rules "rifleman" {
  vars = { team = "army", x = 0, y = 0, health = 100, enemy = tino.ref, enemy_dist = math.huge, fired_at = -1 },
  consts = { sight = math.huge, reach = 30, low = 50, pace = 30, damage = 12 },

  run = field.keep_watch,
  tino.on("shot", function(self, damage)
    self.health = self.health - damage
  end),

  rule "search" {
    when = "enemy_dist > reach and health >= low",
    update = function(self)
      field.step(self, self.enemy)
    end,
  },

  rule "recover" {
    when = "health < low",
    commit = true, -- or it would go back to the fight with 50 health, and leave again at the first hit
    drift = { health = 20 },
    update = function(self)
      field.step(self, self.enemy, -self.pace)
      return self.health >= 100
    end,
  },

  rule "shoot" {
    when = "enemy_dist <= reach and health >= low",
    tino.every(0.5, function(self)
      field.shoot(self, self.damage)
    end),
  },
}
