-- Workers: every agent changes a variable in every step, in a Lua hook, which is tino's worst case, or by drift.

local common = require "tests.bench.engine.common"
local tino = require "tino"
local switch = require "bench.switch"

local state, when = tino.state, tino.when
local AGENTS, RATE = common.AGENTS, common.RATE
local generator, census, populate = common.generator, common.census, common.populate
local hand_state, tino_state = common.hand_state, common.tino_state

local worker = tino.machine "worker" {
  vars = { energy = 100, effort = 1 },

  state "work" {
    when("energy < 20", "rest"),
    update = function(self, dt)
      self.energy = self.energy - self.effort * dt
    end,
  },
  state "rest" {
    when("energy > 90", "work"),
    update = function(self, dt)
      self.energy = self.energy + 120 * dt
    end,
  },
}

local function worker_list()
  local random, workers = generator(5), {}
  for i = 1, AGENTS do
    workers[i] = { energy = random(21, 100) + 0.5, effort = random(20, 90) }
  end
  return workers
end

local function total_energy(workers)
  local total = 0
  for _, self in ipairs(workers) do
    total = total + self.energy
  end
  return ("%.6f"):format(total)
end

local function hooks_by_hand(list)
  local workers, transitions = {}, 0
  for i, vars in ipairs(list) do
    workers[i] = { state = "work", energy = vars.energy, effort = vars.effort }
  end
  local function step()
    local dt = 1 / RATE
    for i = 1, #workers do
      local self = workers[i]
      local now, energy = self.state, self.energy
      if now == "work" then
        if energy < 20 then
          now, self.state, transitions = "rest", "rest", transitions + 1
        end
      elseif energy > 90 then
        now, self.state, transitions = "work", "work", transitions + 1
      end
      if now == "work" then
        self.energy = energy - self.effort * dt
      else
        self.energy = energy + 120 * dt
      end
    end
  end
  return {
    step = step,
    checksum = function()
      return census(transitions .. "/" .. total_energy(workers), workers, hand_state)
    end,
  }
end

local function workers_in_tino(behaviour, list)
  local world, workers, transitions = populate(behaviour, AGENTS, list)
  return {
    step = function()
      world:step()
    end,
    checksum = function()
      return census(transitions() .. "/" .. total_energy(workers), workers, tino_state)
    end,
  }
end

local function hooks_in_tino(list)
  return workers_in_tino(worker, list)
end

-- Drift: the same work as hooks, declared so that it runs in C ------------------------------------------------------

local drifting_worker = tino.machine "drifting_worker" {
  vars = { energy = 100, effort = 1 },

  state "work" { when("energy < 20", "rest"), drift = { energy = "-effort" } },
  state "rest" { when("energy > 90", "work"), drift = { energy = 120 } },
}

local function drift_in_tino(list)
  return workers_in_tino(drifting_worker, list)
end

local function workers_in_c(list)
  local workers = switch.workers(list)
  return {
    step = function()
      switch.step_workers(workers, 1 / RATE)
    end,
    checksum = function()
      local transitions, states, energy = switch.worker_states(workers)
      return census(("%d/%.6f"):format(transitions, energy), states, tostring)
    end,
  }
end

return {
  { name = "hooks", input = worker_list, sides = { hooks_by_hand, hooks_in_tino, workers_in_c }, steps = 100 },
  { name = "drift", input = worker_list, sides = { hooks_by_hand, drift_in_tino, workers_in_c }, steps = 100 },
}
