-- tino play: a scenario in real time, shown on a page, and reloaded whenever one of its files is saved.

local Game = require "tino.host.game"
local Loop = require "tino.host.loop"
local Terminal = require "tino.host.terminal"
local host = require "tino.host"
local options = require "tino.host.options"
local report = require "tino.host.report"
local script = require "tino.host.script"

local HIGHEST_PORT = 65535

---Starts $BROWSER, or else the desktop's own, and does not wait for it.
---@param address string holds nothing that a shell would read
local function browse(address)
  os.execute(("${BROWSER:-$(command -v xdg-open || echo open)} %s </dev/null >/dev/null 2>&1 &"):format(address))
end

---A game in play, and the two places where it is watched: the terminal and the page.
---@class tino.Play: tino.LoopListener
---@field args table
---@field terminal tino.Terminal
---@field game tino.Game
---@field loop tino.Loop
---@field page tino.Session
---@field seed integer? the last that was asked for
---@field reported boolean? the run is over, and its report was shown
local Play = {}
Play.__index = Play

---@param args table
---@return tino.Play
function Play.new(args)
  local self = setmetatable({ args = args, terminal = Terminal.new(), seed = args.seed }, Play)
  local tracer = options.tracer(function(line)
    self.terminal:log(line)
  end)
  self.game = Game.from_file(args.file, args.args, {
    ticks = args.ticks,
    watchdog = args.watchdog,
    on_world = args.trace and tracer or nil,
    on_fault = function(message)
      self.terminal:add_fault(message)
    end,
  })
  self.loop = Loop.new(self.game)
  self.loop.speed = args.speed
  return self
end

function Play:report()
  local ok, text = pcall(report.text, self.game)
  self.terminal:log(tostring(text), not ok and "bad" or nil)
  self.terminal:log_faults()
  self.page:note { kind = "over", message = tostring(text) }
end

---@param seed integer?
function Play:restart(seed)
  local started, problem = self.game:start(seed)
  if started then
    self.seed, self.reported = seed, false
    self.terminal:log("started again", "good")
    self.page:note { kind = "started", seed = self.game.seed }
  else
    self.terminal:log("not started again: " .. problem, "bad")
    self.page:note_failure("not started", problem --[[@as string]])
  end
end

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
  if self.reported and self.game:is_over() then
    self:restart(self.seed)
  end
end

---@param now number
---@return boolean? quit
function Play:on_frame(now)
  local over = self.game:is_over()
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

---@return boolean? ok
---@return string? problem
function Play:run()
  local ok, failure = self.game:start(self.seed)
  if not ok then
    return host.interrupted(), failure
  end
  local open_page = require "tino.host.page" -- only now, so that other commands start without it
  local page, problem = open_page(self.loop, self.args.port, function(seed)
    self:restart(seed)
  end)
  if not page then
    return nil, problem
  end
  self.page = page
  self.terminal:log(("Playing %s at %s"):format(self.args.file, page.address))
  self.terminal:log "Save a file to reload it; Ctrl-C quits."
  if self.args.open then
    browse(page.address)
  end
  self.loop:run(self)
  self.terminal:close()
  if not self.reported then
    self:report()
  end
  page:close()
  return true
end

---@type tino.Command
return {
  summary = "Play a scenario on a page, and reload its files when they are saved.",
  declare = function(command)
    options.declare(command)
    command
      :option("--port", "The page's port on 127.0.0.1; 0 picks one.", "0")
      :argname("N")
      :convert(options.number("--port", "a whole number from 0 to " .. HIGHEST_PORT, function(port)
        return port % 1 == 0 and port >= 0 and port <= HIGHEST_PORT
      end))
    command:flag("--open", "Open the page in a browser.")
    command
      :option("--speed", "Game seconds in a real one.", "1")
      :argname("X")
      :convert(options.number("--speed", "a number above zero", function(speed)
        return speed > 0 and speed < math.huge
      end))
    command
      :option("--watchdog", "Stop a hook that takes longer; 0 never does.", "1")
      :argname("SECONDS")
      :convert(options.number("--watchdog", "a number, zero or more", function(seconds)
        return seconds >= 0
      end))
  end,
  run = function(args)
    script.prepare(args.file, args.args)
    host.catch_interrupts "between steps"
    return Play.new(args):run()
  end,
}
