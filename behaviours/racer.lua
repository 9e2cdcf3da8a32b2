-- When a racing driver passes, defends and recovers. Edit it in mid-race.
--
-- Before each step the game copies what a `tino.race.driver` sees into the variables of the same names, and gives
-- `tactic` to `driver:set_tactic`. The driver does the steering, and never rams whatever it is told.

local tino = require "tino"
local state, when, after = tino.state, tino.when, tino.after

return tino.machine "racer" {
  vars = {
    ahead = math.huge, -- s until the car ahead holds it up
    behind = math.huge, -- s until it holds up the car behind
    faster = 0, -- m/s by which it could outrun the car ahead
    room = false, -- there is a lane in which it would draw level
    in_trouble = false,
    tactic = "follow",
  },
  consts = {
    attack_gap = 0.8,
    give_up_gap = 1.2,
    threat_gap = 0.25,
    defend_time = 3, -- s
    rest_time = 12, -- s after defending: one move is fair, and weaving is not
  },

  state "racing" {
    when("in_trouble", { to = "recover", first = true }),
    when("room and ahead < attack_gap", "pass"),

    state "follow" {
      set = { tactic = "follow" },
      when("behind > 0 and behind < threat_gap and ahead > give_up_gap", { to = "defend", held = 0.5 }),
    },
    state "pass" {
      set = { tactic = "pass" },
      when("not room or ahead > give_up_gap", "follow"),
    },
    state "defend" {
      set = { tactic = "defend" },
      when("behind == 0", "rest"), -- it is alongside, and has earned its room
      after("defend_time", "rest"),
    },
    state "rest" {
      set = { tactic = "follow" },
      after("rest_time", "follow"),
    },
  },

  state "recover" {
    set = { tactic = "recover" },
    when("not in_trouble", "racing"),
  },
}
