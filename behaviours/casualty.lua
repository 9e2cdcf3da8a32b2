-- Calls the medics when it is wounded, and tells them all when the first has come.

local tino = require "tino"
local state, on, when = tino.state, tino.on, tino.when

local function call_for_help(self)
  self.world:broadcast("help", nil, { kind = "medic" })
end

return tino.machine "casualty" {
  vars = { name = "casualty", x = 0, y = 0, health = 100, medic = tino.ref },

  state "well" {
    on("wound", function(self, damage)
      self.health = self.health - damage
    end),
    when("health < 50", "calling"),
  },

  state "calling" {
    enter = call_for_help,
    tino.every(2, call_for_help), -- the medics may all have been busy
    on("medic_here", "mending"),
  },

  state "mending" {
    enter = function(self, _, medic)
      self.medic = medic
      self.world:broadcast("help_came", nil, { kind = "medic" })
    end,
    drift = { health = 25 },
    when("health >= 100", "well"),
    exit = function(self)
      if self.medic then
        self.medic:send "thanks"
      end
    end,
  },
}
