-- The format of recordings: a JSON object on each line, in the order in which things happened. docs/replay.md has it.

local files = require "tino.files"
local forms = require "tino.inspect.forms"
local json = require("tino.core").json

local recording = { MOST_MEGABYTES = 128 }

local FORMAT, VERSION = "tino recording", 1
local MOST_LINE_BYTES = 1024 * 1024
local SAVE_BYTES_A_LINE = 32768
local HASH_PATTERN = "^" .. ("[0-9a-f]"):rep(16) .. "$"

---How a run began.
---@class tino.host.Heading
---@field scenario string the file
---@field arguments string[]
---@field seed integer?
---@field random_seed integer of Lua's own `math.random`
---@field ticks integer? in place of the scenario's
---@field watchdog number
---@field save string? that it began from

---@class tino.host.Recording: tino.host.Heading
---@field hashes table<integer, string> by tick, from `first` to `last`
---@field first integer
---@field last integer
---@field events table<integer, table[]> the inputs, edits and reloads that came after a tick's hash
---@field ended boolean? the scenario's `update` ended the run at the last tick

local HEADING = {
  [FORMAT] = {
    version = "whole number",
    scenario = "string",
    arguments = "list of strings",
    seed = "64-bit integer?",
    random_seed = "whole number",
    ticks = "64-bit integer?",
    watchdog = "number of seconds",
  },
}

local LINES = {
  save = { hex = "string" },
  tick = { tick = "whole number", hash = "string" },
  reload = { files = "list of strings" },
  ["end"] = {},
}
for name, form in pairs(forms.EVENTS) do
  LINES[name] = form
end

local HEX_OF, BYTE_OF = {}, {}
for byte = 0, 255 do
  local hex = ("%02x"):format(byte)
  HEX_OF[string.char(byte)], BYTE_OF[hex] = hex, string.char(byte)
end

-- Writing -------------------------------------------------------------------------------------------------------------

---@param heading tino.host.Heading
---@return string[]? lines
---@return string? problem
function recording.heading_lines(heading)
  local first = { type = FORMAT, version = VERSION }
  for name in pairs(HEADING[FORMAT]) do
    first[name] = first[name] or heading[name]
  end
  local line, problem = json.encode(first)
  local lines, save = { line }, heading.save or ""
  for start = 1, #save, SAVE_BYTES_A_LINE do
    lines[#lines + 1] = ('{"type":"save","hex":"%s"}'):format(
      save:sub(start, start + SAVE_BYTES_A_LINE - 1):gsub(".", HEX_OF)
    )
  end
  return line and lines, problem
end

---@param tick integer
---@param hash string
---@return string
function recording.tick_line(tick, hash)
  return ('{"type":"tick","tick":%d,"hash":"%s"}'):format(tick, hash)
end

recording.END_LINE = '{"type":"end"}'

-- Reading -------------------------------------------------------------------------------------------------------------

---@param value any the first line's
---@return string? problem
local function fault_in_heading(value)
  if type(value) ~= "table" or value.type ~= FORMAT then
    return "this is not a recording of `tino play --record`"
  elseif type(value.version) == "number" and value.version ~= VERSION then
    return ("the recording has format version %s, and this tino reads version %d"):format(value.version, VERSION)
  end
  return forms.fault(value, HEADING)
end

---@param self tino.host.Recording
---@param line { tick: integer, hash: string }
---@return string? problem
local function add_tick(self, line)
  local tick = math.floor(line.tick)
  if self.last and tick ~= self.last + 1 then
    return ("tick %d follows tick %d"):format(tick, self.last)
  elseif not line.hash:find(HASH_PATTERN) then
    return "the hash is not 16 hexadecimal digits"
  end
  self.first, self.last, self.hashes[tick] = self.first or tick, tick, line.hash
end

---@param self tino.host.Recording
---@param line table of a known form
---@param save string[] its pieces so far
---@return string? problem
local function add_line(self, line, save)
  if self.ended then
    return "a line follows the end"
  elseif line.type == "tick" then
    return add_tick(self, line)
  elseif (line.type == "save") ~= (self.first == nil) then
    return ("'%s' may not come %s the first tick"):format(line.type, self.first and "after" or "before")
  elseif line.type == "save" then
    if #line.hex % 2 == 1 or line.hex:find "[^0-9a-f]" then
      return "the save is not pairs of hexadecimal digits"
    end
    save[#save + 1] = line.hex:gsub("..", BYTE_OF)
  elseif line.type == "end" then
    self.ended = true
  else
    self.events[self.last] = self.events[self.last] or {}
    table.insert(self.events[self.last], line)
  end
end

---@param line string
---@return any value
---@return string? problem
local function decode(line)
  if #line > MOST_LINE_BYTES then
    return nil, "the line is longer than the limit of 1 MB"
  end
  local value, problem = json.decode(line)
  return value, problem and "the line is not JSON: " .. problem:gsub("^line %d+: ", "")
end

---A last line that was cut short is left out, as it is what a crash leaves.
---@param text string
---@param name string the file's, for messages
---@return tino.host.Recording?
---@return string? problem
function recording.parse(text, name)
  local self, save, number = nil, {}, 0
  for line, newline in text:gsub("^\239\187\191", ""):gmatch "([^\r\n]*)(\r?\n?)" do
    number = number + 1
    if line:find "%S" then
      local value, problem = decode(line)
      if not self then
        self, problem = value, fault_in_heading(value)
        if not problem then
          self.hashes, self.events = {}, {}
        end
      elseif problem and newline == "" then
        break
      else
        problem = problem or forms.fault(value, LINES) or add_line(self, value, save)
      end
      if problem then
        return nil, ("%s:%d: %s"):format(name, number, problem)
      end
    end
  end
  if not (self and self.first) then
    return nil,
      ("%s:%d: %s"):format(name, number, self and "the file ends before its first tick" or "the file is empty")
  end
  self.save = save[1] and table.concat(save)
  return self
end

---@param path string
---@return tino.host.Recording?
---@return string? problem
function recording.read(path)
  local text, problem = files.read(path, recording.MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return recording.parse(text, path)
end

return recording
