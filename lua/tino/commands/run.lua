-- tino run: a Lua file, and the scenario that it returns at full speed; or a recording.

local Game = require "tino.host.game"
local Replay = require "tino.host.replay"
local host = require "tino.host"
local options = require "tino.host.options"
local recording = require "tino.host.recording"
local report = require "tino.host.report"
local saves = require "tino.host.saves"
local scenario = require "tino.scenario"
local script = require "tino.host.script"
local stamp = require("tino.core").files.stamp

local EXIT_INTERRUPTED = 130 -- as shells report Ctrl-C
local DEFAULT_SECONDS = 60 -- of a scenario that has nothing to end it

---As `assert`, without a place in tino's own code.
local function must(value, problem)
  return value or error(problem, 0)
end

---@param args table
---@return tino.GameOptions
local function game_options(args)
  local trace_file = args.json and io.stderr or io.stdout
  local tracer = options.tracer(function(line)
    trace_file:write(line, "\n")
  end)
  return { ticks = args.ticks, on_world = args.trace and tracer or nil }
end

---@param game tino.Game
---@param args table
local function finish(game, args)
  local problem = args.save and select(2, saves.write(args.save, game:save()))
  io.stdout:write(args.json and report.json(game) or report.text(game), "\n")
  must(not problem, problem)
end

---@param game tino.Game that has started
---@param args table
local function run_game(game, args)
  local world, endless = game.world, not (game:last_tick() or game.scenario.update)
  local last_time = endless and world.time + DEFAULT_SECONDS
  host.catch_interrupts "between steps"
  repeat
    local stop = host.interrupted() or (last_time and world.time >= last_time)
  until stop or not game:step()
  finish(game, args)
end

---@param args table
local function run_recording(args)
  local recorded = must(recording.read(args.replay))
  local path = args.file or recorded.scenario
  if not args.file and not stamp(path) then
    error(("%s was recorded from %s, which is not here; name the scenario's file"):format(args.replay, path), 0)
  end
  local settings = game_options(args)
  settings.ticks, settings.watchdog = recorded.ticks, recorded.watchdog
  function settings.on_fault(message) -- as in `play`, a fault pauses its agent and the game goes on
    io.stderr:write("fault: ", message, "\n")
  end
  script.prepare(path, recorded.arguments)
  local game = Game.from_file(path, recorded.arguments, settings)
  local save = recorded.save and { text = recorded.save, name = args.replay }
  must(game:start(recorded.seed, { save = save, random_seed = recorded.random_seed }))
  local replay = Replay.new(game, recorded)
  host.catch_interrupts "between steps"
  repeat
    local stop = host.interrupted() or game.world.tick >= (args.ticks or math.huge)
  until stop or not replay:step()
  must(not replay.difference, ("%s: %s"):format(args.replay, replay.difference))
  finish(game, args)
end

---@param args table
local function run_file(args)
  script.prepare(args.file, args.args)
  if args.load then
    local game = Game.from_file(args.file, args.args, game_options(args))
    must(game:start(nil, { save = must(saves.read(args.load)) }))
    return run_game(game, args)
  end
  local result = script.run(args.file, args.args)
  if scenario.is(result) then
    local game = Game.new(result, game_options(args))
    must(game:start(args.seed))
    return run_game(game, args)
  end
  for _, option in ipairs { "seed", "ticks", "json", "trace", "save" } do
    if args[option] then
      local message = "%s returns no scenario, so --%s did nothing; a script's own arguments go after --"
      error(message:format(args.file, option), 0)
    end
  end
  if getmetatable(result) == "tino.behaviour" then
    local note = "tino: %s returns the behaviour '%s', which runs only when a scenario spawns it\n"
    io.stderr:write(note:format(args.file, result.name))
  elseif scenario.last_place then
    io.stderr:write(
      ("tino: %s: this scenario was not run, since the file does not return it\n"):format(scenario.last_place)
    )
  end
end

---@type tino.Command
return {
  summary = "Run a Lua file; step the scenario that it returns at full speed, and print its report.",
  declare = function(command)
    options.declare(command):args "?"
    command
      :option("--replay", "Repeat a recording of `play`, and check each tick. It names its own file.")
      :argname "<file>"
    command:flag("--json", "Print the report as one JSON object.")
  end,
  run = function(args, wrong_usage)
    options.check(args, wrong_usage)
    if not (args.file or args.replay) then
      wrong_usage "missing argument 'file'"
    elseif args.replay and (args.seed or args.load or args.args[1]) then
      wrong_usage "--replay takes the seed, the save and the script's arguments from the recording"
    end
    host.catch_interrupts "at once"
    local ok, problem = xpcall(args.replay and run_recording or run_file, script.traceback, args)
    if host.interrupted() then
      return nil, problem or "interrupted", EXIT_INTERRUPTED
    end
    return ok, problem
  end,
}
