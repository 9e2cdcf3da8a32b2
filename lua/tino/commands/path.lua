-- tino path: one search over a map, and its picture.

local core = require "tino.core"
local files = require "tino.files"
local outputs = require "tino.host.outputs"
local tino = require "tino"

local ALGORITHM_NAMES = { astar = "A*", jps = "jump point search" }
local MOST_COORDINATE = 2 ^ 31 - 1

---@param word string
---@return integer? number
---@return string? problem
local function coordinate(word)
  local number = word:find "^%d+$" and tonumber(word)
  if not number or number > MOST_COORDINATE then
    return nil, ("a coordinate must be a whole number from 0, got '%s'"):format(word)
  end
  return math.floor(number)
end

---@param word string
---@return number? number
---@return string? problem
local function weight(word)
  local number = word == "inf" and math.huge or tonumber(word)
  if not number or number < 0 then
    return nil, ("the weight must be a number from 0, or inf, got '%s'"):format(word)
  end
  return number
end

---@param word string
---@return string? characters
---@return string? problem
local function ascii(word)
  if word:find "[^ -~]" then
    return nil, "blocked characters must be printable ASCII"
  end
  return word
end

---@param path tino.path.Path
---@return string
local function summary(path)
  local text = ("cost %.5f, %d cells, %d expanded by %s"):format(
    path.cost,
    #path,
    path.expanded,
    ALGORITHM_NAMES[path.algorithm]
  )
  return path.partial and text .. ("; ends at the nearest cell, (%d, %d)"):format(path:point(#path)) or text
end

---@type tino.Command
return {
  summary = "Find a path on a map.",
  declare = function(command)
    command:argument("map", "A Moving AI .map file, or rows of text.")
    command:argument("x1", "The start's column, from 0."):convert(coordinate)
    command:argument("y1", "The start's row, from 0."):convert(coordinate)
    command:argument("x2", "The goal's column."):convert(coordinate)
    command:argument("y2", "The goal's row."):convert(coordinate)
    command:option("--png", "Draw the map, the visited cells and the path."):argname "<file>"
    command:option("--algorithm", "auto jumps where costs are uniform.", "auto"):choices { "auto", "astar" }
    command
      :option("--heuristic", "How A* estimates the cost left.", "auto")
      :choices { "auto", "octile", "manhattan", "euclidean", "chebyshev", "none" }
    command
      :option("--weight", "Multiplies the estimate: 0 is Dijkstra, inf is greedy.", "1")
      :argname("<n>")
      :convert(weight)
    command:option("--moves", "The directions of a move.", "8"):choices { "4", "8" }
    command:option("--corners", "How a diagonal may pass walls.", "avoid"):choices { "avoid", "cut", "squeeze" }
    command:option("--blocked", "The characters that are walls."):argname("<characters>"):convert(ascii)
    command:flag("--nearest", "If the goal can't be reached, go as near as possible.")
  end,
  run = function(args, wrong_usage)
    outputs.check(args, { args.map }, { "png" }, wrong_usage)
    local grid, problem =
      tino.path.load(args.map, { moves = tonumber(args.moves), corners = args.corners, blocked = args.blocked })
    if not grid then
      return nil, problem
    end
    local options =
      { algorithm = args.algorithm, heuristic = args.heuristic, weight = args.weight, nearest = args.nearest }
    local search = grid:search(args.x1, args.y1, args.x2, args.y2, options)
    local path, reason = search:find()
    if path then
      print(summary(path))
    end
    if args.png then
      local png = core.path.png(search, args.x1, args.y1, args.x2, args.y2, path and summary(path) or reason)
      local written, write_problem = files.write(args.png, png)
      if not written then
        return nil, write_problem
      end
    end
    return path ~= nil, reason
  end,
}
