-- Guards: conditions over variables that the game writes.

local common = require "tests.bench.engine.common"
local tino = require "tino"
local switch = require "bench.switch"

local state, when, after = tino.state, tino.when, tino.after
local AGENTS, STEPS, RATE = common.AGENTS, common.STEPS, common.RATE
local generator, census, populate = common.generator, common.census, common.populate
local hand_state, tino_state = common.hand_state, common.tino_state
local ceil = math.ceil

local FLEE_TICKS = 90

local guard = tino.machine "guard" {
  vars = { energy = 100, enemy_dist = 100, ammo = 10 },
  consts = { sight = 30 },

  state "living" {
    when("energy <= 0", "dead"),

    state "search" {
      when("energy < 30", "recharge"),
      when("enemy_dist < sight and ammo > 0", "attack"),
    },
    state "attack" {
      when("energy < 20 or ammo <= 0", "flee"),
      when("enemy_dist > sight + 10", "search"),
    },
    state "recharge" {
      when("enemy_dist < 10", "flee"),
      when("energy >= 80", "search"),
    },
    state "flee" { after(FLEE_TICKS / RATE, "search") },
  },
  state "dead" { when("energy >= 50", "search") },
}

---Settles `guards[1..count]` and returns the number of transitions. A state's own conditions come before its
---parent's. `on_flee` is optional.
local function settle_guards(guards, count, tick, on_flee)
  local transitions = 0
  for i = 1, count do
    local self = guards[i]
    while true do
      local now, energy = self.state, self.energy
      local to
      if now == "search" then
        if energy < 30 then
          to = "recharge"
        elseif self.enemy_dist < 30 and self.ammo > 0 then
          to = "attack"
        else
          break
        end
      elseif now == "recharge" then
        if self.enemy_dist < 10 then
          to = "flee"
        elseif energy >= 80 then
          to = "search"
        elseif energy <= 0 then
          to = "dead"
        else
          break
        end
      elseif now == "attack" then
        if energy < 20 or self.ammo <= 0 then
          to = "flee"
        elseif self.enemy_dist > 40 then
          to = "search"
        else
          break
        end
      elseif now == "flee" then
        if energy <= 0 then
          to = "dead"
        elseif tick >= self.calm_at then
          to = "search"
        else
          break
        end
      elseif energy >= 50 then
        to = "search"
      else
        break
      end
      self.state, transitions = to, transitions + 1
      if to == "flee" then
        self.calm_at = tick + FLEE_TICKS
        if on_flee then
          on_flee(self)
        end
      end
    end
  end
  return transitions
end

local function hand_guards()
  local guards = {}
  for i = 1, AGENTS do
    guards[i] = { state = "search", energy = 100, enemy_dist = 100, ammo = 10, calm_at = 0 }
  end
  return guards
end

-- Each step writes one of these, in turn.
local WRITTEN = { "enemy_dist", "energy", "enemy_dist", "ammo" }
local HIGHEST = { enemy_dist = 100, energy = 100, ammo = 10 }
local STRIDE = { enemy_dist = 6, energy = 12, ammo = 2 }

---1% of the guards, in no order, get any value.
local function sparse_frames()
  local random, frames = generator(1), {}
  for step = 1, STEPS do
    local name, who, values = WRITTEN[step % #WRITTEN + 1], {}, {}
    for k = 1, ceil(AGENTS / 100) do
      who[k], values[k] = random(1, AGENTS), random(0, HIGHEST[name])
    end
    frames[step] = { name = name, who = who, values = values }
  end
  return frames
end

---Every guard's value takes a step of a random walk. The walk repeats, to keep the input small.
local function dense_frames()
  local random, frames, latest = generator(2), {}, {}
  for step = 1, 120 do
    local name, values = WRITTEN[step % #WRITTEN + 1], {}
    local last, highest = latest[name], HIGHEST[name]
    for i = 1, AGENTS do
      local from = last and last[i] or random(0, highest)
      local move = random(1, STRIDE[name]) * (2 * random(0, 1) - 1)
      values[i] = (from + move < 0 or from + move > highest) and from - move or from + move
    end
    frames[step], latest[name] = { name = name, values = values }, values
  end
  for step = 121, STEPS do
    frames[step] = frames[step - 120]
  end
  return frames
end

local function write_frame(guards, frame)
  local name, who, values = frame.name, frame.who, frame.values
  if who then
    for k = 1, #who do
      guards[who[k]][name] = values[k]
    end
  elseif name == "enemy_dist" then
    for i = 1, #values do
      guards[i].enemy_dist = values[i]
    end
  elseif name == "energy" then
    for i = 1, #values do
      guards[i].energy = values[i]
    end
  else
    for i = 1, #values do
      guards[i].ammo = values[i]
    end
  end
end

---The usual game loop, which looks at every guard in every step.
local function guards_by_hand(frames)
  local guards, transitions = hand_guards(), 0
  return {
    write = function(tick)
      write_frame(guards, frames[tick])
    end,
    step = function(tick)
      transitions = transitions + settle_guards(guards, AGENTS, tick)
    end,
    checksum = function()
      return census(transitions, guards, hand_state)
    end,
  }
end

---tino's own idea, done by hand: look only at guards that were written or whose timer is due.
local function guards_by_change_list(frames)
  local guards, transitions, changed, calming = hand_guards(), 0, {}, {}
  local function on_flee(self)
    local due = calming[self.calm_at] or {}
    due[#due + 1], calming[self.calm_at] = self, due
  end
  return {
    write = function(tick)
      local name, who, values = frames[tick].name, frames[tick].who, frames[tick].values
      for k = 1, #who do
        local self = guards[who[k]]
        self[name], changed[k] = values[k], self
      end
    end,
    step = function(tick)
      transitions = transitions + settle_guards(changed, #frames[tick].who, tick, on_flee)
      local due = calming[tick]
      if due then
        transitions, calming[tick] = transitions + settle_guards(due, #due, tick, on_flee), nil
      end
    end,
    checksum = function()
      return census(transitions, guards, hand_state)
    end,
  }
end

local function guards_in_tino(frames)
  local world, guards, transitions = populate(guard, AGENTS)
  return {
    write = function(tick)
      write_frame(guards, frames[tick])
    end,
    step = function()
      world:step()
    end,
    checksum = function()
      return census(transitions(), guards, tino_state)
    end,
  }
end

local function guards_in_c(frames)
  local guards = switch.guards(AGENTS, frames)
  return {
    write = function(tick)
      switch.write_guards(guards, tick)
    end,
    step = function(tick)
      switch.step_guards(guards, tick)
    end,
    checksum = function()
      local transitions, states = switch.guard_states(guards)
      return census(transitions, states, tostring)
    end,
  }
end

-- In slices shorter than these, tino would do little but refill the cache.
local SPARSE_SLICES = 2

return {
  guard = guard,
  {
    name = "sparse, step + writes",
    step_name = "sparse, step",
    input = sparse_frames,
    sides = { guards_by_hand, guards_in_tino, guards_in_c },
    slices = SPARSE_SLICES,
  },
  {
    name = "sparse, against a change list",
    input = sparse_frames,
    sides = { guards_by_change_list, guards_in_tino },
    slices = SPARSE_SLICES,
  },
  {
    name = "dense, step + writes",
    step_name = "dense, step",
    input = dense_frames,
    sides = { guards_by_hand, guards_in_tino, guards_in_c },
  },
}
