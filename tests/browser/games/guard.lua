local tino = require "tino"
local state, on, when, after = tino.state, tino.on, tino.when, tino.after

return tino.machine "guard" {
  vars = { energy = 100, enemy_dist = math.huge, armed = true, mood = "calm", foe = tino.ref },
  consts = { sight = 30 },

  state "living" {
    when("energy <= 0", { to = "dead", first = true }),
    on("hit", function(self, damage)
      self.energy = self.energy - damage
    end),

    tino.parallel "duty" {
      state "legs" {
        state "idle" { when("enemy_dist < sight and armed and not world.alarm", "attack"), on("tire", "rest") },
        state "attack" { when("enemy_dist > sight", { to = "idle", held = 1.5 }) },
        state "rest" { after(600, "idle") },
        state "lost" { when("energy > 5 and energy < 3", "idle") },
      },
      state "voice" {
        state "quiet" { on("sing", "idle") },
        state "idle" {},
      },
    },
  },
  tino.final "dead" {},
}
