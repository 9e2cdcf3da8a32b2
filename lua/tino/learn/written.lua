-- Trees written by hand: from nested tables to the flat lists that the core takes.

local core = require "tino.core"
local expect = require "tino.expect"
local words = require "tino.learn.words"

local written = {}

-- A subtree that is used in several places is copied to each, which can multiply.
local MOST_NODES = 1000000

local SPLIT_FIELDS =
  { attribute = "string", branches = "table", threshold = "number", below = "any", above = "any", default = "any" }

---A subtree that is yet to be listed.
---@class tino.learn.PendingSubtree
---@field subtree tino.learn.TreeTable
---@field values tino.learn.Datum[] those that lead to it
---@field parent integer?
---@field depth integer?

---@param value any
---@return boolean
local function is_datum(value)
  return type(value) == "string" or type(value) == "boolean" or (type(value) == "number" and value == value)
end

---Numbers values from 1, in the order in which they are first given.
---@return fun(value: tino.learn.Datum): integer
---@return tino.learn.Datum[]
local function numbering()
  local list, places = {}, {}
  local function place_of(value)
    if not places[value] then
      list[#list + 1] = value
      places[value] = #list
    end
    return places[value]
  end
  return place_of, list
end

---Values that lead to one subtree share a child.
---@param split table
---@return tino.learn.PendingSubtree[]
local function children_by_value(split)
  local values, children, by_subtree = {}, {}, {}
  for value, subtree in pairs(split.branches) do
    if not is_datum(value) or subtree ~= subtree then
      expect.fail("the branches of '%s' must lead from strings, numbers or booleans to subtrees", split.attribute)
    end
    values[#values + 1] = value
  end
  table.sort(values, words.precedes)
  for _, value in ipairs(values) do
    local subtree = split.branches[value]
    if not by_subtree[subtree] then
      by_subtree[subtree] = { subtree = subtree, values = {} }
      children[#children + 1] = by_subtree[subtree]
    end
    table.insert(by_subtree[subtree].values, value)
  end
  return children
end

---@param split table
---@return tino.learn.PendingSubtree[]
local function children_of(split)
  if not expect.options(split, SPLIT_FIELDS).attribute then
    expect.fail "a subtree must be a label, or a table with an 'attribute'"
  end
  local has_any_side = split.threshold or split.below ~= nil or split.above ~= nil
  if split.branches and next(split.branches) ~= nil and not has_any_side then
    return children_by_value(split)
  elseif not split.branches and split.threshold and split.below ~= nil and split.above ~= nil then
    return { { subtree = split.below, values = {} }, { subtree = split.above, values = {} } }
  end
  expect.fail("the split on '%s' needs either 'branches', or 'threshold', 'below' and 'above'", split.attribute)
  return {}
end

---Gives each split that has no default the label that most branches under it end in; the first written, of a tie.
---@param nodes table[]
local function choose_defaults(nodes)
  local tallies = {}
  for place = #nodes, 1, -1 do
    local node = nodes[place]
    local tally = tallies[place] or { [node.label] = math.max(node.value_count, 1) }
    local best, parent_tally = next(tally), tallies[node.parent] or {}
    for label, count in pairs(tally) do
      if count > tally[best] or (count == tally[best] and label < best) then
        best = label
      end
      parent_tally[label] = (parent_tally[label] or 0) + count
    end
    node.label = node.label or best
    tallies[place], tallies[node.parent or 0] = nil, parent_tally
  end
end

---Makes a tree from the form that `tree:to_table()` gives.
---@param root tino.learn.TreeTable
---@param options { target: string? }?
---@return tino.learn.Tree
function written.from_table(root, options)
  local target = expect.options(options, { target = "string" }).target
  local attribute_place, attributes = numbering()
  local label_place, labels = numbering()
  local function checked_label(label)
    if not is_datum(label) then
      expect.fail("a label must be a string, a number or a boolean, got %s", label ~= label and "NaN" or type(label))
    end
    return label_place(label)
  end

  local nodes, values = {}, {}
  local path, depths = {}, {} -- the splits above the subtree in hand, and where each was last seen
  local pending = { { subtree = root, values = {}, depth = 1 } }
  while #pending > 0 do
    local item = table.remove(pending)
    local subtree, node = item.subtree, { parent = item.parent, value_count = #item.values }
    nodes[#nodes + 1] = node
    if #nodes > MOST_NODES then
      expect.fail("the tree has more nodes than the limit of %d", MOST_NODES)
    end
    for _, value in ipairs(item.values) do
      values[#values + 1] = value
    end
    if type(subtree) ~= "table" then
      node.label = checked_label(subtree)
    else
      local children, seen_at = children_of(subtree), depths[subtree]
      if seen_at and seen_at < item.depth and path[seen_at] == subtree then
        expect.fail("the split on '%s' contains itself", subtree.attribute)
      end
      path[item.depth], depths[subtree] = subtree, item.depth
      node.attribute, node.threshold = attribute_place(subtree.attribute), subtree.threshold
      node.label = subtree.default ~= nil and checked_label(subtree.default) or nil
      for i = #children, 1, -1 do
        children[i].parent, children[i].depth = #nodes, item.depth + 1
        pending[#pending + 1] = children[i]
      end
    end
  end
  choose_defaults(nodes)
  return core.learn.create_tree({ attributes = attributes, categorical = {}, target = target }, labels, values, nodes)
end

return written
