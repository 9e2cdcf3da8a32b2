-- tino learn: a decision tree from a CSV table, with its gains and its accuracy.

local core = require "tino.core"
local files = require "tino.files"
local learn = require "tino.learn"
local number_option = require("tino.host.options").number_option
local outputs = require "tino.host.outputs"
local report = require "tino.learn.report"

local OUTPUTS = { "graph", "save", "rules" }

---The column that a word of the command line means. Letter case matters only where it tells two columns apart.
---@param word string
---@param columns string[]
---@param wrong_usage fun(message: string)
---@return string
local function column_named(word, columns, wrong_usage)
  local alike = {}
  for _, column in ipairs(columns) do
    if column == word then
      return column
    elseif column:lower() == word:lower() then
      alike[#alike + 1] = column
    end
  end
  if #alike ~= 1 then
    wrong_usage(("no column is named '%s'%s"):format(word, core.hint(word, columns)))
  end
  return alike[1]
end

---@param args table
---@param columns string[]
---@param wrong_usage fun(message: string)
---@return tino.learn.Options
local function options_from(args, columns, wrong_usage)
  local target = column_named(args.target, columns, wrong_usage)
  local options, ignored = { target = target, attributes = {}, categorical = {} }, { [target] = true }
  for i, word in ipairs(args.categorical) do
    options.categorical[i] = column_named(word, columns, wrong_usage)
  end
  for _, word in ipairs(args.ignore) do
    ignored[column_named(word, columns, wrong_usage)] = true
  end
  for _, column in ipairs(columns) do
    if not ignored[column] then
      table.insert(options.attributes, column)
    end
  end
  return options
end

---@param tree tino.learn.Tree
---@param args table
---@return true? ok
---@return string? problem
local function write_files(tree, args)
  local is_mermaid = args.graph and (args.graph:find "%.mmd$" or args.graph:find "%.mermaid$")
  local function graph()
    return tree:to_graph(is_mermaid and "mermaid" or "dot")
  end
  local writers = { graph = graph, save = tree.save, rules = tree.to_rules }
  for _, option in ipairs(OUTPUTS) do
    if args[option] then
      local text, problem = writers[option](tree)
      if text then
        problem = select(2, files.write(args[option], text))
      end
      if problem then
        return nil, problem
      end
    end
  end
  return true
end

---@param args table
---@param wrong_usage fun(message: string)
local function check_arguments(args, wrong_usage)
  if args.folds % 1 ~= 0 or args.folds < 0 or args.folds == 1 then
    wrong_usage "--folds must be 0, or a whole number from 2 up"
  end
  outputs.check(args, { args.file }, OUTPUTS, wrong_usage)
end

---@type tino.Command
return {
  summary = "Learn a decision tree from a CSV table.",
  declare = function(command)
    command:argument("file", "The table, whose first row names the columns.")
    command:option("--target", "The column to predict."):argname("<column>"):count "1"
    command
      :option("--method", "'tree' is tuned to predict well; 'id3' is the textbook's.", "tree")
      :choices { "tree", "id3" }
    command:option("--ignore", "A column to leave out; may be repeated."):argname("<column>"):count "*"
    command
      :option("--categorical", "A column of numbers to split by value; may be repeated.")
      :argname("<column>")
      :count "*"
    command:option("--decimal", "The decimal mark, where the table leaves it in doubt."):choices { ".", "," }
    number_option(command, "--folds", "Folds of the cross-validation; 0 skips it."):default "10"
    command:option("--graph", "Write the tree for Graphviz, or for Mermaid if the name ends in .mmd."):argname "<file>"
    command:option("--rules", "Write the tree as a tino.rules behaviour."):argname "<file>"
    command:option("--save", "Write the tree as JSON, for tino.learn.load."):argname "<file>"
  end,
  run = function(args, wrong_usage)
    check_arguments(args, wrong_usage)
    local rows, problem = learn.read_csv(args.file, { decimal = args.decimal })
    if not rows then
      return nil, problem
    end
    local options = options_from(args, rows.columns, wrong_usage)
    local learned, tree = pcall(learn[args.method], rows, options)
    if not learned then
      return nil, ("%s: %s"):format(args.file, tree)
    end
    print(report.of(tree, rows, options, { method = args.method, folds = args.folds }))
    return write_files(tree, args)
  end,
}
