-- Remembers the text of a game's scripts, so that a rewind can run the past under the code of the past.
--
-- The watcher, `require`, `dofile` and `loadfile` all read through it. It gives them the real files, unless it is
-- pinned to an edition.

local files = require "tino.files"
local real_stamp = require("tino.core").files.stamp

local real_loadfile = loadfile

---The scripts from a start or a reload until the next.
---@class tino.host.Edition
---@field seen table<string, { stamp: string?, text: string?, problem: string? }> by path, as the watcher read them
---@field ran table<string, string> by path, the texts that were run
---@field found table<string, string> the modules' paths

---@class tino.host.Code
---@field edition tino.host.Edition the one in force
---@field pinned boolean
---@field required table<string, true> the modules that were loaded through it
---@field disk tino.watch.Disk
---@field private latest table the watcher's last reading of each file, which may be an edit that did not load
---@field private has_run table<string, true> the paths that have been run in this edition
---@field private disguises table<string, { real: string?, stamp: string? }> stamps to give in place of real ones
---@field private stamps_when_pinned table<string, string|false>
local Code = {}
Code.__index = Code

---The one that Lua's loaders read through.
---@type tino.host.Code?
local current

---@param edition tino.host.Edition? to be pinned to
---@return tino.host.Code
function Code.new(edition)
  local self = setmetatable({ pinned = false, required = {}, latest = {}, has_run = {}, disguises = {} }, Code)
  local function bound(method)
    return function(key)
      return method(self, key)
    end
  end
  self.disk = { stamp = bound(Code.stamp), read = bound(Code.read), find = bound(Code.find) }
  self.edition = { seen = {}, ran = {}, found = {} }
  if edition then
    self:pin(edition)
  end
  return self
end

-- The watcher's disk --------------------------------------------------------------------------------------------------

---@param path string
---@return string? stamp
---@return any time
function Code:stamp(path)
  local seen, disguise = self.pinned and self.edition.seen[path], self.disguises[path]
  if seen then
    return seen.stamp, os.time() -- of so recent a file, the text is compared too
  end
  local stamp, time = real_stamp(path)
  if stamp and disguise and disguise.real == stamp then
    return disguise.stamp or stamp, time
  end
  return stamp, time
end

---@param path string
---@return string? text
---@return string? problem
function Code:read(path)
  local seen = self.pinned and self.edition.seen[path]
  if not seen then
    seen = { stamp = self:stamp(path) }
    seen.text, seen.problem = files.read(path)
  end
  self.latest[path], self.edition.seen[path] = seen, self.edition.seen[path] or seen
  return seen.text, seen.problem
end

---@param module string
---@return string? path
function Code:find(module)
  local found = self.edition.found
  if not (self.pinned and found[module]) then
    found[module] = package.searchpath(module, package.path) or found[module]
  end
  return found[module]
end

-- Lua's loaders -------------------------------------------------------------------------------------------------------

---@package
---@param path string
---@return string?
function Code:text_to_run(path)
  local ran = self.edition.ran
  local text = self.pinned and ran[path] or files.read(path)
  if not self.has_run[path] then
    ran[path], self.has_run[path] = text, text ~= nil or nil
  end
  return text
end

local function load_file(path, ...)
  local text = current and type(path) == "string" and current:text_to_run(path)
  if not text then
    return real_loadfile(path, ...)
  end
  -- As Lua does, skip a byte order mark and a first line such as "#!/usr/bin/env lua".
  return load((text:gsub("^\239\187\191", ""):gsub("^#[^\n]*", "")), "@" .. path, ...)
end

local function do_file(path)
  local chunk, problem = load_file(path)
  return (chunk or error(problem, 0))()
end

local function search(module)
  local code = current --[[@as tino.host.Code]]
  local path = not (module .. "."):find "^tino%." and code:find(module)
  if not (path and code:text_to_run(path)) then
    return nil
  end
  local chunk, problem = load_file(path)
  code.required[module] = true
  if not chunk then
    error(("error loading module '%s' from file '%s':\n\t%s"):format(module, path, problem), 0)
  end
  return chunk, path
end

---Makes Lua's loaders read through this one.
function Code:take_loaders()
  if not current then
    ---@diagnostic disable-next-line: deprecated
    table.insert(package.searchers or package.loaders, 2, search) -- after the built-in modules
  end
  current, _G.loadfile, _G.dofile = self, load_file, do_file
end

-- Editions ------------------------------------------------------------------------------------------------------------

---Calls a watcher's poll. If that reloads, what it read is a new edition.
---@param poll fun(): boolean?, any
---@return boolean? ok
---@return any report
function Code:revise(poll)
  local old, has_run = self.edition, self.has_run
  self.edition, self.has_run = { seen = old.seen, ran = {}, found = {} }, {}
  local ok, report = poll()
  if not ok then
    self.edition, self.has_run = old, has_run
    return ok, report
  end
  self.edition.seen = {}
  for path, seen in pairs(self.latest) do
    self.edition.seen[path] = seen
  end
  for module, path in pairs(old.found) do
    self.edition.found[module] = self.edition.found[module] or path
  end
  return ok, report
end

---@param edition tino.host.Edition
function Code:pin(edition)
  self.has_run = edition == self.edition and self.has_run or {}
  self.edition, self.pinned, self.stamps_when_pinned = edition, true, {}
  for path in pairs(edition.seen) do
    self.stamps_when_pinned[path] = real_stamp(path) or false
  end
end

---Whether a real file was saved since the edition was pinned.
---@return boolean
function Code:was_saved()
  for path, stamp in pairs(self.stamps_when_pinned) do
    if (real_stamp(path) or false) ~= stamp then
      return true
    end
  end
  return false
end

---Turns to the real files. One that has the edition's text does not look saved, whatever was done to it since.
function Code:unpin()
  self.pinned = false
  for path, seen in pairs(self.latest) do
    local is_same = files.read(path) == seen.text
    self.disguises[path] = is_same and { real = real_stamp(path), stamp = seen.stamp } or nil
  end
end

---Makes a file look saved.
---@param path string
function Code:touch(path)
  local last = self.disguises[path] and self:stamp(path) or ""
  self.disguises[path] = { real = real_stamp(path), stamp = last .. "+" }
end

return Code
