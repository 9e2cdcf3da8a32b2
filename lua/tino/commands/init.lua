-- The program's commands, and the parser of its command line.

local argparse = require "argparse"
local tino = require "tino"

---@class tino.Command
---@field summary string one line, for `tino --help`
---@field declare fun(command: table) adds the arguments to an argparse command
---Returns true, or a failure with its message and, if that is not 1, its exit status.
---@field run fun(args: table, wrong_usage: fun(message: string)): boolean?, string?, integer?

local EXIT_USAGE = 2
local HELP_COLUMNS = 100

local commands = {}

commands.NAMES = { "new", "run", "play", "check", "graph", "path", "learn", "rail", "race" }

---@param name string
---@return tino.Command
function commands.named(name)
  return (require("tino.commands." .. name))
end

---Says what is wrong with the command line, and exits.
---@param parser table
---@param message string
function commands.wrong_usage(parser, message)
  io.stderr:write(("%s\n\ntino: %s\n"):format(parser:get_usage(), message))
  os.exit(EXIT_USAGE, true)
end

local function print_version()
  print("tino " .. tino.version)
  os.exit(0, true)
end

---@return table parser argparse's
---@return table<string, table> parsers that of each command
function commands.parser()
  local parser = argparse("tino", "A behaviour runtime for games.")
  parser:command_target "command"
  parser:help_max_width(HELP_COLUMNS)
  parser:flag("--version", "Show the version and exit."):action(print_version)
  parser.error = commands.wrong_usage

  local parsers = {}
  for _, name in ipairs(commands.NAMES) do
    local command = commands.named(name)
    parsers[name] = parser:command(name, command.summary)
    parsers[name].error = commands.wrong_usage
    command.declare(parsers[name])
  end
  return parser, parsers
end

return commands
