-- What the page may ask for: the form of each command, and what it does.

local expect = require "tino.expect"
local json = require("tino.core").json
local keys = require "tino.keys"

local commands = {}

local SLOWEST, FASTEST, MOST_ROWS, LARGEST_EXACT = 1 / 1024, 1024, 200, 2 ^ 53

---@type table<string, fun(value: any): boolean>
local KINDS = {
  ["whole number"] = function(value)
    return type(value) == "number" and value % 1 == 0 and value >= 0 and value <= LARGEST_EXACT
  end,
  ["key's name"] = function(value)
    return type(value) == "string" and keys.is_name(value)
  end,
  ["speed"] = function(value)
    return type(value) == "number" and value >= SLOWEST and value <= FASTEST
  end,
  ["number of rows"] = function(value)
    return type(value) == "number" and value % 1 == 0 and value >= 0 and value <= MOST_ROWS
  end,
  ["value"] = function()
    return true
  end,
}

---@class tino.PageCommand
---@field fields table<string, string> each one's Lua type or key in KINDS, and then "?" if it is optional
---@field run fun(session: tino.Session, viewer: tino.Viewer, command: table)

---@param session tino.Session
---@param viewer tino.Viewer
---@param event tino.InputEvent|tino.Edit
local function apply(session, viewer, event)
  local ok, problem = session.stage.apply(event)
  if not ok then
    viewer:notify(problem)
  end
end

---@type table<string, tino.PageCommand>
local COMMANDS = {
  -- Those that change the game.
  key = {
    fields = { key = "key's name", down = "boolean" },
    run = function(session, viewer, command)
      viewer.held[command.key] = command.down or nil
      apply(session, viewer, command)
    end,
  },
  pointer = { fields = { x = "number", y = "number", button = "whole number?", down = "boolean?" }, run = apply },
  set = { fields = { agent = "whole number?", name = "string", text = "string" }, run = apply },
  tune = { fields = { agent = "whole number", name = "string", text = "string" }, run = apply },
  send = { fields = { agent = "whole number?", name = "string", data = "value?" }, run = apply },
  resume = { fields = { agent = "whole number" }, run = apply },

  -- Those that work the clock.
  pause = {
    fields = { paused = "boolean" },
    run = function(session, _, command)
      session.stage.clock.paused, session.journal.stop = command.paused, nil
    end,
  },
  step = {
    fields = {},
    run = function(session)
      session.journal.stop = nil
      session.stage.clock:single_step()
    end,
  },
  speed = {
    fields = { speed = "speed" },
    run = function(session, _, command)
      session.stage.clock.speed = command.speed
    end,
  },
  restart = {
    fields = { seed = "whole number?" },
    run = function(session, viewer, command)
      if not session.stage.restart then
        return viewer:notify "only the game itself can start again"
      end
      session.stage.restart(command.seed)
    end,
  },
  breakpoint = {
    fields = { behaviour = "string", path = "string", agent = "whole number?", on = "boolean" },
    run = function(session, _, command)
      session.journal:set_breakpoint(command, command.on)
    end,
  },

  -- Those that say what one page shows.
  choose = {
    fields = { agent = "whole number" },
    run = function(session, viewer, command)
      viewer.agent = session.world:get(command.agent) or viewer.agent
    end,
  },
  pick = {
    fields = { x = "number", y = "number", reach = "number" },
    run = function(session, viewer, command)
      viewer.agent = session.picture:agent_at(command.x, command.y, command.reach) or viewer.agent
    end,
  },
  list = {
    fields = {
      behaviour = "string?",
      state = "string?",
      faulted = "boolean?",
      skip = "whole number",
      rows = "number of rows",
    },
    run = function(_, viewer, command)
      viewer:list(command)
    end,
  },
  seen = {
    fields = { frame = "whole number" },
    run = function(_, viewer, command)
      viewer.seen = command.frame
    end,
  },
}

---@param command any
---@return string? problem
local function fault_in(command)
  local known = type(command) == "table" and COMMANDS[command.type]
  if not known then
    return "its type is not one of " .. table.concat(expect.sorted_names(COMMANDS), ", ")
  end
  for _, name in ipairs(expect.sorted_names(command)) do
    if name ~= "type" and not known.fields[name] then
      return ("'%s' has no field '%s'"):format(command.type, name)
    end
  end
  for _, name in ipairs(expect.sorted_names(known.fields)) do
    local value, kind, optional = command[name], known.fields[name]:match "^(.-)(%??)$"
    local fits = type(value) == kind or KINDS[kind] and KINDS[kind](value)
    if not fits and (value ~= nil or optional == "") then
      return ("'%s' must be a %s"):format(name, kind)
    end
  end
end

---Reads a list of commands, all or none.
---@param body string
---@return table[]? commands
---@return string? problem
function commands.parse(body)
  local list, problem = json.decode(body)
  if type(list) ~= "table" or list[1] == nil then
    return nil, "The body must be a JSON list of commands" .. (problem and ": " .. problem or ".")
  end
  for i = 1, #list do
    problem = fault_in(list[i])
    if problem then
      return nil, ("Command %d: %s."):format(i, problem)
    end
  end
  return list
end

---@param session tino.Session
---@param viewer tino.Viewer
---@param command table from `parse`
function commands.run(session, viewer, command)
  COMMANDS[command.type].run(session, viewer, command)
end

return commands
