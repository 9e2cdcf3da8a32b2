-- One agent of each kind of behaviour, and more guards: `-- N` of them. It has no `draw`.

local guard = require "guard"
local tino = require "tino"
local action, needs, rule = tino.action, tino.needs, tino.rule

local hero = tino.stack "hero" {
  vars = { strength = 1, villain_alive = true },
  action "free" { needs("not villain_alive", "fight") },
  action "fight" { needs("strength >= 3", "train"), tino.on("yawn", "nap") },
  action "train" {
    update = function(self)
      return self.strength >= 3
    end,
  },
  action "nap" {},
}

local soldier = tino.rules "soldier" {
  vars = { distance = 20, health = 100 },
  rule "recover" { when = "health < 50", cooldown = 600 },
  rule "shoot" { when = "distance <= 30 and health > 20" },
  rule "search" {},
}

return tino.scenario "zoo" {
  vars = { alarm = false },
  setup = function(world)
    world:spawn(guard, { energy = world:random(50, 1000000) })
    local first_hero = world:spawn(hero)
    first_hero:add_goal "free"
    first_hero:add_goal "nap"
    world:spawn(soldier)
    for _ = 1, tonumber(arg[1]) or 3 do
      world:spawn(guard)
    end
  end,
}
