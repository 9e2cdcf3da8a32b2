-- Notes what changes during a run, in `world.mem`, for a report.

local diary = {}

---@return string[]
function diary.lines(world)
  return world.mem.diary or {}
end

function diary.stamp(seconds, text)
  return ("%4.1f s  %s"):format(seconds, text)
end

-- Adds a line with the time, unless the last line said the same.
function diary.note(world, text)
  if text ~= world.mem.last_note then
    local lines = diary.lines(world)
    lines[#lines + 1] = diary.stamp(world.time, text)
    world.mem.diary, world.mem.last_note = lines, text
  end
end

return diary
