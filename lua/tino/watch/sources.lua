-- The files under a watcher: which they are, which were saved, and which need which.

local define = require "tino.define"
local files = require "tino.files"
local requires = require "tino.watch.requires"

-- A file system's clock is coarse, so a second save may leave the stamp as it was. For so many seconds after a file's
-- time, its text is compared too.
local COARSE_SECONDS = 2

---@class tino.Source
---@field path string
---@field stamp string? nil if it is missing
---@field recent boolean whether its stamp may yet hide a save
---@field text string? nil if it can't be read
---@field problem string? why not
---@field requires tino.Requires
---@field modules table<string, true> the names under which it is required
---@field needs tino.Source[] the files that it requires
---@field edited boolean? saved since its code was last taken up
---@field vouched boolean? any save since its code ran is known of
---@field pinned boolean? it runs the game, so it is never run again and what it requires is not followed

---Where the files are looked for. A rewind puts those of the past in place of the real ones.
---@class tino.watch.Disk
---@field stamp fun(path: string): string?, any as `files.stamp`
---@field read fun(path: string): string?, string?
---@field find fun(module: string): string?
local REAL_DISK = { stamp = files.stamp, read = files.read, find = files.of_module }

---@class tino.Sources
---@field disk tino.watch.Disk
---@field private by_path table<string, tino.Source>
---@field private by_module table<string, tino.Source|false> false for one that has no Lua file
local Sources = {}
Sources.__index = Sources

---One spelling for "./ai/guard.lua", "ai//guard.lua" and "samples/../ai/guard.lua".
---@param path string
---@return string
local function plain_path(path)
  local parts = {}
  for part in path:gmatch "[^/]+" do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return path:match "^/?" .. table.concat(parts, "/")
end

---Reads a file again if it may have changed, and says whether it was saved.
---@param source tino.Source
---@param disk tino.watch.Disk
---@return boolean
local function refresh(source, disk)
  local stamp, time = disk.stamp(source.path)
  if stamp and stamp == source.stamp and not source.recent then
    return false
  end
  local text, problem = disk.read(source.path)
  local saved = stamp ~= source.stamp or text ~= source.text
  source.stamp, source.text, source.problem = stamp, text, problem
  source.recent = stamp ~= nil and math.abs(os.time() - time) <= COARSE_SECONDS
  if saved and text then
    source.requires = requires.scan(text)
  end
  return saved
end

---@param disk tino.watch.Disk?
---@return tino.Sources
function Sources.new(disk)
  return setmetatable({ disk = disk or REAL_DISK, by_path = {}, by_module = {} }, Sources)
end

---The file at a path. It is watched from the first time that it is asked for.
---@param path string
---@return tino.Source
function Sources:at(path)
  local source = self.by_path[path] or self.by_path[plain_path(path)]
  if not source then
    source = { path = (path:gsub("^%./", "")), modules = {}, needs = {}, requires = requires.scan "", recent = false }
    refresh(source, self.disk)
  end
  if not self.by_path[path] then
    self.by_path[path], self.by_path[plain_path(path)] = source, source
  end
  return source
end

---A behaviour's file. If that was saved between defining it and now, it is marked as edited, once.
---@param behaviour tino.Behaviour
---@return tino.Source
---@return boolean saved
function Sources:of_behaviour(behaviour)
  local source = self:at(behaviour.file)
  local saved = not source.vouched and self.disk == REAL_DISK and source.stamp ~= define.stamp_of(behaviour)
  source.vouched, source.edited = true, source.edited or saved
  return source, saved
end

---The file of a module; nil for tino's own, and for those that are in C or built in.
---@param name string
---@return tino.Source?
function Sources:of_module(name)
  local source = self.by_module[name]
  if source == false then
    return nil
  elseif source and source.stamp then
    return source --[[@as tino.Source]]
  end
  local built_in = name == "tino" or name:find "^tino%." or package.preload[name]
  local path = not built_in and self.disk.find(name)
  source = path and self:at(path) or source
  if source then
    source.modules[name] = true
  end
  -- One that is neither found nor loaded may yet be written.
  if source or built_in or package.loaded[name] then
    self.by_module[name] = source or false
  end
  return source --[[@as tino.Source?]]
end

---Looks at some files and all that they require. Marks those that were saved as edited.
---@param roots tino.Source[]
---@param loaded string[] the names of the modules that are loaded
---@return tino.Source[] watched each after those that it needs
---@return boolean saved whether any was saved since the last look
function Sources:look(roots, loaded)
  local watched, seen, saved = {}, {}, false
  local function visit(source)
    if seen[source] then
      return
    end
    seen[source] = true
    if refresh(source, self.disk) then
      source.edited, saved = true, true
    end
    source.needs = {}
    for _, name in ipairs(source.pinned and {} or requires.names(source.requires, loaded)) do
      source.needs[#source.needs + 1] = self:of_module(name)
    end
    for _, needed in ipairs(source.needs) do
      visit(needed)
    end
    watched[#watched + 1] = source
  end
  for _, root in ipairs(roots) do
    visit(root)
  end
  return watched, saved
end

---The edited files among those watched, and those that need them however indirectly, in the same order.
---@param watched tino.Source[]
---@return tino.Source[]
function Sources.stale(watched)
  local needed_by = {}
  for _, source in ipairs(watched) do
    needed_by[source] = {}
  end
  for _, source in ipairs(watched) do
    for _, needed in ipairs(source.needs) do
      table.insert(needed_by[needed], source)
    end
  end
  local is_stale = {}
  local function spoil(source)
    if not is_stale[source] then
      is_stale[source] = true
      for _, dependant in ipairs(needed_by[source]) do
        spoil(dependant)
      end
    end
  end
  for _, source in ipairs(watched) do
    if source.edited and not source.pinned then
      spoil(source)
    end
  end
  local stale = {}
  for _, source in ipairs(watched) do
    stale[#stale + 1] = is_stale[source] and source or nil
  end
  return stale
end

return Sources
