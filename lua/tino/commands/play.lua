-- tino play: a scenario in real time, shown on a page, and reloaded whenever one of its files is saved.

local host = require "tino.host"
local options = require "tino.host.options"
local script = require "tino.host.script"

local HIGHEST_PORT = 65535

---@type tino.Command
return {
  summary = "Play a scenario on a page, and reload its files when they are saved.",
  declare = function(command)
    options.declare(command)
    command
      :option("--port", "The page's port on 127.0.0.1; 0 picks one.", "0")
      :argname("<n>")
      :convert(options.number("--port", "a whole number from 0 to " .. HIGHEST_PORT, function(port)
        return port % 1 == 0 and port >= 0 and port <= HIGHEST_PORT
      end))
    command:flag("--open", "Open the page in a browser.")
    command:flag("--paused", "Start paused.")
    command:option("--record", "Record the run to this file, for `run --replay`."):argname "<file>"
    command
      :option("--speed", "Game seconds in a real one.", "1")
      :argname("<x>")
      :convert(options.number("--speed", "a number above zero", function(speed)
        return speed > 0 and speed < math.huge
      end))
    command
      :option("--watchdog", "Stop a hook that takes longer; 0 never does.", "1")
      :argname("<seconds>")
      :convert(options.number("--watchdog", "a number, zero or more", function(seconds)
        return seconds >= 0
      end))
  end,
  run = function(args, wrong_usage)
    options.check(args, wrong_usage)
    script.prepare(args.file, args.args)
    host.catch_interrupts "between steps"
    local Play = require "tino.host.play" -- only now, so that other commands start without the page
    return Play.new(args):run()
  end,
}
