-- A door that opens and shuts a cell of the world's grid by turns, or when it is sent "toggle".
-- It never shuts on anybody.

local tino = require "tino"
local after, on, state, when = tino.after, tino.on, tino.state, tino.when

local function about(seconds)
  return function(self)
    return self[seconds] * (0.5 + self.world:random())
  end
end

local function set_cell(is_open)
  return function(self)
    self.world.grid:set(self.x, self.y, is_open)
    self.moved_at = self.world.time
  end
end

return tino.machine "door" {
  body = {},
  senses = { passer = { kind = "courier", range = "clearance" } },
  vars = { moved_at = 0 },
  consts = { open_time = 5, shut_time = 3, clearance = 1.2 },

  state "open" {
    enter = set_cell(true),
    state "ajar" { after(about "open_time", "closing"), on("toggle", "closing") },
    state "closing" { when("not passer", "shut") },
  },
  state "shut" { enter = set_cell(false), after(about "shut_time", "open"), on("toggle", "open") },
}
