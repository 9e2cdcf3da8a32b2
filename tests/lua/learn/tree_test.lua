-- What any tree can do: be written by hand, explain, print, and be saved.

local learn = require("tino").learn
local lu = require "luaunit"
local support = require "tests.support.learn"

local tests = {}

local FIGHT = { attribute = "health", threshold = 20, below = "flee", above = "fight" }
local GUARD = { attribute = "enemy", branches = { none = "patrol", rat = FIGHT, orc = FIGHT, dragon = "flee" } }

local function commute_tree()
  return learn.id3(support.commute(), { target = "duration" })
end

function tests.test_a_tree_written_by_hand()
  local tree = learn.from_table(GUARD)
  lu.assertEquals(tree:to_table(), GUARD)
  lu.assertEquals({ #tree, tree.attributes }, { 6, { "enemy", "health" } })
  lu.assertEquals({ tree:predict { enemy = "orc", health = 20 } }, { "flee", 1 })
  lu.assertEquals({ tree:predict { enemy = "orc", health = 20.5 } }, { "fight", 1 })
  lu.assertEquals({ tree:predict { enemy = "imp" } }, { "flee", 0 })
  lu.assertEquals(learn.from_table({ attribute = "a", branches = { x = true }, default = false }):predict {}, false)
  lu.assertEquals(learn.from_table(false):predict {}, false)
end

function tests.test_a_wrongly_written_tree_is_refused()
  local loop = { attribute = "a", threshold = 1, below = FIGHT }
  loop.above = { attribute = "b", branches = { x = loop } }
  support.raises("contains itself", learn.from_table, loop)
  support.raises("did you mean 'branches'", learn.from_table, { attribute = "a", branch = {} })
  support.raises("needs either", learn.from_table, { attribute = "a", threshold = 1, below = "x" })
  support.raises("needs either", learn.from_table, { attribute = "a", branches = {} })
  support.raises("with an 'attribute'", learn.from_table, {})
  support.raises("got function", learn.from_table, { attribute = "a", branches = { print } })
  support.raises("NaN", learn.from_table, { attribute = "a", threshold = 0 / 0, below = 1, above = 2 })
end

function tests.test_explain_gives_the_path()
  local tree = learn.from_table(GUARD)
  lu.assertEquals(tree:explain { enemy = "rat", health = 50 }, {
    { attribute = "enemy", value = "rat", text = "enemy = rat" },
    { attribute = "health", value = 50, text = "health > 20" },
    label = "fight",
    share = 1,
    text = "fight, because enemy = rat and health > 20",
  })
  lu.assertEquals(tree:explain({ enemy = "rat", health = 5 })[2].text, "health <= 20")
  lu.assertEquals(tree:explain({ enemy = "imp" }).text, "flee, because enemy = imp has no branch")
  lu.assertEquals(tree:explain {}[1], { attribute = "enemy", text = "enemy is missing", stopped = true })
end

function tests.test_text_has_the_counts_of_figure_9()
  lu.assertEquals(tostring(commute_tree()), [[
duration  [7 long, 2 medium, 4 short]
  hour = 10am  [1 long, 4 short]
    accident = no: short  [4 short]
    accident = yes: long  [1 long]
  hour = 8am: long  [3 long]
  hour = 9am  [3 long, 2 medium]
    accident = no: medium  [2 medium]
    accident = yes: long  [3 long]] .. "]")
end

function tests.test_graphs_have_the_counts_and_keep_text_as_text()
  lu.assertStrContains(commute_tree():to_graph(), [=[n1 [label="hour?\n[7 long, 2 medium, 4 short]"]]=])
  lu.assertStrContains(commute_tree():to_graph(), 'n1 -> n5 [label=" 8am "]')
  lu.assertStrContains(commute_tree():to_graph "mermaid", 'n1 -->|"8am"| n5')
  local tree = learn.from_table { attribute = 'a"b', branches = { ["<i>"] = "x\\" } }
  lu.assertStrContains(tree:to_graph(), [[label="a\"b?"]])
  lu.assertStrContains(tree:to_graph(), [[label="x\\"]])
  lu.assertStrContains(tree:to_graph "mermaid", '|"#60;i#62;"|')
end

function tests.test_a_saved_tree_comes_back_the_same()
  local rows = support.mixed_rows(support.random(6), 300, 10)
  for _, method in ipairs { learn.id3, learn.tree } do
    local tree = method(rows, { target = "y" })
    local restored = assert(learn.restore(tree:save()))
    lu.assertEquals(restored:to_text(), tree:to_text())
    for _, row in ipairs(support.mixed_rows(support.random(7), 100, 10)) do
      lu.assertEquals({ restored:predict(row) }, { tree:predict(row) })
    end
  end
end

function tests.test_every_value_survives_saving()
  local branches = {}
  for i, value in ipairs { false, true, "true", "", "a\0b", "\233", 1, "1", 0.1, 2 ^ 60, 5e-324, math.huge } do
    branches[value] = { attribute = "\255", threshold = i % 2 == 0 and -math.huge or i / 3, below = value, above = i }
  end
  local written = { attribute = "é", branches = branches }
  lu.assertEquals(assert(learn.restore(learn.from_table(written):save())):to_table(), written)
end

local VERSION_1 = [[
{ "format": "tino.tree", "version": 1, "target": "y", "attributes": [{"name": "a"}], "labels": ["no", "yes"], "nodes": [
  {"attribute": 0, "label": 1, "counts": [ [0, 1], [1, 3] ]},
  {"parent": 0, "values": ["p"], "label": 0, "counts": [ [0, 1] ]},
  {"parent": 0, "values": ["q", 7], "label": 1, "counts": [ [1, 3] ]}
] }]]

function tests.test_version_1_is_still_read()
  local tree = assert(learn.restore("\239\187\191" .. VERSION_1:gsub("\n", "\r\n")))
  lu.assertEquals(tree:to_text(), "y  [1 no, 3 yes]\n  a = p: no  [1 no]\n  a = q or 7: yes  [3 yes]")
end

function tests.test_a_damaged_file_gets_a_message()
  for _, case in ipairs {
    { '"version": 1', '"version": 2', "version 2 of the format" },
    { "tino.tree", "other", "not a saved tree" },
    { '"p"%]', '"p"', "line 3: this is not JSON" },
    { '"parent": 0', '"parent": 2', "node 1 is not in depth-first order" },
    { '"p"', '"q"', "node 0 has two branches for one value" },
    { '"p"', "null", "is missing" },
    { '"label": 0', '"label": 9', "node 1 has an unknown label" },
    { '"attribute": 0', '"attribute": 1', "node 0 tests an unknown attribute" },
    { '"attribute": 0,', "", "node 1 has a leaf for a parent" },
    { "%[1, 3%]", "[1, -3]", "out of range" },
    { '"no"', '"yes"', "listed twice" },
    { '"labels"', '"others"', "'labels' must be a list" },
  } do
    local tree, problem = learn.restore((VERSION_1:gsub(case[1], case[2], 1)))
    lu.assertNil(tree)
    lu.assertStrContains(problem, case[3])
  end
end

return tests
