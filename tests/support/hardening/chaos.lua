-- Calls the whole interface in any order, from anywhere, with good and bad arguments. Nothing may crash or leak.
--   metered_lua chaos.lua SEED ROUNDS [trace]
-- LuaJIT runs it too, but can't refuse memory.

local Stock = require "tests.support.hardening.stock"
local engine = require "tests.support.engine"
local heap = not jit and require "heap"
local junk = require "tests.support.hardening.junk"

local seed, rounds, trace = ...

if jit then
  -- Compiled code keeps the objects that it has met, and in 2.1.0-beta3 it can spin for ever in a finaliser.
  jit.off()
end

local CALLS_A_ROUND = 12 -- or hooks would set each other off for ever
local ROUNDS_AN_ERA = 150
local MOST_EXTRA_ROUNDS = 20000 -- for the functions that have yet to succeed

-- A picture takes as long as a hundred other calls.
local SELDOM = { ["map:png"] = true, ["line:png"] = true }

local s = Stock.new(tonumber(seed))
local succeeded, last_problem, calls_left = {}, {}, 0
local current -- the receiver of the latest call, and its class

---Prefers a function that has yet to succeed.
local function choose(entries)
  local entry = s.pick(entries)
  for _ = 1, s.pick { 1, #entries } do
    entry = succeeded[entry.name] and s.pick(entries) or entry
  end
  return SELDOM[entry.name] and succeeded[entry.name] and s.chance(0.9) and s.pick(entries) or entry
end

local function call(entry, receiver)
  local arguments = s:arguments(entry, receiver)
  while s.chance(0.25) do
    junk.spoil(s, entry, arguments)
  end
  if trace then
    print(entry.name, (table.unpack or unpack)(arguments, 1, arguments.n))
    io.stdout:flush()
  end
  current = entry.class and { arguments[1], entry.class } or current
  local results = s:call(entry, arguments)
  succeeded[entry.name] = succeeded[entry.name] or Stock.is_success(results)
  last_problem[entry.name] = results[3] or results[2]
end

---Half of the calls go to the engine, and a call inside another likes to use the same object.
local function call_something(agent)
  if agent and s.chance(0.6) then
    call(choose(s.methods.agent), agent)
  elseif current and s.chance(0.4) then
    call(choose(s.methods[current[2]]), current[1])
  elseif s.chance(0.4) then
    call(s.chance(0.3) and s.named["world:step"] or choose(s.methods[s.pick { "world", "agent" }]))
  else
    call(choose(s.functions))
  end
end

local function deed(agent)
  if calls_left > 0 then
    calls_left = calls_left - 1
    pcall(call_something, agent) -- a recipe, too, may meet a dead object
  end
end

local function collect_a_little()
  collectgarbage "step"
end

function s.meddle(agent)
  while calls_left > 0 and s.chance(0.4) do
    if s.chance(0.9) then
      deed(agent)
    else
      coroutine.wrap(s.pick { deed, collect_a_little })(agent)
    end
  end
  if calls_left > 0 and s.chance(0.02) then
    s.pick { error, coroutine.yield } {}
  end
end

-- Where a call comes from ---------------------------------------------------------------------------------------------

---Lua keeps the minor multiplier in a byte, so 256 is 0: a collection, with its finalisers, wherever one can happen.
local function hurry_collector(hurried)
  if jit then
    collectgarbage("setpause", hurried and 100 or 200)
  elseif hurried then
    collectgarbage("generational", 256)
  else
    collectgarbage "incremental"
  end
end

local function amid_finalisers()
  local going = true
  local function finalise()
    if going then
      engine.when_collected(finalise)
      return s.chance(0.1) and deed()
    end
  end
  hurry_collector(true)
  engine.when_collected(finalise)
  for _ = 1, 3 do
    deed()
  end
  going = false
  hurry_collector(false)
end

local function in_a_coroutine()
  local thread = coroutine.create(deed)
  coroutine.resume(thread)
  if coroutine.close and s.chance(0.5) then
    coroutine.close(thread)
  end
end

local function short_of_memory()
  s.starved = true
  heap.starve(s.roll(s.pick { 10, 100, 1000 }), s.pick { 1, 2, 2, 50 }, deed)
  s.starved = false
end

---A finaliser brings back every object, and uses them before, while and after they are finalised.
local function resurrect()
  local objects = s:empty()
  current = nil
  engine.when_collected(function()
    s.objects = setmetatable(objects, { __index = s.objects })
    calls_left = 5 * CALLS_A_ROUND
    while calls_left > 0 do
      deed()
    end
  end)
end

local function play_round()
  calls_left = CALLS_A_ROUND
  local way = s.roll(100)
  if way <= 2 then
    amid_finalisers()
  elseif way <= 6 and heap then
    short_of_memory()
  elseif way <= 16 then
    in_a_coroutine()
  else
    deed()
  end
  calls_left = 0
end

local function play_era()
  for _ = 1, ROUNDS_AN_ERA do
    play_round()
  end
  resurrect()
  if s.chance(0.5) then
    collectgarbage()
  end
  for _ = 1, ROUNDS_AN_ERA / 5 do
    collectgarbage "step"
    play_round()
  end
  collectgarbage()
  s:empty()
  current = nil
end

-- The run -------------------------------------------------------------------------------------------------------------

local function never_succeeded()
  local lines = {}
  for _, entry in ipairs(s.functions) do
    if not succeeded[entry.name] then
      lines[#lines + 1] = ("%s: %s"):format(entry.name, tostring(last_problem[entry.name]):match "[^\n]*")
    end
  end
  return lines
end

local function play()
  local played = 0
  while played < tonumber(rounds) or played < rounds + MOST_EXTRA_ROUNDS and #never_succeeded() > 0 do
    play_era()
    played = played + ROUNDS_AN_ERA
  end
  assert(#never_succeeded() == 0, "these need a recipe that works:\n" .. table.concat(never_succeeded(), "\n"))
  assert(#s:stale_recipes() == 0, "these recipes have no function: " .. table.concat(s:stale_recipes(), ", "))
  last_problem = nil
end

play()
engine.collect()
for object, class in pairs(s.seen) do
  assert(type(object) == "function", "a " .. class .. " was never collected")
end
