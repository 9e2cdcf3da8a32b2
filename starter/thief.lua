-- The player. It needs the place `home` and the list `coins` in its `mem`; only the first coin is out.

local tino = require "tino"

local KEYS = { { "left", -1, 0 }, { "right", 1, 0 }, { "up", 0, -1 }, { "down", 0, 1 } }

---@param self tino.Agent
local function follow_keys(self)
  for _, way in ipairs(KEYS) do
    local key, x, y = way[1], math.floor(self.x + 0.5) + way[2], math.floor(self.y + 0.5) + way[3]
    if self.world:key(key) and self.world.grid:get(x, y) then
      self:move_to { x = x, y = y }
    end
  end
end

---@param self tino.Agent
local function take_coin(self)
  local coins = self.mem.coins
  if self:distance_to(coins[1]) < self.reach then
    self.score = self.score + 1
    table.insert(coins, table.remove(coins, 1))
  end
end

---@param self tino.Agent
local function go_home(self)
  self:halt()
  self.x, self.y = self.mem.home.x, self.mem.home.y
end

return tino.machine "thief" {
  body = { speed = 5 },
  vars = { score = 0 },
  consts = { reach = 0.6 },

  tino.state "free" {
    update = function(self)
      follow_keys(self)
      take_coin(self)
    end,
    tino.on("caught", "caught"),
  },
  tino.state "caught" { set = { score = 0 }, enter = go_home, tino.after(1, "free") },
}
