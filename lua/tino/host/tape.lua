-- What has happened in one run: its inputs, edits and reloads in order, and hashes of its world.
--
-- After a rewind the cursor goes over the same entries again. Once something new is done there, the run has branched:
-- the hashes and reloads ahead are dropped, and the inputs and edits stay, to be played into the new run.

local host = require "tino.host"
local json = require("tino.core").json
local recording = require "tino.host.recording"

-- With no file to write, hashes serve only to check a rewind. They are then at least this far apart, and take at
-- most this share of the time.
local TICKS_A_CHECK, CHECK_SHARE = 60, 0.002

---@class tino.host.Entry
---@field tick integer
---@field type string
---@field line string as a recording has it. Scripts are given a copy of their own, which they may change.
---@field name string? an edit's
---@field agent integer?
---@field down boolean? an input's
---@field edition tino.host.Edition? a reload's

---@class tino.host.Tape
---@field first integer the tick that the run began at
---@field last integer the furthest that can be played again
---@field entries tino.host.Entry[]
---@field revision integer counts the changes to the entries
---@field private cursor integer how many entries have been played
---@field private reached { tick: integer, cursor: integer, ended: boolean? } how far this branch has been run
---@field private hashes table<integer, string>
---@field private checked integer the last tick that was hashed only to check a rewind
---@field private next_check number when the next may be
---@field private heading string[] the file's first lines
---@field private recorder tino.host.Recorder?
local Tape = {}
Tape.__index = Tape

---@param world tino.World as the run begins
---@param heading tino.host.Heading
---@param recorder tino.host.Recorder?
---@return tino.host.Tape
function Tape.new(world, heading, recorder)
  local tick = world.tick
  local self = { first = tick, last = tick, entries = {}, cursor = 0, revision = 0, hashes = {}, next_check = 0 }
  self.reached, self.checked = { tick = tick, cursor = 0 }, tick
  setmetatable(self, Tape)
  if recorder then
    local lines, problem = recording.heading_lines(heading)
    if lines then
      self.heading, self.recorder, self.hashes[tick] = lines, recorder, world:hash()
      recorder:begin(self:lines())
    else
      recorder:close(problem)
    end
  end
  return self
end

---The file of the run so far.
---@private
---@return string[]
function Tape:lines()
  local lines, entries, index = table.move(self.heading, 1, #self.heading, 1, {}), self.entries, 1
  for tick = self.first, self.reached.tick do
    lines[#lines + 1] = recording.tick_line(tick, self.hashes[tick])
    while index <= self.reached.cursor and entries[index].tick == tick do
      lines[#lines + 1], index = entries[index].line, index + 1
    end
  end
  return lines
end

---Writes a line at once, so that the input that ends in a crash is on record.
---@private
---@param line string
function Tape:write(line)
  if self.recorder then
    self.recorder:add(line)
    self.recorder:flush()
  end
end

function Tape:rewind()
  self.cursor = 0
end

---Moves past the next entry, if it belongs to this tick.
---@param tick integer
---@return tino.host.Entry?
function Tape:take(tick)
  local entry = self.entries[self.cursor + 1]
  if not entry or entry.tick ~= tick then
    return nil
  end
  self.cursor = self.cursor + 1
  if self.cursor > self.reached.cursor then
    self.reached.cursor = self.cursor
    self:write(entry.line)
  end
  return entry
end

---@param tick integer
---@return boolean whether there is more to play again
function Tape:has_more(tick)
  return tick < self.last or self.cursor < #self.entries
end

---@param is_wanted fun(entry: tino.host.Entry): any
---@return boolean
function Tape:has_ahead(is_wanted)
  for i = self.cursor + 1, #self.entries do
    if is_wanted(self.entries[i]) then
      return true
    end
  end
  return false
end

---Declares that the run goes another way from here.
---@param tick integer
---@param is_void (fun(entry: tino.host.Entry): any)? picks inputs and edits ahead that are to be dropped too
function Tape:branch(tick, is_void)
  local entries, kept, reached = self.entries, self.cursor, self.reached
  for i = self.cursor + 1, #entries do
    local entry = entries[i]
    entries[i] = nil
    if not (entry.edition or is_void and is_void(entry)) then
      kept = kept + 1
      entries[kept] = entry
    end
  end
  self.revision = self.revision + 1
  if tick < reached.tick or self.cursor < reached.cursor or reached.ended then
    for later = tick + 1, reached.tick do
      self.hashes[later] = nil
    end
    self.reached, self.checked = { tick = tick, cursor = self.cursor }, math.min(self.checked, tick)
    if self.recorder then
      self.recorder:rewrite(self:lines())
    end
  end
end

---Drops all that lies ahead.
---@param tick integer
function Tape:cut(tick)
  self:branch(tick, function()
    return true
  end)
  self.last = tick
end

---@param tick integer
---@param event table an input, an edit or a reload
---@return tino.host.Entry
function Tape.entry(tick, event)
  local line = json.encode(event) or json.encode { type = event.type, files = {} } -- a file's name may not be UTF-8
  return { tick = tick, type = event.type, line = line, name = event.name, agent = event.agent, down = event.down }
end

---Adds something that has just happened.
---@param entry tino.host.Entry
function Tape:add(entry)
  self:branch(entry.tick)
  table.insert(self.entries, self.cursor + 1, entry)
  self:take(entry.tick)
end

---@return boolean whether `note_step` may not be put off while new ticks are played
function Tape:needs_each_step()
  return self.recorder ~= nil or self.reached.ended == true
end

---Call it after each step.
---@param world tino.World
---@return boolean same false if this tick was played before, and came out otherwise
function Tape:note_step(world)
  local tick, reached = world.tick, self.reached
  if tick <= reached.tick then
    return not self.hashes[tick] or self.hashes[tick] == world:hash()
  elseif reached.ended then
    self:branch(tick - 1)
    self:note_step(world)
    return false
  end
  reached.tick = tick
  if tick > self.last then
    self.last = tick
  end
  if self.recorder then
    self.hashes[tick] = world:hash()
    self.recorder:add(recording.tick_line(tick, self.hashes[tick]))
  elseif tick >= self.checked + TICKS_A_CHECK and host.now() >= self.next_check then
    local began = host.now()
    self.checked, self.hashes[tick] = tick, world:hash()
    self.next_check = began + (host.now() - began) / CHECK_SHARE
  end
  return true
end

---Call it when the scenario has ended the run.
---@param tick integer
function Tape:note_end(tick)
  if not self.reached.ended and tick == self.reached.tick then
    self.reached.ended = true
    self:write(recording.END_LINE)
  end
end

return Tape
