-- A company builds railways on a generated island, and its trains run on them.
--   build/tino play samples/company.lua
-- Another --seed makes another island.

pcall(require, "lib.root")
local company = require "behaviours.company"
local draw = require "samples.company.draw"
local tino = require "tino"

return tino.scenario "company" {
  ticks = 4 * 60 * 60,

  setup = function(world)
    world.mem.island = { seed = world:random(1000000), width = 128, height = 84 }
    world.mem.lines = {}
    world.mem.company = world:spawn(company)
  end,

  draw = draw,

  report = function(world)
    local owner, lines = world.mem.company, {}
    for i, line in ipairs(world.mem.lines) do
      lines[i] = ("%s from %s for %d"):format(line.cargo, line.name, line.cost)
    end
    return { lines = lines, trains = #world:agents "train", earned = owner.earned, money = owner.money }
  end,
}
