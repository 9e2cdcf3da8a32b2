---@meta

---@alias tino.Datum string|number|boolean

---A table or an agent, with a field for each attribute. `nil` and NaN are missing values.
---@alias tino.Example table|userdata

---@alias tino.LearnMethod
---| "tree" # tuned to predict well
---| "id3" # the textbook's

---@class tino.Rows
---@field columns string[]? in the file's order
---@field [integer] table<string, tino.Datum>

---@class tino.CsvOptions
---@field decimal ("."|",")? the decimal mark, where the table leaves it in doubt

---@class tino.LearnOptions
---@field target string the column to predict
---@field attributes string[]? the columns to use; the earlier wins a tie
---@field categorical string[]? columns of numbers to split by value

---@class tino.ValidationOptions: tino.LearnOptions
---@field method tino.LearnMethod? by default "tree"
---@field folds integer? by default 10
---@field seed integer? of the shuffle

---@class tino.Validation
---@field accuracy number from 0 to 1
---@field correct integer
---@field total integer
---@field labels tino.Datum[] sorted
---@field confusion table<tino.Datum, table<tino.Datum, integer>> rows, by actual and then predicted label

---@class tino.LearnerOptions
---@field attributes string[]
---@field categorical string[]?
---@field memory integer? how many examples it keeps; by default 100
---@field method tino.LearnMethod? by default "tree"

---@class tino.TreeSplit
---@field attribute string
---@field branches table<tino.Datum, tino.TreeTable>?
---@field threshold number?
---@field below tino.TreeTable? for numbers up to and including the threshold
---@field above tino.TreeTable?
---@field default tino.Datum? in a tree written by hand, the answer for a value with no branch

---@alias tino.TreeTable tino.Datum|tino.TreeSplit

---@class tino.LabelCount
---@field label tino.Datum
---@field weight number

---@class tino.TreeNode
---@field label tino.Datum the answer for an example that stops here
---@field share number
---@field counts tino.LabelCount[]
---@field attribute string? what it tests; a leaf has none
---@field threshold number?
---@field children tino.TreeNode[]
---@field parent tino.TreeNode?
---@field depth integer 0 for the root
---@field values tino.Datum[]? those that lead here, under a split by value
---@field branch string? what leads here, in words

---@class tino.TreeStep
---@field attribute string
---@field value tino.Datum?
---@field text string
---@field stopped boolean? the value is missing, or has no branch

---@class tino.TreeExplanation
---@field [integer] tino.TreeStep
---@field label tino.Datum
---@field share number
---@field text string

---@class tino.Tree
---@field target string?
---@field attributes string[]
---@field labels tino.Datum[]
---@operator len: integer
local Tree = {}

---@param example tino.Example
---@return tino.Datum label
---@return number share the label's part of the examples at the node that answered
function Tree:predict(example) end

---The tests on an example's path.
---@param example tino.Example
---@return tino.TreeExplanation
function Tree:explain(example) end

---Every node, depth first.
---@return tino.TreeNode[]
function Tree:nodes() end

---@return tino.TreeTable
function Tree:to_table() end

---@return string
function Tree:to_text() end

---@return string
function Tree:to_dot() end

---@return string
function Tree:to_mermaid() end

---The source of a `tino.rules` behaviour that decides as the tree does.
---@param options { name: string? }?
---@return string? source
---@return string? problem
function Tree:to_rules(options) end

---Versioned JSON, for `tino.learn.restore`.
---@return string
function Tree:save() end

---@class tino.Learner
---@field attributes string[]
---@field memory integer
---@operator len: integer
local Learner = {}

---Copies an example's attributes, and forgets the oldest example if the memory is full.
---@param example tino.Example
---@param label tino.Datum
---@param weight number? by default 1
function Learner:observe(example, label, weight) end

---@param example tino.Example
---@return tino.Datum? label nil if it has seen nothing
---@return number share
function Learner:predict(example) end

---Its tree as it now stands, or nil if it has seen nothing.
---@return tino.Tree?
function Learner:tree() end

---Versioned JSON, for `tino.learn.restore`.
---@return string
function Learner:save() end
