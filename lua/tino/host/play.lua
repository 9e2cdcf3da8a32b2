-- A game in play, and the two places where it is watched: the terminal and the page.

local Game = require "tino.host.game"
local Loop = require "tino.host.loop"
local Recorder = require "tino.host.recorder"
local Terminal = require "tino.host.terminal"
local Timeline = require "tino.host.timeline"
local host = require "tino.host"
local open_page = require "tino.host.page"
local options = require "tino.host.options"
local report = require "tino.host.report"
local saves = require "tino.host.saves"

local BROWSER_SECONDS = 20 -- for which the game waits for the page that --open asked for

---@class tino.host.Play: tino.LoopListener, tino.host.TimelineListener, tino.host.RecorderListener
---@field args table
---@field game tino.Game
---@field timeline tino.host.Timeline
---@field loop tino.Loop
---@field recorder tino.host.Recorder?
---@field slot tino.host.Save? what the page's Load starts from
---@field package terminal tino.Terminal
---@field private page tino.Session
---@field private seed integer? the last that was asked for
---@field private reported boolean? the run is over, and its report was shown
---@field private starts_again boolean? a file was saved after that
---@field private saved boolean? the page has asked for a save, so none is made at the end
---@field private not_recorded string? why the recording stopped
---@field private waits_until number? for a page to open
local Play = {}
Play.__index = Play

---@param args table
---@return tino.host.Play
function Play.new(args)
  local self = setmetatable({ args = args, terminal = Terminal.new(), seed = args.seed }, Play)
  -- What the past had to say has been said.
  local tracer = options.tracer(function(line)
    if not self.loop.target then
      self.terminal:log(line)
    end
  end)
  self.game = Game.from_file(args.file, args.args, {
    ticks = args.ticks,
    watchdog = args.watchdog,
    on_world = args.trace and tracer or nil,
    on_fault = function(message)
      if not self.loop.target then
        self.terminal:add_fault(message)
      end
    end,
  })
  self.recorder = args.record and Recorder.new(args.record, self)
  self.timeline = Timeline.new(self.game, self, self.recorder)
  self.loop = Loop.new(self.timeline)
  self.loop.speed, self.loop.paused = args.speed, args.paused or args.open or false
  return self
end

---@private
function Play:report()
  local ok, text = pcall(report.text, self.game)
  self.terminal:log(tostring(text), not ok and "bad" or nil)
  self.terminal:log_faults()
  self.page:note { kind = "over", message = tostring(text) }
end

---@private
---@param kind "not started"|"not rewound"|"not saved"|"not recorded"
---@param problem string
function Play:tell_failure(kind, problem)
  self.terminal:log(("%s: %s"):format(kind, problem), "bad")
  self.page:note_failure(kind, problem)
end

---Begins another run.
---@param seed integer?
---@param save tino.host.Save?
function Play:start(seed, save)
  local started, problem = self.timeline:start(seed, save)
  if not started then
    return self:tell_failure("not started", problem --[[@as string]])
  end
  self.seed, self.reported, self.loop.target = seed, false, nil
  self.terminal:log(save and "loaded " .. save.name or "started again", "good")
  self.page:note { kind = save and "loaded" or "started", seed = self.game.seed }
end

---Keeps the world for Load, and in the file of --save if there is one.
function Play:save()
  local path, text, problem = self.args.save, self.game:save()
  if text then
    self.slot = { text = text, name = path or "the save" }
    problem = path and select(2, saves.write(path, text))
  end
  if problem then
    return self:tell_failure("not saved", problem)
  end
  self.saved = true
  self.terminal:log(("tick %d: saved %s"):format(self.game.world.tick, path and "to " .. path or "in memory"), "good")
  self.page:note { kind = "saved", files = { path } }
end

-- What it is told -----------------------------------------------------------------------------------------------------

---@param ok true?
---@param result table|string
function Play:on_reload(ok, result)
  local tick = self.game.world.tick
  self.page:note_reload(ok, result)
  if not ok then
    return self.terminal:log(("tick %d: not reloaded: %s"):format(tick, result), "bad")
  end
  local changes = { #result > 0 and result.summary or nil }
  changes[#changes + 1] = result.main and "the scenario's hooks" or nil
  local summary = changes[1] and table.concat(changes, "; ") or result.summary
  self.terminal:log(("tick %d: reloaded %s: %s"):format(tick, table.concat(result.files, ", "), summary), "good")
  self.starts_again = self.reported and self.game:is_over()
end

---@param tick integer
function Play:on_differ(tick)
  local message = "the world is not as it was the first time. A script may read the clock, a data file that has "
    .. "changed, or a table in the order of `pairs`; or `draw` may change the game."
  self.terminal:log(("tick %d: %s"):format(tick, message), "bad")
  self.page:note { kind = "differs", message = message }
end

---@param problem string
function Play:on_not_rewound(problem)
  self:tell_failure("not rewound", problem)
end

---@param path string
function Play:on_set_aside(path)
  self.terminal:log(("What %s held is now %s."):format(self.args.record, path))
end

---@param problem string
function Play:on_not_recorded(problem)
  self.not_recorded = problem
  if self.page then
    self:tell_failure("not recorded", problem)
  end
end

---@param now number
---@return boolean? quit
function Play:on_frame(now)
  if self.starts_again then
    self.starts_again = false
    self:start(self.seed, self.game.origin.save)
  end
  if self.waits_until and (self.page:is_watched() or now > self.waits_until) then
    self.waits_until, self.loop.paused = nil, false
  end
  if self.recorder then
    self.recorder:flush()
  end
  local over = self.game:is_over() and not self.loop.target
  self.terminal:log_faults()
  if over and self.args.ticks then
    return true
  elseif over and not self.reported then
    self:report()
    self.terminal:log "The run is over. Save a file to play it again; Ctrl-C quits."
  end
  self.reported = over
  self.terminal:show_status(self.loop, now)
  self.page:poll()
end

-- From start to end ---------------------------------------------------------------------------------------------------

---Starts $BROWSER, or else the desktop's own, and does not wait for it.
---@param address string holds nothing that a shell would read
local function browse(address)
  os.execute(("${BROWSER:-$(command -v xdg-open || echo open)} %s </dev/null >/dev/null 2>&1 &"):format(address))
end

---@private
---@return string? problem
function Play:open()
  local args, problem = self.args, nil
  if args.load then
    self.slot, problem = saves.read(args.load)
  end
  problem = problem or select(2, self.timeline:start(self.seed, self.slot)) or self.not_recorded
  if problem then
    return problem
  end
  local page, refusal = open_page(self)
  self.page = page --[[@as tino.Session]]
  return refusal
end

---@private
---@return string? problem
function Play:close()
  local args, problem = self.args, nil
  self.terminal:close()
  if self.recorder then
    self.recorder:flush()
    self.recorder:close()
  end
  if args.save and not self.saved then
    problem = select(2, saves.write(args.save, self.game:save()))
  end
  if not self.reported then
    self:report()
  end
  self.page:close()
  return problem or self.not_recorded
end

---@return boolean? ok
---@return string? problem
function Play:run()
  local problem = self:open()
  if problem then
    return host.interrupted(), problem
  end
  self.terminal:log(("Playing %s at %s"):format(self.args.file, self.page.address))
  self.terminal:log "Save a file to reload it; Ctrl-C quits."
  if self.args.open then
    browse(self.page.address)
    self.waits_until = not self.args.paused and host.now() + BROWSER_SECONDS or nil
  end
  self.loop:run(self)
  problem = self:close()
  return not problem, problem
end

return Play
