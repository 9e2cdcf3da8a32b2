-- Options that take a number, and the arguments that `run` and `play` share.

local outputs = require "tino.host.outputs"
local text = require "tino.inspect.text"

local options = {}

---An argparse converter.
---@param what string
---@param wanted string describes a good value
---@param is_good fun(number: number): any
---@return fun(word: string): number?, string?
function options.number(what, wanted, is_good)
  return function(word)
    local number = tonumber(word)
    if number and is_good(number) then
      return math.tointeger(number) or number
    end
    return nil, ("%s must be %s, got '%s'"):format(what, wanted, word)
  end
end

---Declares an option that takes any number, for a command whose own code checks the range.
---@param command table an argparse command
---@param name string
---@param description string
---@return table option
function options.number_option(command, name, description)
  return command:option(name, description):argname("<n>"):convert(options.number(name, "a number", tonumber))
end

local function is_count(number)
  return math.tointeger(number) and number >= 0
end

---@param command table an argparse command
---@return table argument the file's
function options.declare(command)
  local file = command:argument("file", "The Lua file.")
  command:argument("args", "Arguments for the script, after --."):args "*"
  command
    :option("--seed", "The world's seed, in place of the scenario's.")
    :argname("<n>")
    :convert(options.number("--seed", "a whole number, zero or more", is_count))
  command
    :option("--ticks", "End at this tick, in place of the scenario's.")
    :argname("<n>")
    :convert(options.number("--ticks", "a whole number, zero or more", is_count))
  command:flag("--trace", "Print each transition with its tick and cause.")
  command:option("--load", "Start from a save."):argname "<file>"
  command:option("--save", "Save the world to this file at the end."):argname "<file>"
  return file
end

---Refuses what can't go together.
---@param args table
---@param wrong_usage fun(message: string)
function options.check(args, wrong_usage)
  if args.load and args.seed then
    wrong_usage "--seed can't go with --load, since a save has its own random numbers"
  end
  for _, option in ipairs { "save", "record" } do
    if args[option] and args[option]:find "%.lua$" then
      wrong_usage(("--%s would overwrite %s, which is named like a script"):format(option, args[option]))
    end
  end
  outputs.check(args, { args.file or args.replay, args.replay }, { "save", "record" }, wrong_usage)
  outputs.check(args, { args.load }, { "record" }, wrong_usage) -- --save may replace the save that was loaded
end

---What `--trace` does with a new world. An `every` that stays in its state would drown the rest, and is left out.
---@param write fun(line: string)
---@return fun(world: tino.World)
function options.tracer(write)
  local function trace(event)
    if not event.to and event.cause:find "^every" then
      return
    end
    local agent = event.agent
    local move = event.to and ("%s -> %s"):format(event.from, event.to) or event.from
    local place = text.place(event.file, event.line)
    write(("tick %d  %s %d  %s  %s  %s"):format(event.tick, agent.behaviour, agent.id, move, event.cause, place))
  end
  return function(world)
    world:observe(trace, { types = { "transition" } })
  end
end

return options
