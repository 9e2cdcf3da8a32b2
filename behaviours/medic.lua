-- A medic answers a call for help. If another gets there first, it goes back to whatever it was doing.

local tino = require "tino"
local field = require "behaviours.lib.field"
local state, on, after = tino.state, tino.on, tino.after

local function is_patient(self, _, sender)
  return sender == self.patient
end

local function count_turning_back(self)
  self.turned_back = self.turned_back + 1
end

return tino.machine "medic" {
  vars = { name = "medic", x = 0, y = 0, patient = tino.ref, treated = 0, turned_back = 0 },
  consts = { pace = 12, sprint = 36, reach = 10 },

  state "routine" {
    on("help", "answering"),
    tino.history "as_before" {},

    state "rounds" { after(6, "resting"), run = field.wander },
    state "resting" { after(3, "rounds") },
  },

  state "answering" {
    on("help_came", { guard = is_patient, to = "as_before", action = count_turning_back }),
    tino.done "treating",
    tino.failed { to = "as_before", action = count_turning_back },
    enter = function(self, _, caller)
      self.patient = caller
    end,
    run = function(self)
      while self.patient and field.distance(self, self.patient) > self.reach do
        field.step(self, self.patient, self.sprint)
        self:wait()
      end
      -- A call is answered at once, so of two medics who arrive in one step only the first is taken on.
      return self.patient ~= nil and self.patient:call "medic_here"
    end,
  },

  state "treating" {
    on("thanks", "as_before"),
    tino.when("not patient", "as_before"),
    exit = function(self)
      self.treated = self.treated + 1
    end,
  },
}
