-- One open page: what it looks at, and the frames that it is sent.
--
-- A frame is a JSON object of the sections that have changed. Each section is made no more often than its cost
-- allows, and none is made for a page that has not drawn the frames that it has.

local now = require("tino.inspect.server").now
local roster = require "tino.inspect.roster"
local subject = require "tino.inspect.subject"
local text = require "tino.inspect.text"

local MOST_UNSEEN = 8 -- frames
local HEARTBEAT_SECONDS = 1 -- a page that has vanished is noticed only by writing to it
local RETRY_SECONDS = 5
local STILL_SECONDS = 0.25 -- between looks at a world that has not stepped

---@class tino.Viewer
---@field agent tino.Agent? the chosen one
---@field filter tino.RosterFilter
---@field held table<string, true> the keys that it holds down
---@field seen integer the last frame that it has drawn
---@field private id integer
---@field private frame integer the last that was sent
---@field private sent_at number
---@field private sections table<string, { due: number, cost: number, tick: integer?, source: any, json: string? }>
---@field private notices string[]
local Viewer = {}
Viewer.__index = Viewer

---@class tino.Section
---@field name string
---@field seconds number the least time between two
---@field share number? the most of the game's time that it may take
---@field source (fun(session: tino.Session, viewer: tino.Viewer): any)? it is made only when this changes
---@field on_the_way boolean? it is also made while the game is on its way to another tick
---@field make fun(session: tino.Session, viewer: tino.Viewer): any

local function chosen_behaviour(session, viewer)
  return viewer.agent and subject.behaviour(session.world, viewer.agent) or false
end

---@type tino.Section[]
local SECTIONS = {
  {
    name = "picture",
    seconds = 0.012,
    share = 0.35,
    make = function(session, viewer)
      local picture = session.picture:take()
      picture.spot, picture.faults = session.picture:spots({ viewer.agent })[1], session.picture:fault_spots()
      return picture
    end,
  },
  {
    name = "status",
    on_the_way = true,
    seconds = 0.05,
    make = function(session)
      return session:status()
    end,
  },
  {
    name = "roster",
    seconds = 0.15,
    make = function(session, viewer)
      return roster.take(session.world, viewer.filter, session.colour_of)
    end,
  },
  {
    name = "chart",
    seconds = 0,
    source = chosen_behaviour,
    make = function(session, viewer)
      local behaviour = chosen_behaviour(session, viewer)
      return behaviour and subject.chart(behaviour)
    end,
  },
  {
    name = "agent",
    seconds = 0.05,
    make = function(session, viewer)
      local behaviour = chosen_behaviour(session, viewer)
      return behaviour and subject.state(session.world, viewer.agent, subject.chart(behaviour))
    end,
  },
  {
    name = "timeline",
    seconds = 0.05,
    source = function(session, viewer)
      local timeline = session.journal:timeline(viewer.agent)
      return timeline[#timeline] or false
    end,
    make = function(session, viewer)
      return session.journal:timeline(viewer.agent)
    end,
  },
  {
    name = "marks",
    seconds = 0.25,
    source = function(session)
      return session.stage.marks and session.stage.marks() or false
    end,
    make = function(session)
      return session.stage.marks and session.stage.marks() or {}
    end,
  },
  {
    name = "log",
    seconds = 0.05,
    source = function(session)
      return session.log[#session.log] or false
    end,
    make = function(session)
      return session.log
    end,
  },
}
local USUAL_SHARE = 0.05

---@param id integer
---@return tino.Viewer
function Viewer.new(id)
  local self = { id = id, held = {}, frame = 0, seen = 0, sent_at = 0, sections = {}, notices = {} }
  self.filter = { skip = 0, rows = 0 }
  for _, section in ipairs(SECTIONS) do
    self.sections[section.name] = { due = 0, cost = 0 }
  end
  return setmetatable(self, Viewer)
end

---Tells this page alone why something that it asked for was not done.
---@param problem string?
function Viewer:notify(problem)
  self.notices[#self.notices + 1] = problem
end

---Says that something may have changed, though the world has not stepped.
function Viewer:refresh()
  for _, state in pairs(self.sections) do
    state.tick = nil
  end
end

---@param filter tino.RosterFilter
function Viewer:list(filter)
  self.filter, self.sections.roster.due = filter, 0
end

---@private
---@param session tino.Session
---@param section tino.Section
---@return string? json if it is due and has changed
function Viewer:take(session, section)
  local state, began, tick = self.sections[section.name], now(), session.world.tick
  if began < state.due + (state.tick == tick and not section.source and STILL_SECONDS or 0) then
    return nil
  end
  if session.stage.clock.target and not section.on_the_way then
    state.tick = nil
    return nil
  end
  local source = section.source and section.source(session, self)
  if section.source and source == state.source then
    return nil
  end
  local json, before = text.encode(section.make(session, self)), state.json
  -- The lesser of two, since one may have had the collector or another process in it.
  local cost = now() - began
  state.due = began + math.max(section.seconds, math.min(cost, state.cost) / (section.share or USUAL_SHARE))
  state.cost = cost
  state.tick, state.source, state.json = tick, source, json
  return json ~= before and json or nil
end

---Sends a frame, if there is news and the page can take it.
---@param session tino.Session
---@param server table
function Viewer:serve(session, server)
  if not server:is_ready(self.id) then
    return
  end
  local parts = {}
  if self.frame - self.seen < MOST_UNSEEN then
    for _, section in ipairs(SECTIONS) do
      local ok, json = pcall(self.take, self, session, section)
      if ok then
        parts[#parts + 1] = json and ('"%s":%s'):format(section.name, json)
      else -- looking at a game must never end it
        self.sections[section.name].due = now() + RETRY_SECONDS
        self:notify(("the %s can't be shown: %s"):format(section.name, tostring(json)))
      end
    end
  end
  if self.notices[1] then
    parts[#parts + 1], self.notices = '"notices":' .. text.encode(self.notices), {}
  end
  if parts[1] or now() > self.sent_at + HEARTBEAT_SECONDS then
    self.frame, self.sent_at = self.frame + (parts[1] and 1 or 0), now()
    parts[#parts + 1] = ('"viewer":%d,"frame":%d'):format(self.id, self.frame)
    server:send(self.id, "{" .. table.concat(parts, ",") .. "}")
  end
end

return Viewer
