-- A game from a file, on a timeline, with no page and no clock.

local Game = require "tino.host.game"
local Loop = require "tino.host.loop"
local Recorder = require "tino.host.recorder"
local Timeline = require "tino.host.timeline"
local files = require "tino.files"
local script = require "tino.host.script"
local snapshot = require "tino.watch.snapshot"

local Run = {}
Run.__index = Run

for _, name in ipairs { "on_reload", "on_differ", "on_set_aside", "on_not_recorded", "on_fault" } do
  Run[name] = function(self, ...)
    self.heard[#self.heard + 1] = name
    self[name:sub(#"on_" + 1)] = { ... }
  end
end

-- Steps up to a tick, or to the end, and keeps each tick's hash in `hashes`.
function Run:play_to(tick)
  while self.game.world.tick < tick and self.timeline:step() do
    self.hashes[self.game.world.tick] = self.game.world:hash()
  end
  return self.game.world:hash()
end

-- Returns the hash there.
function Run:seek(tick)
  self.loop:seek(tick)
  while self.loop.target do
    local problem = self.loop:pursue()
    assert(not problem, problem)
  end
  return self.game.world:hash()
end

function Run:key(name, down)
  self.timeline:apply { type = "key", key = name, down = down }
end

-- Saves a file beside the scenario's, and lets the game take it up.
function Run:write(name, text)
  assert(files.write(self.folder .. name, text))
  self.timeline:poll(true)
  self.timeline:poll(true)
end

-- Calls `test` with a run that has started, and then puts back all that the scripts have changed.
return function(path, options, test)
  local self = setmetatable({ folder = path:match "^.*/", heard = {}, hashes = {} }, Run)
  local function on_fault(message)
    self:on_fault(message)
  end
  self.game = Game.from_file(path, options.arguments or {}, { on_fault = on_fault, watchdog = options.watchdog })
  self.recorder = options.record and Recorder.new(options.record, self)
  self.timeline = Timeline.new(self.game, self, self.recorder)
  self.loop = Loop.new(self.timeline)
  local search_path, put_back_modules, put_back_globals = package.path, snapshot(package.loaded), snapshot(_G)
  script.prepare(path, options.arguments or {})
  local ok, problem = pcall(function()
    assert(self.timeline:start(options.seed, options.save))
    test(self)
  end)
  if self.recorder then
    self.recorder:close()
  end
  package.path = search_path
  put_back_globals()
  put_back_modules()
  if not ok then
    error(problem, 0)
  end
end
