-- Listens to a world for the timelines and the breakpoints, and to no more of it than they need.

local text = require "tino.inspect.text"

local MOST_ENTRIES = 100 -- in an agent's timeline
local FEW_AGENTS = 200 -- in a world of no more, every agent has a timeline before it is chosen
local TIMELINE_TYPES = { "transition", "message" }

---@class tino.Breakpoint
---@field behaviour string
---@field path string
---@field agent integer? the id of the only one that it stops for

---@class tino.Journal
---@field breakpoints tino.Breakpoint[]
---@field stop { agent: tino.Agent, path: string }? the breakpoint that paused the game
---@field private clock tino.Clock
---@field private world tino.World
---@field private timelines table<tino.Agent, table[]>
---@field private listeners table<tino.Agent|string, function> how to stop each, by what it listens to
---@field private serial integer of the newest entry
local Journal = {}
Journal.__index = Journal

---@param clock tino.Clock
---@return tino.Journal
function Journal.new(clock)
  return setmetatable({ clock = clock, breakpoints = {}, listeners = {}, serial = 0 }, Journal)
end

---Turns to another world. The breakpoints stay.
---@param world tino.World
function Journal:follow(world)
  self:listen {}
  self.world, self.timelines, self.stop = world, setmetatable({}, { __mode = "k" }), nil
end

---@param entry table
---@param other table?
local function repeats(entry, other)
  for _, field in ipairs { "message", "sender", "path", "to", "cause", "place" } do
    if not other or entry[field] ~= other[field] then
      return false
    end
  end
  return true
end

---@private
---@param event tino.Event
function Journal:record(event)
  local entry = {
    tick = event.tick,
    message = event.type == "message" and event.name or nil,
    sender = event.sender and tostring(event.sender),
    data = event.data ~= nil and text.of(event.data) or nil,
    from = event.from,
    path = event.path,
    to = event.to,
    cause = event.cause,
    place = text.place(event.file, event.line),
  }
  local timeline = self.timelines[event.agent] or {}
  self.timelines[event.agent], self.serial = timeline, self.serial + 1
  entry.serial, entry.times = self.serial, repeats(entry, timeline[#timeline]) and table.remove(timeline).times + 1 or 1
  timeline[#timeline + 1] = entry
  if #timeline > MOST_ENTRIES then
    table.remove(timeline, 1)
  end
end

---@private
---@param event tino.Event
function Journal:check_entry(event)
  for _, point in ipairs(self.breakpoints) do
    local agent = event.agent
    if point.path == event.path and (point.agent or agent.id) == agent.id then
      if not (self.stop or self.clock.target) and point.behaviour == text.behaviour_of(agent) then
        self.stop, self.clock.paused = { agent = agent, path = point.path }, true
      end
    end
  end
end

---@private
---@param subject tino.Agent|"all"|"entries"
---@return function stop
function Journal:observe(subject)
  local hear = subject == "entries" and self.check_entry or self.record
  return self.world:observe(function(event)
    hear(self, event)
  end, {
    types = subject == "entries" and "enter" or TIMELINE_TYPES,
    agent = type(subject) ~= "string" and subject or nil,
  })
end

---Listens to what these pages need. With none, the world has no observer of ours.
---@param viewers table<integer, tino.Viewer>
function Journal:listen(viewers)
  local wanted = {}
  for _, viewer in pairs(viewers) do
    wanted.entries = self.breakpoints[1]
    if self.world:stats().agents <= FEW_AGENTS then
      wanted.all = true
    elseif viewer.agent and viewer.agent.world == self.world then
      wanted[viewer.agent] = true
    end
  end
  for subject, stop in pairs(self.listeners) do
    if not wanted[subject] then
      self.listeners[subject] = stop()
    end
  end
  for subject in pairs(wanted) do
    self.listeners[subject] = self.listeners[subject] or self:observe(subject)
  end
end

---@param agent tino.Agent?
---@return table[] entries oldest first
function Journal:timeline(agent)
  return agent and self.timelines[agent] or {}
end

---A state has at most one breakpoint.
---@param point tino.Breakpoint
---@param on boolean
function Journal:set_breakpoint(point, on)
  local points, index = self.breakpoints, #self.breakpoints + 1
  for i, other in ipairs(points) do
    index = other.behaviour == point.behaviour and other.path == point.path and i or index
  end
  if on then
    points[index] = { behaviour = point.behaviour, path = point.path, agent = point.agent }
  else
    table.remove(points, index)
  end
end

return Journal
