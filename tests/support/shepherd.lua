-- Plays the LÖVE sample with eight directions and a bark, as a player at the keys would.

local GATE, PEN = { x = 16, y = 7 }, { x = 22, y = 7 }
local BEHIND, ROUND = 2.2, 4.6 -- cells from a sheep: to drive it, and to pass it unnoticed

local function furthest_loose(world)
  local stray
  for _, sheep in ipairs(world:agents "sheep") do
    if sheep:is "loose" and (not stray or sheep:distance_to(PEN) > stray:distance_to(PEN)) then
      stray = sheep
    end
  end
  return stray
end

local function sign(value)
  return value > 0.2 and 1 or value < -0.2 and -1 or 0
end

-- Gives the direction to hold, and whether to bark.
return function(world, dog)
  local stray = furthest_loose(world)
  if not stray then
    return 0, 0, false
  end
  local goal = math.abs(stray.y - GATE.y) < 2.4 and PEN or GATE
  local far = stray:distance_to(goal)
  local ahead_x, ahead_y = (goal.x - stray.x) / far, (goal.y - stray.y) / far
  local along = (dog.x - stray.x) * ahead_x + (dog.y - stray.y) * ahead_y
  local aside = (dog.y - stray.y) * ahead_x - (dog.x - stray.x) * ahead_y
  local side = along > -0.5 and (aside < 0 and -ROUND or ROUND) / 2 or 0
  local x, y = stray.x - ahead_x * BEHIND - ahead_y * side, stray.y - ahead_y * BEHIND + ahead_x * side
  return sign(x - dog.x), sign(y - dog.y), along < -1.5 and math.abs(aside) < 0.5
end
