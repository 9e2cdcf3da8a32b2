-- What the engine's workloads share: their size, their inputs' generator, and checksums.

local tino = require "tino"

local floor = math.floor

local AGENTS, STEPS, RATE = 10000, 600, 60

---Returns `random(low, high)` over a fixed sequence of integers.
local function generator(seed)
  return function(low, high)
    seed = seed * 48271 % 2147483647
    return low + floor(seed / 256) % (high - low + 1)
  end
end

---A checksum: a total, then how many agents ended in each state.
local function census(total, agents, state_of)
  local counts, parts = {}, {}
  for _, agent in ipairs(agents) do
    local name = state_of(agent)
    counts[name] = (counts[name] or 0) + 1
  end
  for name, count in pairs(counts) do
    parts[#parts + 1] = name .. "=" .. count
  end
  table.sort(parts)
  return total .. " " .. table.concat(parts, " ")
end

local function hand_state(agent)
  return agent.state
end

local function tino_state(agent)
  return agent:state()
end

---Returns a new world, its agents, and a function that counts the transitions taken since they were spawned.
---A transition counts once, however many states it exits and enters.
local function populate(behaviour, count, vars)
  local world, agents = tino.world { seed = 1, rate = RATE }, {}
  for i = 1, count do
    agents[i] = world:spawn(behaviour, vars and vars[i])
  end
  local before = world:stats().transitions
  return world, agents, function()
    return world:stats().transitions - before
  end
end

return {
  AGENTS = AGENTS,
  STEPS = STEPS,
  RATE = RATE,
  generator = generator,
  census = census,
  hand_state = hand_state,
  tino_state = tino_state,
  populate = populate,
}
