-- The public Lua interface, found by walking the live module and its classes.

local tino = require "tino"

-- The classes written in C whose objects never reach a script. Any other is taken to be public.
local INTERNAL = {
  "tino.builder",
  "tino.numbered_graph",
  "tino.numbered_planner",
  "tino.numbered_search",
  "tino.training",
}

local function upvalues_of(fn)
  local values = {}
  while debug.getupvalue(fn, #values + 1) do
    values[#values + 1] = select(2, debug.getupvalue(fn, #values + 1)) or false
  end
  return values
end

local function set_of(...)
  local names = {}
  for _, source in ipairs { ... } do
    for key, value in pairs(source) do
      local name = type(key) == "number" and value or key
      names[name] = not name:find "^__" or nil
    end
  end
  return names
end

local function add_modules(classes, name, module)
  classes[name] = set_of(module)
  for key, value in pairs(module) do
    if type(value) == "table" and not getmetatable(value) then
      add_modules(classes, name .. "." .. key, value)
    end
  end
end

local function add_c_classes(classes)
  local internal = set_of(INTERNAL)
  for name, metatable in pairs(debug.getregistry()) do
    local fields = type(name) == "string" and type(metatable) == "table" and rawget(metatable, "tino.fields")
    local members = fields and set_of(fields, upvalues_of(metatable.__index)[2])
    if members and next(members) and not internal[name] then
      classes[name:match "[%w_]+$" .. " object"] = members
    end
  end
end

-- A world keeps its members and its agents' in tables of its store, which is an upvalue of each method.
local function members_beside(world, member)
  for _, store in ipairs(upvalues_of(world.step)) do
    for _, members in pairs(type(store) == "table" and store or {}) do
      if type(members) == "table" and rawget(members, member) then
        return set_of(members)
      end
    end
  end
  error("no table of members has " .. member)
end

local function methods_of(object)
  local index = getmetatable(object).__index
  return set_of(type(index) == "table" and index or upvalues_of(index)[1])
end

local function plain_fields_of(object)
  local fields = {}
  for name, value in pairs(object) do
    fields[name] = type(value) == "string" or type(value) == "number" or nil
  end
  return fields
end

local function add_lua_classes(classes, world)
  local graph = tino.path.graph()
  graph:link("a", "b", 1)
  classes["graph object"] = methods_of(graph)
  classes["graph_planner object"] = methods_of(graph:planner("a", "b"))
  classes["callback_search object"] = methods_of(tino.path.search { start = 1, goal = 1, neighbours = print })
  classes["canvas object"] = methods_of((require "tino.canvas"()))
  classes["watcher object"] = set_of(tino.watch(world))
  local inspector = assert(tino.inspect(world))
  classes["inspector object"] = set_of(methods_of(inspector), plain_fields_of(inspector))
  inspector:close()
end

-- Returns a set of members for each module, such as "tino.path", and each class, such as "grid object".
return function()
  local classes, world = {}, tino.world {}
  add_modules(classes, "tino", tino)
  add_c_classes(classes)
  add_lua_classes(classes, world)
  classes["world object"] = members_beside(world, "step")
  classes["agent object"] = members_beside(world, "despawn")
  return classes
end
