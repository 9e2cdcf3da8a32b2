-- Generated tracks, and races on them in the built-in physics.

local race = require("tino").race

local support = { DT = 1 / 60 }

-- Rows along a curve, given as a function from 0..1 to x, y.
function support.rows(curve, count, half_width, open)
  local rows = {}
  for i = 1, count do
    local x, y = curve((i - 1) / (open and count - 1 or count))
    rows[i] = { x = x, y = y, right = half_width, left = half_width }
  end
  return rows
end

function support.circle(radius, half_width)
  local function curve(t)
    return radius * math.cos(2 * math.pi * t), radius * math.sin(2 * math.pi * t)
  end
  return assert(race.track(support.rows(curve, 360, half_width)))
end

-- Anticlockwise, from the middle of a straight that runs along the x axis.
function support.stadium_rows(straight, radius, half_width, step)
  local half = straight + math.pi * radius
  local function curve(t)
    local way = (2 * half * t + straight / 2) % (2 * half)
    local along, side = way % half, way < half and 1 or -1
    local angle = math.max(along - straight, 0) / radius
    local x = math.min(along, straight) - straight / 2 + radius * math.sin(angle)
    return side * x, radius - side * radius * math.cos(angle)
  end
  return support.rows(curve, math.floor(2 * half / (step or 4)), half_width)
end

function support.stadium(straight, radius, half_width, step)
  return assert(race.track(support.stadium_rows(straight or 200, radius or 30, half_width or 6, step)))
end

-- It crosses itself at the origin, a quarter and three quarters of the way round.
function support.figure_of_eight()
  local function curve(t)
    return 160 * math.cos(2 * math.pi * t), 70 * math.sin(4 * math.pi * t)
  end
  return assert(race.track(support.rows(curve, 200, 6)))
end

function support.winding_road()
  local function curve(t)
    return 500 * t, 30 * math.sin(4 * math.pi * t)
  end
  return assert(race.track(support.rows(curve, 120, 5, true)))
end

function support.csv(rows, separator)
  local lines = {}
  for i, row in ipairs(rows) do
    lines[i] = ("%.3f,%.3f,%.3f,%.3f"):format(row.x, row.y, row.right, row.left):gsub(",", separator or ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

-- The least distance from a point to a closed or open chain of points.
function support.distance_to_chain(x, y, chain, closed)
  local least = math.huge
  for i = 1, closed and #chain or #chain - 1 do
    local a, b = chain[i], chain[i % #chain + 1]
    local dx, dy = b.x - a.x, b.y - a.y
    local share = math.max(0, math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)))
    least = math.min(least, (a.x + share * dx - x) ^ 2 + (a.y + share * dy - y) ^ 2)
  end
  return math.sqrt(least)
end

-- A car with a timer. One with no pilot stays where it is.
function support.car(track, pilot, distance, offset)
  local car = track:place(distance or 0, offset)
  car.pilot, car.timer, car.laps, car.off_track = pilot, track:timer(), {}, 0
  car.timer:update(car, 0)
  return car
end

local function drive(physics, car, cars)
  car.surface = car.timer.on_track and 1 or 0.6
  if car.pilot then
    physics:move(car, support.DT, car.pilot:control(car, support.DT, cars))
  else
    physics:move(car, support.DT, 0, 0, 1)
  end
  car.laps[#car.laps + 1] = car.timer:update(car, support.DT)
  car.off_track = car.off_track + (car.timer.on_track and 0 or support.DT)
end

-- Runs for `seconds`, or until `done` says so. Returns the hardest impact, 0 if there was none, and the time.
function support.run(cars, seconds, done, figures)
  local physics, hardest = race.physics(figures), 0
  for step = 1, math.floor(seconds / support.DT) do
    for i, car in ipairs(cars) do
      drive(physics, car, cars)
      for j = 1, i - 1 do
        hardest = math.max(hardest, physics:collide(car, cars[j]) or 0)
      end
    end
    if done and done() then
      return hardest, step * support.DT
    end
  end
  return hardest, seconds
end

-- Drives alone until `count` more laps are finished, and returns the last.
function support.laps(car, count, figures)
  local goal = car.timer.laps + count
  support.run({ car }, 200 * count, function()
    return car.timer.laps >= goal
  end, figures)
  assert(car.timer.laps == goal, "the car did not finish its laps")
  return car.laps[#car.laps]
end

return support
