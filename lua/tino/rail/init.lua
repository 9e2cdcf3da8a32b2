-- Railways: stations and signalled double track, planned over hilly land.

local core = require("tino.core").rail
local files = require "tino.files"

local MOST_MEGABYTES = 64

---@class tino.rail
local rail = {
  ---@type fun(options: tino.rail.MapOptions): tino.rail.Map?, string?
  map = core.map,
  ---@type fun(options: tino.rail.IslandOptions?): tino.rail.Map
  generate = core.generate,
}

---Reads the text of a map file.
---@param text string
---@return tino.rail.Map? map
---@return string? problem with the line
function rail.parse(text)
  return core.parse(text)
end

---Reads a map file.
---@param path string
---@return tino.rail.Map? map
---@return string? problem with the file and the line
function rail.load(path)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return core.parse(text, path)
end

return rail
