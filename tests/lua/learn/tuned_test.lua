local engine = require "tests.support.engine"
local learn = require("tino").learn
local lu = require "luaunit"
local support = require "tests.support.learn"

local tests = {}

local function tested(tree)
  local names = {}
  for _, node in ipairs(tree:nodes()) do
    names[node.attribute or "leaf"] = true
  end
  names.leaf = nil
  return names
end

local function parity(bits, spell)
  return engine.list(2 ^ bits, function(i)
    local row = { y = false }
    for bit = 1, bits do
      local set = math.floor(i / 2 ^ (bit - 1)) % 2 == 1
      row["b" .. bit], row.y = spell(set), row.y ~= set
    end
    return row
  end)
end

function tests.test_both_methods_go_on_at_zero_gain()
  local function as_number(set)
    return set and 1 or 0
  end
  for _, method in ipairs { learn.id3, learn.tree } do
    for _, bits in ipairs { 2, 3, 11 } do
      for _, spell in ipairs { tostring, as_number } do
        local rows = parity(bits, spell)
        lu.assertEquals(support.accuracy(method(rows, { target = "y" }), rows), 1)
      end
    end
  end
end

-- `y` is whether `kind` is "a" or "c", but for `noise` rows in 100.
local function noisy_rows(count, noise, add)
  local random = support.random(11)
  return engine.list(count, function(i)
    local kind = random(4)
    local row = { kind = ("abcd"):sub(kind, kind), y = (kind % 2 == 1) ~= (random(100) <= noise) }
    add(row, i, random)
    return row
  end)
end

function tests.test_ids_do_not_fool_it()
  for _, count in ipairs { 16, 400 } do
    local rows = noisy_rows(count, 10, function(row, i)
      row.a_name, row["Player ID"] = "n" .. i, row.y and i or -i
      row.orderNo = row["Player ID"]
    end)
    lu.assertEquals(tested(learn.tree(rows, { target = "y" })), { kind = true })
    lu.assertNil(tested(learn.id3(rows, { target = "y" })).kind)
  end
end

function tests.test_ids_with_gaps_do_not_fool_it()
  local rows = noisy_rows(400, 10, function(row, i)
    row.a_name = i % 3 > 0 and "n" .. i or nil
  end)
  lu.assertEquals(tested(learn.tree(rows, { target = "y" })), { kind = true })
end

function tests.test_names_that_repeat_by_chance_do_not_fool_it()
  local rows = noisy_rows(1000, 10, function(row, _, random)
    row.a_name = "n" .. random(400)
  end)
  local tuned = learn.cross_validate(rows, { target = "y" }).accuracy
  lu.assertTrue(tuned > 0.86) -- the noise leaves 0.9, and the shuffle moves this by 0.005
end

function tests.test_a_measurement_is_not_taken_for_an_id()
  local rows = engine.list(100, function(i)
    return { humid = i, other = i % 3, y = i > 60 }
  end)
  lu.assertEquals(learn.tree(rows, { target = "y" }):to_table().threshold, 60.5)
end

function tests.test_a_table_of_nothing_but_ids_is_looked_up()
  local rows = assert(learn.parse_csv "name,y\norc,flee\nrat,fight\nogre,flee\nbat,fight\n")
  lu.assertEquals(support.accuracy(learn.tree(rows, { target = "y" }), rows), 1)
end

function tests.test_noise_is_pruned_and_values_share_branches()
  local rows = noisy_rows(20000, 5, function(row, _, random)
    row.number, row.word = random(10000), "w" .. random(5)
  end)
  local tree = learn.tree(rows, { target = "y" })
  lu.assertEquals(tree:to_table(), { attribute = "kind", branches = { a = true, b = false, c = true, d = false } })
  lu.assertEquals(#tree, 3)
end

function tests.test_a_rare_pattern_in_a_large_table_is_found()
  local rows = parity(14, tostring)
  for _, row in ipairs(rows) do
    row.y = true
    for bit = 1, 10 do
      row.y = row.y and row["b" .. bit] == "true"
    end
  end
  lu.assertEquals(support.accuracy(learn.tree(rows, { target = "y" }), rows), 1)
end

function tests.test_a_chequered_board_of_numbers_is_learned()
  local random = support.random(3)
  local rows = engine.list(4000, function()
    local a, b = random(1000), random(1000)
    return { a = a, b = b, y = (math.ceil(a / 250) + math.ceil(b / 250)) % 2 }
  end)
  lu.assertTrue(learn.cross_validate(rows, { target = "y", folds = 3 }).accuracy > 0.97)
end

function tests.test_the_order_of_the_rows_does_not_matter()
  local rows = support.mixed_rows(support.random(2), 600, 5)
  local reversed = engine.list(#rows, function(i)
    return rows[#rows + 1 - i]
  end)
  for _, method in ipairs { learn.id3, learn.tree } do
    lu.assertEquals(method(reversed, { target = "y" }):save(), method(rows, { target = "y" }):save())
  end
end

function tests.test_each_nodes_counts_are_those_of_the_rows_that_reach_it()
  local rows = support.mixed_rows(support.random(4), 2000, 5)
  local tree = learn.tree(rows, { target = "y" })
  local reached = { [0] = #rows }
  for _, row in ipairs(rows) do
    for depth, step in ipairs(tree:explain(row)) do
      reached[depth] = (reached[depth] or 0) + (step.stopped and 0 or 1)
    end
  end
  for _, node in ipairs(tree:nodes()) do
    for _, count in ipairs(node.counts) do
      reached[node.depth] = reached[node.depth] - count.weight
    end
  end
  lu.assertTrue(#reached >= 2)
  for _, left_over in pairs(reached) do
    lu.assertEquals(left_over, 0)
  end
end

function tests.test_cross_validation_never_tests_on_what_it_learned_from()
  local rows = engine.list(60, function(i)
    return { name = "n" .. i, y = i <= 40 and "common" or "rare" }
  end)
  local result = learn.cross_validate(rows, { target = "y", method = "id3" })
  lu.assertEquals({ result.correct, result.total, result.labels }, { 40, 60, { "common", "rare" } })
  lu.assertEquals({ result.confusion.rare.common, result.confusion.rare.rare }, { 20, 0 })
  lu.assertEquals(learn.cross_validate(rows, { target = "y", folds = 1000 }).total, 60)
  support.raises("at least 2", learn.cross_validate, { rows[1] }, { target = "y" })
end

return tests
