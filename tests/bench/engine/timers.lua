-- Timers: every agent has an `after` running, and about as many delayed messages are under way.

local common = require "tests.bench.engine.common"
local tino = require "tino"

local state, on, after = tino.state, tino.on, tino.after
local AGENTS, STEPS, RATE = common.AGENTS, common.STEPS, common.RATE
local generator, census, populate = common.generator, common.census, common.populate
local hand_state, tino_state = common.hand_state, common.tino_state
local ceil = math.ceil

local sentry = tino.machine "sentry" {
  state "rest" { after(1, "walk"), on("noise", "look") },
  state "walk" { after(2, "look"), on("noise", "look") },
  state "look" { after(0.5, "rest") },
}

local function noise_frames()
  local random, frames = generator(4), {}
  for step = 1, STEPS do
    local who, delays = {}, {}
    for k = 1, ceil(AGENTS / 100) do
      who[k], delays[k] = random(1, AGENTS), random(1, 200) / RATE
    end
    frames[step] = { who = who, delays = delays }
  end
  return frames
end

---A wheel with a reused list for each tick. An entry is an agent, then a message or the number of its timer; a
---timer whose number is out of date was cancelled.
local function timers_by_hand(frames)
  local WHEEL = 256
  local TICKS, NEXT = { rest = 60, walk = 120, look = 30 }, { rest = "walk", walk = "look", look = "rest" }
  local wheel, sizes, sentries, tick, transitions = {}, {}, {}, 0, 0
  for slot = 1, WHEEL do
    wheel[slot], sizes[slot] = {}, 0
  end
  local function post(self, what, ticks)
    local slot = (tick + ticks) % WHEEL + 1
    local list, size = wheel[slot], sizes[slot] + 2
    list[size - 1], list[size], sizes[slot] = self, what, size
  end
  for i = 1, AGENTS do
    sentries[i] = { state = "rest", timer = 0 }
    post(sentries[i], 0, TICKS.rest)
  end

  local function step(now)
    local who, delays = frames[now].who, frames[now].delays
    for k = 1, #who do
      post(sentries[who[k]], "noise", ceil(delays[k] * RATE - 1e-9))
    end
    tick = now
    local slot = tick % WHEEL + 1
    local list = wheel[slot]
    for k = 1, sizes[slot], 2 do
      local self, what, to = list[k], list[k + 1], nil
      if what == "noise" then
        to = self.state ~= "look" and "look"
      elseif what == self.timer then
        to = NEXT[self.state]
      end
      if to then
        local timer = self.timer + 1
        self.state, self.timer, transitions = to, timer, transitions + 1
        post(self, timer, TICKS[to])
      end
    end
    sizes[slot] = 0
  end
  return {
    step = step,
    checksum = function()
      return census(transitions, sentries, hand_state)
    end,
  }
end

local function timers_in_tino(frames)
  local world, sentries, transitions = populate(sentry, AGENTS)
  return {
    step = function(tick)
      local who, delays = frames[tick].who, frames[tick].delays
      for k = 1, #who do
        sentries[who[k]]:send("noise", nil, delays[k])
      end
      world:step()
    end,
    checksum = function()
      return census(transitions(), sentries, tino_state)
    end,
  }
end

return { { name = "timers", input = noise_frames, sides = { timers_by_hand, timers_in_tino } } }
