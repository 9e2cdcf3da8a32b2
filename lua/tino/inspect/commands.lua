-- What the page may ask for: the form of each command, and what it does.

local forms = require "tino.inspect.forms"
local json = require("tino.core").json

local commands = {}

---@class tino.PageCommand
---@field fields tino.Form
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

---What a command does that only `tino play` can obey.
---@param session tino.Session
---@param viewer tino.Viewer
---@param command table
local function ask_host(session, viewer, command)
  local host = session.stage.host
  if host then
    viewer:notify(host[command.type](command))
  else
    viewer:notify "only `tino play` can do that"
  end
end

---@type table<string, tino.PageCommand>
local COMMANDS = {
  -- Those that change the game.
  key = {
    fields = forms.EVENTS.key,
    run = function(session, viewer, command)
      viewer.held[command.key] = command.down or nil
      apply(session, viewer, command)
    end,
  },
  pointer = { fields = forms.EVENTS.pointer, run = apply },
  set = { fields = forms.EVENTS.set, run = apply },
  tune = { fields = forms.EVENTS.tune, run = apply },
  send = { fields = forms.EVENTS.send, run = apply },
  resume = { fields = forms.EVENTS.resume, run = apply },

  -- Those that go to another moment. None names a file.
  restart = { fields = { seed = "whole number?" }, run = ask_host },
  seek = { fields = { tick = "whole number" }, run = ask_host },
  take_over = { fields = {}, run = ask_host },
  save = { fields = {}, run = ask_host },
  load = { fields = {}, run = ask_host },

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

local FORMS = {}
for name, command in pairs(COMMANDS) do
  FORMS[name] = command.fields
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
    problem = forms.fault(list[i], FORMS)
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
