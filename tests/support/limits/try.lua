-- Tries an area's rows of docs/limits.md:  build/tino run tests/support/limits/try.lua -- quick|long AREA

local expect = require "tino.expect"
local limits = require "tests.support.limits.init"
local shell = require "tests.support.shell"

local suite, probes, figures = arg[1], limits.probes(arg[2]), limits.documented()

local failures = 0
for _, what in ipairs(expect.sorted_names(probes)) do
  if probes[what][suite] then
    io.stderr:write(what, "\n") -- first, in case it meets a cap
    local ok, problem = xpcall(probes[what][suite], debug.traceback, figures[what])
    if not ok then
      failures = failures + 1
      io.stderr:write(problem, "\n")
    end
    collectgarbage()
  end
end
shell.clean_up()
os.exit(failures == 0, true)
