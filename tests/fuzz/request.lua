-- An inspector, whose server is given the requests. Returns that, and a function that plays a frame in a new world.

local Session = require "tino.inspect.session"
local edits = require "tino.inspect.edits"
local new_world = require "tests.fuzz.world"

local world = new_world()
local clock = { paused = false, speed = 1, single_step = function() end }

---@type table
local session = assert(Session.open({
  clock = clock,
  world = function()
    return world
  end,
  about = function()
    return { name = "fuzz", broken = {} }
  end,
  draw = function() end,
  apply = function(event)
    if edits.is_edit(event) then
      return edits.apply(world, event --[[@as tino.Edit]])
    end
    return true
  end,
}, 0))

local function play_frames()
  world, session.journal.breakpoints = new_world(), {}
  session:poll()
  world:step(2)
  for _, viewer in pairs(session.viewers) do
    viewer.seen = viewer.frame
    for _, section in pairs(viewer.sections) do
      section.due = -math.huge
    end
    -- A page is told when a part of it can't be made, and no command may bring that about.
    function viewer.notify(_, problem)
      assert(not (problem or ""):find "^the %a+ can't be shown", problem)
    end
  end
  session:poll()
end

return session.server, play_frames
