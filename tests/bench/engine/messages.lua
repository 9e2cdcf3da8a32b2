-- Messages: nested states with enter and exit hooks, driven by agent:call.

local common = require "tests.bench.engine.common"
local tino = require "tino"

local state, on = tino.state, tino.on
local STEPS = common.STEPS
local generator, census, populate = common.generator, common.census, common.populate
local hand_state, tino_state = common.hand_state, common.tino_state

local FIGHTERS = 500
local entries, exits = 0, 0

local function entered()
  entries = entries + 1
end

local function exited()
  exits = exits + 1
end

local fighter = tino.machine "fighter" {
  state "calm" {
    enter = entered,
    exit = exited,
    on("see", "combat"),
    on("hit", "cover"),

    state "idle" { enter = entered, exit = exited, on("next", "patrol") },
    state "patrol" { enter = entered, exit = exited, on("next", "idle") },
  },
  state "combat" {
    enter = entered,
    exit = exited,
    on("lose", "calm"),

    state "engage" {
      enter = entered,
      exit = exited,
      on("hit", "cover"),

      state "aim" { enter = entered, exit = exited, on("next", "fire") },
      state "fire" { enter = entered, exit = exited, on("next", "aim") },
    },
    state "cover" { enter = entered, exit = exited, on("next", "engage") },
  },
}

local Fighter = {}
Fighter.__index = Fighter

---Every path through the hierarchy is written out, so nothing is looked up.
function Fighter:call(message)
  local now = self.state
  if now == "idle" or now == "patrol" then
    if message == "next" then
      exited(self)
      self.state = now == "idle" and "patrol" or "idle"
    elseif message == "see" then
      exited(self)
      exited(self)
      self.state = "aim"
      entered(self)
      entered(self)
    elseif message == "hit" then
      exited(self)
      exited(self)
      self.state = "cover"
      entered(self)
    else
      return false
    end
  elseif now == "cover" then
    if message == "next" then
      exited(self)
      self.state = "aim"
      entered(self)
    elseif message == "lose" then
      exited(self)
      exited(self)
      self.state = "idle"
      entered(self)
    else
      return false
    end
  elseif message == "next" then
    exited(self)
    self.state = now == "aim" and "fire" or "aim"
  elseif message == "hit" then
    exited(self)
    exited(self)
    self.state = "cover"
  elseif message == "lose" then
    exited(self)
    exited(self)
    exited(self)
    self.state = "idle"
    entered(self)
  else
    return false
  end
  entered(self)
  return true
end

---A message for each fighter in each step.
local function message_frames()
  local random, kinds, frames = generator(3), { "next", "next", "next", "see", "hit", "lose" }, {}
  for step = 1, STEPS do
    frames[step] = {}
    for i = 1, FIGHTERS do
      frames[step][i] = kinds[random(1, #kinds)]
    end
  end
  return frames
end

local function calling(fighters, frames, state_of)
  local all_handled, all_entries, all_exits = 0, 0, 0
  return {
    step = function(tick)
      local messages, handled = frames[tick], 0
      entries, exits = 0, 0
      for i = 1, #messages do
        if fighters[i]:call(messages[i]) then
          handled = handled + 1
        end
      end
      all_handled, all_entries, all_exits = all_handled + handled, all_entries + entries, all_exits + exits
    end,
    checksum = function()
      return census(all_handled .. "/" .. all_entries .. "/" .. all_exits, fighters, state_of)
    end,
  }
end

local function messages_by_hand(frames)
  local fighters = {}
  for i = 1, FIGHTERS do
    fighters[i] = setmetatable({ state = "idle" }, Fighter)
  end
  return calling(fighters, frames, hand_state)
end

local function messages_in_tino(frames)
  local _, fighters = populate(fighter, FIGHTERS)
  return calling(fighters, frames, tino_state)
end

return {
  { name = "messages", input = message_frames, sides = { messages_by_hand, messages_in_tino }, calls = FIGHTERS },
}
