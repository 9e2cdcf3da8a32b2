-- Whole files, read and written. In LÖVE, a path names one of the game's own files before one of the system's.

local core = require "tino.core"
local expect = require "tino.expect"

local files = {}

local MEGABYTE = 1024 * 1024

---LÖVE's file system and its facts about a file, if it has that file.
---@param path string
---@return table? filesystem
---@return { size: integer, modtime: integer? } facts
local function in_love(path)
  local filesystem = package.loaded["love.filesystem"]
  local facts = filesystem and filesystem.getInfo(path)
  return facts and facts.type ~= "directory" and filesystem or nil, facts
end

---@param path string
---@return (table|file*)? file
---@return string? problem
local function open_to_read(path)
  local filesystem = in_love(path)
  if filesystem then
    return filesystem.newFile(path, "r")
  end
  return io.open(path, "rb")
end

---@param path string
---@param most_megabytes integer? a larger file is refused, and only that much of it is read
---@return string? bytes
---@return string? problem begins with the path
function files.read(path, most_megabytes)
  local file, problem = open_to_read(expect.type(path, "string", "the path"))
  if not file then
    return nil, problem
  end
  local pieces = {}
  repeat
    local piece, why = file:read(MEGABYTE)
    problem = not piece and why or nil
    piece = piece ~= "" and piece or nil -- LÖVE's files end with an empty piece
    pieces[#pieces + 1] = piece
    if most_megabytes and #pieces > most_megabytes then
      problem = ("the file is larger than the limit of %d MB"):format(most_megabytes)
    end
  until problem or not piece
  file:close()
  if problem then
    return nil, path .. ": " .. problem
  end
  return table.concat(pieces)
end

---@param path string
---@param bytes string
---@return true? ok
---@return string? problem begins with the path
function files.write(path, bytes)
  local file, problem = io.open(expect.type(path, "string", "the path"), "wb")
  if not file then
    return nil, problem
  end
  local _, write_problem = file:write(bytes)
  local _, close_problem = file:close()
  problem = write_problem or close_problem
  if problem then
    return nil, path .. ": " .. problem
  end
  return true
end

---A text that changes when the file is saved.
---@param path string
---@return string? stamp nil if there is no such file
---@return integer time of the last save, as `os.time` counts
function files.stamp(path)
  local filesystem, facts = in_love(path)
  local stamp, time = core.files.stamp(filesystem and filesystem.getRealDirectory(path) .. "/" .. path or path)
  if filesystem and not stamp then -- it is in an archive, or mounted under another name
    return ("%d %d"):format(facts.size, facts.modtime or 0), facts.modtime or 0
  end
  return stamp, time
end

---As `loadfile`.
---@param path string
---@return function? chunk
---@return string? problem
function files.load(path)
  local filesystem = in_love(path)
  if filesystem then
    return load(filesystem.read(path) or "", "@" .. path)
  end
  return loadfile(path)
end

---The Lua file that `require` would run.
---@param name string
---@return string? path
function files.of_module(name)
  local filesystem = package.loaded["love.filesystem"]
  for template in (filesystem and filesystem.getRequirePath() or ""):gmatch "[^;]+" do
    local path = template:gsub("%?", { ["?"] = (name:gsub("%.", "/")) })
    if in_love(path) then
      return path
    end
  end
  return (package.searchpath(name, package.path))
end

return files
