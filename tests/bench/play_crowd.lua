-- For play.lua: so many agents that tire and rest. Its report is the processor time that the program has taken.

local tino = require "tino"

local guard = tino.machine "guard" {
  vars = { energy = 100, steps = 0 },
  tino.state "patrol" {
    drift = { energy = -20 },
    update = function(self)
      self.steps = self.steps + 1
    end,
    tino.when("energy < 10", "rest"),
  },
  tino.state "rest" { drift = { energy = 50 }, tino.when("energy > 90", "patrol") },
}

return tino.scenario "crowd" {
  setup = function(world)
    for _ = 1, tonumber(arg[1]) do
      world:spawn(guard, { energy = world:random(20, 100) })
    end
  end,
  report = function()
    return ("processor seconds: %.6f"):format(os.clock())
  end,
}
