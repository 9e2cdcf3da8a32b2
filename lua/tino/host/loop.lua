-- Steps a game in real time: pause, single step, speed, and a look for saved files.

local host = require "tino.host"

local POLL_SECONDS = 0.05 -- between looks at the files, and so how long a save must have settled
local FRAME_SECONDS = 1 / 60 -- the longest sleep, and the longest burst of steps between two frames
local MOST_SECONDS_BEHIND = 0.25 -- a game that falls further behind slows down, and does not rush to catch up

---@class tino.LoopListener
---@field on_reload fun(self, ok: true?, report: table|string)
---@field on_frame fun(self, now: number): boolean? is called about 60 times a second, paused or not; true ends the loop

---@class tino.Loop
---@field game tino.Game
---@field paused boolean
---@field speed number game seconds in a real one
---@field private owed number game seconds that are due and not yet stepped
---@field private last_frame number?
---@field private last_poll number
local Loop = {}
Loop.__index = Loop

---@param game tino.Game
---@return tino.Loop
function Loop.new(game)
  return setmetatable({ game = game, paused = false, speed = 1, owed = 0, last_poll = -math.huge }, Loop)
end

---Pauses, and takes one step.
function Loop:single_step()
  self.paused = true
  self.game:step()
end

---Takes the steps that are due at `now`. It stops early if a step pauses the loop, or the frame's time is used up.
---@param now number seconds, on any clock
---@return number wait real seconds until the next step is due
function Loop:advance(now)
  local elapsed = now - (self.last_frame or now)
  self.last_frame = now
  if self.paused or self.game:is_over() then
    self.owed = 0
    return math.huge
  end
  local dt, deadline = self.game.world.dt, host.now() + FRAME_SECONDS
  self.owed = math.min(self.owed + elapsed * self.speed, dt + MOST_SECONDS_BEHIND * self.speed)
  while self.owed >= dt and not self.paused and self.game:step() do
    self.owed = self.owed - dt
    if host.now() > deadline then
      break
    end
  end
  return (dt - self.owed) / self.speed
end

---Plays until Ctrl-C, or until the listener has had enough.
---@param listener tino.LoopListener
function Loop:run(listener)
  while not host.interrupted() do
    local now = host.now()
    if now - self.last_poll >= POLL_SECONDS then
      local ok, report = self.game:poll()
      self.last_poll = host.now()
      if ok ~= false then
        listener:on_reload(ok, report --[[@as table|string]])
      end
    end
    local wait = self:advance(now)
    if listener:on_frame(host.now()) then
      return
    end
    -- A fast game takes its steps in bursts, so that frames stay few.
    host.sleep(math.min(wait > 0 and math.max(wait, FRAME_SECONDS / 2) or 0, FRAME_SECONDS) - (host.now() - now))
  end
end

return Loop
