-- Trees and the world: predicting from an agent, and rules that decide as the tree does.

local engine = require "tests.support.engine"
local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local support = require "tests.support.learn"
local tino = require "tino"

local learn = tino.learn
local tests = {}

local function behaviour_of(tree)
  return assert(load(assert(tree:to_rules())))()
end

-- Checks the rules against the tree on each row. `variables` renames columns. Returns the names of the rules that won.
local function check_same_decisions(tree, rows, variables)
  variables = variables or {}
  local behaviour, world, winners = behaviour_of(tree), tino.world(), {}
  local tested = {}
  for _, node in ipairs(tree:nodes()) do
    tested[node.attribute or tree] = node.attribute
  end
  for _, row in ipairs(rows) do
    local values = {}
    for attribute in pairs(tested) do
      values[variables[attribute] or attribute] = row[attribute]
    end
    local agent = world:spawn(behaviour, values)
    lu.assertEquals(agent[variables[tree.target] or tree.target], (tree:predict(row)))
    winners[agent:decide()] = true
  end
  return winners
end

function tests.test_trees_and_learners_read_an_agent()
  local commuter = tino.machine "commuter" { vars = { hour = "9am", accident = "no" }, tino.state "driving" {} }
  local agent = tino.world():spawn(commuter)
  local tree = learn.id3(support.commute(), { target = "duration" })
  local learner = learn.learner { attributes = { "hour", "accident" } }
  lu.assertEquals({ tree:predict(agent) }, { "medium", 1 })
  learner:observe(agent, "medium")
  agent.accident = "yes"
  learner:observe(agent, "long")
  lu.assertEquals(tree:explain(agent).text, "long, because hour = 9am and accident = yes")
  lu.assertEquals(learner:predict(agent), "long")
  local misspelt = learn.from_table { attribute = "hours", branches = { 1 } }
  support.raises("did you mean 'hour'", misspelt.predict, misspelt, agent)
end

function tests.test_the_source_is_readable()
  lu.assertStrContains(
    learn.id3(support.commute(), { target = "duration" }):to_rules { name = "commuter" },
    [=[
return tino.rules "commuter" {
  vars = {
    hour = "10am",
    accident = "no",
    duration = "long",
  },

  rule "short" {
    when = [[hour == "10am" and accident ~= "yes"]],
    set = { duration = "short" },
  },
  rule "medium" {
    when = [[hour == "9am" and accident == "no"]],
    set = { duration = "medium" },
  },
  rule "long" {
    set = { duration = "long" },
  },
}
]=]
  )
end

function tests.test_rules_decide_as_the_tree_does_even_on_unseen_values()
  for seed = 1, 6 do
    local random = support.random(seed)
    local rows, others = support.mixed_rows(random, 150, seed % 2 * 10), support.mixed_rows(random, 200, 0)
    for i = 1, 20 do
      others[i].c1 = "unseen"
    end
    for _, method in ipairs { learn.id3, learn.tree } do
      local options = { target = "y", attributes = { "c1", "c2", "c3", seed > 4 and "c4" or nil } }
      lu.assertEquals(check_same_decisions(method(rows, options), others), { l1 = true, l2 = true, l3 = true })
    end
  end
end

function tests.test_a_label_with_many_paths_takes_several_rules()
  local rows = support.ladder(1200)
  local winners = check_same_decisions(learn.id3(rows, { target = "y", attributes = { "x" } }), rows)
  lu.assertTrue(winners["true"] and winners.true_2 and winners["false"])
end

function tests.test_awkward_values_stay_values()
  local odd_strings = { 'say "]]"', "a\\b", "two\nlines", "", "é", "x/y", "]=]", "nul\0001", ("long"):rep(100) }
  local odd_numbers = { -math.huge, -1e300, -0.5, 5e-324, 1, 1 + 2 ^ -52, math.huge }
  for _, values in ipairs { odd_strings, odd_numbers } do
    local rows = engine.list(#values, function(i)
      return { a = values[i], y = values[i] }
    end)
    check_same_decisions(learn.id3(rows, { target = "y" }), rows)
    check_same_decisions(learn.id3(rows, { target = "y", categorical = { "a" } }), rows)
  end
end

function tests.test_columns_that_cannot_be_variables_are_renamed()
  local variables = {
    ["wait time"] = "wait_time_2",
    wait_time = "wait_time",
    ["2nd"] = "value_2nd",
    ["end"] = "end_value",
    id = "id_value",
    state = "state_value",
    world = "world_value",
    ["a\nb"] = "a_b",
  }
  local random = support.random(3)
  local rows = engine.list(200, function()
    local row = { ["the answer"] = random(2) == 1 }
    for _, column in ipairs(require("tino.expect").sorted_names(variables)) do
      row[column] = random(3)
    end
    return row
  end)
  local tree = learn.id3(rows, { target = "the answer" })
  lu.assertStrContains(tree:to_rules(), 'wait_time_2 = 0, -- the column "wait time"')
  variables["the answer"] = "the_answer"
  check_same_decisions(tree, rows, variables)
end

function tests.test_a_written_tree_may_test_one_attribute_in_both_ways()
  local low = { attribute = "n", branches = { "one", "two", [9] = "never" }, default = "low" }
  local written =
    { attribute = "n", threshold = 5, below = low, above = { attribute = "n", branches = { [7] = "seven" } } }
  written.above.default = "high"
  local rows = engine.list(10, function(i)
    return { n = i }
  end)
  check_same_decisions(learn.from_table(written, { target = "y" }), rows)
  check_same_decisions(learn.from_table("always", { target = "y" }), rows)
end

function tests.test_a_column_of_two_types_cannot_be_a_variable()
  local source, problem = learn.from_table({ attribute = "a", branches = { 1, more = 2 } }):to_rules()
  lu.assertNil(source)
  lu.assertStrContains(problem, "'a' has both numbers and strings")
end

function tests.test_the_command_writes_the_rules()
  local path = shell.folder() .. "/rules.lua"
  lu.assertEquals(shell.tino("learn", "samples/learn/commute.csv", "--target", "duration", "--rules", path), 0)
  lu.assertEquals(files.read(path), learn.tree(support.commute(), { target = "duration" }):to_rules())
end

function tests.test_the_commute_sample()
  local status, output = shell.tino("run", "samples/learn/commute.lua")
  lu.assertStrContains(output, "stall = yes: long")
  lu.assertEquals(status, 0)
end

return tests
