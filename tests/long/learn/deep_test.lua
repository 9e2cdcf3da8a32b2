-- Nothing may recurse by a tree's depth.

local learn = require("tino").learn
local lu = require "luaunit"
local support = require "tests.support.learn"

local tests = {}

local function check_every_use(tree, rows)
  local deepest = 0
  for _, node in ipairs(tree:nodes()) do
    deepest = math.max(deepest, node.depth)
  end
  lu.assertEquals(deepest, #rows - 1)
  local ends = { rows[1], rows[2], rows[#rows - 1], rows[#rows] }
  lu.assertEquals(#tree:explain(rows[1]) + #tree:explain(rows[#rows]), #rows)
  lu.assertEquals(support.accuracy(assert(learn.restore(tree:save())), ends), 1)
  lu.assertEquals(support.accuracy(learn.from_table(tree:to_table()), ends), 1)
  for _, text in ipairs { tree:to_text(), tree:to_graph(), tree:to_graph "mermaid" } do
    lu.assertTrue(#text > #tree and #text < 200 * #tree)
  end
end

function tests.test_a_learned_tree_10000_deep()
  local rows = support.ladder(10000)
  check_every_use(learn.id3(rows, { target = "y" }), rows)
end

function tests.test_a_written_tree_30000_deep()
  local rows = support.ladder(30000)
  local subtree = rows[#rows].y
  for i = #rows - 1, 1, -1 do
    subtree = { attribute = "x", threshold = i, below = rows[i].y, above = subtree }
  end
  check_every_use(learn.from_table(subtree), rows)
end

return tests
