-- A villager, who strolls along the lanes near the place `mem.haunt`. It blocks the cell that it stands in and the one
-- that it is stepping into, so every walk goes round it. No walk can enter those cells, so it moves by its own `drift`.

local lanes = require "behaviours.lib.lanes"
local tino = require "tino"
local after, state = tino.after, tino.state

local function may_enter(self, cell)
  local dx, dy = cell.x - self.mem.haunt.x, cell.y - self.mem.haunt.y
  return dx * dx + dy * dy <= self.range ^ 2 and #self.world:near(cell, self.elbow_room, { kind = "rescuer" }) == 0
end

local function choose_step(self)
  local world = self.world
  local way = lanes.WAYS[world:random(#lanes.WAYS)]
  local cell = lanes.beside(world.grid, self, way)
  if cell and may_enter(self, cell) then
    self.dx, self.dy = way.x, way.y
    self.mem.from, self.mem.to = lanes.cell(self), cell
    world.grid:set(cell.x, cell.y, false)
    self:go "step"
  end
end

return tino.machine "villager" {
  body = { speed = 1.5 },
  vars = { dx = 0, dy = 0 },
  consts = { range = 3, elbow_room = 1.6 }, -- cells

  enter = function(self)
    self.world.grid:set(self.x, self.y, false)
  end,

  state "stand" { tino.every(0.3, choose_step) },

  state "step" {
    drift = { x = "dx * speed", y = "dy * speed" },
    after("1 / speed", "stand"),
    exit = function(self)
      self.x, self.y = self.mem.to.x, self.mem.to.y
      self.world.grid:set(self.mem.from.x, self.mem.from.y, true)
    end,
  },
}
