-- The arguments that `run` and `play` share.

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

local function is_count(number)
  return math.tointeger(number) and number >= 0
end

---@param command table an argparse command
function options.declare(command)
  command:argument("file", "The Lua file.")
  command:argument("args", "Arguments for the script, after --."):args "*"
  command
    :option("--seed", "The world's seed, in place of the scenario's.")
    :argname("N")
    :convert(options.number("--seed", "a whole number, zero or more", is_count))
  command
    :option("--ticks", "End after so many steps, in place of the scenario's.")
    :argname("N")
    :convert(options.number("--ticks", "a whole number, zero or more", is_count))
  command:flag("--trace", "Print each transition with its tick and cause.")
end

---What `--trace` does with a new world.
---@param write fun(line: string)
---@return fun(world: tino.World)
function options.tracer(write)
  local function trace(event)
    local agent = event.agent
    local move = event.to and ("%s -> %s"):format(event.from, event.to) or event.from
    local place = ("%s:%d"):format(event.file:gsub("^%./", ""), event.line)
    write(("tick %d  %s %d  %s  %s  %s"):format(event.tick, agent.behaviour, agent.id, move, event.cause, place))
  end
  return function(world)
    world:observe(trace, { types = { "transition" } })
  end
end

return options
