-- Repeats a recording under the scripts as they are now, and finds where it first comes out otherwise.

local expect = require "tino.expect"

---@class tino.host.Replay
---@field difference string? why the run is not the recorded one
---@field private game tino.Game
---@field private recording tino.host.Recording
local Replay = {}
Replay.__index = Replay

---@param game tino.Game from a file, and just started
---@param recording tino.host.Recording
---@return tino.host.Replay
function Replay.new(game, recording)
  local self = setmetatable({ game = game, recording = recording }, Replay)
  self:compare()
  return self
end

---The last reload that the recording has from a tick on. The code before it is gone, so that may be why they differ.
---@private
---@param from integer
---@return string
function Replay:later_edit(from)
  for tick = self.recording.last, math.max(from, self.recording.first), -1 do
    for _, event in ipairs(self.recording.events[tick] or {}) do
      if event.type == "reload" then
        return ("; it was recorded under the code from before the reload of %s at tick %d"):format(
          table.concat(event.files, ", "),
          tick
        )
      end
    end
  end
  return ""
end

---@private
---@param how string
function Replay:differ(how)
  local tick = self.game.world.tick
  self.difference = ("the run first differs at tick %d: %s%s"):format(tick, how, self:later_edit(tick))
end

---@private
function Replay:compare()
  local world = self.game.world
  if world:hash() ~= self.recording.hashes[world.tick] then
    self:differ "the world is not as it was recorded"
  end
end

---The one of the game's files whose path ends most like this, since the game may have moved.
---@param code tino.host.Code
---@param recorded string
---@return string?
local function find_file(code, recorded)
  local paths, ending = expect.sorted_names(code.edition.seen), "/" .. recorded
  while ending do
    for _, path in ipairs(paths) do
      if ("/" .. path):sub(-#ending) == ending then
        return path
      end
    end
    ending = ending:match "^/[^/]*(/.*)"
  end
end

---A reload restarts waiting `run`s and wakes paused agents, so it is repeated though the files have not changed.
---@private
---@param paths string[]
function Replay:reload(paths)
  local game = self.game
  game:poll()
  for _, recorded in ipairs(paths) do
    local path = find_file(game.program.code, recorded)
    if path then
      game.program.code:touch(path)
    end
  end
  game:reload()
end

---Takes the recording's next step.
---@return boolean stepped false at its end, or at a difference
function Replay:step()
  local game, recording, tick = self.game, self.recording, self.game.world.tick
  if self.difference or tick > recording.last then
    return false
  end
  for _, event in ipairs(recording.events[tick] or {}) do
    if event.type == "reload" then
      self:reload(event.files)
    else
      game:apply(event)
    end
  end
  -- Input with no tick after it is the last that a host did before it crashed.
  if tick == recording.last and not recording.ended and not game.events[1] then
    return false
  end
  local stepped = game:step()
  if tick < recording.last and stepped then
    self:compare()
  elseif tick < recording.last then
    self:differ(("it ends there, and the recording goes on to tick %d"):format(recording.last))
  elseif recording.ended and stepped then
    self:differ "the recorded run had ended"
  end
  return stepped and not self.difference
end

return Replay
