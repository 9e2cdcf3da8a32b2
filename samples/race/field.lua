-- The cars: their drivers, their physics, and the count of passes and contacts.
-- All of it is in `world.mem`, as plain data but for each car's crew: its driver and its lap timer.

local tino = require "tino"

local field = {}

local HERON = debug.getinfo(1, "S").source:match "^@(.-)field%.lua$" .. "heron.csv"
local SKILLS = { 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1 }
local GRID_GAP, GRID_OFFSET = 8, 2.5 -- m
local MARGIN = 1 -- m from the line to the edges: half a car's width
local GRASS = 0.6 -- of the grip
local CLEAR_BY = 5 -- m: a pass counts once the whole car is ahead
local NEW_CONTACT = 1 -- s since two cars last touched
local SAME_LEVEL = 25 -- m along the track; cars further apart can only meet where it crosses itself
local STOPPED = 3 -- m/s
local KEY_STEER, KEY_STEER_TIME, KEY_STEER_GRIP = 0.6, 0.25, 2.5 -- rad, s, and the grips that full lock asks for

local physics = tino.race.physics()
local courses = {}

---@param path string? the circuit's file, if it is not the sample's own
---@return { track: tino.race.Track, line: tino.race.Line }
local function course_of(path)
  path = path or HERON
  if not courses[path] then
    local track = assert(tino.race.load(path, { closed = true }))
    courses[path] = { track = track, line = assert(track:fastest_line { margin = MARGIN }) }
  end
  return courses[path]
end

---@param world tino.World
function field.course(world)
  return course_of(world.mem.circuit)
end

-- A table with a metatable is not plain data, so a save gives it to `encode`.
local CREW = {}

---@param circuit string?
---@param skill number
---@param seed integer?
local function new_crew(circuit, skill, seed)
  local course = course_of(circuit)
  local driver = tino.race.driver(course.line, { skill = skill, seed = seed, reverse = true })
  return setmetatable({ circuit = circuit, skill = skill, driver = driver, timer = course.track:timer() }, CREW)
end

function field.encode_crew(crew)
  return { circuit = crew.circuit, skill = crew.skill, driver = crew.driver:save(), timer = crew.timer:save() }
end

function field.decode_crew(plain)
  local crew = new_crew(plain.circuit, plain.skill)
  assert(crew.driver:restore(plain.driver))
  assert(crew.timer:restore(plain.timer))
  return crew
end

---Puts the cars on the grid, in a seeded order. The player's starts last.
---@param world tino.World
---@param racer tino.Behaviour each driver's tactics
function field.line_up(world, racer)
  local mem, skills = world.mem, {}
  for i, skill in ipairs(SKILLS) do
    table.insert(skills, world:random(i), skill)
  end
  mem.cars, mem.recorded, mem.length = {}, {}, field.course(world).track.length
  mem.finishers, mem.passes, mem.contacts, mem.hardest_contact, mem.longest_stop = 0, 0, 0, 0, 0
  for number, skill in ipairs(skills) do
    local distance = -GRID_GAP * number
    local offset = number % 2 == 0 and -GRID_OFFSET or GRID_OFFSET
    local car = field.course(world).track:place(distance, offset) --[[@as table]]
    car.number, car.skill, car.crew = number, skill, new_crew(mem.circuit, skill, world:random(1000000))
    car.crew.timer:update(car, 0)
    car.slip, car.yaw_rate, car.distance, car.stopped, car.steer = 0, 0, distance, 0, 0
    car.passed, car.touched = {}, {} -- by the number of a car that started ahead of it
    car.agent = world:spawn(racer)
    mem.cars[number] = car
  end
  mem.player = mem.cars[#mem.cars]
end

---@param world tino.World
---@return table[] cars the leader first
function field.order(world)
  local order = {}
  for i, car in ipairs(world.mem.cars) do
    order[i] = car
  end
  table.sort(order, function(a, b)
    local a_time, b_time = a.finished or math.huge, b.finished or math.huge
    if a_time ~= b_time then
      return a_time < b_time
    end
    return a.distance > b.distance or (a.distance == b.distance and a.number < b.number)
  end)
  return order
end

---Throws a car sideways, as oil would.
---@param car table
function field.spin(car)
  car.heading, car.slip, car.yaw_rate = car.heading + 1.5, car.slip - 1.5, car.yaw_rate + 4
end

---The way from one distance to another, the shorter way round.
local function round_the_lap(length, from, to)
  return (to - from + length / 2) % length - length / 2
end

---A key is all or nothing, so the wheel turns gradually, and less far at speed.
local function player_controls(world, car, dt)
  local turn = (world:key "left" and 1 or 0) - (world:key "right" and 1 or 0)
  local lock = math.min(KEY_STEER, KEY_STEER_GRIP * 9.8 * 2.7 / math.max(car.speed, 1) ^ 2 + 0.03)
  car.steer = car.steer + (turn * lock - car.steer) * math.min(dt / KEY_STEER_TIME, 1)
  local pedal = turn == 0 and 1 or 0.7
  local up, down = world:key "up", world:key "down"
  if down and (car.speed < 0.5 or math.abs(car.slip) > math.pi / 2) then
    return car.steer, pedal, 0, true
  end
  return car.steer, up and pedal or 0, down and pedal or 0, false
end

local function controls(world, car, dt)
  local agent, driver = car.agent, car.crew.driver
  driver:set_tactic(agent.tactic)
  local steer, throttle, brake, reverse = driver:control(car, dt, world.mem.cars)
  agent.ahead, agent.behind, agent.faster = driver.ahead, driver.behind, driver.faster
  agent.room, agent.in_trouble = driver.room, driver.in_trouble
  if car == world.mem.player and world.mem.driving then
    return player_controls(world, car, dt)
  end
  return steer, throttle, brake, reverse
end

local function keep_time(world, car, dt)
  local mem, timer = world.mem, car.crew.timer
  local lap = timer:update(car, dt)
  car.surface = timer.on_track and 1 or GRASS
  car.distance = car.distance + round_the_lap(mem.length, car.distance, timer.distance)
  car.best_lap = lap and math.min(car.best_lap or lap.time, lap.time) or car.best_lap
  if car == mem.player then
    mem.recorded[#mem.recorded + 1] = lap and mem.driving and mem.whole_lap and lap:save() or nil
    mem.whole_lap = mem.driving and (mem.whole_lap or timer.time <= dt)
  end
  if not car.finished and car.distance >= mem.laps * mem.length then
    car.finished, mem.finishers = world.time, mem.finishers + 1
  end
  car.stopped = car.speed < STOPPED and car.stopped + dt or 0
  mem.longest_stop = math.max(mem.longest_stop, car.stopped)
end

local function meet(world, mem, car, other)
  local lead = car.distance - other.distance
  if math.abs(lead) > CLEAR_BY and (lead > 0) ~= (car.passed[other.number] or false) then
    car.passed[other.number] = lead > 0
    mem.passes = mem.passes + ((car.finished or other.finished) and 0 or 1)
  end
  local impact = math.abs(round_the_lap(mem.length, 0, lead)) < SAME_LEVEL and physics:collide(car, other)
  if impact then
    mem.contacts = mem.contacts + (world.time - (car.touched[other.number] or -math.huge) > NEW_CONTACT and 1 or 0)
    mem.hardest_contact = math.max(mem.hardest_contact, impact)
    car.touched[other.number] = world.time
  end
end

---@param world tino.World
---@param dt number
function field.advance(world, dt)
  local mem = world.mem
  local cars = mem.cars
  for _, car in ipairs(cars) do
    physics:move(car, dt, controls(world, car, dt))
  end
  for number, car in ipairs(cars) do
    keep_time(world, car, dt)
    for other = 1, number - 1 do
      meet(world, mem, car, cars[other])
    end
  end
end

return field
