local engine = require "tests.support.engine"
local learn = require("tino").learn
local lu = require "luaunit"
local support = require "tests.support.learn"

local tests = {}

local function id3(rows, options)
  options = options or {}
  options.target = "y"
  return learn.id3(rows, options)
end

function tests.test_figure_8_comes_from_table_1()
  local options = { target = "duration", attributes = { "hour", "weather", "stall", "accident" } }
  lu.assertEquals(learn.id3(support.commute(), options):to_table(), {
    attribute = "hour",
    branches = {
      ["8am"] = "long",
      ["9am"] = { attribute = "accident", branches = { no = "medium", yes = "long" } },
      ["10am"] = { attribute = "stall", branches = { no = "short", yes = "long" } },
    },
  })
  local in_file_order = learn.id3(support.commute(), { target = "duration" }):to_table()
  lu.assertEquals(in_file_order.branches["10am"].attribute, "accident")
end

function tests.test_an_unseen_or_missing_value_gets_the_nodes_majority()
  local tree = learn.id3(support.commute(), { target = "duration" })
  lu.assertEquals({ tree:predict { hour = "noon" } }, { "long", 7 / 13 })
  lu.assertEquals({ tree:predict { hour = "10am" } }, { "short", 4 / 5 })
  lu.assertEquals({ tree:predict { hour = "10am", accident = 0 / 0 } }, { "short", 4 / 5 })
  lu.assertEquals({ tree:predict { hour = "9am", accident = "no" } }, { "medium", 1 })
end

function tests.test_a_value_with_no_rows_at_a_node_gets_a_leaf_of_its_majority()
  local tree = id3(assert(learn.parse_csv "a,b,y\np,u,1\np,u,1\np,v,2\nq,u,3\nq,v,3\nq,w,3\nq,w,3\nq,v,3\n"))
  lu.assertEquals(tree:to_table().branches.p, { attribute = "b", branches = { u = 1, v = 2, w = 1 } })
  lu.assertEquals({ tree:predict { a = "p", b = "w" } }, { 1, 2 / 3 })
end

function tests.test_booleans_are_values_and_labels()
  local tree = id3 { { a = false, y = false }, { a = true, y = true }, { a = "false", y = "false" } }
  lu.assertEquals(tree:to_table().branches, { [false] = false, [true] = true, ["false"] = "false" })
  lu.assertEquals({ tree:predict { a = false } }, { false, 1 })
  lu.assertEquals(id3({ { a = 1, y = false } }):to_table(), false)
end

function tests.test_thresholds_keep_any_two_numbers_apart()
  local largest, least = 1.7976931348623157e308, 5e-324
  local numbers = { -math.huge, -largest, -1, -least, 0, least, 2 * least, 0.1, 1, 1 + 2 ^ -52, 1 + 2 ^ -51, 2 ^ 53 }
  numbers[#numbers + 1], numbers[#numbers + 2] = largest, math.huge
  for i = 1, #numbers do
    for j = i + 1, #numbers do
      local rows = { { x = numbers[i], y = "low" }, { x = numbers[j], y = "high" } }
      lu.assertEquals(support.accuracy(id3(rows), rows), 1)
    end
  end
  local between = id3({ { x = 0.1, y = 1 }, { x = 0.2, y = 2 } }):to_table()
  lu.assertEquals(between, { attribute = "x", threshold = 0.15, below = 1, above = 2 })
  lu.assertEquals(#id3 { { x = 0.0, y = 1 }, { x = -0.0, y = 2 } }, 1)
end

function tests.test_many_numbers_that_differ_in_their_last_bits_are_sorted()
  local random = support.random(5)
  local rows = engine.list(3000, function()
    local step = random(2000)
    return { x = (random(2) == 1 and 1 or -1) * (1 + step * 2 ^ -52), y = step > 700 }
  end)
  local tree = id3(rows)
  lu.assertEquals({ #tree, support.accuracy(tree, rows) }, { 5, 1 })
end

function tests.test_numbers_split_by_value_when_listed_or_mixed_with_text()
  local rows = { { x = 1, y = "a" }, { x = 2, y = "b" } }
  lu.assertEquals(id3(rows, { categorical = { "x" } }):to_table().branches, { "a", "b" })
  rows[3] = { x = "5more", y = "c" }
  lu.assertEquals(id3(rows):to_table().branches, { "a", "b", ["5more"] = "c" })
end

-- Gains as the textbook defines them, to check the fast ones against.

local function entropy(rows)
  local counts, bits = {}, 0
  for _, row in ipairs(rows) do
    counts[row.y] = (counts[row.y] or 0) + 1
  end
  for _, count in pairs(counts) do
    bits = bits - count / #rows * math.log(count / #rows, 2)
  end
  return bits
end

local function gain(rows, attribute, threshold)
  local known, parts = {}, {}
  for _, row in ipairs(rows) do
    local value = row[attribute]
    if value ~= nil then
      local key = tostring(threshold and value <= threshold or not threshold and value)
      parts[key] = parts[key] or {}
      table.insert(parts[key], row)
      table.insert(known, row)
    end
  end
  local bits = #known * entropy(known)
  for _, part in pairs(parts) do
    bits = bits - #part * entropy(part)
  end
  return bits / #rows
end

local function best_gain(rows, attribute)
  if attribute ~= "c3" then
    return gain(rows, attribute)
  end
  local best = 0
  for tenths = -20, 20 do
    best = math.max(best, gain(rows, attribute, tenths / 10 + 0.05))
  end
  return best
end

local function check_subtree(node, rows, attributes)
  if type(node) ~= "table" then
    for _, attribute in ipairs(attributes) do
      lu.assertAlmostEquals(#rows > 0 and best_gain(rows, attribute) or 0, 0, 1e-9)
    end
    return
  end
  local chosen = gain(rows, node.attribute, node.threshold)
  for _, attribute in ipairs(attributes) do
    lu.assertTrue(best_gain(rows, attribute) <= chosen + 1e-9)
  end
  for key, subtree in pairs(node.branches or { [true] = node.below, [false] = node.above }) do
    local part = {}
    for _, row in ipairs(rows) do
      local value = row[node.attribute]
      if value ~= nil and key == (node.threshold and value <= node.threshold or not node.threshold and value) then
        part[#part + 1] = row
      end
    end
    check_subtree(subtree, part, attributes)
  end
end

function tests.test_every_split_has_the_best_gain()
  for seed = 1, 8 do
    local rows = support.mixed_rows(support.random(seed), 200, seed % 2 * 10)
    local attributes = { "c1", "c2", "c3", seed > 4 and "c4" or nil }
    check_subtree(id3(rows, { attributes = attributes }):to_table(), rows, attributes)
    for attribute, found in pairs(learn.gains(rows, { target = "y" })) do
      lu.assertAlmostEquals(found, best_gain(rows, attribute), 1e-9)
    end
  end
end

function tests.test_rows_with_no_label_are_left_out()
  local tree = id3 { { a = "p", y = 1 }, { a = "p" }, { a = "p", y = 0 / 0 } }
  lu.assertEquals(tree:nodes()[1].counts, { { label = 1, weight = 1 } })
end

function tests.test_misuse_names_the_cause()
  local rows = support.commute()
  local function fails(text, options)
    support.raises(text, learn.id3, rows, options)
  end
  fails("no column is named 'duraton'; did you mean 'duration'?", { target = "duraton" })
  fails("did you mean 'hour'?", { target = "duration", attributes = { "hours" } })
  fails("did you mean 'hour'?", { target = "duration", categorical = { "hours" } })
  fails("unknown option 'atributes'", { target = "duration", atributes = {} })
  fails("the option 'target'")
  fails("is the target", { target = "hour", attributes = { "hour" } })
  fails("'hour' is named twice", { target = "duration", attributes = { "hour", "hour" } })
  fails("must be a list of names", { target = "duration", categorical = { hour = true } })
  support.raises("no rows", id3, {})
  support.raises("no labelled rows", id3, { { a = 1 }, columns = { "a", "y" } })
  support.raises("'a' must be a string, a number or a boolean, got table", id3, { { a = {}, y = 1 } })
  support.raises("each row must be a table", id3, { { a = 1, y = 1 }, 7 })
  support.raises(
    "more different labels than the limit",
    id3,
    engine.list(5000, function(i)
      return { y = i }
    end)
  )
end

return tests
