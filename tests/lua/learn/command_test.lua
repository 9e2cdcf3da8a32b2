-- Not under LuaJIT: it tests the tino program.

local files = require "tino.files"
local learn = require("tino").learn
local lu = require "luaunit"
local shell = require "tests.support.shell"

local tests = {}

local COMMUTE = "samples/learn/commute.csv"

local function expect_run(wanted_status, wanted_text, ...)
  local status, output = shell.tino(...)
  lu.assertStrContains(output, wanted_text)
  lu.assertEquals(status, wanted_status)
  return output
end

function tests.test_it_prints_the_tree_the_gains_and_the_accuracy()
  local output =
    expect_run(0, "hour = 8am: long  [3 long]", "learn", COMMUTE, "--target", "Duration", "--method", "id3")
  lu.assertStrContains(output, "bits:\n  hour      0.768\n  accident  0.496\n")
  local correct = output:match "accuracy, in 10 folds: [%d.]+%% %((%d+) of 13%)"
  local long, medium, short = output:match "short\n  long +(%d+).-\n  medium +%d+ +(%d+).-\n  short +%d+ +%d+ +(%d+)"
  lu.assertEquals(long + medium + short, tonumber(correct))
end

function tests.test_it_writes_the_graphs_and_the_saved_tree()
  local folder = shell.folder()
  expect_run(
    0,
    "duration",
    "learn",
    COMMUTE,
    "--target",
    "duration",
    "--graph",
    folder .. "/t.dot",
    "--save",
    folder .. "/t.json"
  )
  local tree = assert(learn.load(folder .. "/t.json"))
  lu.assertEquals(tree:predict { hour = "10am", accident = "no" }, "short")
  lu.assertEquals(files.read(folder .. "/t.dot"), tree:to_graph())
  expect_run(0, "duration", "learn", COMMUTE, "--target", "duration", "--graph", folder .. "/t.mmd")
  lu.assertEquals(files.read(folder .. "/t.mmd"), tree:to_graph "mermaid")
end

function tests.test_options_choose_the_columns()
  local output =
    expect_run(0, "accident =", "learn", COMMUTE, "--target", "duration", "--ignore", "hour", "--folds", "0")
  lu.assertNotStrContains(output, "hour")
  lu.assertNotStrContains(output, "accuracy")
  local path = shell.folder { ["t.csv"] = "x,y\n1,a\n2,b\n" } .. "/t.csv"
  expect_run(0, "x <= 1.5: a", "learn", path, "--target", "y")
  expect_run(0, "x = 1: a", "learn", path, "--target", "y", "--categorical", "x")
end

function tests.test_it_says_what_it_could_not_use()
  local path = shell.folder { ["t.csv"] = "x,y\n1,a\n2,a\n3,a\n4,B\n5,b\n6,b\nN/A,b\n7,\n" } .. "/t.csv"
  local output = expect_run(0, "left out 1 of 8 rows for having no y", "learn", path, "--target", "y")
  lu.assertStrContains(output, 'x was read as text, not numbers, because it holds "N/A"')
  lu.assertStrContains(output, 'y holds both "B" and "b"')
end

function tests.test_failures_give_a_message_and_a_status()
  local folder = shell.folder { ["ragged.csv"] = "a,b\n1,2\n3\n", ["bare.csv"] = "a,b\n" }
  expect_run(1, "ragged.csv:3: this row has 1 cell", "learn", folder .. "/ragged.csv", "--target", "b")
  expect_run(1, "bare.csv: there are no rows", "learn", folder .. "/bare.csv", "--target", "b")
  expect_run(1, "no/t.json: No such file", "learn", COMMUTE, "--target", "duration", "--save", folder .. "/no/t.json")
  expect_run(2, "did you mean 'duration'?", "learn", COMMUTE, "--target", "duraton")
  expect_run(2, "--folds must be", "learn", COMMUTE, "--target", "duration", "--folds", "1")
  expect_run(
    2,
    "bare.csv, which this command reads",
    "learn",
    folder .. "/bare.csv",
    "--save",
    folder .. "/./bare.csv",
    "--target",
    "b"
  )
end

function tests.test_the_restaurant_sample()
  expect_run(0, "leave, because patrons = full and minutes = 10-30", "run", "samples/learn/restaurant.lua")
end

return tests
