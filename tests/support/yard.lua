-- A small game with state in every place that a rewind must get right: a waiting `run`, modules, globals and locals.

local shell = require "tests.support.shell"

local yard = {}

yard.SCENARIO = [[
local tino = require "tino"
local guard = require "guard"
local updates = 0
return tino.scenario "yard" {
  seed = 1,
  vars = { pressed = "", held = 0, tally = 0 },
  setup = function(world)
    world.mem.arguments, world.mem.luck = table.concat(arg, " "), math.random(1000000)
    world:spawn(guard)
  end,
  input = function(world, event)
    world.pressed = world.pressed .. (event.down and (event.key or "*") .. world.tick .. " " or "")
    event.key, event.down = "spoilt", nil
  end,
  update = function(world)
    updates, GLOBAL_UPDATES = updates + 1, (GLOBAL_UPDATES or 0) + 1
    world.held = world.held + (world:key "left" and 1 or 0)
    world.tally = world.tick > 0 and require "counter"() + updates + GLOBAL_UPDATES or 0
    return world:key "escape"
  end,
  report = function(world) return { hash = world:hash(), pressed = world.pressed } end,
}
]]

function yard.guard(stride)
  return ([[
local tino = require "tino"
return tino.machine "guard" {
  vars = { x = 0, starts = 0 },
  consts = { haste = 1 },
  tino.on("push", function(self, data) self.x = self.x + table.remove(data) end),
  tino.on("trip", function() error "tripped" end),
  tino.state "walk" {
    run = function(self)
      self.starts = self.starts + 1
      for lap = 1, math.huge do
        self.x = self.x + %s * self.haste * (lap + self.world:random(9))
        self:wait(0.1)
      end
    end,
  },
}
]]):format(stride)
end

function yard.files()
  local counter = "local count = 0 return function() count = count + 1 return count end"
  return { ["yard.lua"] = yard.SCENARIO, ["guard.lua"] = yard.guard(1), ["counter.lua"] = counter }
end

-- The path of the scenario, in a new folder.
function yard.new()
  return shell.folder(yard.files()) .. "/yard.lua"
end

return yard
