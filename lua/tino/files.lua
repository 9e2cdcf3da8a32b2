-- Whole files, read and written.

local expect = require "tino.expect"

local files = {}

local MEGABYTE = 1024 * 1024

---@param path string
---@param most_megabytes integer? a larger file is refused, and only that much of it is read
---@return string? bytes
---@return string? problem begins with the path
function files.read(path, most_megabytes)
  local file, problem = io.open(expect.type(path, "string", "the path"), "rb")
  if not file then
    return nil, problem
  end
  local pieces = {}
  repeat
    local piece
    piece, problem = file:read(MEGABYTE)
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

return files
