-- A game that can go back. All that reaches it from outside is put on a tape, and a rewind plays that into a new world.

local Tape = require "tino.host.tape"
local edits = require "tino.inspect.edits"
local json = require("tino.core").json
local keys = require "tino.keys"

-- These come with a change of window, as from the page to an editor, so they don't take over from the tape.
local MODIFIERS = { lalt = true, ralt = true, lctrl = true, rctrl = true, lshift = true, rshift = true }

---@class tino.host.TimelineListener
---@field on_reload fun(self, ok: true?, report: table|string) is not told of the past's reloads
---@field on_differ fun(self, tick: integer) the past has come out otherwise; it is told once for each rewind

---@class tino.host.Timeline
---@field game tino.Game
---@field tape tino.host.Tape
---@field retracing boolean it is on its way to a tick, under the code of the past
---@field following boolean the tape has more to play, so the page's input is not wanted
---@field private differed boolean?
---@field private listener tino.host.TimelineListener
---@field private recorder tino.host.Recorder?
local Timeline = {}
Timeline.__index = Timeline

---One that has yet to `start`.
---@param game tino.Game from a file
---@param listener tino.host.TimelineListener
---@param recorder tino.host.Recorder?
---@return tino.host.Timeline
function Timeline.new(game, listener, recorder)
  return setmetatable({ game = game, listener = listener, recorder = recorder }, Timeline)
end

---Begins a new run, on a new tape. A failure leaves all as it was.
---@param seed integer?
---@param save tino.host.Save?
---@return true? ok
---@return string? problem
function Timeline:start(seed, save)
  local game = self.game
  local ok, problem = game:start(seed, { save = save })
  if ok then
    self.retracing, self.following, self.differed = false, false, false
    self.tape = Tape.new(game.world, game:heading(), self.recorder)
  end
  return ok, problem
end

-- The tape ------------------------------------------------------------------------------------------------------------

---Lets go of the keys that the tape holds down, once it has no more to play.
---@private
function Timeline:update_following()
  local game, following = self.game, self.tape:has_more(self.game.world.tick)
  if self.following and not following then
    for _, key in ipairs(keys.held(game.world)) do
      game:apply { type = "key", key = key, down = false }
    end
  end
  self.following = following
end

---@private
function Timeline:play_due_entries()
  local game = self.game
  local entry = self.tape:take(game.world.tick)
  while entry do
    if entry.edition then
      game:poll() -- to see the files that have come into use, as they were before the edit
      game.program.code:pin(entry.edition)
      game:reload()
    else
      game:apply(json.decode(entry.line))
    end
    entry = self.tape:take(game.world.tick)
  end
end

---@private
function Timeline:note_inputs()
  local events, tick = self.game.events, self.game.world.tick
  for i, event in ipairs(events) do
    local entry = Tape.entry(tick, event)
    self.tape:add(entry)
    events[i] = json.decode(entry.line)
  end
end

---Takes a step, with the tape's input or else the page's.
---@return boolean stepped false if the run is over
function Timeline:step()
  local game, following = self.game, self.following
  if following then
    if not self.retracing then
      self:leave_old_code()
    end
    self:play_due_entries()
  elseif game.events[1] and not game:is_over() then
    self:note_inputs()
  end
  local stepped = game:step()
  if not stepped then
    if game.ended then
      self.tape:note_end(game.world.tick)
    end
  elseif not self.tape:note_step(game.world) and not self.differed then
    self.differed = true
    self.listener:on_differ(game.world.tick)
  end
  if following then
    self:update_following()
  end
  return stepped
end

---Takes so many steps, or fewer if one pauses the clock or the run is over. Where the tape has no need of those in
---between, they go straight to the game.
---@param count integer
---@param clock { paused: boolean }
---@return integer taken
function Timeline:take_steps(count, clock)
  local game, taken = self.game, 0
  if not (self.following or game.events[1] or self.tape:needs_each_step()) then
    local step = game.step
    while taken < count - 1 and not clock.paused and step(game) do
      taken = taken + 1
    end
    if taken > 0 then
      self.tape:note_step(game.world)
    end
  end
  while taken < count and not clock.paused and self:step() do
    taken = taken + 1
  end
  return taken
end

---Drops all that lies ahead, and gives the game back to the page.
function Timeline:take_over()
  self:leave_old_code()
  self.tape:cut(self.game.world.tick)
  self:update_following()
end

---@private
---@param edit tino.Edit
---@return true? ok
---@return string? problem
function Timeline:edit(edit)
  self:leave_old_code()
  local entry = Tape.entry(self.game.world.tick, edit)
  local ok, problem = self.game:apply(json.decode(entry.line))
  if ok and not self.game.ended then
    local is_write = edit.type == "set" or edit.type == "tune"
    self.tape:branch(entry.tick, function(later)
      return is_write and later.type == edit.type and later.name == edit.name and later.agent == edit.agent
    end)
    self.tape:add(entry)
  end
  return ok, problem
end

---As `Game:apply`. While the tape plays, the press of a key or a button takes over, and other input is ignored.
---@param event tino.InputEvent|tino.Edit
---@param paused boolean? a click then only chooses an agent
---@return true? ok
---@return string? problem
function Timeline:apply(event, paused)
  if edits.is_edit(event) then
    return self:edit(event --[[@as tino.Edit]])
  elseif self.following then
    local is_click = event.type == "pointer" and not paused and self.game.scenario.input
    if not (event.down and (is_click or event.type == "key" and not MODIFIERS[event.key])) then
      return true
    end
    self:take_over()
  end
  return self.game:apply(event)
end

-- The code ------------------------------------------------------------------------------------------------------------

---@private
---@param ok boolean?
---@param report table|string|nil
function Timeline:note_reload(ok, report)
  local game = self.game
  if ok and not game.ended then
    ---@cast report table
    local entry = Tape.entry(game.world.tick, { type = "reload", files = report.files })
    entry.edition = game.program.code.edition
    self.tape:add(entry)
  end
  if ok ~= false then
    self.listener:on_reload(ok, report --[[@as table|string]])
  end
end

---If the game is under the code of the past, the files as they are now take over.
---@private
---@param later boolean? leaves the reload to `poll`
function Timeline:leave_old_code(later)
  local code = self.game.program.code
  if code.pinned then
    code:unpin()
    self.tape:branch(self.game.world.tick)
    if not later then
      self:note_reload(self.game:reload())
    end
  end
end

---Reloads what was saved. Call it some tens of milliseconds apart.
---@param thorough boolean also looks for the files that have come into use
function Timeline:poll(thorough)
  local program = self.game.program
  if program.code.pinned and not program.code:was_saved() then
    return
  end
  self:leave_old_code(true)
  if thorough or not program.watcher:is_quiet() then
    self:note_reload(self.game:poll())
  end
end

-- Going back ----------------------------------------------------------------------------------------------------------

---Sets out for a tick on the tape. The caller then steps until it is there, and calls `arrive`. A failure leaves all as
---it was.
---@param tick integer
---@return true? ok
---@return string? problem
function Timeline:set_out(tick)
  local game = self.game
  if tick < game.world.tick or game.ended then
    local ok, problem = game:start(game.seed, game.origin)
    if not ok then
      return nil, problem
    end
    self.tape:rewind()
    self.differed = false
  end
  game.program.code:pin(game.program.code.edition)
  self.retracing, self.following = true, self.tape:has_more(game.world.tick)
  return true
end

---The code of the past stays in force until the game goes on, so that the rest of the past can still be visited.
function Timeline:arrive()
  self.retracing = false
  local was_edited_later = self.tape:has_ahead(function(entry)
    return entry.edition
  end)
  if not was_edited_later then
    self.game.program.code:unpin()
  end
end

return Timeline
