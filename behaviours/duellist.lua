-- Waits for the signal, and fires once.

local tino = require "tino"
local state, on = tino.state, tino.on

return tino.machine "duellist" {
  vars = { x = 0, y = 0, enemy = tino.ref, fired_at = -1 },
  consts = { instant = false },

  state "alive" {
    on("shot", "fallen"),

    state "waiting" { on("signal", "firing") },
    state "firing" {
      tino.done "standing",
      run = function(self)
        self.fired_at = self.world.time
        if self.instant then
          self.enemy:call "shot" -- lands now, before the enemy has had its turn
        else
          self.enemy:send "shot" -- lands in the next step, after everyone has had a turn
        end
      end,
    },
    state "standing" {},
  },
  tino.final "fallen" {},
}
