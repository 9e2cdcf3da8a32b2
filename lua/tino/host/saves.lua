-- A scenario's saves, and the search for the behaviours that one needs.

local define = require "tino.define"
local expect = require "tino.expect"
local files = require "tino.files"
local host = require "tino.host"
local tino = require "tino"

local MOST_MEGABYTES = 1024

local saves = {}

---@class tino.host.Save
---@field text string as `world:save` gave it
---@field name string for messages

---@param path string
---@return tino.host.Save?
---@return string? problem
function saves.read(path)
  local text, problem = files.read(path, MOST_MEGABYTES)
  return text and { text = text, name = path }, problem
end

---@param path string
---@param text string? as `Game:save` gives it, with its problem
---@param problem string?
---@return true? ok
---@return string? problem
function saves.write(path, text, problem)
  if not text then
    return nil, ("%s was not written: %s"):format(path, problem)
  end
  return host.replace_file(path, text)
end

---Those that `setup` defines or requires, for which it runs on a scratch world, and those of the modules that hooks
---require.
---@param program tino.host.Program
---@return tino.Behaviour[]
local function late_behaviours(program)
  local definition = program.scenario
  return (
    define.capture(function()
      if definition.setup then
        pcall(definition.setup, tino.world { seed = definition.seed, rate = definition.rate, vars = definition.vars })
      end
      program.watcher:follow(tino.world {}) -- it reads the files, and so finds what they require
      for _, module in ipairs(expect.sorted_names(program.code.edition.found)) do
        pcall(require, module)
      end
    end)
  )
end

---One behaviour of each name: the last.
---@param ... tino.Behaviour[]
---@return tino.Behaviour[]
local function distinct(...)
  local behaviours, places = {}, {}
  for _, list in ipairs { ... } do
    for _, behaviour in ipairs(list) do
      places[behaviour.name] = places[behaviour.name] or #behaviours + 1
      behaviours[places[behaviour.name]] = behaviour
    end
  end
  return behaviours
end

---Raises what is wrong with the save.
---@param save tino.host.Save
---@param program tino.host.Program just loaded
---@param on_error function?
---@return tino.World
function saves.restore(save, program, on_error)
  local definition = program.scenario
  local options = { vars = definition.vars, known = definition.known, decode = definition.decode, on_error = on_error }
  local world, problem = tino.restore(save.text, distinct(program.behaviours), options)
  if not world and tostring(problem):find "needs the behaviour" then
    world, problem = tino.restore(save.text, distinct(program.behaviours, late_behaviours(program)), options)
  end
  if world and problem and not on_error then
    error(problem[1], 0)
  end
  return world or error(("%s: %s"):format(save.name, problem), 0)
end

return saves
