-- Changes to a world that come from outside its scripts. Each is plain data, so that it can be recorded.

---`text` is read as the variable's own type: a number or `inf`, `true` or `false`, a string, or an agent's id.
---@class tino.Edit
---@field type "set"|"tune"|"send"|"resume"
---@field agent integer? an id; without one, "set" writes the world's variable and "send" broadcasts
---@field name string? of the variable, the constant or the message
---@field text string?
---@field data any the message's

local text = require "tino.inspect.text"

local edits = {}

local NUMBERS = { inf = math.huge, ["-inf"] = -math.huge, ["math.huge"] = math.huge, ["-math.huge"] = -math.huge }
local BOOLEANS = { ["true"] = true, ["false"] = false }

local function refuse(format, ...)
  error(format:format(...), 0)
end

---@param world tino.World
---@param id integer?
---@return tino.Agent
local function agent_of(world, id)
  local agent = id and world:get(id) or refuse("there is no agent %s", tostring(id))
  return agent --[[@as tino.Agent]]
end

---@param world tino.World
---@param edit tino.Edit
---@param old any the value that is to be replaced
---@return any
local function new_value(world, edit, old)
  local word = edit.text:lower():match "%S.*" or ""
  word = word:match "^.*%S" or ""
  if type(old) == "string" then
    return edit.text
  elseif type(old) == "number" then
    return NUMBERS[word] or tonumber(word) or refuse("'%s' holds a number, and '%s' is not one", edit.name, edit.text)
  elseif type(old) == "boolean" then
    return BOOLEANS[word] == nil and refuse("'%s' is true or false, not '%s'", edit.name, edit.text) or BOOLEANS[word]
  elseif word ~= "" and word ~= "nil" then
    local id = tonumber(word:match "%d+$" or "")
    return agent_of(world, id or refuse("'%s' holds an agent's id or nil, not '%s'", edit.name, edit.text))
  end
end

---@type table<string, fun(world: tino.World, edit: tino.Edit)>
local ACTIONS = {
  set = function(world, edit)
    local owner = edit.agent and agent_of(world, edit.agent) or world
    owner[edit.name] = new_value(world, edit, owner[edit.name])
  end,
  tune = function(world, edit)
    local agent = agent_of(world, edit.agent)
    world:tune(text.behaviour_of(agent), { [edit.name] = new_value(world, edit, agent[edit.name]) })
  end,
  send = function(world, edit)
    if edit.agent then
      agent_of(world, edit.agent):send(edit.name, edit.data)
    else
      world:broadcast(edit.name, edit.data)
    end
  end,
  resume = function(world, edit)
    agent_of(world, edit.agent):resume()
  end,
}

---@param event { type: string }
---@return boolean
function edits.is_edit(event)
  return ACTIONS[event.type] ~= nil
end

---Call it between steps. It runs no hook.
---@param world tino.World
---@param edit tino.Edit
---@return true? ok
---@return string? problem
function edits.apply(world, edit)
  local ok, problem = pcall(ACTIONS[edit.type], world, edit)
  if not ok then
    return nil, (tostring(problem):gsub("^%S+:%d+: ", "")) -- the line is the game loop's, which is not to blame
  end
  return true
end

return edits
