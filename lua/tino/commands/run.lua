-- tino run: a Lua file, and the scenario that it returns at full speed.

local Game = require "tino.host.game"
local host = require "tino.host"
local options = require "tino.host.options"
local report = require "tino.host.report"
local scenario = require "tino.scenario"
local script = require "tino.host.script"

local EXIT_INTERRUPTED = 130 -- as shells report Ctrl-C
local DEFAULT_SECONDS = 60 -- of a scenario that has nothing to end it

---@param definition tino.Scenario
---@param args table
local function run_scenario(definition, args)
  local trace_file = args.json and io.stderr or io.stdout
  local tracer = options.tracer(function(line)
    trace_file:write(line, "\n")
  end)
  local game = Game.new(definition, { ticks = args.ticks, on_world = args.trace and tracer or nil })
  local ok, problem = game:start(args.seed)
  if not ok then
    error(problem, 0)
  end
  local world, endless = game.world, not (game:last_tick() or definition.update)
  host.catch_interrupts "between steps"
  repeat
    local stop = host.interrupted() or (endless and world.time >= DEFAULT_SECONDS)
  until stop or not game:step()
  io.stdout:write(args.json and report.json(game) or report.text(game), "\n")
end

---@param args table
local function run_file(args)
  local result = script.run(args.file, args.args)
  if scenario.is(result) then
    return run_scenario(result, args)
  end
  for _, option in ipairs { "seed", "ticks", "json", "trace" } do
    if args[option] then
      local message = "%s returns no scenario, so --%s did nothing; a script's own arguments go after --"
      error(message:format(args.file, option), 0)
    end
  end
end

---@type tino.Command
return {
  summary = "Run a Lua file; step the scenario that it returns at full speed, and print its report.",
  declare = function(command)
    options.declare(command)
    command:flag("--json", "Print the report as one JSON object.")
  end,
  run = function(args)
    script.prepare(args.file, args.args)
    host.catch_interrupts "at once"
    local ok, problem = xpcall(run_file, script.traceback, args)
    if host.interrupted() then
      return nil, problem or "interrupted", EXIT_INTERRUPTED
    end
    return ok, problem
  end,
}
