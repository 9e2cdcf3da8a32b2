---@meta

---@alias tino.path.Corners
---| "avoid" # a diagonal needs both cells beside it open
---| "cut" # it needs one
---| "squeeze" # it needs neither

---@class tino.path.GridOptions
---@field moves integer? 4 or 8, the default
---@field corners tino.path.Corners?

---@class tino.path.MapOptions: tino.path.GridOptions
---@field blocked string? these characters are blocked, and all others are open
---@field costs table<string, number>? the cost factors of some characters

---@class tino.path.Guide
---@field heuristic ("auto"|"octile"|"manhattan"|"euclidean"|"chebyshev"|"none")?
---@field weight number? multiplies the estimate: 0 is Dijkstra, 1 is exact, `math.huge` is greedy

---@class tino.path.FindOptions: tino.path.Guide
---@field algorithm ("auto"|"astar")?
---@field nearest boolean? if no goal can be reached, go to the reachable cell nearest to one

---@class tino.path.Budget
---@field budget integer? the most cells or nodes to expand in this call

---@alias tino.path.Goal integer[]|{ x: integer, y: integer }

---@class tino.path.Grid
---@field width integer
---@field height integer
---@field moves integer
---@field corners tino.path.Corners
---@field revision integer grows with each edit that changes a cell
local Grid = {}

---@param x integer
---@param y integer
---@return number|false factor `false` if the cell is blocked or outside
function Grid:get(x, y) end

---@param x integer
---@param y integer
---@param factor number|boolean `false` blocks the cell, and `true` is 1
function Grid:set(x, y, factor) end

---Whether a straight line touches open cells only. If not, the first cell in the way.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean clear
---@return integer? x
---@return integer? y
function Grid:line(x1, y1, x2, y2) end

---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options tino.path.FindOptions?
---@return tino.path.Path? path
---@return string? reason
---@overload fun(self, x: integer, y: integer, goals: tino.path.Goal[], options: table?): tino.path.Path?, string?
function Grid:find(x1, y1, x2, y2, options) end

---The same question as `find`, to be answered a slice at a time.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options tino.path.FindOptions?
---@return tino.path.Search
---@overload fun(self, x: integer, y: integer, goals: tino.path.Goal[], options: table?): tino.path.Search
function Grid:search(x1, y1, x2, y2, options) end

---Makes a planner, whose `find` repairs its path after any edit.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options tino.path.Guide?
---@return tino.path.Planner
function Grid:planner(x1, y1, x2, y2, options) end

---The way from every cell to a goal, or to the cheapest of several.
---@param x integer
---@param y integer
---@return tino.path.Field
---@overload fun(self: tino.path.Grid, goals: tino.path.Goal[]): tino.path.Field
function Grid:field(x, y) end

---A new path, without the points that a straight line can skip.
---@param path tino.path.Path
---@return tino.path.Path? smoothed
---@return string? reason
function Grid:smooth(path) end

---@class tino.path.Path
---@field cost number
---@field expanded integer
---@field algorithm "astar"|"jps"|"lpa"
---@field partial boolean it ends at the nearest cell, not at a goal
---@operator len: integer
local Path = {}

---@param number integer from 1 to `#path`; any other gives nil
---@return integer x
---@return integer y
function Path:point(number) end

---`for i, x, y in path:points() do`
---@return fun(): integer, integer, integer
function Path:points() end

---@class tino.path.Search
local Search = {}

---Searches on from where the last call stopped.
---@param options tino.path.Budget?
---@return tino.path.Path? path
---@return string? reason "pending" if the budget ran out
function Search:find(options) end

---Whether the search has found a way to a cell.
---@param x integer
---@param y integer
---@return boolean
function Search:visited(x, y) end

---@class tino.path.Planner
local Planner = {}

---The path for the grid as it is now.
---@param options tino.path.Budget?
---@return tino.path.Path? path
---@return string? reason "pending" if the budget ran out
function Planner:find(options) end

---@class tino.path.Field
local Field = {}

---The cost from a cell to its goal.
---@param x integer
---@param y integer
---@return number? cost
---@return string? reason
function Field:cost(x, y) end

---The cell to move to, which at a goal is that goal; or `nil, reason`.
---@param x integer
---@param y integer
---@return integer? x
---@return integer|string y
function Field:next(x, y) end
