-- Recipes for the engine and the host. See stock.lua.

local generate = require "tests.support.random_behaviours"
local tino = require "tino"

local MOST_AGENTS, MOST_MESSAGES = 8, 200 -- in a world, so that steps stay short
local CONDITIONS = { "x > 2", "world.alarm", "mood == 'sad' or flag", "foe and abs(x - y) < pace" }

local function place(s)
  return { x = s.roll(0, 9), y = s.roll(0, 9) }
end

local function data(s)
  return s.pick { false, 7, "text", { 1, { deep = true } } } or nil
end

local function message(s)
  return s.chance(0.9) and s.pick(generate.MESSAGES) or "new" .. s.roll(1000)
end

local function meddler(s, result)
  return function()
    s.meddle()
    return result
  end
end

-- Behaviours ----------------------------------------------------------------------------------------------------------

local function hooks(s)
  return function(what)
    return function(self)
      generate.cut_loops_short(self, what)
      s.meddle(self)
      while what == "run" and s.chance(0.7) do
        self:wait(s.roll(2))
        s.meddle(self)
      end
      if what == "duration" then
        return s.roll(3)
      end
      return what ~= "goal" and s.chance(0.3) or nil
    end
  end
end

---A generated behaviour's table. Its x and y are a body's.
local function body(s, kind)
  local fields = generate.body(generate.plan(s.dice, kind, s.pick { 3, 6, 12 }), hooks(s))
  fields.vars.x, fields.vars.y, fields.body = nil, nil, { speed = 2 }
  fields.senses = s.chance(0.5) and { other = { range = "pace", angle = 4, every = 2 } } or nil
  return fields
end

local function node_of(s, agent, kind)
  local paths = {}
  for _, behaviour in ipairs(agent.world:behaviours()) do
    for _, node in ipairs(behaviour.name == agent.behaviour and behaviour:describe().nodes or {}) do
      paths[#paths + 1] = node.parent and (not kind or node.kind == kind) and node.name or nil
    end
  end
  return #paths > 0 and s.pick(paths) or "none"
end

local function add_words(recipes, makers)
  makers.behaviour = { "tino.machine()", "tino.stack()", "tino.rules()" }
  for _, kind in ipairs { "machine", "stack", "rules" } do
    recipes["tino." .. kind] = function()
      return kind
    end
    recipes["tino." .. kind .. "()"] = function(s)
      return body(s, kind)
    end
  end
  for _, word in ipairs { "state", "parallel", "final", "history", "action", "rule" } do
    recipes["tino." .. word] = function(s)
      return s.pick(generate.NAMES)
    end
    recipes["tino." .. word .. "()"] = function()
      return word == "history" and { deep = true } or { set = { x = 1 }, was = "old", { tino.on("a", {}) } }
    end
  end
  local causes = { on = { "a", "b" }, when = "x > 1", needs = "flag", after = 1, every = "pace" }
  for word, cause in pairs(causes) do
    recipes["tino." .. word] = function(s)
      return cause, { to = s.pick(generate.NAMES), action = print, data = 1 }
    end
  end
  for _, word in ipairs { "done", "failed" } do
    recipes["tino." .. word] = function(s)
      return s.pick(generate.NAMES)
    end
  end
end

-- Worlds --------------------------------------------------------------------------------------------------------------

local function behaviour_for(s, world)
  local offered = s:any "behaviour"
  local root = offered
  while root.base do
    root = root.base
  end
  for _, known in ipairs(world:behaviours()) do
    if known.name == offered.name or known.name == root.name and known ~= root then
      return known
    end
  end
  return offered
end

local function agent_in(s, world)
  local agents = world:agents()
  return #agents > 0 and s.pick(agents) or world:spawn(behaviour_for(s, world))
end

local function posting(s, world)
  assert(world:stats().pending < MOST_MESSAGES)
  return s.pick { false, 2, { delay = 1, from = agent_in(s, world) } } or nil
end

local function spawning(s, world)
  local agents = world:agents()
  for i = MOST_AGENTS, #agents do
    agents[i]:despawn()
  end
  local vars = { x = s.roll(0, 9), y = s.roll(0, 9), mood = "new", foe = agents[1] }
  return behaviour_for(s, world), vars, s.chance(0.5) and { mem = { friend = agents[1], data(s) } } or nil
end

local function world_options(s)
  local vars, on_error = { alarm = false, news = "", leader = tino.ref }, s.chance(0.8) and meddler(s) or nil
  return { seed = s.roll(9), rate = 1, vars = vars, on_error = on_error }
end

---Some of the behaviours may have changed since the save.
local function restoring(s)
  local world, options = s:any "world", world_options(s)
  local behaviours = world:behaviours()
  local newer = s.chance(0.3) and s:any "behaviour"
  for i, behaviour in ipairs(behaviours) do
    behaviours[i] = newer and newer.name == behaviour.name and newer or behaviour
  end
  options.decode = meddler(s, {})
  return world:save { encode = meddler(s, { 1, 2 }) }, behaviours, options
end

local function drawing(s)
  return s.chance(0.5) and "#102030" or { fill = "#fff", width = 1, agent = s:any "agent" }
end

-- stylua: ignore
local RECIPES = {
  ["tino.check"] = function(s) return s:any "behaviour", { budget = 20000, trust_hooks = s.chance(0.5) } end,
  ["tino.graph"] = function(s) return s:any "behaviour", s.pick { "dot", "mermaid" } end,
  ["behaviour:variant"] = function(s) return "cousin" .. s.roll(3) end,
  ["behaviour:variant()"] = function(s) return { vars = { flag = true }, consts = { pace = s.roll(3) } } end,

  ["tino.world"] = world_options,
  ["world:spawn"] = spawning,
  ["world:step"] = function(s) return s.roll(3) end,
  ["world:advance"] = function() return 1.5 end,
  ["world:random"] = function() return -3, 3 end,
  ["world:agents"] = function(s) return s.chance(0.5) and "machine" or nil end,
  ["world:get"] = function(s, world) return agent_in(s, world).id end,
  ["world:cancel"] = function(s, world) return agent_in(s, world):send "a" end,
  ["world:tune"] = function(s, world) return behaviour_for(s, world), { pace = s.roll(4) } end,
  ["world:reload"] = function(s) return s:make "behaviour" end,
  ["world:observe"] = function(s) return meddler(s), { types = { "exit", "message", "transition" } } end,
  ["world:key"] = function() return "left" end,
  ["world:near"] = function(s) return place(s), 6, { limit = 3, kind = s.chance(0.5) and "machine" or nil } end,
  ["world:broadcast"] = function(s, world)
    return message(s), data(s), s.chance(0.5) and { at = place(s), radius = 5 } or posting(s, world)
  end,
  ["world:save"] = function(s) return { known = { print = print }, encode = meddler(s, { 1, 2 }) } end,
  ["world:hash"] = function(s) return { mem = s.chance(0.5) } end,
  ["tino.restore"] = restoring,
  ["world write"] = function(s, world)
    local key = s.pick { "alarm", "news", "leader", "grid", "grid", "mem" }
    local values = { alarm = true, news = message(s), leader = agent_in(s, world), grid = s:any "grid", mem = {} }
    return key, values[key]
  end,

  ["agent:is"] = node_of,
  ["agent:go"] = function(s, agent) return node_of(s, agent, "state"), data(s) end,
  ["agent:push"] = function(s, agent) return node_of(s, agent, "action"), data(s) end,
  ["agent:add_goal"] = function(s, agent) return node_of(s, agent, "action"), data(s) end,
  ["agent:send"] = function(s, agent) return message(s), data(s), posting(s, agent.world) end,
  ["agent:call"] = function(s, agent) return message(s), data(s), { from = agent_in(s, agent.world) } end,
  ["agent:raise"] = function(s) return message(s), data(s) end,
  ["agent:wait"] = function(s) return s.roll(2) end,
  ["agent:wait_for"] = function(s) return message(s), 2 end,
  ["agent:wait_until"] = function(s) return s.chance(0.5) and s.pick(CONDITIONS) or meddler(s, s.chance(0.5)) end,
  ["agent:distance_to"] = place,
  ["agent:can_see"] = function(s, agent) return agent_in(s, agent.world), { range = 5, angle = 3 } end,
  ["agent:move_to"] = function(s, agent) return s.chance(0.5) and agent_in(s, agent.world) or place(s) end,
  ["agent:travel_to"] = function(s) return place(s), { within = s.pick { 1, 20 } } end,
  ["agent write"] = function(s, agent)
    local values = { x = s.roll(0, 9), y = s.roll(0, 9), heading = 1, speed = 3, mood = message(s), mem = {} }
    local key = s.pick { "x", "y", "heading", "speed", "mood", "mem", "foe" }
    return key, values[key] or agent_in(s, agent.world)
  end,

  ["tino.watch"] = function(s) return s:any "world", { settle = s.chance(0.5) } end,
  ["tino.inspect"] = function(s) return s:any "world", { name = "game", draw = meddler(s) } end,
  ["inspector:advance"] = function() return 1.5 end,
  ["inspector:reloaded"] = function() return false, nil end,
  ["tino.scenario"] = function() return "game" end,
  ["tino.scenario()"] = function(s) return { ticks = 5, seed = 2, vars = { alarm = true }, setup = meddler(s) } end,
  ["canvas:view"] = function() return 0, 0, 10, 10 end,
  ["canvas:rect"] = function(s) return 1, 2, 3, 4, drawing(s) end,
  ["canvas:circle"] = function(s) return 1, 2, 3, drawing(s) end,
  ["canvas:text"] = function(s) return 1, 2, "text", drawing(s) end,
  ["canvas:line"] = function(s) return s.pick { s:any "path", { 0, 0, 1, 1 }, { place(s), place(s) } }, drawing(s) end,
  ["canvas:grid"] = function(s) return s:any "grid", drawing(s) end,
}

return function(recipes, makers)
  add_words(recipes, makers)
  for name, recipe in pairs(RECIPES) do
    recipes[name] = recipe
  end
  makers.world, makers.agent, makers.canvas = "tino.world", "world:spawn", "canvas"
  makers.watcher, makers.inspector = "tino.watch", "tino.inspect"
end
