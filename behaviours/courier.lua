-- A courier, who carries parcels between the places that `mem.depots` lists. Nothing here knows of doors: a walk plans
-- again by itself when the grid changes, and fails when there is no way left.

local tino = require "tino"
local after, state = tino.after, tino.state

local function choose_another_depot(self)
  local count = #self.mem.depots
  self.depot = (self.depot + self.world:random(count - 1) - 1) % count + 1
end

local function hand_over(self)
  self.delivered = self.delivered + 1
end

return tino.machine "courier" {
  body = { speed = 4 },
  vars = { depot = 1, delivered = 0, waited = 0 },
  consts = { loading_time = 0.5, patience = 0.2 },

  state "loading" { enter = choose_another_depot, after("loading_time", "carrying") },

  state "carrying" {
    run = function(self)
      return self:travel_to(self.mem.depots[self.depot])
    end,
    tino.done { to = "loading", action = hand_over },
    tino.failed "shut_in",
  },

  state "shut_in" { drift = { waited = 1 }, after("patience", "carrying") },
}
