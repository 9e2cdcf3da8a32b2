-- Draws each kind of shape in a colour of its own, and prints its input.

local tino = require "tino"

local marker = tino.machine "marker" { tino.state "still" {} }
local grid = tino.path.grid(10, 10)
grid:set(8, 8, false)

return tino.scenario "easel" {
  setup = function(world)
    world:spawn(marker)
    world:spawn(marker)
  end,
  input = function(_, event)
    if event.type == "key" then
      print(("key %s %s"):format(event.key, event.down))
    elseif event.down then
      print(("button %d at %.0f %.0f"):format(event.button, event.x, event.y))
    end
  end,
  draw = function(world, canvas)
    canvas:view(-10, -10, 20, 20)
    canvas:grid(grid, "#00ffff")
    canvas:rect(-8, -8, 4, 2, "#ff0000")
    canvas:circle(5, -5, 2, { fill = "#00ff00", agent = world:get(2) })
    canvas:circle(-5, 5, 3, { fill = "#0000ff", from = 0, to = math.pi / 2 })
    canvas:line({ -2, 0, 2, 0 }, { stroke = "#ffff00", width = 1 })
    canvas:text(0, -5, "I", { fill = "#ff00ff", size = 6, align = "center" })
  end,
}
