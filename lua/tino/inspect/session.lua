-- A game, its server and the pages that are open on it.

local Journal = require "tino.inspect.journal"
local Picture = require "tino.inspect.picture"
local Viewer = require "tino.inspect.viewer"
local commands = require "tino.inspect.commands"
local core = require "tino.core"
local expect = require "tino.expect"
local open_server = require("tino.inspect.server").open
local roster = require "tino.inspect.roster"
local sources = require "tino.inspect.sources"
local subject = require "tino.inspect.subject"
local text = require "tino.inspect.text"

local MOST_LOG_ENTRIES = 50
local CHANGES_NOTHING = { seen = true, key = true, pointer = true } -- until the next step

---@class tino.Clock
---@field paused boolean
---@field speed number
---@field target integer? the tick that the game is on its way to, during which it is not shown
---@field single_step fun(self)

---What the page needs of a game: `tino play`'s, or one that embeds tino.
---@class tino.Stage
---@field clock tino.Clock
---@field world fun(): tino.World
---@field about fun(): table `name`, the `broken` hooks, whether the page `steers` the clock; and more in `tino play`
---@field draw fun(): tino.Shape[]?
---@field apply fun(event: tino.InputEvent|tino.Edit): true?, string? all that the page does to a world goes through it
---@field host table<string, fun(command: table): string?>? the commands of `tino play` alone; each may give a refusal
---@field marks (fun(): table[])? what was done in the run, and when; the same list until that changes

---@class tino.Session
---@field address string
---@field stage tino.Stage
---@field world tino.World
---@field journal tino.Journal
---@field picture tino.PagePicture
---@field colour_of fun(state: string?): string
---@field log table[] oldest first
---@field private server table
---@field private viewers table<integer, tino.Viewer>
---@field private posted { id: integer, commands: table[] }[]
---@field private hear fun(id: integer, body: string): string?
---@field private shown_stop table? the breakpoint's stop that the pages have turned to
local Session = {}
Session.__index = Session

---@param stage tino.Stage
---@param port integer
---@return tino.Session? session
---@return string? problem
function Session.open(stage, port)
  local server, problem = open_server(port)
  if not server then
    return nil, problem
  end
  local self = { stage = stage, server = server, address = server:address(), viewers = {}, posted = {}, log = {} }
  self.colour_of = roster.new_palette()
  self.journal, self.picture = Journal.new(stage.clock), Picture.new(stage, self.colour_of)
  function self.hear(id, body)
    local list, refusal = commands.parse(body)
    self.posted[#self.posted + 1] = list and { id = id, commands = list }
    return refusal
  end
  setmetatable(self, Session)
  return self
end

---Adds to the log.
---@param entry table its `kind`, and what the page shows of that kind
function Session:note(entry)
  local last = self.log[#self.log]
  entry.serial, entry.tick = last and last.serial + 1 or 1, self.stage.world().tick
  self.log[#self.log + 1] = entry
  if #self.log > MOST_LOG_ENTRIES then
    table.remove(self.log, 1)
  end
end

---Logs what was not done, with the lines at fault.
---@param kind string such as "not reloaded"
---@param message string
function Session:note_failure(kind, message)
  self:note { kind = kind, message = message, excerpt = sources.of_reload(message, self.stage.world()) }
end

---Takes what `watcher:poll` or `world:reload` returned.
---@param ok boolean?
---@param result table|string|nil
function Session:note_reload(ok, result)
  if ok and type(result) == "table" then
    local changes = {}
    for i, change in ipairs(result) do
      changes[i] = change
    end
    self:note { kind = "reloaded", files = result.files or {}, hooks = result.main, changes = changes }
  elseif ok == nil then
    self:note_failure("not reloaded", tostring(result))
  end
end

---@return table
function Session:status()
  local status, world, clock, stop = self.stage.about(), self.world, self.stage.clock, self.journal.stop
  local stats, variables = world:stats(), {}
  for i, name in ipairs(core.internals(world).variables(world)) do
    variables[i] = subject.variable(world, name)
  end
  for _, hook in ipairs(status.broken) do
    hook.excerpt = sources.fault(hook.hook, hook.message, world).excerpt
  end
  status.tick, status.dt, status.agents, status.faulted = world.tick, world.dt, stats.agents, stats.faulted
  status.paused, status.speed, status.target = clock.paused, clock.speed, clock.target
  status.variables, status.breakpoints = variables, self.journal.breakpoints
  status.stop = stop and { agent = tostring(stop.agent), path = stop.path }
  return status
end

---@private
function Session:follow_world()
  local world = self.stage.world()
  if world ~= self.world then
    self.world = world
    self.journal:follow(world)
  end
  if self.stage.clock.target then
    self.journal.stop = nil
    return
  end
  -- In a new world, each page keeps to the agent of the same id and behaviour.
  for _, viewer in pairs(self.viewers) do
    if viewer.agent and viewer.agent.world ~= world then
      local twin = world:get(viewer.agent.id)
      viewer.agent = twin and text.behaviour_of(twin) == text.behaviour_of(viewer.agent) and twin or nil
      viewer:refresh()
    end
  end
end

---Makes viewers for the pages that have come, and lets go of the keys of those that have gone.
---@private
---@param ids integer[]
function Session:keep_viewers(ids)
  local viewers = {}
  for _, id in ipairs(ids) do
    viewers[id] = self.viewers[id] or Viewer.new(id)
  end
  for id, viewer in pairs(self.viewers) do
    for _, key in ipairs(viewers[id] and {} or expect.sorted_names(viewer.held)) do
      self.stage.apply { type = "key", key = key, down = false }
    end
  end
  self.viewers = viewers
end

---@private
function Session:obey()
  local posted = self.posted
  self.posted = {}
  for _, post in ipairs(posted) do
    local viewer = self.viewers[post.id]
    for _, command in ipairs(viewer and post.commands or {}) do
      commands.run(self, viewer, command)
      self:follow_world()
      if not CHANGES_NOTHING[command.type] then
        viewer:refresh()
      end
    end
  end
end

---Turns each page to the agent that a breakpoint stopped for, or else to the first if it has none.
---@private
function Session:choose_agents()
  local stop = self.journal.stop ~= self.shown_stop and self.journal.stop
  self.shown_stop = self.journal.stop
  for _, viewer in pairs(self.viewers) do
    if stop or not viewer.agent and self.world:stats().agents > 0 then
      viewer.agent = stop and stop.agent or self.world:agents()[1]
      viewer:refresh()
    end
  end
end

---Call it each frame, between steps. It never waits.
function Session:poll()
  local server = self.server
  if not server:poll(self.hear) and not next(self.viewers) then
    return
  end
  self:keep_viewers { server:poll(self.hear) }
  self:follow_world()
  self:obey()
  if not self.stage.clock.target then
    self:choose_agents()
  end
  self.journal:listen(self.viewers)
  for _, viewer in pairs(self.viewers) do
    viewer:serve(self, server)
  end
  server:poll(self.hear) -- writes what was just sent
end

---@return boolean whether a page is open
function Session:is_watched()
  return next(self.viewers) ~= nil
end

function Session:close()
  self.server:close()
  self:poll()
end

return Session
