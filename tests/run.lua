-- Runs the Lua and C tests of one suite, and ends with their total.
--   build/tino run tests/run.lua -- quick|long|browser [PART_OF_A_FILE_NAME]
-- A test file is named *_test.lua and returns a table of functions whose names begin with "test".
-- TINO_GC_STRESS=1 keeps the collector running all the time.

local luaunit = require "luaunit"
local shell = require "tests.support.shell"

local FOLDERS = { quick = "tests/lua", long = "tests/long", browser = "tests/browser" }
local suite, only = arg[1] or "quick", arg[2] or ""

local function run_lua_tests()
  local groups = {}
  for _, path in ipairs(shell.lines(("find %s -name '*_test.lua' 2>/dev/null | sort"):format(FOLDERS[suite]))) do
    if path:find(only, 1, true) then
      groups[#groups + 1] = { path:match "^tests/%w+/(.*)_test%.lua$", dofile(path) }
    end
  end
  if os.getenv "TINO_GC_STRESS" then
    collectgarbage("incremental", 100, 100, 7) -- no pause between cycles, and a step for every 2^7 bytes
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
if suite ~= "browser" then
  local c_passed, c_failed = run_c_tests()
  passed, failed = passed + c_passed, failed + c_failed
end
shell.clean_up()
print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0, true)
