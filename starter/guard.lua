-- A guard walks from post to post, and chases a thief that it sees. It needs the list `posts` in its `mem`.

local tino = require "tino"
local state, when, after, done = tino.state, tino.when, tino.after, tino.done

---@param self tino.Agent
local function walk_to_next_post(self)
  self:travel_to(self.mem.posts[self.post])
  self.post = self.post % #self.mem.posts + 1
end

---@param self tino.Agent
local function catch_thief(self)
  if self:travel_to(self.thief, { within = self.reach }) then
    self.thief:send "caught"
  end
end

return tino.machine "guard" {
  body = {},
  vars = { post = 1 },
  consts = { sight = 4, cone = math.rad(100), reach = 0.6 },
  senses = { thief = { kind = "thief", range = "sight", angle = "cone" } },

  state "patrol" {
    set = { speed = 2 },
    when("thief", "chase"),

    state "walk" { run = walk_to_next_post, done "look" },
    state "look" { drift = { heading = 3 }, after(2, "walk") },
  },

  state "chase" {
    set = { speed = 3.5 },
    run = catch_thief,
    done "gloat",
    when("not thief", "patrol"),
  },

  state "gloat" { after(1, "patrol") },
}
