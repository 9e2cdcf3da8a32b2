-- Railways: stations and signalled double track, planned over hilly land.

local core = require "tino.core"
local files = require "tino.files"

local MOST_MEGABYTES = 64

---@class tino.rail
local rail = core.rail

---Reads a map file.
---@param path string
---@return tino.rail.Map? map
---@return string? problem with the file and the line
function rail.load(path)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return rail.parse(text, path)
end

return rail
