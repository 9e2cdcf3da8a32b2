-- Runs the Lua and C tests of one suite, and ends with their total.
--   build/tino run tests/run.lua -- quick|long|browser|games|love [PART_OF_A_FILE_NAME]
--   luajit tests/run.lua luajit [PART_OF_A_FILE_NAME]
-- A test file is named *_test.lua and returns a table of functions whose names begin with "test".
-- Under `luajit` it runs the Lua tests alone, and skips each file that has a line "-- Not under LuaJIT: why".
-- TINO_GC_STRESS=1 keeps the collector running all the time.

local files = require "tino.files"
local luaunit = require "luaunit"
local shell = require "tests.support.shell"

local FOLDERS = {
  quick = "tests/lua",
  long = "tests/long",
  browser = "tests/browser",
  games = "tests/games",
  luajit = "tests/lua tests/luajit",
  love = "tests/love",
  install = "tests/install",
}
local suite, only = arg[1] or "quick", arg[2] or ""

local function is_skipped(path)
  local reason = jit and ("\n" .. assert(files.read(path))):match "\n%-%- Not under LuaJIT: ([^\n]*)"
  if reason then
    print(("skipped %s: %s"):format(path, reason))
  end
  return reason
end

-- No pause between cycles, and small steps.
local function stress_collector()
  if jit then
    collectgarbage("setpause", 100)
  else
    collectgarbage("incremental", 100, 100, 7) -- a step for every 2^7 bytes
  end
end

local function run_lua_tests()
  local groups = {}
  for _, path in ipairs(shell.lines(("find %s -name '*_test.lua' 2>/dev/null | sort"):format(FOLDERS[suite]))) do
    if path:find(only, 1, true) and not is_skipped(path) then
      groups[#groups + 1] = { path:match "^tests/%w+/(.*)_test%.lua$", dofile(path) }
    end
  end
  if os.getenv "TINO_GC_STRESS" then
    stress_collector()
  end
  local runner = luaunit.LuaUnit.new()
  runner:runSuiteByInstances(groups, "--quiet")
  return runner.result.successCount, runner.result.notSuccessCount
end

local function run_c_tests()
  local status, output =
    shell.run(("%s %s %s"):format(shell.quote(shell.build .. "/c_tests"), suite, shell.quote(only)))
  local passed, failed = output:match "(%d+) passed, (%d+) failed\n"
  io.write((output:gsub("%d+ passed, %d+ failed\n", "")))
  -- A crash or a sanitizer's report is a failure too.
  return tonumber(passed) or 0, math.max(tonumber(failed) or 0, status == 0 and 0 or 1)
end

local passed, failed = run_lua_tests()
if (suite == "quick" or suite == "long") and not jit then
  local c_passed, c_failed = run_c_tests()
  passed, failed = passed + c_passed, failed + c_failed
end
shell.clean_up()
print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0, true)
