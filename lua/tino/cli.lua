-- The command line of the tino program.

local argparse = require "argparse"
local tino = require "tino"

---@class tino.Command
---@field summary string one line, for `tino --help`
---@field declare fun(command: table) adds the arguments to an argparse command
---Returns true, or a failure with its message and, if that is not 1, its exit status.
---@field run fun(args: table, wrong_usage: fun(message: string)): boolean?, string?, integer?

local COMMANDS = { "run", "play", "check", "graph", "path", "learn", "rail", "race" }
local EXIT_FAILURE, EXIT_USAGE = 1, 2

---@param parser table
---@param message string
local function wrong_usage(parser, message)
  io.stderr:write(("%s\n\ntino: %s\n"):format(parser:get_usage(), message))
  os.exit(EXIT_USAGE, true)
end

local function print_version()
  print("tino " .. tino.version)
  os.exit(0, true)
end

---Runs a command line and returns the exit status.
---@param words string[]
---@return integer
return function(words)
  local parser = argparse("tino", "A behaviour runtime for games.")
  parser:command_target "command"
  parser:help_max_width(100)
  parser:flag("--version", "Show the version and exit."):action(print_version)
  parser.error = wrong_usage

  local commands, parsers = {}, {}
  for _, name in ipairs(COMMANDS) do
    if package.preload["tino.commands." .. name] then
      commands[name] = require("tino.commands." .. name)
      parsers[name] = parser:command(name, commands[name].summary)
      parsers[name].error = wrong_usage
      commands[name].declare(parsers[name])
    end
  end

  local args = parser:parse(words)
  local ok, problem, status = commands[args.command].run(args, function(message)
    wrong_usage(parsers[args.command], message)
  end)
  if problem then
    io.stderr:write("tino: ", problem, "\n")
  end
  return ok and 0 or status or EXIT_FAILURE
end
