-- Steps a game in real time: pause, single step, speed, the way to another tick, and a look for saved files.

local host = require "tino.host"

local POLL_SECONDS = 0.05 -- between looks at the files, and so how long a save must have settled
local SEARCH_SECONDS = 2 -- between looks for files that have come into use
local CLOCK_SECONDS = 0.001 -- of quick steps between two looks at the clock
local MOST_UNTIMED_STEPS = 64
local FRAME_SECONDS = 1 / 60 -- the longest sleep, and the longest burst of steps between two frames
local MOST_SECONDS_BEHIND = 0.25 -- a game that falls further behind slows down, and does not rush to catch up
local SEEK_SECONDS = 0.05 -- of steps between two frames, on the way to another tick

---@class tino.LoopListener
---@field on_frame fun(self, now: number): boolean? is called about 60 times a second, paused or not; true ends the loop
---@field on_not_rewound fun(self, problem: string)

---@class tino.Loop
---@field timeline tino.host.Timeline
---@field game tino.Game
---@field target integer? the tick that it is on its way to
---@field paused boolean
---@field speed number game seconds in a real one
---@field private owed number game seconds that are due and not yet stepped
---@field private last_frame number?
---@field private next_poll number
---@field private next_search number
local Loop = {}
Loop.__index = Loop

---@param timeline tino.host.Timeline
---@return tino.Loop
function Loop.new(timeline)
  local self = { timeline = timeline, game = timeline.game, paused = false, speed = 1 }
  self.owed, self.next_poll, self.next_search = 0, 0, 0
  return setmetatable(self, Loop)
end

---Pauses, and takes one step.
function Loop:single_step()
  self.paused = true
  if not self.target then
    self.timeline:step()
  end
end

---Pauses, and goes to the nearest tick that is on the tape. That takes as many frames as it needs.
---@param tick integer
function Loop:seek(tick)
  local tape = self.timeline.tape
  self.paused, self.target = true, math.floor(math.max(tape.first, math.min(tick, tape.last)))
end

---Takes a frame's share of the way to the target. A new world gets a frame of its own, so that the page can follow it.
---@return string? problem why it can't go there
function Loop:pursue()
  local timeline, game, deadline = self.timeline, self.game, host.now() + SEEK_SECONDS
  if not timeline.retracing or self.target < game.world.tick then
    local ok, problem = timeline:set_out(self.target)
    if not ok then
      self.target = timeline.retracing and game.world.tick or nil
    end
    return problem
  end
  while game.world.tick < self.target and timeline:step() do
    if host.now() > deadline then
      return nil
    end
  end
  self.target, self.last_frame = nil, nil
  timeline:arrive()
end

---Takes up to so many steps, for up to a frame's time. Quick ones go in batches, to spare the clock.
---@private
---@param most number
---@return integer taken
function Loop:take_steps(most)
  local began, taken, batch = host.now(), 0, 1
  while taken + 1 <= most do
    local count = math.floor(math.min(batch, most - taken))
    local stepped = self.timeline:take_steps(count, self)
    taken = taken + stepped
    local seconds = host.now() - began
    if stepped < count or seconds > FRAME_SECONDS then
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
---@param now number
function Loop:poll(now)
  local thorough = now >= self.next_search
  self.timeline:poll(thorough)
  self.next_poll, self.next_search = host.now() + POLL_SECONDS, thorough and now + SEARCH_SECONDS or self.next_search
end

---Plays until Ctrl-C, or until the listener has had enough.
---@param listener tino.LoopListener
function Loop:run(listener)
  while not host.interrupted() do
    local now, wait = host.now(), 0
    if self.target then
      local problem = self:pursue()
      if problem then
        listener:on_not_rewound(problem)
      end
    else
      if now >= self.next_poll then
        self:poll(now)
      end
      wait = self:advance(now)
    end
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
