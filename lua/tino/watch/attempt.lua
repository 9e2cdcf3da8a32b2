-- Runs edited files in such a way that it can be undone.

local define = require "tino.define"
local expect = require "tino.expect"
local files = require "tino.files"
local snapshot = require "tino.watch.snapshot"

---@class tino.Attempt
---@field behaviours tino.Behaviour[] those that the files defined
---@field private places table<string, integer> in `behaviours`, by file and name
---@field private defining table<tino.Source, true> the files that have defined any
---@field private sources tino.Sources
---@field private loaded table
---@field private put_back_modules fun()
---@field private put_back_globals fun()
local Attempt = {}
Attempt.__index = Attempt

---An error at load, without the places that `require` tried, or its preamble to a syntax error, or LÖVE's.
---@param problem any
---@return string
local function brief(problem)
  local text = tostring(problem):gsub("error loading module [^\n]*\n\t", "")
  text = text:gsub("^Syntax error: (.-)%s*$", "%1")
  return (text:gsub(" not found:\n\tno .*", " not found"))
end

---@param sources tino.Sources
---@return tino.Attempt
function Attempt.new(sources)
  local self = { behaviours = {}, places = {}, defining = {}, sources = sources }
  self.put_back_modules, self.loaded = snapshot(package.loaded)
  self.put_back_globals = snapshot(_G)
  return setmetatable(self, Attempt)
end

---Puts back the modules and the globals.
function Attempt:undo()
  self.put_back_modules()
  self.put_back_globals()
end

---Calls `load_file`, and keeps the behaviours that it defines. Of a file that runs twice, the later ones count.
---@private
---@param load_file function
---@return string? problem
function Attempt:collect(load_file)
  local defined, ok, problem = define.capture(load_file)
  if not ok then
    return brief(problem)
  end
  for _, behaviour in ipairs(defined) do
    local source = self.sources:at(behaviour.file)
    local key = source.path .. "\0" .. behaviour.name
    self.places[key] = self.places[key] or #self.behaviours + 1
    self.behaviours[self.places[key]] = behaviour
    self.defining[source] = true
  end
end

---The names under which a file was loaded before this attempt.
---@param source tino.Source
---@return string[]
function Attempt:modules_of(source)
  local names = {}
  for _, name in ipairs(expect.sorted_names(source.modules)) do
    names[#names + 1] = self.loaded[name] ~= nil and name or nil
  end
  return names
end

---@private
---@param source tino.Source
---@return string? problem
function Attempt:require_again(source)
  for _, name in ipairs(self:modules_of(source)) do
    local problem = self:collect(function()
      require(name)
    end)
    if problem then
      return problem
    end
    -- `return` comes last, so this is how a module looks when it is half written and happens to parse.
    if package.loaded[name] == true and self.loaded[name] ~= true then
      return ("%s: the module no longer returns anything"):format(source.path)
    end
  end
end

---@param source tino.Source
---@return string? problem
local function check_syntax(source)
  if source.edited and source.text then
    return not source.text:find "%S" and source.path .. ": the file is empty" or select(2, files.load(source.path))
  end
end

---Runs files again: modules through `require`, then the program's own file, then the files of behaviours that are
---neither and that nothing has run meanwhile. A missing file is left to fail whatever needs it.
---@param stale tino.Source[]
---@param is_root table<tino.Source, any>
---@param main tino.MainFile?
---@return string? problem
function Attempt:run(stale, is_root, main)
  local main_source, problem = main and self.sources:at(main.path), nil
  local main_is_stale = false
  for _, source in ipairs(stale) do
    problem = problem or check_syntax(source)
    main_is_stale = main_is_stale or source == main_source
    for name in pairs(source.modules) do
      package.loaded[name] = nil
    end
  end
  for _, source in ipairs(stale) do
    if source.text and source ~= main_source then
      problem = problem or self:require_again(source)
    end
  end
  if main and main_is_stale then
    problem = problem or self:collect(main.run)
  end
  for _, source in ipairs(stale) do
    local is_loose = is_root[source] and source ~= main_source and #self:modules_of(source) == 0
    if is_loose and source.text and not self.defining[source] then
      problem = problem
        or self:collect(function()
          local chunk, why = files.load(source.path)
          if not chunk then
            error(why, 0)
          end
          chunk()
        end)
    end
  end
  return problem
end

return Attempt
