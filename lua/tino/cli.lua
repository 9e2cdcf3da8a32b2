-- Runs the command line of the tino program.

local commands = require "tino.commands"

local EXIT_FAILURE = 1

---@param words string[]
---@return integer status to exit with
return function(words)
  local parser, parsers = commands.parser()
  local args = parser:parse(words)
  local ok, problem, status = commands.named(args.command).run(args, function(message)
    commands.wrong_usage(parsers[args.command], message)
  end)
  if problem then
    io.stderr:write("tino: ", problem, "\n")
  end
  return ok and 0 or status or EXIT_FAILURE
end
