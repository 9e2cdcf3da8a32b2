-- tino play: a scenario in real time, reloaded whenever one of its files is saved.

local Game = require "tino.host.game"
local Loop = require "tino.host.loop"
local Terminal = require "tino.host.terminal"
local host = require "tino.host"
local options = require "tino.host.options"
local report = require "tino.host.report"
local script = require "tino.host.script"

---@param terminal tino.Terminal
---@param args table
---@return tino.Game
local function open_game(terminal, args)
  local tracer = options.tracer(function(line)
    terminal:log(line)
  end)
  return Game.from_file(args.file, args.args, {
    ticks = args.ticks,
    watchdog = args.watchdog,
    on_world = args.trace and tracer or nil,
    on_fault = function(message)
      terminal:add_fault(message)
    end,
  })
end

---@param terminal tino.Terminal
---@param game tino.Game
local function log_report(terminal, game)
  local ok, text = pcall(report.text, game)
  terminal:log(tostring(text), not ok and "bad" or nil)
  terminal:log_faults()
end

---@param terminal tino.Terminal
---@param game tino.Game
---@param ok true?
---@param result table|string
local function log_reload(terminal, game, ok, result)
  if not ok then
    return terminal:log(("tick %d: not reloaded: %s"):format(game.world.tick, result), "bad")
  end
  local changes = { #result > 0 and result.summary or nil }
  changes[#changes + 1] = result.main and "the scenario's hooks" or nil
  local summary = changes[1] and table.concat(changes, "; ") or result.summary
  terminal:log(("tick %d: reloaded %s: %s"):format(game.world.tick, table.concat(result.files, ", "), summary), "good")
end

---@param terminal tino.Terminal
---@param game tino.Game
---@param args table
local function play(terminal, game, args)
  local loop, reported = Loop.new(game), false
  loop.speed = args.speed
  loop:run {
    on_reload = function(ok, result)
      log_reload(terminal, game, ok, result)
      if ok and reported and game:is_over() then
        local started, problem = game:start(args.seed)
        terminal:log(started and "started again" or "not started again: " .. problem, started and "good" or "bad")
        reported = not started
      end
    end,
    on_frame = function(now)
      terminal:log_faults()
      if game:is_over() and args.ticks then
        return true
      elseif game:is_over() and not reported then
        log_report(terminal, game)
        terminal:log "The run is over. Save a file to play it again; Ctrl-C quits."
      end
      reported = game:is_over()
      terminal:show_status(loop, now)
    end,
  }
  terminal:close()
  if not reported then
    log_report(terminal, game)
  end
end

---@type tino.Command
return {
  summary = "Play a scenario in real time, and reload its files when they are saved.",
  declare = function(command)
    options.declare(command)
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
    local terminal = Terminal.new()
    local game = open_game(terminal, args)
    local ok, problem = game:start(args.seed)
    if not ok then
      return host.interrupted(), problem
    end
    terminal:log(("Playing %s. Save a file to reload it; Ctrl-C quits."):format(args.file))
    play(terminal, game, args)
    return true
  end,
}
