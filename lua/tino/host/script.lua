-- The file named on the command line, and errors in its code.

local host = require "tino.host"

local unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated

local script = {}

---Sets `arg` as the `lua` command does, and puts the file's folder and the current one on `package.path`.
---@param path string
---@param arguments string[]
function script.prepare(path, arguments)
  arg = { [-1] = host.program, [0] = path, unpack(arguments) }
  local folder = path:match "^(.*)/" or "."
  local near = folder == "." and "" or ("%s/?.lua;%s/?/init.lua;"):format(folder, folder)
  package.path = near .. "./?.lua;./?/init.lua;" .. package.path
end

---Runs the file. Raises what is wrong with it.
---@param path string
---@param arguments string[]
---@return any
function script.run(path, arguments)
  local chunk, problem = loadfile(path)
  if not chunk then
    error(problem, 0)
  end
  return chunk(unpack(arguments))
end

---A traceback without tino's own frames, or those that lie beneath the script's.
---@param text string
---@return string
function script.tidy(text)
  local message, frames = text:match "^(.-)\nstack traceback:(.*)$"
  if not message then
    return text
  end
  local kept, last_of_script = {}, 0
  frames = frames:gsub("\n\t%[C%][^\n]*(\n\t%[tino%]/)", "%1") -- the C that tino's Lua has called
  frames = frames:gsub("(\n\t%[tino%]/[^\n]*)\n\t%(%.%.%.tail calls%.%.%.%)", "%1")
  for frame in frames:gmatch "[^\n]+" do
    if not frame:find "^\t%[tino%]/" then
      kept[#kept + 1] = frame
      last_of_script = (frame:find "^\t%[C%]" or frame:find "^\t%(%.%.%.") and last_of_script or #kept
    end
  end
  if last_of_script == 0 then
    return message
  end
  return message .. "\nstack traceback:\n" .. table.concat(kept, "\n", 1, last_of_script)
end

---A message handler for `xpcall`. An agent's fault comes with the traceback that matters.
---@param problem any
---@return string
function script.traceback(problem)
  local text = tostring(problem)
  return script.tidy(text:find("\nstack traceback:", 1, true) and text or debug.traceback(text, 2))
end

return script
