-- The scenario of recording-1.jsonl, which began from a save and has a line of every type.

local tino = require "tino"

local lamp = tino.machine "lamp" {
  vars = { lit = 0 },
  consts = { glow = 1 },
  tino.on("flick", function(self, times)
    self.lit = self.lit + self.glow * times
  end),
  tino.state "idle" {},
}

return tino.scenario "lamp" {
  vars = { log = "" },
  setup = function(world)
    world:spawn(lamp)
  end,
  input = function(world, event)
    world.log = world.log .. ("%s@%d "):format(event.key or "*", world.tick)
  end,
  update = function(world)
    return world.tick == 15
  end,
  report = function(world)
    return { lit = world:get(1).lit, log = world.log, ticks = world.tick }
  end,
}
