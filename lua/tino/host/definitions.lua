-- The behaviours that a file defines, for the commands that read them and do not play.

local Game = require "tino.host.game"
local define = require "tino.define"
local scenario = require "tino.scenario"
local script = require "tino.host.script"

local definitions = {}

---A scenario may define or require its behaviours in `setup`, so that runs too. No step does.
---@param path string
---@return any
local function run(path)
  script.prepare(path, {})
  local result = script.run(path, {})
  if scenario.is(result) then
    local ok, problem = Game.new(result, {}):start()
    if not ok then
      error(problem, 0)
    end
  end
  return result
end

---Runs a file under `xpcall`. Its `os.exit` ends only the file, since `tino check *.lua` meets test files too.
---@param path string
---@return boolean ok
---@return any result_or_problem
local function run_protected(path)
  local plain_exit, succeeded = os.exit, false
  rawset(os, "exit", function(status)
    succeeded = status == nil or status == true or status == 0
    error(("%s ended with os.exit(%s)"):format(path, tostring(status)), 0)
  end)
  local ok, result = xpcall(run, script.traceback, path)
  rawset(os, "exit", plain_exit)
  if succeeded then
    return true, nil
  end
  return ok, result
end

---Calls `body` as `define.capture` does. What it prints goes to the error stream, and the modules that it loads are
---forgotten, since the next file may have others of those names.
---@param body fun(): ...
local function capture_apart(body)
  local path, plain_print, stdout, loaded = package.path, print, io.stdout, {}
  for name in pairs(package.loaded) do
    loaded[name] = true
  end
  io.output(io.stderr)
  rawset(io, "stdout", io.stderr)
  _G.print = function(...)
    for i = 1, select("#", ...) do
      io.stderr:write(i > 1 and "\t" or "", tostring((select(i, ...))))
    end
    io.stderr:write "\n"
  end
  local defined, _, ok, result = define.capture(body)
  package.path, _G.print = path, plain_print
  rawset(io, "stdout", stdout)
  io.output(stdout)
  for name in pairs(package.loaded) do
    if not loaded[name] and not package.preload[name] then
      package.loaded[name] = nil
    end
  end
  return defined, ok, result
end

---Runs a file. Lists the behaviours that it and its modules define, and gives what it returns.
---@param path string
---@return tino.Behaviour[]? behaviours
---@return any returned_or_problem
function definitions.load(path)
  local defined, ok, result = capture_apart(function()
    return run_protected(path)
  end)
  if not ok then
    return nil, result
  end
  return defined, result
end

return definitions
