-- Refuses the allocations of every function of the interface in turn, Lua's and the core's alike.
--   metered_lua starve.lua SEED MOST_TRIES [PART_OF_A_NAME]
-- A function that allocates more than MOST_TRIES times is tried at so many places, evenly spread.
--
-- Each try starts from the same objects. A starved call gives the usual result, or says that memory ran out. Then it
-- gives the usual result when it is made again; or, if it had run some hooks, it leaves a world that can go on.

local Stock = require "tests.support.hardening.stock"
local expect = require "tino.expect"
local heap = require "heap"
local tino = require "tino"

local first_seed, most_tries, only = ...

local MOST_SEEDS = 200 -- to find objects that a function succeeds with
local REFUSED_IN_A_ROW = { 2, 1, math.maxinteger } -- after one refusal Lua collects and asks again; the core does not
local AGENTS = 4

-- Only a hook may call these, so they are starved inside the calls that run one.
local FROM_HOOKS = { "agent:go", "agent:raise", "agent:wait", "agent:wait_for", "agent:wait_until", "agent:travel_to" }
local NOT_WAITS = 2 -- the first of them, which need no `run`

local s = Stock.new(tonumber(first_seed))

function s.meddle(agent)
  if agent and s.chance(0.3) then
    local entry = s.named[FROM_HOOKS[s.roll(coroutine.isyieldable() and #FROM_HOOKS or NOT_WAITS)]]
    entry.run(table.unpack(s:arguments(entry, agent)))
  end
end

-- Results as text -----------------------------------------------------------------------------------------------------

local VARYING = { address = true, bytes = true, expanded = true } -- a port, and what an earlier call took or did
local MOST_DEPTH = 4

local function text_of(value, depth)
  local class = s.class_of[getmetatable(value)]
  if class == "world" then
    return value:hash { mem = false }
  elseif type(value) ~= "table" and type(value) ~= "userdata" then
    return (type(value) == "function" or type(value) == "thread") and type(value) or tostring(value):gsub("0x%x+", "")
  elseif depth == MOST_DEPTH or type(value) == "table" and getmetatable(value) then
    return class or type(value)
  end
  local parts = { s.named[tostring(class) .. ":save"] and value:save() or "" }
  for _, key in ipairs(s.fields[class] or type(value) == "table" and expect.sorted_names(value) or {}) do
    local ok, inner = pcall(s.read, value, key)
    parts[#parts + 1] = not VARYING[key] and key .. "=" .. text_of(ok and inner, depth + 1) or nil
  end
  for _, item in ipairs(type(value) == "table" and value or {}) do
    parts[#parts + 1] = text_of(item, depth + 1)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---What a call gave, and what became of its receiver.
local function outcome(entry, arguments, results)
  local receiver = entry.class and arguments[1]
  return text_of({ results[2] or false, results[3] or false, receiver }, 0)
end

-- Trying --------------------------------------------------------------------------------------------------------------

local errors

---Makes the objects and the arguments. A world gets agents in mid-play, and reports its errors here.
---It runs in a coroutine, so that the tracebacks of faults are the same whoever calls it.
local function prepare(entry, seed)
  s:restart(seed)
  collectgarbage() -- those that a refusal sets off run no finalisers, so garbage would pile up
  errors = {}
  if entry.class == "world" or entry.class == "agent" or entry.name == "tino.restore" then
    local function on_error(message)
      errors[#errors + 1] = message
    end
    local vars = { alarm = false, news = "", leader = tino.ref }
    s.objects.world[1] = tino.world { rate = 1, vars = vars, on_error = on_error }
    s.objects.world[1].grid = s:any "grid"
    for _ = 1, AGENTS do
      s:make "behaviour"
      s:make("agent"):send("a", {}, s.roll(2))
    end
    s.objects.world[1]:step()
  end
  return s:arguments(entry)
end

---Gives the count of allocations and the packed results, from a coroutine for the same reason.
local function starved(entry, arguments, first, run_length)
  local starve = coroutine.wrap(heap.starve)
  local results = table.pack(starve(first, run_length, entry.run, table.unpack(arguments, 1, arguments.n)))
  return table.remove(results, 1), results
end

local function speaks_of_memory(value, depth)
  depth = depth or 0
  for _, inner in pairs(depth < MOST_DEPTH and type(value) == "table" and value or {}) do
    if speaks_of_memory(inner, depth + 1) then
      return true
    end
  end
  -- The second is what Lua says when it can't grow its stack.
  return type(value) == "string" and (value:find "not enough memory" or value:find "stack overflow") ~= nil
end

local function check_goes_on(world)
  for _, agent in ipairs(world:agents()) do
    agent:resume()
  end
  world:step(2)
  local options = { vars = { alarm = false, news = "", leader = tino.ref }, on_error = type, decode = type }
  local copy = assert(tino.restore(assert(world:save { encode = type }), world:behaviours(), options))
  assert(#copy:agents() == world:stats().agents, "its save has other agents")
  for _, agent in ipairs(world:agents()) do
    agent:despawn()
  end
  assert(world:stats().agents == 0 and world:stats().faulted == 0, "it can't be emptied")
end

local function is_paused_for_memory(world)
  for _, agent in ipairs(world and world:agents() or {}) do
    if speaks_of_memory((agent:fault())) then
      return true
    end
  end
end

local function shown(text)
  return (text:sub(1, 500):gsub("[^ -~]", "?"))
end

local function try(entry, seed, usual, first, run_length)
  local arguments = coroutine.wrap(prepare)(entry, seed)
  local world = s.objects.world[1]
  local before = world and world:hash { mem = false }
  local error_count = #errors
  local _, results = starved(entry, arguments, first, run_length)
  local has_faulted = #errors > error_count -- only a turn's first fault is told, and memory may be its second
  local is_reported = speaks_of_memory(results) or has_faulted or is_paused_for_memory(world)
  if is_reported and world and (world:hash { mem = false } ~= before or results[1]) then
    return check_goes_on(world)
  elseif is_reported then
    results = select(2, starved(entry, arguments, 0, 0))
    if entry.name == "own search:find" and not results[1] then
      return -- any error ends such a search
    end
  end
  local found = outcome(entry, arguments, results)
  if found ~= usual then
    local who = is_reported and "the next call" or "it"
    error(("%s gave %s, not %s\n%s"):format(who, shown(found), shown(usual), table.concat(errors, "\n")), 0)
  end
end

---Gives a seed that a function succeeds with, its outcome, and how many allocations it makes.
local function rehearse(entry)
  local problem
  for seed = first_seed + 0, first_seed + MOST_SEEDS do
    local arguments = coroutine.wrap(prepare)(entry, seed)
    local count, results = starved(entry, arguments, 0, 0)
    if Stock.is_success(results) then
      s:keep(entry, results[2])
      return seed, outcome(entry, arguments, results), count
    end
    problem = results[3] or results[2]
  end
  error(entry.name .. " never succeeded: " .. tostring(problem))
end

local tries, failures = 0, 0

local function starve(entry)
  local seed, usual, count = rehearse(entry)
  local stride = math.ceil(count / most_tries)
  for first = 1 + first_seed % math.max(stride, 1), count, math.max(stride, 1) do
    tries = tries + 1
    local run_length = REFUSED_IN_A_ROW[(tries + first_seed) % #REFUSED_IN_A_ROW + 1]
    local ok, problem = pcall(try, entry, seed, usual, first, run_length)
    if not ok then
      failures = failures + 1
      print(("%s, refusing %d from allocation %d of %d: %s"):format(entry.name, run_length, first, count, problem))
      return
    end
  end
end

local needs_hook = {}
for _, name in ipairs(FROM_HOOKS) do
  needs_hook[name] = true
end
for _, entry in ipairs(s.functions) do -- which grows as calls return objects of new classes
  if not needs_hook[entry.name] and entry.name:find(only or "", 1, true) then
    starve(entry)
  end
end
assert(failures == 0 and tries > 0, failures .. " functions failed")
print(("%d functions were starved %d times"):format(#s.functions, tries))
