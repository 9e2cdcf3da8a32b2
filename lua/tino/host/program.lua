-- A scenario's file and all that it requires: run afresh for each new world, and reloaded when they are saved.

local Code = require "tino.host.code"
local Watcher = require "tino.watch.watcher"
local host = require "tino.host"
local locals = require "tino.host.locals"
local scenario = require "tino.scenario"
local script = require "tino.host.script"
local snapshot = require "tino.watch.snapshot"

-- A reload gets the watchdog's limit, and so many times what the whole load took.
local RELOAD_FACTOR = 5

---@class tino.host.Program
---@field scenario tino.Scenario
---@field behaviours tino.Behaviour[] those that the files defined as they first ran
---@field code tino.host.Code
---@field watcher tino.watch.Watcher
---@field discard fun() puts back the program before it, with its modules and globals
---@field package clear_globals fun() to what they were before any script ran
---@field package newest { scenario: tino.Scenario, locals: table }? from the last run of the file, if there was one
---@field private locals table<string, tino.Local>
---@field private load_seconds number
local Program = {}
Program.__index = Program

---Takes the place of another program, so that none of the state in its modules and globals is left.
---@param self tino.host.Program
---@param previous tino.host.Program?
local function replace(self, previous)
  self.code:take_loaders()
  local put_back_modules, put_back_globals = snapshot(package.loaded), snapshot(_G)
  function self.discard()
    put_back_modules()
    put_back_globals()
    if previous then
      previous.code:take_loaders()
    end
  end
  self.clear_globals = previous and previous.clear_globals or put_back_globals
  self.clear_globals()
  for module in pairs(previous and previous.code.required or {}) do
    package.loaded[module] = nil
  end
end

---Runs the files. The caller must `discard` the program, or have it `follow` a world.
---@param file { path: string, arguments: string[] }
---@param previous tino.host.Program?
---@param edition tino.host.Edition? in place of the real files
---@param seconds number for the watchdog
---@return tino.host.Program?
---@return string? problem
function Program.load(file, previous, edition, seconds)
  local self = setmetatable({ code = Code.new(edition) }, Program)
  local function run()
    local result = script.run(file.path, file.arguments)
    if not scenario.is(result) then
      error(file.path .. ': the file must return a scenario: return tino.scenario "name" { ... }', 0)
    end
    self.newest = { scenario = result, locals = locals.note(result) }
  end
  replace(self, previous)
  self.watcher = Watcher.new { main = { path = file.path, run = run }, settle = true, disk = self.code.disk }
  local began = os.clock()
  host.watchdog(seconds)
  local attempt, watched, problem = self.watcher:run_all()
  host.watchdog(0)
  if problem then
    self.discard()
    return nil, problem
  end
  self.watcher:accept(attempt, watched)
  self.scenario, self.locals = self.newest.scenario, self.newest.locals
  self.behaviours, self.load_seconds = attempt.behaviours, os.clock() - began
  return self
end

---@param world tino.World whose behaviours it is to reload
function Program:follow(world)
  self.discard = nil -- it holds the last world
  self.watcher:follow(world)
end

---Returns what a watcher's `poll` does; `report.main` says whether the scenario's file was edited.
---@param limit number the watchdog's seconds; 0 for none
---@return boolean? ok
---@return table|string|nil report
function Program:poll(limit)
  local function poll()
    host.watchdog(limit > 0 and limit + RELOAD_FACTOR * self.load_seconds or 0)
    local ok, report = self.watcher:poll()
    host.watchdog(0)
    return ok, report
  end
  self.newest = nil
  local ok, report
  if self.code.pinned then
    ok, report = poll()
  else
    ok, report = self.code:revise(poll)
  end
  if ok and self.newest then
    locals.carry(self.locals, self.newest.locals)
    self.scenario, self.locals = self.newest.scenario, self.newest.locals
  end
  return ok, report
end

return Program
