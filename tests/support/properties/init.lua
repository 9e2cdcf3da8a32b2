-- The engine's seeded properties, as tests.

local conditions = require "tests.support.properties.conditions"
local engine = require "tests.support.engine"
local mayhem = require "tests.support.properties.mayhem"
local saves = require "tests.support.properties.saves"
local schedule = require "tests.support.properties.schedule"
local structure = require "tests.support.properties.structure"

---`effort` multiplies the number of seeds; at 1, each test takes about a quarter of a second.
return function(effort)
  local function test(property, seeds)
    return function()
      engine.for_seeds(1, seeds * effort, property)
    end
  end
  return {
    test_conditions_agree_with_lua = test(conditions.conditions_agree_with_lua, 300),
    test_rules_agree_with_a_scan = test(conditions.rules_agree_with_a_scan, 20),
    test_things_go_out_in_due_order = test(schedule.things_go_out_in_due_order, 8),
    test_states_stay_legal = test(structure.states_stay_legal, 18),
    test_reloading_the_same_code_changes_nothing = test(structure.reloading_the_same_code_changes_nothing, 18),
    test_restoring_changes_nothing = test(saves.restoring_changes_nothing, 9),
    test_restoring_under_newer_code_is_a_reload = test(saves.restoring_under_newer_code_is_a_reload, 12),
    test_restored_walkers_go_on_as_they_would_have = test(saves.walkers_go_on_as_they_would_have, 8),
    test_short_cuts_change_nothing = test(structure.short_cuts_change_nothing, 24),
    test_nothing_crashes_or_leaks = test(mayhem.nothing_crashes_or_leaks, 6),
  }
end
