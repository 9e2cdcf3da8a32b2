-- A shooter's bot: the four states and seven transitions of Pozzer's first machine, inside one state that can die.

local tino = require "tino"
local field = require "behaviours.lib.field"
local state, on, when, every = tino.state, tino.on, tino.when, tino.every

local function look_around(self)
  while true do
    field.look(self)
    self.threat = self.enemy and self.enemy.energy or 0
    self:wait(0.1)
  end
end

local function take_hit(self, damage, shooter)
  self.energy = math.max(self.energy - damage, 0)
  self.last_hit_by = shooter
end

local function fire(self)
  self.shots = self.shots + 1
  field.shoot(self, self.world:random(self.weapon))
end

return tino.machine "bot" {
  vars = {
    name = "bot",
    team = "red",
    x = 0,
    y = 0,
    energy = 100,
    enemy = tino.ref,
    enemy_dist = math.huge,
    threat = 0, -- the enemy's energy
    last_hit_by = tino.ref,
    fired_at = -1,
    died_at = 0,
    shots = 0,
    escapes = 0,
    kills = 0,
  },
  consts = {
    sight = 55,
    reach = 45,
    pace = 26,
    sprint = 42,
    weapon = 26, -- the most damage that a shot does
    nerve = 40, -- how much more energy an enemy may have before the bot runs
    low = 50,
    high = 90,
  },

  state "alive" {
    when("energy <= 0", { to = "dead", first = true }),
    on("shot", take_hit),
    run = look_around,

    state "search" {
      when("enemy", "attack"),
      when("energy < low", "recharge"),
      run = field.wander,
    },

    state "attack" {
      when("not enemy", "search"),
      when("energy < low or threat > energy + nerve", "flee"),
      every(0.4, { guard = "enemy_dist <= reach", action = fire }),
      update = function(self)
        if self.enemy_dist > self.reach * 0.7 then -- close in, so that one step back is no escape
          field.step(self, self.enemy)
        end
      end,
    },

    state "flee" {
      when("not enemy and energy < low", "recharge"),
      when("not enemy", "search"),
      update = function(self)
        field.step(self, self.enemy, -self.sprint)
      end,
    },

    state "recharge" {
      when("energy > high", "search"),
      drift = { energy = 15 },
      enter = function(self)
        self.escapes = self.escapes + 1
      end,
    },
  },

  tino.final "dead" {
    enter = function(self)
      self.died_at = self.world.time
      if self.last_hit_by then
        self.last_hit_by.kills = self.last_hit_by.kills + 1
      end
    end,
  },
}
