-- Every function of the Lua interface, found by walking it, and a few objects of each class to call them on.

local engine = require "tests.support.engine"
local expect = require "tino.expect"
local tino = require "tino"

local unpack = table.unpack or unpack

local OBJECTS_A_CLASS, MOST_TRIES = 3, 50

---For each function, by name: a function of the stock and of the receiver, which gives arguments that should work.
---One without a recipe is given none. "NAME()" stands for the function that NAME returns.
local recipes = {}

---For each class, the function that makes one, or a list of such.
local makers = {}

for _, area in ipairs { "engine_recipes", "area_recipes" } do
  require("tests.support.hardening." .. area)(recipes, makers)
end

local function pack(...)
  return { n = select("#", ...), ... }
end

-- Finding functions ---------------------------------------------------------------------------------------------------

---Gathers the keys of all that a metatable leads to. The bindings keep their methods in upvalues.
local function gather_names(value, depth, names)
  if depth > 0 and type(value) == "table" and value ~= _G then
    for key, inner in next, value do
      names[key] = true
      gather_names(inner, depth - 1, names)
    end
  elseif depth > 0 and type(value) == "function" then
    for place = 1, debug.getinfo(value, "u").nups do
      gather_names(select(2, debug.getupvalue(value, place)), depth - 1, names)
    end
  end
  return names
end

---Fields can't be listed, so these are the names that any annotation gives to one.
local function annotated_fields()
  local names, folder = {}, package.searchpath("tino", package.path):match "^(.*)/"
  for _, area in ipairs { "agent", "behaviour", "learn", "path", "places", "race", "rail", "world" } do
    for line in io.lines(("%s/types/%s.lua"):format(folder, area)) do
      names[line:match "^%-%-%-@field ([%w_]+)" or 1] = true
    end
  end
  return expect.sorted_names(names)
end

local function read(object, key)
  return object[key]
end

local function write(object, key, value)
  object[key] = value
end

local function members(object, candidates, are_functions)
  local found = {}
  for _, name in ipairs(candidates) do
    local ok, member = pcall(read, object, name)
    if ok and (type(member) == "function") == are_functions and not name:find "^__" then
      found[#found + 1] = name
    end
  end
  return found
end

local function method(name)
  return function(object, ...)
    return object[name](object, ...)
  end
end

local function call(closure, ...)
  return closure(...)
end

local function describe(object)
  return tostring(object), pcall(function()
    return #object
  end)
end

local Stock = {}
Stock.__index, Stock.read = Stock, read

---@param class string? of its first argument
function Stock:add_function(name, class, run)
  local entry = { name = name, class = class, run = run }
  self.functions[#self.functions + 1], self.named[name] = entry, entry
  if class then
    table.insert(self.methods[class], entry)
  end
end

function Stock:add_module(prefix, module)
  for _, name in ipairs(expect.sorted_names(module)) do
    if type(module[name]) == "function" then
      self:add_function(prefix .. "." .. name, nil, module[name])
    elseif type(module[name]) == "table" then
      self:add_module(prefix .. "." .. name, module[name])
    end
  end
end

function Stock:add_class(class, object)
  self.classes[#self.classes + 1], self.methods[class], self.objects[class] = class, {}, {}
  if type(object) == "function" then
    return self:add_function(class, class, call)
  end
  self.class_of[getmetatable(object) or class] = class
  local candidates = expect.sorted_names(gather_names(debug.getmetatable(object) or object, 5, {}))
  for _, name in ipairs(members(object, candidates, true)) do
    self:add_function(class .. ":" .. name, class, method(name))
  end
  if type(object) == "userdata" then
    self.fields[class] = members(object, self.field_names, false)
    self:add_function(class .. " as text", class, describe)
    if #self.fields[class] > 0 then
      self:add_function(class .. " read", class, read)
    end
    if recipes[class .. " write"] then
      self:add_function(class .. " write", class, write)
    end
  end
end

-- Objects -------------------------------------------------------------------------------------------------------------

local BORROWED = {}
for _, value in ipairs { type, error, print, coroutine.yield, io.stdout, tino.ref } do
  BORROWED[value] = true
end

---Whether a value is one that the tests made up, and a call only handed back.
local function is_echo(value)
  return BORROWED[value] or type(value) == "function" and debug.getinfo(value, "S").source:find "tests/support/"
end

---Keeps a result of `entry`, if it is an object, in place of an older one of its class.
function Stock:keep(entry, value)
  local class = self.class_of[getmetatable(value)]
  if type(value) == "function" and not entry.name:find " read$" then
    class = self.seen[value] or entry.name .. "()"
  elseif type(value) == "userdata" or type(value) == "table" then
    class = class or self.made_by[entry.name] or type(value) == "userdata" and getmetatable(value)
  end
  -- Short of memory, a new class would be left with only some of its functions.
  if class and not is_echo(value) and (self.objects[class] or not self.starved) then
    if not self.objects[class] then
      self:add_class(class, value)
    end
    local objects = self.objects[class]
    objects[#objects < OBJECTS_A_CLASS and #objects + 1 or self.roll(#objects)] = value
    self.seen[value] = class
  end
end

---Arguments that should suit `entry`, its receiver included.
function Stock:arguments(entry, receiver)
  local recipe = recipes[entry.name]
  if not entry.class then
    return recipe and pack(recipe(self)) or pack()
  end
  receiver = receiver or self:any(entry.class)
  if recipe then
    return pack(receiver, recipe(self, receiver))
  end
  return entry.run == read and pack(receiver, self.pick(self.fields[entry.class])) or pack(receiver)
end

---Calls `entry`, and gives what `pcall` does, packed.
function Stock:call(entry, arguments)
  local results = pack(pcall(entry.run, unpack(arguments, 1, arguments.n)))
  if Stock.is_success(results) then
    self:keep(entry, results[2])
  end
  return results
end

function Stock.is_success(results)
  return results[1] and not (results[2] == nil and type(results[3]) == "string")
end

function Stock:make(class)
  local maker = makers[class] or class:match "^(.*)%(%)$"
  maker = type(maker) == "table" and self.pick(maker) or maker
  local receiver = maker:match "^(.*%(%))$" or maker:match "^(.*):"
  if receiver then
    self:any(receiver) -- which finds its methods
  end
  local entry, results = assert(self.named[maker], maker), nil
  for _ = 1, MOST_TRIES do
    results = self:call(entry, self:arguments(entry))
    if Stock.is_success(results) then
      return results[2]
    end
  end
  error(("%s made no %s: %s"):format(maker, class, tostring(results[3] or results[2])), 0)
end

---An object of a class, which is made if there is none.
function Stock:any(class)
  local objects = self.objects[class]
  return objects and #objects > 0 and self.pick(objects) or self:make(class)
end

---Lets go of every object, and returns them by class.
function Stock:empty()
  local old = self.objects
  self.objects = {}
  for class in pairs(old) do
    self.objects[class] = {}
  end
  return old
end

---Lets go of every object. The same seed then gives the same objects and arguments.
function Stock:restart(seed)
  local dice = engine.dice(seed)
  self.dice, self.roll, self.pick, self.chance = dice, dice.roll, dice.pick, dice.chance
  self:empty()
end

---The names of recipes whose function was never found.
function Stock:stale_recipes()
  local stale = {}
  for _, name in ipairs(expect.sorted_names(recipes)) do
    stale[#stale + 1] = not self.named[name] and name or nil
  end
  return stale
end

---`stock.meddle(agent)` is called from inside every hook and callback that a recipe makes. It starts by doing nothing.
function Stock.new(seed)
  local self = { meddle = function() end }
  self.functions, self.named, self.classes, self.methods, self.fields = {}, {}, {}, {}, {}
  self.objects, self.class_of, self.made_by, self.field_names = {}, {}, {}, annotated_fields()
  self.seen = setmetatable({}, { __mode = "k" })
  setmetatable(self, Stock):restart(seed)
  self:add_module("tino", tino)
  self:add_function("canvas", nil, require "tino.canvas")
  for class, maker in pairs(makers) do
    for _, name in ipairs(type(maker) == "table" and maker or { maker }) do
      self.made_by[name] = class
    end
  end
  for _, class in ipairs(expect.sorted_names(makers)) do
    self:any(class)
  end
  return self
end

return Stock
