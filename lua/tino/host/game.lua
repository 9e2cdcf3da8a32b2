-- A scenario and its world. It knows nothing of real time or of who is looking.

local Watcher = require "tino.watch.watcher"
local core = require "tino.core"
local edits = require "tino.inspect.edits"
local host = require "tino.host"
local keys = require "tino.keys"
local locals = require "tino.host.locals"
local new_canvas = require "tino.canvas"
local scenario = require "tino.scenario"
local script = require "tino.host.script"
local tino = require "tino"

-- Loading, `setup` and `report` happen once and may do real work, so the watchdog gives them so many times its limit.
local ONE_OFF_LIMITS = 10
-- A reload gets the limit, and so many times what the last whole load took.
local RELOAD_FACTOR = 5

---@class tino.GameOptions
---@field ticks integer? in place of the scenario's
---@field watchdog number? seconds that a hook may take; none by default
---@field on_world fun(world: tino.World)? is given each new world, before `setup`
---@field on_fault fun(message: string, agent: tino.Agent?)? makes errors pause their hook or agent, and not raise

---@class tino.Game
---@field scenario tino.Scenario
---@field world tino.World
---@field seed integer? the one that was asked for, else the scenario's
---@field ended boolean `update` has returned true
---@field broken table<string, string> the scenario's hooks that have raised, and why; they rest until the next reload
---@field private options tino.GameOptions
---@field private limit number the watchdog's seconds; 0 for none
---@field private events tino.InputEvent[]
---@field private watcher tino.Watcher?
---@field package newest { scenario: tino.Scenario, locals: table }? from the last run of the file, if there was one
---@field private locals table<string, tino.Local>
---@field private load_seconds number
local Game = {}
Game.__index = Game

local function leave_guard(...)
  host.watchdog(0)
  return ...
end

---Calls script code under the watchdog. Returns as `pcall` does.
---@param seconds number
---@param fn function
local function guarded(seconds, fn, ...)
  host.watchdog(seconds)
  return leave_guard(xpcall(fn, script.traceback, ...))
end

---A game that has yet to `start`.
---@param definition tino.Scenario?
---@param options tino.GameOptions
---@return tino.Game
function Game.new(definition, options)
  return setmetatable({ scenario = definition, options = options, limit = options.watchdog or 0 }, Game)
end

---The same, but it reads the scenario's file itself: at each `start`, and in `poll` when something was saved.
---@param path string
---@param arguments string[]
---@param options tino.GameOptions
---@return tino.Game
function Game.from_file(path, arguments, options)
  local self = Game.new(nil, options)
  local function run()
    local result = script.run(path, arguments)
    if not scenario.is(result) then
      error(path .. ': the file must return a scenario: return tino.scenario "name" { ... }', 0)
    end
    self.newest = { scenario = result, locals = locals.note(result) }
  end
  self.watcher = Watcher.new { main = { path = path, run = run }, settle = true }
  return self
end

---Makes a world and sets it up. If that fails, the game stays as it was.
---@private
---@param definition tino.Scenario
---@param seed integer?
---@return string? problem
function Game:set_up(definition, seed)
  seed = seed or definition.seed
  local on_fault = self.options.on_fault
  local function on_error(message, agent)
    return on_fault and on_fault(script.tidy(message), agent)
  end
  local world =
    tino.world { seed = seed, rate = definition.rate, vars = definition.vars, on_error = on_fault and on_error }
  if self.options.on_world then
    self.options.on_world(world)
  end
  if definition.setup then
    local ok, problem = guarded(self.limit * ONE_OFF_LIMITS, definition.setup, world)
    if not ok then
      return problem
    end
  end
  self.scenario, self.world, self.seed = definition, world, seed
  self.ended, self.broken, self.events = false, {}, {}
end

---Starts, or starts again in a new world. A game from a file runs all its files afresh first, so that no state is left
---in them. A failure leaves the game as it was.
---@param seed integer? by default the scenario's
---@return true? ok
---@return string? problem
function Game:start(seed)
  local watcher = self.watcher
  if not watcher then
    local problem = self:set_up(self.scenario, seed)
    return not problem or nil, problem
  end
  local began = os.clock()
  host.watchdog(self.limit * ONE_OFF_LIMITS)
  local attempt, watched, problem = leave_guard(watcher:run_all())
  self.load_seconds = os.clock() - began
  problem = problem or self:set_up(self.newest.scenario, seed)
  if problem then
    attempt:undo()
    return nil, problem
  end
  self.locals = self.newest.locals
  watcher:accept(attempt, watched)
  watcher:follow(self.world)
  return true
end

---Calls one of the scenario's hooks, if it has it and it is not broken.
---@private
---@param name string
---@param limits number
---@param argument any
---@return any result
function Game:call(name, limits, argument)
  local hook = self.scenario[name]
  if not hook or self.broken[name] then
    return nil
  end
  local ok, result = guarded(self.limit * limits, hook, self.world, argument)
  if ok then
    return result
  end
  self.broken[name] = result
  self:fault(result, name)
end

---@private
---@param problem string
---@param hook string?
function Game:fault(problem, hook)
  if not self.options.on_fault then
    error(problem, 0)
  end
  self.options.on_fault(hook and ("the scenario's %s: %s"):format(hook, problem) or problem)
end

---Queues an event for the next step. Of a pointer's moves in a row, only the last is kept.
---@param event tino.InputEvent
function Game:input(event)
  local last = self.events[#self.events]
  local moves_again = last
    and last.type == "pointer"
    and last.down == nil
    and event.type == "pointer"
    and event.down == nil
  self.events[#self.events + (moves_again and 0 or 1)] = event
end

---The one way in for all that comes from outside the scripts. An edit acts at once, and input waits for the next step.
---The same events at the same ticks give the same run.
---@param event tino.InputEvent|tino.Edit
---@return true? ok
---@return string? problem
function Game:apply(event)
  if edits.is_edit(event) then
    return edits.apply(self.world, event --[[@as tino.Edit]])
  end
  self:input(event --[[@as tino.InputEvent]])
  return true
end

---@private
function Game:deliver_input()
  local events = self.events
  self.events = {}
  for _, event in ipairs(events) do
    if event.type ~= "key" or keys.set(self.world, event.key, event.down == true) then
      self:call("input", 1, event)
    end
  end
end

---The tick at which the run ends, if there is one.
---@return integer?
function Game:last_tick()
  return self.options.ticks or self.scenario.ticks
end

---@return boolean
function Game:is_over()
  return self.ended or self.world.tick >= (self:last_tick() or math.huge)
end

---Gives the scenario its input and its update, and steps the world.
---@return boolean stepped false if the run is over
function Game:step()
  if self:is_over() then
    return false
  end
  if self.events[1] then
    self:deliver_input()
  end
  local world = self.world
  if self:call("update", 1, world.dt) == true then
    self.ended = true
    return false
  end
  local ok, problem = guarded(self.limit, world.step, world)
  if not ok then
    self:fault(problem)
  end
  return true
end

---What the scenario draws now; nil if it has no `draw`, or that is broken.
---@return tino.Shape[]?
function Game:draw()
  local canvas, shapes = new_canvas()
  core.freeze(self.world, true)
  local ok, problem = pcall(self.call, self, "draw", 1, canvas)
  core.freeze(self.world, false)
  if not ok then
    error(problem, 0)
  end
  return self.scenario.draw and not self.broken.draw and shapes or nil
end

---What the scenario reports now. Without a `report`, the world's counts.
---@return any
function Game:report()
  if self.scenario.report then
    return self:call("report", ONE_OFF_LIMITS)
  end
  local report = self.world:stats() --[[@as table]]
  report.states = self.world:census()
  return report
end

---Whether a `poll` would most likely find nothing.
---@return boolean
function Game:is_quiet()
  return self.watcher:is_quiet()
end

---Reloads what was saved, all or nothing. A save is taken up by the second poll that sees it, so poll some tens of
---milliseconds apart. Returns what a watcher's `poll` does; `report.main` says whether the scenario's file was edited.
---@return boolean? ok
---@return table|string|nil report
function Game:poll()
  self.newest = nil
  host.watchdog(self.limit > 0 and self.limit + RELOAD_FACTOR * self.load_seconds or 0)
  local ok, report = leave_guard(self.watcher:poll())
  if ok then
    self.broken = {}
    if self.newest then
      locals.carry(self.locals, self.newest.locals)
      self.scenario, self.locals = self.newest.scenario, self.newest.locals
    end
  end
  return ok, report
end

return Game
