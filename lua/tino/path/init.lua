-- Paths over grids and graphs.

local core = require "tino.core"
local files = require "tino.files"

local MOST_MEGABYTES = 80 -- the largest grid, with its line ends

---@class tino.path
local path = {
  ---@type fun(width: integer, height: integer, options: tino.path.GridOptions?): tino.path.Grid
  grid = core.path.grid,
  graph = require "tino.path.graph",
  search = require "tino.path.search",
}

---Reads a grid from rows of text, with or without a Moving AI header.
---@param text string
---@param options tino.path.MapOptions?
---@return tino.path.Grid? grid
---@return string? problem
function path.parse(text, options)
  return core.path.parse(text, options)
end

---Reads a grid from a file. One named `*.map` must have the Moving AI header, unless `options` give a legend.
---@param file string
---@param options tino.path.MapOptions?
---@return tino.path.Grid? grid
---@return string? problem
function path.load(file, options)
  local text, problem = files.read(file, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  local has_legend = type(options) == "table" and (options.blocked or options.costs)
  return core.path.parse(text, options, file, file:lower():find "%.map$" and not has_legend)
end

---Runs `tino.path.search` to its end.
---@param options tino.path.SearchOptions
---@return tino.path.Route? route
---@return string? reason
function path.find(options)
  return path.search(options):find()
end

return path
