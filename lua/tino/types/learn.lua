---@meta

---@alias tino.learn.Datum string|number|boolean

---A table or an agent, with a field for each attribute. `nil` and NaN are missing values.
---@alias tino.learn.Example table|userdata

---@alias tino.learn.Method
---| "tree" # tuned to predict well
---| "id3" # the textbook's

---@class tino.learn.Rows
---@field columns string[]? in the file's order
---@field [integer] table<string, tino.learn.Datum>

---@class tino.learn.CsvOptions
---@field decimal ("."|",")? the decimal mark, where the table leaves it in doubt

---@class tino.learn.Options
---@field target string the column to predict
---@field attributes string[]? the columns to use; the earlier wins a tie
---@field categorical string[]? columns of numbers to split by value

---@class tino.learn.ValidationOptions: tino.learn.Options
---@field method tino.learn.Method? by default "tree"
---@field folds integer? by default 10
---@field seed integer? of the shuffle; by default 1

---@class tino.learn.Validation
---@field accuracy number from 0 to 1
---@field correct integer
---@field total integer
---@field labels tino.learn.Datum[] sorted
---@field confusion table<tino.learn.Datum, table<tino.learn.Datum, integer>> rows, by actual and then predicted label

---@class tino.learn.LearnerOptions
---@field attributes string[]
---@field categorical string[]?
---@field memory integer? how many examples it keeps; by default 100
---@field method tino.learn.Method? by default "tree"

---@class tino.learn.TreeSplit
---@field attribute string
---@field branches table<tino.learn.Datum, tino.learn.TreeTable>?
---@field threshold number?
---@field below tino.learn.TreeTable? for numbers up to and including the threshold
---@field above tino.learn.TreeTable?
---@field default tino.learn.Datum? in a tree written by hand, the answer for a value with no branch

---@alias tino.learn.TreeTable tino.learn.Datum|tino.learn.TreeSplit

---@class tino.learn.LabelCount
---@field label tino.learn.Datum
---@field weight number

---@class tino.learn.TreeNode
---@field label tino.learn.Datum the answer for an example that stops here
---@field share number
---@field counts tino.learn.LabelCount[]
---@field attribute string? what it tests; a leaf has none
---@field threshold number?
---@field children tino.learn.TreeNode[]
---@field parent tino.learn.TreeNode?
---@field depth integer 0 for the root
---@field values tino.learn.Datum[]? those that lead here, under a split by value
---@field branch string? what leads here, in words

---@class tino.learn.TreeStep
---@field attribute string
---@field value tino.learn.Datum?
---@field text string
---@field stopped boolean? the value is missing, or has no branch

---@class tino.learn.TreeExplanation
---@field [integer] tino.learn.TreeStep
---@field label tino.learn.Datum
---@field share number
---@field text string

---@class tino.learn.Tree
---@field target string?
---@field attributes string[]
---@field labels tino.learn.Datum[]
---@operator len: integer
local Tree = {}

---@param example tino.learn.Example
---@return tino.learn.Datum label
---@return number share the label's part of the examples at the node that answered
function Tree:predict(example) end

---The tests on an example's path.
---@param example tino.learn.Example
---@return tino.learn.TreeExplanation
function Tree:explain(example) end

---Every node, depth first.
---@return tino.learn.TreeNode[]
function Tree:nodes() end

---@return tino.learn.TreeTable
function Tree:to_table() end

---Indented lines, with each node's counts.
---@return string
function Tree:to_text() end

---A diagram, with each node's counts.
---@param format? "dot"|"mermaid" Graphviz DOT by default
---@return string
function Tree:to_graph(format) end

---The source of a `tino.rules` behaviour that decides as the tree does.
---@param options { name: string? }?
---@return string? source
---@return string? problem
function Tree:to_rules(options) end

---Versioned JSON, for `tino.learn.restore`.
---@return string
function Tree:save() end

---@class tino.learn.Learner
---@field attributes string[]
---@field memory integer
---@operator len: integer
local Learner = {}

---Copies an example's attributes, and forgets the oldest example if the memory is full.
---@param example tino.learn.Example
---@param label tino.learn.Datum
---@param weight number? by default 1
function Learner:observe(example, label, weight) end

---@param example tino.learn.Example
---@return tino.learn.Datum? label nil if it has seen nothing
---@return number share
function Learner:predict(example) end

---Its tree as it now stands, or nil if it has seen nothing.
---@return tino.learn.Tree?
function Learner:tree() end

---Versioned JSON, for `tino.learn.restore`.
---@return string
function Learner:save() end
