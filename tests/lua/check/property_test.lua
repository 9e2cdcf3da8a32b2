local lu = require "luaunit"
local play = require "tests.support.check_play"
local support = require "tests.support.check"

local function tally_of(check, seeds)
  local tally = {}
  for seed = 1, seeds do
    check(seed, tally)
  end
  return tally
end

local tests = {}

function tests.test_rule_findings_match_brute_force()
  local tally = tally_of(support.check_rules, 12)
  lu.assertTrue(tally.hidden > 0 and tally.never > 0 and tally.together > 0)
end

function tests.test_machine_findings_match_brute_force()
  local tally = tally_of(support.check_machine, 5)
  lu.assertTrue(tally.loop > 0 and tally.never > 0)
end

function tests.test_circles_match_brute_force()
  lu.assertTrue(tally_of(support.check_stack, 8).circle > 0)
end

function tests.test_no_finding_is_contradicted_in_play()
  local tally = tally_of(play, 40)
  lu.assertTrue(tally.hidden > 0 and tally.never > 0 and tally.unreachable > 0)
end

return tests
