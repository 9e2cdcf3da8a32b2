-- Racing: the half that reads files, and the loop of training.

local core = require("tino.core").race
local expect = require "tino.expect"
local files = require "tino.files"

local MOST_MEGABYTES = 64

---@class tino.race
local race = {
  ---@type fun(rows: tino.race.TrackRow[], options: tino.race.TrackOptions?): tino.race.Track?, string?
  track = core.track,
  ---@type fun(line: tino.race.Line, options: tino.race.DriverOptions?): tino.race.Driver
  driver = core.driver,
  ---@type fun(track: tino.race.Track, options: tino.race.AutopilotOptions?): tino.race.Autopilot
  autopilot = core.autopilot,
  ---@type fun(figures: tino.race.CarFigures?): tino.race.Physics
  physics = core.physics,
}

---@class tino.race.Track
local Track = core.track_methods

---Reads rows of x, y, right width and left width.
---@param text string
---@param options tino.race.TrackOptions?
---@return tino.race.Track? track
---@return string? problem with the line
function race.parse(text, options)
  return core.parse(text, options)
end

---The same, from a file.
---@param path string
---@param options tino.race.TrackOptions?
---@return tino.race.Track? track
---@return string? problem with the file and the line
function race.load(path, options)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return core.parse(text, options, path)
end

---Turns the text that `lap:save` gave back into a lap of this track.
---@param text string
---@return tino.race.Lap? lap
---@return string? problem
function Track:restore_lap(text)
  return core.restore_lap(self, text)
end

---The same, from a file.
---@param path string
---@return tino.race.Lap? lap
---@return string? problem
function Track:load_lap(path)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return core.restore_lap(self, text, path)
end

---Breeds guide points for the autopilot, and returns the best lap.
---@param options tino.race.TrainingOptions?
---@return tino.race.Lap? lap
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
