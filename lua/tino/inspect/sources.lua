-- The lines of source round an error. The page can't ask for a file: it is only ever given these.

local files = require "tino.files"

local sources = {}

local LINES_AROUND, MOST_COLUMNS, MOST_MEGABYTES = 2, 200, 4

---@class tino.Excerpt
---@field file string
---@field line integer the one at fault
---@field first integer the number of `lines[1]`
---@field lines string[]

---The files of a world's behaviours, of the loaded modules, and of the main script.
---@param world tino.World
---@return string[]
local function known_files(world)
  local paths = {}
  for i, behaviour in ipairs(world:behaviours()) do
    paths[i] = behaviour.file
  end
  for name in pairs(package.loaded) do
    paths[#paths + 1] = type(name) == "string" and files.of_module(name) or nil
  end
  paths[#paths + 1] = type(arg) == "table" and type(arg[0]) == "string" and arg[0] or nil
  table.sort(paths)
  return paths
end

---@param path string
---@return string
local function tidy(path)
  return (path:gsub("^%./", ""))
end

---Lua cuts a long path in a message down to "..." and its end.
---@param name string
---@param paths string[]
---@return string?
local function find_path(name, paths)
  local tail = name:match "^%.%.%.(.+)"
  for _, path in ipairs(paths) do
    if tidy(path) == tidy(name) or tail and path:sub(-#tail) == tail then
      return path
    end
  end
end

---@param path string
---@param line integer
---@return tino.Excerpt?
local function read_excerpt(path, line)
  local excerpt = { file = tidy(path), line = line, first = math.max(1, line - LINES_AROUND), lines = {} }
  local number = 0
  for words in ((files.read(path, MOST_MEGABYTES) or "") .. "\n"):gmatch "([^\n]*)\n" do
    number = number + 1
    if number >= excerpt.first and number <= line + LINES_AROUND then
      table.insert(excerpt.lines, (words:sub(1, MOST_COLUMNS):gsub("\r$", "")))
    end
  end
  return number >= line and excerpt or nil
end

---@param message string
---@param resolve fun(name: string): string?
---@return tino.Excerpt?
local function first_excerpt(message, resolve)
  for name, line in message:gmatch "([^\n\t:]+):(%d%d?%d?%d?%d?%d?):" do
    local path = resolve(name:match "[^ ].*" or name)
    local excerpt = path and read_excerpt(path, tonumber(line) --[[@as integer]])
    if excerpt then
      return excerpt
    end
  end
end

---Each is read once, since its file may be edited afterwards.
---@type table<any, { message: string, excerpt: tino.Excerpt? }>
local faults = setmetatable({}, { __mode = "k" })

---A hook's error with its excerpt. The error may quote what the page sent, so only the game's own files are read.
---@param owner any whose fault it is
---@param message string?
---@param world tino.World
---@return { message: string, excerpt: tino.Excerpt? }?
function sources.fault(owner, message, world)
  if not message then
    faults[owner] = nil
  elseif not faults[owner] or faults[owner].message ~= message then
    local paths = known_files(world)
    local excerpt = first_excerpt(message, function(name)
      return find_path(name, paths)
    end)
    faults[owner] = { message = message, excerpt = excerpt }
  end
  return faults[owner]
end

---For a file that did not load, which may be a new one.
---@param message string
---@param world tino.World
---@return tino.Excerpt?
function sources.of_reload(message, world)
  local paths = known_files(world)
  return first_excerpt(message, function(name)
    return find_path(name, paths) or name:match ".*%.lua$"
  end)
end

return sources
