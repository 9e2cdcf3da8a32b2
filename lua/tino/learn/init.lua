-- Decision trees: learned from a table, learned during play, or written by hand.

local core = require("tino.core").learn
local expect = require "tino.expect"
local files = require "tino.files"
local nodes = require "tino.learn.nodes"
local pictures = require "tino.learn.pictures"
local rules = require "tino.learn.rules"
local schema = require "tino.learn.schema"
local words = require "tino.learn.words"
local written = require "tino.learn.written"

local MOST_MEGABYTES = 1024

local methods = core.tree_methods
methods.nodes = nodes.list
methods.explain = nodes.explain
methods.to_table = nodes.to_table
methods.to_text = pictures.text
methods.to_graph = pictures.graph
methods.to_rules = rules.source

---@class tino.learn
local learn = { from_table = written.from_table }

local TABLE_OPTIONS = { target = "string", attributes = "table", categorical = "table" }
local VALIDATION_OPTIONS = {
  target = "string",
  attributes = "table",
  categorical = "table",
  method = "string",
  folds = "number",
  seed = "number",
}
local LEARNER_OPTIONS = { attributes = "table", categorical = "table", memory = "number", method = "string" }

---Reads a table from a CSV file.
---@param path string
---@param options tino.learn.CsvOptions?
---@return tino.learn.Rows? rows
---@return string? problem
function learn.read_csv(path, options)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return core.parse_csv(text, options, path)
end

---Reads a table from CSV text.
---@param text string
---@param options tino.learn.CsvOptions?
---@return tino.learn.Rows? rows
---@return string? problem
function learn.parse_csv(text, options)
  return core.parse_csv(text, options)
end

---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@param method tino.learn.Method
---@return tino.learn.Tree
local function learn_with(rows, options, method)
  local settings = schema.of_rows(rows, expect.options(options, TABLE_OPTIONS))
  settings.method = method
  return core.learn(rows, settings)
end

---Learns the textbook tree: information gain, a branch for each value, and no pruning.
---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@return tino.learn.Tree
function learn.id3(rows, options)
  return learn_with(rows, options, "id3")
end

---Learns a tree that is tuned to predict well.
---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@return tino.learn.Tree
function learn.tree(rows, options)
  return learn_with(rows, options, "tree")
end

---Each attribute's information gain, in bits.
---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@return table<string, number>
function learn.gains(rows, options)
  return core.gains(rows, schema.of_rows(rows, expect.options(options, TABLE_OPTIONS)))
end

local ZERO_BY_DEFAULT = {
  __index = function()
    return 0
  end,
}

---Measures a method on rows that it did not learn from.
---@param rows tino.learn.Rows
---@param options tino.learn.ValidationOptions
---@return tino.learn.Validation
function learn.cross_validate(rows, options)
  local labels, confusion = core.cross_validate(rows, schema.of_rows(rows, expect.options(options, VALIDATION_OPTIONS)))
  table.sort(labels, words.precedes)
  local correct, total = 0, 0
  for actual, counts in pairs(confusion) do
    for _, count in pairs(counts) do
      total = total + count
    end
    correct = correct + setmetatable(counts, ZERO_BY_DEFAULT)[actual]
  end
  return { accuracy = correct / total, correct = correct, total = total, labels = labels, confusion = confusion }
end

---Makes a learner, which learns during play from its latest examples.
---@param options tino.learn.LearnerOptions
---@return tino.learn.Learner
function learn.learner(options)
  return core.create_learner(schema.of_learner(expect.options(options, LEARNER_OPTIONS)))
end

---Turns the text that `save` gave back into a tree or a learner.
---@param text string
---@return tino.learn.Tree|tino.learn.Learner|nil
---@return string? problem
function learn.restore(text)
  return core.restore(text)
end

---The same, from a file.
---@param path string
---@return tino.learn.Tree|tino.learn.Learner|nil
---@return string? problem
function learn.load(path)
  local text, problem = files.read(path, MOST_MEGABYTES)
  if not text then
    return nil, problem
  end
  return core.restore(text, path)
end

return learn
