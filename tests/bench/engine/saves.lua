-- Saving and restoring 100,000 guards, beside Lua that writes the same data as source and loads it again.

local tino = require "tino"

local AGENTS, ROUNDS = 100000, 3
local ROW = "%-34s %8s %8s %8s %8s %8s %10s"

local function define_guard(patience)
  return tino.machine "guard" {
    body = { speed = 1 },
    vars = { energy = 100, mood = "calm", foe = tino.ref },
    tino.state "patrol" { tino.after(patience, "rest"), tino.on("hit", "rest") },
    tino.state "rest" {},
  }
end

local guard, newer_guard = define_guard "energy", define_guard "energy * 2"

---The same guards twice: in a world, and as the tables of a game that has none.
local function populate(with_tables)
  local world, plain, foe = tino.world(), { agents = {}, messages = {} }, nil
  for id = 1, AGENTS do
    local vars = { energy = world:random() * 100, x = world:random() * 300, y = world:random() * 300, foe = foe }
    local mem = with_tables and { name = "guard " .. id, route = { 1, 2, 3 }, home = { x = id, y = 0.5 } } or nil
    foe = world:spawn(guard, vars, { mem = mem })
    vars.foe, vars.mood, vars.state, vars.timer, vars.mem = id - 1, "calm", "patrol", vars.energy, mem
    plain.agents[id] = vars
    if with_tables then
      plain.messages[id] = { name = "hit", to = id, due = world:random(1800), data = { damage = id } }
      foe:send("hit", plain.messages[id].data, plain.messages[id].due / 60)
    end
  end
  return world, plain
end

---The usual way, which knows nothing of shared tables or cycles.
local function write_source(value, parts)
  if type(value) ~= "table" then
    parts[#parts + 1] = (type(value) == "number" and "%.17g" or "%q"):format(value)
    return parts
  end
  parts[#parts + 1] = "{"
  for key, item in pairs(value) do
    parts[#parts + 1] = type(key) == "string" and key .. "=" or ""
    write_source(item, parts)
    parts[#parts + 1] = ","
  end
  parts[#parts + 1] = "}"
  return parts
end

local function best_of(work)
  local least, result = math.huge, nil
  for _ = 1, ROUNDS do
    collectgarbage()
    local start = os.clock()
    result = assert(work())
    least = math.min(least, os.clock() - start)
  end
  return least, result
end

local function measure(label, with_tables)
  local world, plain = populate(with_tables)
  local saving, text = best_of(function()
    return world:save()
  end)
  local restoring, restored = best_of(function()
    return tino.restore(text, { guard })
  end)
  local hashing, hash = best_of(function()
    return world:hash()
  end)
  assert(restored:hash() == hash)
  local newer = best_of(function()
    return tino.restore(text, { newer_guard })
  end)
  local by_hand = best_of(function()
    return load("return " .. table.concat(write_source(plain, {})))()
  end)
  local figures = { saving, restoring, newer, hashing, #text / 1e6, by_hand / (saving + restoring) }
  for i, figure in ipairs(figures) do
    figures[i] = ("%.2f"):format(figure)
  end
  print(ROW:format(label, table.unpack(figures)))
end

print(ROW:format("100,000 guards, in seconds", "save", "restore", "newer", "hash", "MB", "Lua / tino"))
measure("variables and a timer", false)
measure("with a mem and a message each", true)
