-- A train that shuttles along one of `world.mem.lines`, and obeys its signals.
--
-- `at` is the place of its head, in tiles from the start of the track that it is on; the stations lie below 0 and past
-- the end. It passes a signal only when it has claimed what lies beyond, in the line's table of `claims`.

local tino = require "tino"
local state, when, after, done = tino.state, tino.when, tino.after, tino.done

local OUT, HOME = 1, 2
local SWITCHES = 1 -- tiles between a track's end and the platforms

local function line_of(self)
  return self.world.mem.lines[self.line]
end

local function block_name(track, block)
  return ("block %d %d"):format(track, block)
end

-- Takes all the named sections, or none.
local function claim(self, ...)
  local claims, names = line_of(self).claims, { ... }
  for _, name in ipairs(names) do
    if claims[name] then
      return false
    end
  end
  for _, name in ipairs(names) do
    claims[name] = self.id
  end
  self.section = names[1]
  return true
end

-- Sections are longer than a train, so one that has got to the end of a section is clear of all before it.
local function stop(self)
  local claims = line_of(self).claims
  for name, holder in pairs(claims) do
    if holder == self.id and name ~= self.section then
      claims[name] = nil
    end
  end
  self.at = self.stop_at
end

-- A track's first block runs up to its first signal, and so on.
local function enter_block(self, track, block, ...)
  if not claim(self, block_name(track, block), ...) then
    return false
  end
  self.track, self.block, self.stop_at = track, block, line_of(self).signals[track][block]
  return true
end

local function enter_station(self)
  local line, station = line_of(self), self.track == OUT and 2 or 1
  for platform = 1, 2 do
    if claim(self, ("platform %d %d"):format(station, platform), "switches " .. station) then
      self.platform, self.arriving = platform, true
      self.stop_at = #line.tracks[self.track] + SWITCHES + line.platform_length
      return true
    end
  end
  return false
end

local function pass_signal(self)
  if self.block == #line_of(self).signals[self.track] then
    return enter_station(self)
  end
  return enter_block(self, self.track, self.block + 1)
end

local function leave_depot(self)
  local line, block = line_of(self), 1
  while line.signals[HOME][block] <= line.depot_at do
    block = block + 1
  end
  self.at, self.tail = line.depot_at, line.depot_at
  return enter_block(self, HOME, block)
end

-- The train turns round, so its head is now where its tail was.
local function leave_station(self)
  local track = self.track == OUT and HOME or OUT
  if not enter_block(self, track, 1, "switches " .. track) then
    return false
  end
  self.tail = -SWITCHES - line_of(self).platform_length
  self.at, self.arriving = self.tail + self.length, false
  return true
end

local function exchange_cargo(self)
  local line, now = line_of(self), self.world.time
  if self.track == HOME then
    self.load = math.min(self.capacity, math.floor(line.production * (now - line.emptied) / self.month))
    line.emptied = now
  elseif self.owner then
    self.owner:send("delivered", self.load * line.distance)
    self.load = 0
  end
end

return tino.machine "train" {
  vars = {
    owner = tino.ref,
    line = 1,
    track = HOME,
    block = 1,
    section = "", -- the last that it claimed
    at = 0,
    stop_at = 0,
    tail = 0, -- no part of it is behind here
    platform = 1,
    arriving = false,
    load = 0,
  },
  consts = { pace = 7, length = 3, capacity = 80, dwell = 1.5, month = 10 }, -- tiles a second, tiles, units, seconds

  state "in depot" { update = leave_depot, done "moving" },
  state "moving" {
    drift = { at = "pace" },
    when("at >= stop_at and arriving", { to = "loading", action = stop }),
    when("at >= stop_at", { to = "at signal", action = stop }),
  },
  state "at signal" { update = pass_signal, done "moving" },
  state "loading" { enter = exchange_cargo, after("dwell", "leaving") },
  state "leaving" { update = leave_station, done "moving" },
}
