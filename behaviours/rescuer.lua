-- The hero of Pozzer's Figure 5, on a map. Give it the goal "free", and its needs push a walk to wherever it must be.
-- `mem.places` has its `home`, the `yard` where it trains, the `villain` and the `victim`.

local tino = require "tino"
local action, needs = tino.action, tino.needs

local function be_at(name)
  return needs(function(self)
    return self:distance_to(self.mem.places[name]) <= self.reach
  end, { to = "walk", data = name })
end

return tino.stack "rescuer" {
  slots = 2,
  body = { speed = 3.5 },
  vars = { strength = 1, villain_strength = 3, villain_health = 100, victim_free = false, bound_for = "" },
  consts = { reach = 1.1, patience = 0.25 },

  action "free" {
    needs("villain_health <= 0", "fight"),
    be_at "victim",
    run = function(self)
      self:wait(1)
      self.victim_free = true
    end,
  },

  action "fight" {
    needs("strength > villain_strength", "stronger"),
    be_at "villain",
    drift = { villain_health = "-10 * strength" },
    update = function(self)
      return self.villain_health <= 0
    end,
  },

  action "stronger" {
    be_at "yard",
    drift = { strength = 1 },
    update = function(self)
      return self.strength >= self.villain_strength + 1
    end,
  },

  action "rest" {
    be_at "home",
    run = function(self)
      self:wait(1)
    end,
  },

  -- Whoever blocks a cell of the grid is walked round. If they block the only way, the hero waits for them to move on.
  action "walk" {
    run = function(self, name)
      self.bound_for = name
      while not self:travel_to(self.mem.places[name], { within = self.reach }) do
        self:wait(self.patience)
      end
    end,
  },
}
