-- A recording is read or refused with its line. The events of one that is read go to a game, which must take them.

local edits = require "tino.inspect.edits"
local new_world = require "tests.fuzz.world"
local recording = require "tino.host.recording"

return function(text)
  local recorded, problem = recording.parse(text, "input")
  if not recorded then
    return assert(tostring(problem):find "^input:%d+: ", problem)
  end
  local world, lines = new_world(), assert(recording.heading_lines(recorded))
  for tick = recorded.first, recorded.last do
    for _, event in ipairs(recorded.events[tick] or {}) do
      if edits.is_edit(event) then
        edits.apply(world, event)
      end
    end
    lines[#lines + 1] = recording.tick_line(tick, recorded.hashes[tick])
    world:step()
  end
  local again = assert(recording.parse(table.concat(lines, "\n"), "copy"))
  assert(again.save == recorded.save and again.seed == recorded.seed and again.last == recorded.last)
end
