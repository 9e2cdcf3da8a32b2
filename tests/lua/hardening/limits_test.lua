-- Up to a limit things work, and past it comes a refusal that names it.
-- Not under LuaJIT: it runs in the tino program.

local expect = require "tino.expect"
local limits = require "tests.support.limits.init"
local lu = require "luaunit"

local tests = limits.tests "quick"

function tests.test_the_table_lists_the_limits_that_are_tested_and_no_others()
  lu.assertEquals(expect.sorted_names(limits.documented()), expect.sorted_names(limits.tested()))
end

return tests
