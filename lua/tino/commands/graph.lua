-- tino graph: a file's behaviour as Graphviz DOT or Mermaid.

local core = require "tino.core"
local definitions = require "tino.host.definitions"
local tino = require "tino"

---The one that is named, else the one that the file returns, else the only one that is not a variant.
---@param behaviours tino.Behaviour[]
---@param returned tino.Behaviour?
---@param name string?
---@return tino.Behaviour? behaviour
---@return string? problem
local function choose(behaviours, returned, name)
  local names, bases = {}, {}
  for _, behaviour in ipairs(behaviours) do
    if behaviour.name == name then
      return behaviour
    end
    names[#names + 1] = behaviour.name
    bases[#bases + 1] = not behaviour.base and behaviour or nil
  end
  if #behaviours == 0 then
    return nil, "defines no behaviour"
  elseif name then
    return nil, ("has no behaviour '%s'%s"):format(name, core.hint(name, names))
  elseif returned or #bases == 1 then
    return returned or bases[1]
  end
  return nil, ("has several behaviours; choose one with --behaviour: %s"):format(table.concat(names, ", "))
end

---@type tino.Command
return {
  summary = "Print a behaviour as a Graphviz or Mermaid diagram.",
  declare = function(command)
    command:argument("file", "A file of behaviours, or a scenario.")
    command:option("--format", "The diagram's language.", "dot"):choices { "dot", "mermaid" }
    command:option("--behaviour", "Which one, if the file has several."):argname "<name>"
  end,
  run = function(args)
    local behaviours, returned = definitions.load(args.file)
    if not behaviours then
      return nil, tostring(returned)
    end
    local preferred = getmetatable(returned) == "tino.behaviour" and returned or nil
    local behaviour, problem = choose(behaviours, preferred, args.behaviour)
    if not behaviour then
      return nil, args.file .. " " .. problem
    end
    io.stdout:write(tino.graph(behaviour, args.format))
    return true
  end,
}
