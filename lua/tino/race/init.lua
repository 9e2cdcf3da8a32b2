-- Racing: the half that reads and writes files, and the loop of training.

local core = require("tino.core").race
local expect = require "tino.expect"
local files = require "tino.files"

local MOST_MEGABYTES = 64

---@class tino.race
local race = {
  parse = core.parse,
  track = core.track,
  driver = core.driver,
  autopilot = core.autopilot,
  physics = core.physics,
}

---@class tino.Track
local Track = core.track_methods

---@class tino.Lap
local Lap = core.lap_methods

---Reads a file of x, y, right width and left width.
---@param path string
---@param options? { closed: boolean? } by default it is a circuit unless its ends are far apart
---@return tino.Track? track
---@return string? problem
function race.load(path, options)
  options = expect.options(options, { closed = "boolean" })
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return core.parse(text, { closed = options.closed, name = path })
end

---Reads a lap of this track that `lap:save` wrote.
---@param path string
---@return tino.Lap? lap
---@return string? problem
function Track:load_lap(path)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return self:parse_lap(text, path)
end

---Writes the lap as JSON.
---@param path string
---@return true? ok
---@return string? problem
function Lap:save(path)
  expect.type(path, "string", "the path")
  return files.write(path, self:json())
end

---Breeds guide points for the autopilot, and returns the best lap.
---@param options tino.TrainingOptions?
---@return tino.Lap? lap
---@return string? problem
function Track:train(options)
  local progress = type(options) == "table" and options.progress or nil
  if progress ~= nil then
    expect.type(progress, "function", "progress")
  end
  local training, problem = core.training(self, options)
  if not training then
    return nil, problem
  end
  while true do
    local standing = training:standing()
    local best, finished = standing.best, standing.iteration == standing.iterations
    if progress and progress(standing) == true or finished then
      return best
    end
    training:iterate()
  end
end

return race
