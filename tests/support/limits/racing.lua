-- The limits of racing.

local lu = require "luaunit"
local probe = require "tests.support.limits.probe"
local race = require("tino").race
local support = require "tests.support.race"

local light = probe.light

local limits = {}

local function ring(count, radius, centre)
  local function curve(share)
    return (centre or 0) + radius * math.cos(2 * math.pi * share), radius * math.sin(2 * math.pi * share)
  end
  return support.rows(curve, count, 5)
end

local function small_track()
  return assert(race.track(ring(24, 30)))
end

local function control(change)
  local track = small_track()
  local call = { car = track:place(0), dt = support.DT }
  change(call, track)
  race.driver(assert(track:fastest_line())):control(call.car, call.dt, call.cars)
end

local function load_lap(path)
  return small_track():load_lap(path)
end

limits["megabytes in a circuit or a lap file"] = probe.slow(probe.megabytes { race.load, load_lap })

limits["points of a track or a line"] = probe.slow(probe.each {
  function(count)
    lu.assertEquals(#assert(race.track(ring(count, 10000))):rows(), count)
  end,
  function(count)
    assert(race.parse(support.csv(ring(count, 10000))))
  end,
  function(count)
    assert(assert(race.track(ring(1000, 10000))):line(ring(count, 10000)))
  end,
})

limits["kilometres from the origin to a track's point"] = light(function(kilometres)
  assert(race.track(ring(24, 30, 1000 * kilometres - 30)))
end)

limits["a line's length, in times `turn_radius`"] = probe.heavy(function(radii)
  local track = assert(race.track(ring(2000, 15000)))
  assert(track:fastest_line { turn_radius = track.length / (radii - 0.5) })
end)

limits["a car's coordinate, heading or speed"] = light(function(value)
  control(function(call)
    call.car = { x = value, y = -value, heading = value, speed = value }
  end)
end)

limits["seconds in a driver's or a timer's `dt`"] = light(probe.each {
  function(seconds)
    control(function(call)
      call.dt = seconds
    end)
  end,
  function(seconds)
    local track = small_track()
    track:timer():update(track:place(0), seconds)
  end,
})

limits["seconds in the `dt` of `physics:move`"] = light(function(seconds)
  race.physics():move(small_track():place(0), seconds, 0, 1, 0)
end)

limits["cars shown to a driver"] = light(function(count)
  control(function(call, track)
    call.cars = probe.repeated(count, track:place(20))
  end)
end)

limits["a training population"] = probe.heavy(function(population)
  assert(small_track():train { population = population, iterations = 1 })
end)

limits["pixels along a side of a picture"] = probe.heavy(function(size)
  small_track():fastest_line():png { size = size }
end)

return limits
