-- Carries a scenario's file-level locals over a reload. `setup` does not run again, so what it put in them would be
-- lost. A local that the game has changed is state, and keeps its value; any other is code, and takes the new one.

local scenario = require "tino.scenario"

---@class tino.Local
---@field holder function one that has it as an upvalue
---@field index integer
---@field first any its value when the file had just run
---@field contents table<table, table> what the tables in that value held then

local locals = {}

---Copies a table and the tables within it. False if it has a function or is a module: then it is code.
---@param value any
---@param contents table<table, table>
---@param modules table<any, true>
---@return boolean
local function copy_data(value, contents, modules)
  local waiting = { value }
  while #waiting > 0 do
    local item = table.remove(waiting)
    if type(item) == "function" or (type(item) == "table" and modules[item]) then
      return false
    elseif type(item) == "table" and not contents[item] then
      contents[item] = {}
      for key, inner in next, item do
        contents[item][key] = inner
        waiting[#waiting + 1] = inner
      end
    end
  end
  return true
end

local function is_same(a, b)
  return rawequal(a, b) or (a ~= a and b ~= b)
end

---@param now table
---@param before table
---@return boolean
local function has_all(now, before)
  for key, value in next, before do
    if not is_same(rawget(now, key), value) then
      return false
    end
  end
  return true
end

---@param variable tino.Local
---@param value any
---@return boolean
local function was_changed(variable, value)
  for now, before in pairs(variable.contents) do
    if not (has_all(now, before) and has_all(before, now)) then
      return true
    end
  end
  return not is_same(value, variable.first)
end

---The locals that a scenario's hooks reach, themselves or through their file's other functions. Call it before `setup`.
---@param definition tino.Scenario
---@return table<string, tino.Local> by file and name
function locals.note(definition)
  local found, seen, modules = {}, {}, {}
  for _, module in pairs(package.loaded) do
    modules[module] = true
  end
  local function visit(holder)
    seen[holder] = true
    local info = debug.getinfo(holder, "Su")
    for index = 1, info.nups do
      local name, value = debug.getupvalue(holder, index)
      local key, contents = info.source .. ":" .. name, {}
      if type(value) == "function" and not seen[value] and debug.getinfo(value, "S").source == info.source then
        visit(value)
      elseif not found[key] then
        contents = copy_data(value, contents, modules) and contents or {}
        found[key] = { holder = holder, index = index, first = value, contents = contents }
      end
    end
  end
  for _, hook in ipairs(scenario.HOOKS) do
    if definition[hook] and not seen[definition[hook]] then
      visit(definition[hook])
    end
  end
  return found
end

---@param old table<string, tino.Local>
---@param new table<string, tino.Local>
function locals.carry(old, new)
  for key, variable in pairs(old) do
    local _, value = debug.getupvalue(variable.holder, variable.index)
    if new[key] and was_changed(variable, value) then
      debug.setupvalue(new[key].holder, new[key].index, value)
    end
  end
end

return locals
