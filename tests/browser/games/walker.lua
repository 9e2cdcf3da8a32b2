-- Walkers that stride at the press of a key. The second comes a step late.

local tino = require "tino"

local walker = tino.machine "walker" {
  vars = { x = 0, y = 0 },
  tino.state "waiting" {
    tino.on("stride", function(self)
      self.x = self.x + 100
    end),
  },
}

return tino.scenario "walker" {
  setup = function(world)
    world:spawn(walker)
  end,
  input = function(world, event)
    if event.type == "key" and event.down then
      world:broadcast "stride"
    end
  end,
  update = function(world)
    if world.tick == 1 then
      world:spawn(walker, { y = 10 })
    end
  end,
  report = function(world)
    return { x = world:get(1).x }
  end,
}
