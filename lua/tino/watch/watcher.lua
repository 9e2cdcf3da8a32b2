-- Reloads a world's behaviours when their files are saved.

local Attempt = require "tino.watch.attempt"
local Sources = require "tino.watch.sources"
local expect = require "tino.expect"

local unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated

---The file that a program was started with, if that program knows how to run it again.
---@class tino.MainFile
---@field path string
---@field run fun() raises to refuse the reload

---@class tino.watch.Watcher
---@field private world tino.World?
---@field private sources tino.Sources
---@field private main tino.MainFile?
---@field private settle boolean?
---@field private made_by_file table<string, true> the behaviours that running their file is known to define
---@field private watched tino.Source[] at the last look
---@field private due boolean? a save has been seen, and not yet tried
---@field private watched_at_failure integer? how many files there were; a missing one may yet be written
local Watcher = {}
Watcher.__index = Watcher

---@class tino.watch.Options
---@field world tino.World?
---@field main tino.MainFile?
---@field settle boolean?
---@field pinned string[]?
---@field disk tino.watch.Disk?

---@param options tino.watch.Options
---@return tino.watch.Watcher
function Watcher.new(options)
  local self = { world = options.world, main = options.main, settle = options.settle }
  self.sources, self.made_by_file = Sources.new(options.disk), {}
  for _, path in ipairs(options.pinned or {}) do
    self.sources:at(path).pinned = true
  end
  setmetatable(self, Watcher):look()
  return self
end

---The behaviours that a module is: itself, or a table of nothing else.
---@param module any
---@param class any the metatable of behaviours
---@return tino.Behaviour[]?
local function behaviours_in(module, class)
  if getmetatable(module) == class then
    return { module }
  end
  if type(module) ~= "table" then
    return nil
  end
  local found
  for _, value in next, module do
    if getmetatable(value) ~= class then
      return nil
    end
    found = found or {}
    found[#found + 1] = value
  end
  return found
end

---The files that the world's behaviours come from. A module may have had its behaviour made by another file's function.
---@private
---@param loaded string[]
---@return tino.Source[]
function Watcher:find_roots(loaded)
  local behaviours = self.world and self.world:behaviours() or {}
  local roots, in_world = { self.main and self.sources:at(self.main.path) }, {}
  for _, behaviour in ipairs(behaviours) do
    local source, saved = self.sources:of_behaviour(behaviour)
    roots[#roots + 1], self.due = source, self.due or saved
    in_world[behaviour.name] = true
  end
  for _, name in ipairs(loaded) do
    local source = self.sources:of_module(name)
    local held = source and behaviours[1] and behaviours_in(package.loaded[name], getmetatable(behaviours[1]))
    for _, behaviour in ipairs(held or {}) do
      if in_world[behaviour.name] then
        roots[#roots + 1] = source
        self.made_by_file[behaviour.name] = true
      end
    end
  end
  return roots
end

---@private
---@return tino.Source[] watched
---@return boolean saved since the last look
---@return table<tino.Source, true> is_root
function Watcher:look()
  local loaded = expect.sorted_names(package.loaded)
  local roots, is_root = self:find_roots(loaded), {}
  for _, root in ipairs(roots) do
    is_root[root] = true
  end
  local watched, saved = self.sources:look(roots, loaded)
  self.due, self.watched = self.due or saved, watched
  return watched, saved, is_root
end

---Finds a behaviour that has agents, and that its file has stopped defining, as a half-written one may.
---@private
---@param attempt tino.Attempt
---@param stale tino.Source[]
---@return string? problem
function Watcher:find_lost(attempt, stale)
  local defined, was_run = {}, {}
  for _, behaviour in ipairs(attempt.behaviours) do
    defined[behaviour.name] = true
  end
  for _, source in ipairs(stale) do
    was_run[source] = true
  end
  local main_source = self.main and self.sources:at(self.main.path)
  for _, behaviour in ipairs(self.world:behaviours()) do
    local name, source = behaviour.name, self.sources:at(behaviour.file)
    if was_run[source] and not defined[name] then
      local expected = self.made_by_file[name] or (source ~= main_source and #attempt:modules_of(source) == 0)
      if expected and #self.world:agents(name) > 0 then
        return source.problem or ("%s: the file no longer defines '%s', which has agents"):format(source.path, name)
      end
    end
  end
end

---Takes an attempt as the code that now runs.
---@param attempt tino.Attempt
---@param watched tino.Source[]
---@return string[] files those that were edited
function Watcher:accept(attempt, watched)
  local edited = {}
  for _, source in ipairs(watched) do
    edited[#edited + 1] = source.edited and source.path or nil
    source.edited, source.vouched = false, true
  end
  for _, behaviour in ipairs(attempt.behaviours) do
    self.made_by_file[behaviour.name] = true
  end
  self.watched_at_failure = nil
  return edited
end

---@param world tino.World
---@param behaviours tino.Behaviour[]
---@return table? report
---@return string? problem
local function reload(world, behaviours)
  if #behaviours == 0 then
    return { summary = "no behaviour changed", faults = {} }
  end
  local returned, ok, result = pcall(world.reload, world, unpack(behaviours))
  if returned and ok then
    return result --[[@as table]]
  end
  return nil, tostring(returned and result or ok)
end

---@private
---@param stale tino.Source[]
---@param is_root table<tino.Source, true>
---@return boolean? ok false if a file was saved again meanwhile
---@return table|string|nil
function Watcher:try(stale, is_root)
  local attempt = Attempt.new(self.sources)
  local problem, report = attempt:run(stale, is_root, self.main) or self:find_lost(attempt, stale), nil
  local _, saved_again = self:look()
  if not problem and not saved_again then
    report, problem = reload(self.world, attempt.behaviours)
  end
  if report then
    report.main = self.main and self.sources:at(self.main.path).edited
    report.files = self:accept(attempt, stale)
    return true, report
  end
  attempt:undo()
  if saved_again then
    return false
  end
  self.watched_at_failure = #self:look()
  return nil, problem
end

---Whether a file is missing or empty, as it is between the two steps of a save.
---@param watched tino.Source[]
---@return boolean
local function any_blank(watched)
  for _, source in ipairs(watched) do
    if source.edited and not (source.text or ""):find "%S" then
      return true
    end
  end
  return false
end

---@param watched tino.Source[]
---@param is_root table<tino.Source, true>
---@return string? problem
local function refuse_pinned(watched, is_root)
  for _, source in ipairs(watched) do
    if source.pinned and source.edited and is_root[source] then
      source.edited = false
      return source.path .. ": the file that runs the game can't be run again; move its behaviours to another"
    end
  end
end

---Reloads what was saved since the last call. Call it between steps.
---@return boolean? ok false if nothing changed; nil if the old code runs on
---@return table|string|nil report or what is wrong
function Watcher:poll()
  local watched, saved, is_root = self:look()
  local file_appeared = #watched > (self.watched_at_failure or math.huge)
  if not (self.due or file_appeared) or (saved and (self.settle or any_blank(watched))) then
    return false
  end
  self.due = false
  local stale = Sources.stale(watched)
  if #stale > 0 then
    return self:try(stale, is_root)
  end
  local problem = refuse_pinned(watched, is_root)
  if problem then
    return nil, problem
  end
  return false
end

---Whether the files of the last poll are as they were, with nothing pending. It costs a fraction of a poll, but misses
---the files that have come into use since.
---@return boolean
function Watcher:is_quiet()
  for _, source in ipairs(self.watched) do
    if source.recent or self.sources.disk.stamp(source.path) ~= source.stamp then
      return false
    end
  end
  return not self.due and not self.watched_at_failure
end

---Watches another world in place of the present one.
---@param world tino.World
function Watcher:follow(world)
  self.world = world
  self:look()
end

---Runs every file afresh, for a new world. The caller must `accept` or undo the attempt.
---@return tino.Attempt attempt
---@return tino.Source[] watched
---@return string? problem
function Watcher:run_all()
  local watched = self:look()
  local attempt = Attempt.new(self.sources)
  return attempt, watched, attempt:run(watched, {}, self.main)
end

return Watcher
