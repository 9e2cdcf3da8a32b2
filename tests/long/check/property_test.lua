local lu = require "luaunit"
local play = require "tests.support.check_play"
local support = require "tests.support.check"

local function many(check, kind)
  return function()
    local tally = {}
    for seed = 101, 200 do
      check(seed, tally)
    end
    lu.assertTrue(tally[kind] > 10)
  end
end

return {
  test_many_rule_sets = many(support.check_rules, "together"),
  test_many_machines = many(support.check_machine, "loop"),
  test_many_plays = many(play, "unreachable"),
  test_many_stacks = many(support.check_stack, "circle"),
}
