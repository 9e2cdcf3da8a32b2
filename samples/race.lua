-- Eight cars of mixed skill race ten laps. Their tactics are in behaviours/racer.lua.
--   build/tino play samples/race.lua
--   build/tino run samples/race.lua --seed 2 -- [spin] [laps=3] [TRACK.csv]
-- The arrow keys take over the white car, and A hands it back. W writes your laps, from which the autopilot can learn:
--   build/tino race samples/race/heron.csv --train --laps lap-*.json

pcall(require, "lib.root")
local draw = require "samples.race.draw"
local field = require "samples.race.field"
local racer = require "behaviours.racer"
local tino = require "tino"

local ARROWS = { up = true, down = true, left = true, right = true }
local SECONDS_A_LAP = 0.1 -- for each metre: the race is called off if it is slower than this

---@param mem table
local function read_arguments(mem)
  local is_main = arg and arg[0] and arg[0]:find "race%.lua$"
  mem.laps = 10
  for _, word in ipairs(is_main and arg or {}) do
    if word == "spin" then
      mem.spin = true
    elseif word:find "^laps=[1-9]%d*$" then
      mem.laps = tonumber(word:match "%d+")
    else
      mem.circuit = word
    end
  end
end

---@param recorded string[] laps, as JSON
---@return string notice
local function write_laps(recorded)
  for i, json in ipairs(recorded) do
    local file, problem = io.open(("lap-%d.json"):format(i), "wb")
    if not file then
      return problem --[[@as string]]
    end
    assert(file:write(json))
    assert(file:close())
  end
  return #recorded > 0 and ("Wrote lap-1.json to lap-%d.json"):format(#recorded) or "Drive a whole lap first"
end

return tino.scenario "race" {
  setup = function(world)
    local mem = world.mem
    read_arguments(mem)
    field.line_up(world, racer)
    mem.spin_at = mem.spin and 10 + 40 * world:random() or nil
  end,

  input = function(world, event)
    local mem = world.mem
    if event.type ~= "key" or not event.down then
      return
    elseif ARROWS[event.key] and not mem.driving then
      mem.driving, mem.close_up, mem.whole_lap = true, true, false
    elseif event.key == "a" then
      mem.driving = false
    elseif event.key == "c" then
      mem.close_up = not mem.close_up
    elseif event.key == "x" then
      field.spin(field.order(world)[1])
    elseif event.key == "w" then
      mem.notice = write_laps(mem.recorded)
    end
  end,

  update = function(world, dt)
    local mem = world.mem
    if mem.spin_at and world.time >= mem.spin_at then
      mem.spin_at = nil
      field.spin(mem.cars[world:random(#mem.cars)])
    end
    field.advance(world, dt)
    local too_long = world.time > SECONDS_A_LAP * mem.length * mem.laps + 60
    return mem.finishers == #mem.cars or (too_long and not mem.driving)
  end,

  draw = draw,
  encode = field.encode_crew,
  decode = field.decode_crew,

  report = function(world)
    local mem, results = world.mem, {}
    for place, car in ipairs(field.order(world)) do
      local time = car.finished and ("%.1f s"):format(car.finished) or "did not finish"
      results[place] = ("car %d, skill %.1f: %s"):format(car.number, car.skill, time)
    end
    return {
      results = results,
      finishers = mem.finishers,
      passes = mem.passes,
      contacts = mem.contacts,
      hardest_contact = mem.hardest_contact,
      longest_stop = mem.longest_stop,
    }
  end,
}
