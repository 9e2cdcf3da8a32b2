-- The file of `play --record`. It is a whole recording at every moment, so a crash loses only its last ticks.

local host = require "tino.host"
local recording = require "tino.host.recording"
local stamp = require("tino.core").files.stamp

local MOST_BYTES = recording.MOST_MEGABYTES * 1024 * 1024
local TOO_LARGE = ("the recording has reached the limit of %d MB"):format(recording.MOST_MEGABYTES)

---@class tino.host.RecorderListener
---@field on_set_aside fun(self, path: string) what the file held was moved there
---@field on_not_recorded fun(self, problem: string) nothing more of this run is written

---@class tino.host.Recorder
---@field private path string
---@field private listener tino.host.RecorderListener
---@field private file file*?
---@field private size integer
local Recorder = {}
Recorder.__index = Recorder

---@param path string
---@param listener tino.host.RecorderListener
---@return tino.host.Recorder
function Recorder.new(path, listener)
  return setmetatable({ path = path, listener = listener, size = 0 }, Recorder)
end

---@param problem string? why it stops
function Recorder:close(problem)
  if self.file then
    self.file:close()
    self.file = nil
  end
  if problem then
    self.listener:on_not_recorded(problem)
  end
end

---Puts these lines in place of the file's.
---@param lines string[]
---@param old_path string? where to keep what it held
function Recorder:rewrite(lines, old_path)
  self:close()
  local text = table.concat(lines, "\n") .. "\n"
  if #text > MOST_BYTES then
    return self:close(self.path .. ": " .. TOO_LARGE)
  end
  local ok, problem = host.replace_file(self.path, text, old_path)
  if ok then
    self.size, self.file, problem = #text, io.open(self.path, "ab")
  end
  if ok and old_path then
    self.listener:on_set_aside(old_path)
  end
  if problem then
    self:close(problem)
  end
end

---Begins a new run. What the file held is kept under the first free name of FILE.1, FILE.2 and so on.
---@param lines string[]
function Recorder:begin(lines)
  local number = 1
  while stamp(self.path .. "." .. number) do
    number = number + 1
  end
  self:rewrite(lines, stamp(self.path) and self.path .. "." .. number)
end

---@private
---@param problem string?
function Recorder:check(_, problem)
  if problem then
    self:close(self.path .. ": " .. problem)
  end
end

---@param line string
function Recorder:add(line)
  if self.file then
    self.size = self.size + #line + 1
    if self.size > MOST_BYTES then
      return self:check(nil, TOO_LARGE)
    end
    self:check(self.file:write(line, "\n"))
  end
end

---@return boolean
function Recorder:is_open()
  return self.file ~= nil
end

function Recorder:flush()
  if self.file then
    self:check(self.file:flush())
  end
end

return Recorder
