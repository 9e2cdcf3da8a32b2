-- Steps a game in real time: pause, single step, speed, and a look for saved files.

local host = require "tino.host"

local POLL_SECONDS = 0.05 -- between looks at the files, and so how long a save must have settled
local SEARCH_SECONDS = 2 -- between looks for files that have come into use
local CLOCK_SECONDS = 0.001 -- of quick steps between two looks at the clock
local MOST_UNTIMED_STEPS = 32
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
---@field private next_poll number
---@field private next_search number
local Loop = {}
Loop.__index = Loop

---@param game tino.Game
---@return tino.Loop
function Loop.new(game)
  return setmetatable({ game = game, paused = false, speed = 1, owed = 0, next_poll = 0, next_search = 0 }, Loop)
end

---Pauses, and takes one step.
function Loop:single_step()
  self.paused = true
  self.game:step()
end

---Takes up to so many steps, for up to a frame's time. Quick ones go in batches, to spare the clock.
---@private
---@param most number
---@return integer taken
function Loop:take_steps(most)
  local game, step, began, taken, batch = self.game, self.game.step, host.now(), 0, 1
  while taken + 1 <= most do
    local count = math.floor(math.min(batch, most - taken))
    for i = 1, count do
      if self.paused or not step(game) then
        return taken + i - 1
      end
    end
    taken = taken + count
    local seconds = host.now() - began
    if seconds > FRAME_SECONDS then
      break
    end
    batch = math.max(1, math.min(CLOCK_SECONDS * taken / seconds, MOST_UNTIMED_STEPS))
  end
  return taken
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
  local dt = self.game.world.dt
  self.owed = math.min(self.owed + elapsed * self.speed, dt + MOST_SECONDS_BEHIND * self.speed)
  self.owed = self.owed - dt * self:take_steps(self.owed / dt)
  return (dt - self.owed) / self.speed
end

---@private
---@param listener tino.LoopListener
function Loop:poll(listener)
  local now = host.now()
  self.next_poll = now + POLL_SECONDS
  if now < self.next_search and self.game:is_quiet() then
    return
  end
  local ok, report = self.game:poll()
  self.next_poll, self.next_search = host.now() + POLL_SECONDS, now + SEARCH_SECONDS
  if ok ~= false then
    listener:on_reload(ok, report --[[@as table|string]])
  end
end

---Plays until Ctrl-C, or until the listener has had enough.
---@param listener tino.LoopListener
function Loop:run(listener)
  while not host.interrupted() do
    local now = host.now()
    if now >= self.next_poll then
      self:poll(listener)
    end
    local wait = self:advance(now)
    if listener:on_frame(host.now()) then
      return
    end
    -- A fast game takes its steps in bursts, so that frames stay few.
    local rest = math.min(math.max(wait, FRAME_SECONDS / 2), FRAME_SECONDS) - (host.now() - now)
    if wait > 0 and rest > 0 then
      host.sleep(rest)
    end
  end
end

return Loop
