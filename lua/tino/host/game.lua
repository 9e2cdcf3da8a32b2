-- A scenario and its world. It knows nothing of real time or of who is looking.

local Program = require "tino.host.program"
local core = require "tino.core"
local edits = require "tino.inspect.edits"
local host = require "tino.host"
local keys = require "tino.keys"
local new_canvas = require "tino.canvas"
local saves = require "tino.host.saves"
local script = require "tino.host.script"
local tino = require "tino"

-- Loading, `setup` and `report` happen once and may do real work, so the watchdog gives them so many times its limit.
local ONE_OFF_LIMITS = 10
local MOST_RANDOM_SEED = 2 ^ 31

---@class tino.GameOptions
---@field ticks integer? in place of the scenario's
---@field watchdog number? seconds that a hook may take; none by default
---@field on_world fun(world: tino.World)? is given each new world, before `setup` or `restore`
---@field on_fault fun(message: string, agent: tino.Agent?)? makes errors pause their hook or agent, and not raise

---What a run from a file began with, beside its seed.
---@class tino.host.Origin
---@field save tino.host.Save? in place of `setup`
---@field edition tino.host.Edition? in place of the real files
---@field random_seed integer? of Lua's own `math.random`

---@class tino.Game
---@field scenario tino.Scenario
---@field world tino.World
---@field seed integer? the one that was asked for, else the scenario's
---@field ended boolean `update` has returned true
---@field broken table<string, string> the scenario's hooks that have raised, and why; they rest until the next reload
---@field events tino.InputEvent[] that wait for the next step
---@field program tino.host.Program of a game from a file
---@field origin tino.host.Origin likewise; `start` takes it, to begin the same run again
---@field private file { path: string, arguments: string[] }?
---@field private options tino.GameOptions
---@field private limit number the watchdog's seconds; 0 for none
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
  self.file = { path = path, arguments = arguments }
  return self
end

---Makes a world, new or restored, and has the scenario prepare it.
---@param options tino.GameOptions
---@param source { scenario: tino.Scenario } a program, if there is a save
---@param seed integer?
---@param save tino.host.Save?
---@return tino.World
local function make_world(options, source, seed, save)
  local definition, on_fault = source.scenario, options.on_fault
  local on_error = on_fault and function(message, agent)
    on_fault(script.tidy(message), agent)
  end
  local world = save and saves.restore(save, source --[[@as tino.host.Program]], on_error)
    or tino.world { seed = seed, rate = definition.rate, vars = definition.vars, on_error = on_error }
  if options.on_world then
    options.on_world(world)
  end
  local prepare = definition[save and "restore" or "setup"]
  if prepare then
    prepare(world)
  end
  return world
end

---@private
---@param source { scenario: tino.Scenario }
---@param seed integer?
---@param save tino.host.Save?
---@return true? ok
---@return string? problem
function Game:set_up(source, seed, save)
  seed = not save and (seed or source.scenario.seed) or nil
  local ok, result = guarded(self.limit * ONE_OFF_LIMITS, make_world, self.options, source, seed, save)
  if not ok then
    return nil, result
  end
  self.scenario, self.world, self.seed = source.scenario, result, seed
  self.ended, self.broken, self.events = false, {}, {}
  return true
end

---Starts, or starts again in a new world. A game from a file runs all its files afresh first, so that no state is left
---in them. A failure leaves the game as it was.
---@param seed integer? by default the scenario's
---@param origin tino.host.Origin?
---@return true? ok
---@return string? problem
function Game:start(seed, origin)
  if not self.file then
    return self:set_up(self, seed)
  end
  origin = origin or {}
  local random_seed = origin.random_seed or math.random(MOST_RANDOM_SEED)
  math.randomseed(random_seed)
  local program, problem = Program.load(self.file, self.program, origin.edition, self.limit * ONE_OFF_LIMITS)
  if not program then
    return nil, problem
  end
  local ok, failure = self:set_up(program, seed, origin.save)
  if not ok then
    program.discard()
    return nil, failure
  end
  program:follow(self.world)
  self.program, self.origin = program, { save = origin.save, edition = program.code.edition, random_seed = random_seed }
  return true
end

---What a recording of a game from a file begins with.
---@return tino.host.Heading
function Game:heading()
  local origin = self.origin
  return {
    scenario = self.file.path,
    arguments = self.file.arguments,
    seed = self.seed,
    random_seed = origin.random_seed,
    ticks = self.options.ticks,
    watchdog = self.limit,
    save = origin.save and origin.save.text,
  }
end

---@return string? text
---@return string? problem
function Game:save()
  local options = { known = self.scenario.known, encode = self.scenario.encode }
  local ok, text, problem = guarded(self.limit * ONE_OFF_LIMITS, self.world.save, self.world, options)
  return ok and text or nil, not ok and text or problem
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

---@param event tino.InputEvent?
---@return boolean
local function is_move(event)
  return event ~= nil and event.type == "pointer" and event.down == nil
end

---The one way in for all that comes from outside the scripts. An edit acts at once, and input waits for the next step.
---Of a pointer's moves in a row, only the last is kept. The same events at the same ticks give the same run.
---@param event tino.InputEvent|tino.Edit
---@return true? ok
---@return string? problem
function Game:apply(event)
  if edits.is_edit(event) then
    return edits.apply(self.world, event --[[@as tino.Edit]])
  end
  ---@cast event tino.InputEvent
  local events = self.events
  if is_move(event) and is_move(events[#events]) then
    table.remove(events)
  end
  table.insert(events, event)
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

---Reloads what was saved, all or nothing. A save is taken up by the second poll that sees it, so poll some tens of
---milliseconds apart. Returns what a watcher's `poll` does; `report.main` says whether the scenario's file was edited.
---@return boolean? ok
---@return table|string|nil report
function Game:poll()
  local ok, report = self.program:poll(self.limit)
  if ok then
    self.scenario, self.broken = self.program.scenario, {}
  end
  return ok, report
end

---The same, for files that are known to be written in full.
---@return boolean? ok
---@return table|string|nil report
function Game:reload()
  local ok, report = self:poll()
  if ok == false then
    return self:poll()
  end
  return ok, report
end

return Game
