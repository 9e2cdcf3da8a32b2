-- Runs one world for a long time, with spawns, despawns, messages, walks, faults and reloads, in flat memory.
--   metered_lua soak.lua STEPS RELOADS

local engine = require "tests.support.engine"
local generate = require "tests.support.random_behaviours"
local heap = require "heap"
local tino = require "tino"

local steps, reloads = tonumber((...)), tonumber((select(2, ...)))

local KINDS = { "machine", "stack", "rules" }
local AGENTS, SIDE = 8, 16
local PLANS_A_KIND = 4 -- they come round again, so that the largest have been seen by the first measure
local MEASURES = 10

-- What is held rises and falls with the plans in use and the messages under way, so the last measures are compared
-- with the first, several at a time.
local COMPARED, SLACK_BYTES = 3, 32 * 1024

local dice = engine.dice(1)
local counts = { spawns = 0, messages = 0, reloads = 0, faults = 0, hooks = 0 }

local function count(what)
  counts[what] = counts[what] + 1
  return counts[what]
end

local function place()
  return { x = dice.roll(0, SIDE - 1), y = dice.roll(0, SIDE - 1) }
end

local function run(self)
  self:wait_for(dice.pick(generate.MESSAGES), 3)
  self:wait_until(("x > %d"):format(dice.roll(SIDE)), 2)
  self:travel_to(place())
end

local function hooks(what)
  return what == "run" and run
    or function(self, data)
      generate.cut_loops_short(self, what)
      self.mem.latest = data
      assert(count "hooks" % 1000 ~= 0, "a fault")
      return what == "duration" and 3 or what == "data" and { "parcel" } or what == "condition" and self.flag or nil
    end
end

local plans, behaviours = {}, {}

local function define(kind, edition)
  local body = generate.body(plans[kind][edition % PLANS_A_KIND + 1], hooks)
  body.vars.x, body.vars.y, body.body = nil, nil, { speed = 2 }
  body.senses = { other = { range = 4, every = 5 } }
  behaviours[kind] = tino[kind](kind)(body)
  return behaviours[kind]
end

local function on_error()
  count "faults"
end

local world = engine.world { vars = { alarm = false, news = "" }, on_error = on_error }
world.grid = tino.path.grid(SIDE, SIDE)
for _, kind in ipairs(KINDS) do
  plans[kind] = engine.list(PLANS_A_KIND, function()
    return generate.plan(dice, kind, 10)
  end)
  world:tune(define(kind, 0), {})
end

local agents = {}

local function replace(slot)
  if agents[slot] then
    agents[slot]:despawn()
  end
  local vars = place()
  vars.foe, vars.mood = agents[slot % AGENTS + 1], "born " .. count "spawns"
  agents[slot] = world:spawn(behaviours[dice.pick(KINDS)], vars, { mem = { slot } })
end

---A message's name is one that the behaviours know, or one that is never used again.
local function message()
  local number = count "messages"
  return dice.chance(0.8) and dice.pick(generate.MESSAGES) or "news " .. number
end

-- stylua: ignore
local DEEDS = {
  function() replace(dice.roll(AGENTS)) end,
  function(agent) agent:send(message(), { "parcel" }, { delay = dice.roll(0, 50), from = dice.pick(agents) }) end,
  function(agent) agent:call(message(), { "parcel" }) end,
  function(agent) world:cancel(agent:send(message(), { "parcel" }, 1e6)) end,
  function(agent) world:broadcast(message(), { "parcel" }, { from = agent, at = place(), radius = 4 }) end,
  function(agent) agent.flag, agent.mood = not agent.flag, "mood " .. world.tick end,
  function(agent) agent:resume() end,
  function() world.alarm, world.news = not world.alarm, "day " .. world.tick end,
  function() world.grid:set(dice.roll(0, SIDE - 1), dice.roll(0, SIDE - 1), dice.chance(0.9)) end,
}

local function play(step_count)
  for _ = 1, step_count do
    dice.pick(DEEDS)(dice.pick(agents))
    world:step()
    if world.tick % (steps // reloads) == 0 then
      local number = count "reloads"
      assert(world:reload(define(KINDS[number % #KINDS + 1], number // #KINDS)))
    end
  end
end

for slot = 1, AGENTS do
  replace(slot)
end
local held = engine.list(MEASURES, function()
  play(steps // MEASURES)
  engine.collect()
  return heap.bytes()
end)

print(("%d steps, %d spawns, %d messages"):format(world.tick, counts.spawns, counts.messages))
print(("%d hooks, %d faults, %d reloads"):format(counts.hooks, counts.faults, counts.reloads))
print("bytes held: " .. table.concat(held, " "))
assert(counts.reloads == reloads and counts.faults > 0 and counts.hooks > steps, "too little happened")
local early, late = math.max(table.unpack(held, 1, COMPARED)), math.min(table.unpack(held, MEASURES - COMPARED + 1))
assert(late <= early + SLACK_BYTES, "memory grew")
