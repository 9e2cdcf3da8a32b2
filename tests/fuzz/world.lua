-- A small world with a variable of each type, for edits to work on.

local tino = require "tino"

local guard = tino.machine "guard" {
  vars = { x = 0, y = 0, name = "", armed = false, enemy = tino.ref },
  consts = { patience = 0.02 },
  tino.on("trip", function()
    error "tripped"
  end),
  tino.state "idle" { tino.on("hit", "angry"), tino.when("armed and x > 1", "angry") },
  tino.state "angry" { tino.after("patience", "idle") },
}

return function()
  local world = tino.world { vars = { alarm = false }, on_error = function() end }
  world:spawn(guard, { enemy = world:spawn(guard, { x = 3 }) })
  return world
end
