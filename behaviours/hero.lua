-- The hero of Pozzer's Figure 5, on a stack of two slots. Give it the goal "free", and its needs work out the rest.

local tino = require "tino"
local action, needs = tino.action, tino.needs

local function pastime(name)
  return action(name) {
    run = function(self)
      self:wait(1)
    end,
  }
end

local at_the_tower = needs("abs(tower - x) <= reach", "walk")

return tino.stack "hero" {
  slots = 2,
  idle = { "whistle", "stretch", "boast" },
  vars = { x = 0, tower = 0, strength = 1, villain_strength = 3, villain_health = 100, victim_free = false },
  consts = { pace = 30, reach = 50 },

  action "free" {
    at_the_tower,
    needs("villain_health <= 0", "fight"),
    run = function(self)
      self:wait(1)
      self.victim_free = true
    end,
  },

  action "fight" {
    at_the_tower,
    needs("strength > villain_strength", "stronger"), -- the stack is full, so "stronger" takes the place of "fight"
    drift = { villain_health = "-10 * strength" },
    update = function(self)
      return self.villain_health <= 0
    end,
  },

  action "stronger" {
    drift = { strength = 1 },
    update = function(self)
      return self.strength >= self.villain_strength + 1
    end,
  },

  action "walk" {
    update = function(self, dt)
      self.x = self.x + (self.tower > self.x and 1 or -1) * self.pace * dt
      return math.abs(self.tower - self.x) <= self.reach
    end,
  },

  pastime "whistle",
  pastime "stretch",
  pastime "boast",
}
