-- tino.inspect: the play page, for a game that has its own loop.

local Session = require "tino.inspect.session"
local core = require "tino.core"
local edits = require "tino.inspect.edits"
local expect = require "tino.expect"
local keys = require "tino.keys"
local new_canvas = require "tino.canvas"

local HIGHEST_PORT = 65535
local MOST_STEPS = 1000000 -- in one `advance`, as for a world
local ROUNDING = 1e-9 -- of a step, so that a frame of exactly `world.dt` always takes one

---@class tino.InspectOptions
---@field port integer? 0, the default, picks one
---@field name string? the page's title
---@field draw fun(world: tino.World, canvas: tino.Canvas)? as a scenario's
---@field input fun(world: tino.World, event: tino.InputEvent)? is given the page's keys and clicks, inside `poll`

---@class tino.Inspector
---@field address string what to open in a browser
---@field package world tino.World
---@field package options tino.InspectOptions
---@field package clock { paused: boolean, speed: number, single_step: function, asked: integer }
---@field package session tino.Session
---@field package owed number? the share of a step that `advance` has yet to take; nil until it is called
---@field package broken string? why `draw` last failed
local Inspector = {}
Inspector.__index = Inspector

---Answers the page, and brings it up to date. Call it once a frame, between steps. It never waits.
function Inspector:poll()
  self.session:poll()
end

---`world:advance`, but it obeys the page's pause, single step, speed and breakpoints.
---@param seconds number
---@return integer steps
---@return number fraction of the next step that has passed
function Inspector:advance(seconds)
  if not (expect.type(seconds, "number", "the time to advance") >= 0 and seconds < math.huge) then
    expect.fail("the time to advance must be finite, and zero or more, got %s", tostring(seconds))
  elseif seconds / self.world.dt > MOST_STEPS then
    expect.fail("%g seconds are more than the limit of %d steps at once", seconds, MOST_STEPS)
  end
  local clock, world, steps = self.clock, self.world, self.clock.asked
  self.owed, clock.asked = (self.owed or 0) + (clock.paused and 0 or seconds * clock.speed / world.dt), 0
  world:step(steps)
  while self.owed >= 1 - ROUNDING and not clock.paused do
    self.owed, steps = math.max(self.owed - 1, 0), steps + 1
    world:step()
  end
  self.owed = self.owed % 1
  return steps, self.owed
end

---Shows a reload's result on the page. It takes what `watcher:poll` or `world:reload` returns, and returns the same.
---@param ok boolean?
---@param result table|string|nil
---@return boolean? ok
---@return table|string|nil result
function Inspector:reloaded(ok, result)
  self.session:note_reload(ok, result)
  return ok, result
end

---Stops serving, and lets a paused game go on.
function Inspector:close()
  self.session:close()
  self.clock.paused, self.clock.speed = false, 1
end

---@param self tino.Inspector
---@return tino.Shape[]?
local function draw(self)
  if not self.options.draw then
    return nil
  end
  local canvas, shapes = new_canvas()
  core.freeze(self.world, true)
  local ok, problem = pcall(self.options.draw, self.world, canvas)
  core.freeze(self.world, false)
  self.broken = not ok and tostring(problem) or nil
  return ok and shapes or nil
end

---@param self tino.Inspector
---@return tino.Stage
local function stage_of(self)
  local world, options = self.world, self.options
  return {
    clock = self.clock,
    world = function()
      return world
    end,
    about = function()
      local broken = { self.broken and { hook = "draw", message = self.broken } }
      return { name = options.name or "world", steers = self.owed ~= nil, broken = broken }
    end,
    draw = function()
      return draw(self)
    end,
    apply = function(event)
      if edits.is_edit(event) then
        return edits.apply(world, event --[[@as tino.Edit]])
      end
      if (event.type ~= "key" or keys.set(world, event.key, event.down == true)) and options.input then
        options.input(world, event --[[@as tino.InputEvent]])
      end
      return true
    end,
  }
end

---@param world tino.World
---@param options tino.InspectOptions?
---@return tino.Inspector?
---@return string? problem
return function(world, options)
  if getmetatable(world) ~= "tino.world" then
    expect.fail("expected a tino.world, got %s", type(world))
  end
  options = expect.options(options, { port = "number", name = "string", draw = "function", input = "function" })
  local port = options.port or 0
  if port % 1 ~= 0 or port < 0 or port > HIGHEST_PORT then
    expect.fail("the port must be a whole number from 0 to %d, got %s", HIGHEST_PORT, tostring(port))
  end
  local clock = { paused = false, speed = 1, asked = 0 }
  function clock.single_step()
    clock.paused, clock.asked = true, clock.asked + 1
  end
  local self = setmetatable({ world = world, options = options, clock = clock }, Inspector)
  local session, problem = Session.open(stage_of(self), port)
  if not session then
    return nil, problem
  end
  self.session, self.address = session, session.address
  return self
end
