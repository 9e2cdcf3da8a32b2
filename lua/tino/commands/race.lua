-- tino race: the fastest line round a track, or the autopilot's, as CSV and as a picture.

local files = require "tino.files"
local number_option = require("tino.host.options").number_option
local outputs = require "tino.host.outputs"
local race = require "tino.race"

local CAR_FIGURES = {
  { "grip", "The tyres' grip, in m/s^2 (default: 9.8)." },
  { "mass", "In kg (default: 1200)." },
  { "power", "In W (default: 300000)." },
  { "engine", "The most acceleration, in m/s^2 (default: 6)." },
  { "drag", "In N/(m/s)^2 (default: 0.75)." },
  { "top_speed", "In m/s (default: 70)." },
  { "brakes", "The most deceleration, in m/s^2." },
  { "wheelbase", "In m (default: 2.7)." },
  { "turn_radius", "The tightest turn, in m (default: 4)." },
}
local TRAINING_OPTIONS = { "iterations", "population", "seed", "save" }
local TABLE_ROWS, BAR_WIDTH = 6, 30

---@param format string
---@param ... any
local function say(format, ...)
  print(format:format(...))
  io.stdout:flush()
end

---The car's figures from the command line, with `options` added.
---@param args table
---@param options table
---@return table
local function with_car(args, options)
  for _, figure in ipairs(CAR_FIGURES) do
    options[figure[1]] = args[figure[1]]
  end
  return options
end

---A callback for training that prints the best lap so far, as in the paper's table, and a bar that fills as it goes.
---@param report { first: tino.race.Standing? } gets the first population's standing
---@return fun(standing: tino.race.Standing)
local function progress_table(report)
  local rows, marks = 0, 0
  return function(standing)
    local share = standing.iterations > 0 and standing.iteration / standing.iterations or 1
    if standing.iteration == 0 then
      report.first = standing
      say("First population: %d recorded laps, and varied autopilot laps for the rest.", standing.recorded)
      say("%7s %10s %10s %10s  %s", "lap no.", "time (s)", "objective", "off (s)", "progress")
    end
    while marks < math.floor(share * BAR_WIDTH) do
      marks = marks + 1
      io.stdout:write("#"):flush()
    end
    if share * TABLE_ROWS >= rows then
      rows = math.floor(share * TABLE_ROWS) + 1
      local row = "%s%7d %10.2f %10.2f %10.2f  "
      local best, before = standing.best, standing.iteration > 0 and "\n" or ""
      io.stdout:write(row:format(before, standing.iteration, best.time, standing.objective, best.off_track))
      io.stdout:write(("#"):rep(marks), share == 1 and " done\n" or ""):flush()
    end
  end
end

---@param track tino.race.Track
---@param args table
---@return tino.race.Lap? lap
---@return string? problem
local function train(track, args)
  local laps, report = {}, {}
  for i, path in ipairs(args.laps) do
    local lap, problem = track:load_lap(path)
    if not lap then
      return nil, problem
    end
    laps[i] = lap
  end
  local options = { laps = laps, braking = args.braking, progress = progress_table(report) }
  options.iterations, options.population, options.seed = args.iterations, args.population, args.seed
  local lap, problem = track:train(with_car(args, options))
  if lap then
    local first = report.first
    local text = "Trained lap: %.2f s, %.1f%% under the first population's best and %.1f%% under its mean."
    say(text, lap.time, 100 * (1 - lap.time / first.best.time), 100 * (1 - lap.time / first.mean_time))
  end
  return lap, problem
end

---@param path string
---@param bytes string
---@return true? ok
---@return string? problem
local function write(path, bytes)
  local ok, problem = files.write(path, bytes)
  if ok then
    say("Wrote %s", path)
  end
  return ok, problem
end

---The way that the autopilot goes, with guide points that are trained or loaded.
---@param track tino.race.Track
---@param args table
---@param fastest tino.race.Line
---@return tino.race.Line? line
---@return string? problem
local function autopilot_line(track, args, fastest)
  local lap, problem, saved, line
  if args.guide then
    lap, problem = track:load_lap(args.guide)
  else
    lap, problem = train(track, args)
  end
  if not lap then
    return nil, problem
  end
  if args.train then
    saved, problem = write(args.save, lap:save())
    if not saved then
      return nil, problem
    end
  end
  line, problem = lap:line(with_car(args, { braking = args.braking }))
  if line then
    say(
      "Autopilot: %.2f s, %+.1f%% against the fastest line.",
      line.lap_time,
      100 * (line.lap_time / fastest.lap_time - 1)
    )
  end
  return line, problem
end

---@param args table
---@param name string
---@return true? ok
---@return string? problem
local function find_and_write(args, name)
  local track, problem = race.load(args.track, { closed = args.closed })
  if not track then
    return nil, problem
  end
  local shape = track.closed and "a circuit" or "an open road"
  say(
    "%s: %s of %.0f m, with %d sectors and %d corners.",
    name,
    shape,
    track.length,
    #track:interfaces() - 1,
    #track:corners()
  )
  local line, ok
  line, problem = track:fastest_line(with_car(args, { margin = args.margin, start_speed = args.start_speed }))
  if line then
    say("Fastest line: %.2f s over %.0f m.", line.lap_time, line.length)
  end
  if line and (args.train or args.guide) then
    line, problem = autopilot_line(track, args, line)
  end
  if line then
    ok, problem = write(args.csv, line:csv { speeds = args.speeds })
  end
  if line and ok then
    return write(args.png, line:png { title = name })
  end
  return nil, problem
end

---@param command table
local function declare(command)
  command:argument("track", "A CSV file of x, y, right width and left width, in metres.")
  command:option("--csv", "Where to write the line (default: NAME-line.csv)."):argname "<file>"
  command:option("--png", "Where to draw it (default: NAME-line.png)."):argname "<file>"
  command:flag("--speeds", "Write each point's speed too.")
  number_option(command, "--margin", "Metres to keep from the edges (default: 0.75).")
  command:mutex(
    command:flag("--closed", "Take it for a circuit, and join the last point to the first."),
    command:flag("--open", "Take it for an open road."):target("closed"):action "store_false"
  )
  number_option(command, "--start-speed", "On an open road, in m/s (default: 0).")
  local figures = {}
  for i, figure in ipairs(CAR_FIGURES) do
    figures[i] = number_option(command, "--" .. figure[1]:gsub("_", "-"), figure[2])
  end
  command:group("The car", table.unpack(figures))
  local train_flag = command:flag("--train", "Train the autopilot, and write its line in place of the fastest.")
  local guide = command:option("--guide", "Drive a saved lap's guide points, with no training."):argname "<file>"
  command:mutex(train_flag, guide)
  command:group(
    "The autopilot",
    train_flag,
    guide,
    command:option("--braking", "What it brakes by (default: checkpoints)."):choices { "checkpoints", "line" },
    command
      :option("--laps", "Recorded laps for the first population.")
      :argname("<file>")
      :args("+")
      :action("concat")
      :init {},
    command:option("--save", "Where to save the trained lap (default: NAME-lap.json)."):argname "<file>",
    number_option(command, "--iterations", "Children to breed (default: 300)."),
    number_option(command, "--population", "Laps to breed from (default: 35)."),
    number_option(command, "--seed", "For the training's random choices (default: 1).")
  )
end

---@param args table
---@param wrong_usage fun(message: string)
local function check_usage(args, wrong_usage)
  for _, option in ipairs(TRAINING_OPTIONS) do
    if args[option] and not args.train then
      wrong_usage(("--%s needs --train"):format(option))
    end
  end
  if #args.laps > 0 and not args.train then
    wrong_usage "--laps needs --train"
  elseif args.braking and not (args.train or args.guide) then
    wrong_usage "--braking needs --train or --guide"
  end
end

---@type tino.Command
return {
  summary = "Find or train a racing line, write it as CSV, and draw it.",
  declare = declare,
  run = function(args, wrong_usage)
    check_usage(args, wrong_usage)
    local name = args.track:match("([^/\\]*)$"):gsub("%.%w*$", "")
    args.csv, args.png = args.csv or name .. "-line.csv", args.png or name .. "-line.png"
    args.save = args.train and (args.save or name .. "-lap.json") or nil
    local inputs = args.guide and { args.track, args.guide } or { args.track, table.unpack(args.laps) }
    outputs.check(args, inputs, { "csv", "png", "save" }, wrong_usage)
    local ran, ok, problem = pcall(find_and_write, args, name)
    if not ran then
      -- Only a figure that is out of range raises.
      wrong_usage(tostring(ok))
    end
    return ok, problem
  end,
}
