local files = require "tino.files"
local lu = require "luaunit"
local race = require("tino").race

local DT = 1 / 60

local tests = {}

local track = assert(race.load "tests/formats/stadium.csv")
local line, physics = assert(track:fastest_line {}), race.physics()

local function crew(skill)
  return race.driver(line, { skill = skill, seed = 7, reverse = true }), track:timer()
end

-- A fast car catches a slow one, and is spun. Returns all that happened, with `at_step` called before each step.
local function run(at_step)
  local cars, log = { track:place(-10, 1), track:place(-25, -1) }, {}
  for i, car in ipairs(cars) do
    car.skill, car.slip, car.yaw_rate = i / 2 - 0.3, 0, 0
    car.driver, car.timer = crew(car.skill)
  end
  for step = 1, 60 / DT do
    cars[2].heading = cars[2].heading + (step == 900 and 2.5 or 0)
    for _, car in ipairs(cars) do
      at_step(car, step)
      physics:move(car, DT, car.driver:control(car, DT, cars))
      local lap = car.timer:update(car, DT)
      log[#log + 1] = lap and lap:save() or nil
    end
  end
  lu.assertTrue(#log >= 2)
  return { log, cars[1].x, cars[2].x, cars[2].timer.distance, cars[2].timer.sector, cars[2].driver.ahead }
end

function tests.test_restored_drivers_and_timers_go_on_exactly()
  local restored = run(function(car, step)
    if step % 37 == 1 then
      local driver, timer = crew(car.skill)
      assert(driver:restore(car.driver:save()) and timer:restore(car.timer:save()))
      car.driver, car.timer = driver, timer
    end
  end)
  lu.assertEquals(restored, run(function() end))
end

function tests.test_version_1_opens_and_damage_changes_nothing()
  local driver, timer = crew(1)
  for name, object in pairs { driver = driver, timer = timer } do
    local text = assert(files.read(("tests/formats/%s-1.json"):format(name)))
    lu.assertTrue(object:restore(text))
    local before = object:save()
    for field in text:gmatch '"([%w_]+)":' do
      lu.assertNil(object:restore((text:gsub('"' .. field .. '":', '"other":'))), field)
    end
    for _, damaged in ipairs { text:sub(1, -9), (text:gsub('"x":', '"x":1e300,"other":')), "[]" } do
      lu.assertNil(object:restore(damaged))
    end
    lu.assertEquals(object:save(), before)
  end
  lu.assertEquals({ timer.laps, timer.on_track, driver.in_trouble }, { 0, true, false })
  lu.assertAlmostEquals(timer.time, 5, 0.5)
  lu.assertStrContains(select(2, driver:restore(timer:save())), "not a saved driver")
  local other = require("tests.support.race").circle(80, 6)
  lu.assertStrContains(select(2, other:timer():restore(timer:save())), "another track")
end

return tests
