-- The play page of a game that the tino program runs.

local Session = require "tino.inspect.session"
local edits = require "tino.inspect.edits"
local expect = require "tino.expect"

local MOST_MARKS = 500
local BUSY = "the game is on its way to another tick"

---@param play tino.host.Play
---@return table
local function about(play)
  local game, timeline, broken = play.game, play.timeline, {}
  for i, hook in ipairs(expect.sorted_names(game.broken)) do
    broken[i] = { hook = hook, message = game.broken[hook] }
  end
  local past = {
    first = timeline.tape.first,
    last = timeline.tape.last,
    following = timeline.following,
    old_code = game.program.code.pinned and not timeline.retracing,
    saved = play.slot ~= nil,
    save_file = play.args.save,
    recording = play.recorder and play.recorder:is_open() and play.args.record or nil,
  }
  return {
    name = game.scenario.name,
    seed = game.seed,
    over = game:is_over(),
    steers = true,
    broken = broken,
    past = past,
  }
end

---The latest reloads, edits and presses.
---@param entries tino.host.Entry[]
---@return { tick: integer, type: string }[]
local function list_marks(entries)
  local marks = {}
  for i = #entries, 1, -1 do
    local entry = entries[i]
    if entry.down or entry.edition or edits.is_edit(entry) then
      marks[#marks + 1] = { tick = entry.tick, type = entry.type }
    end
    if #marks == MOST_MARKS then
      break
    end
  end
  return marks
end

---@param play tino.host.Play
---@return table<string, fun(command: table): string?>
local function commands(play)
  local loop = play.loop
  return {
    restart = function(command)
      play:start(command.seed)
    end,
    seek = function(command)
      loop:seek(command.tick)
    end,
    take_over = function()
      return loop.target and BUSY or play.timeline:take_over()
    end,
    save = function()
      return loop.target and BUSY or play:save()
    end,
    load = function()
      return not play.slot and "there is no save to load" or play:start(nil, play.slot)
    end,
  }
end

---@param play tino.host.Play
---@return tino.Session?
---@return string? problem
return function(play)
  local game, loop, timeline, listed = play.game, play.loop, play.timeline, {}
  return Session.open({
    clock = loop --[[@as tino.Clock]],
    host = commands(play),
    world = function()
      return game.world
    end,
    about = function()
      return about(play)
    end,
    draw = function()
      return game:draw()
    end,
    marks = function()
      local tape = timeline.tape
      if listed.tape ~= tape or listed.revision ~= tape.revision then
        listed = { tape = tape, revision = tape.revision, marks = list_marks(tape.entries) }
      end
      return listed.marks
    end,
    apply = function(event)
      if not loop.target then
        return timeline:apply(event, loop.paused)
      elseif edits.is_edit(event) then
        return nil, BUSY
      end
      return true -- input on the way is dropped
    end,
  }, play.args.port)
end
