-- A tree's nodes as Lua tables. Nothing here recurses, so a tree may be of any depth.

local core = require("tino.core").learn
local words = require "tino.learn.words"

local nodes = {}

---@param tree tino.learn.Tree
---@return tino.learn.TreeNode[]
function nodes.list(tree)
  local list = {}
  for place = 1, core.node_count(tree) do
    local node, parent_place = core.node(tree, place)
    local parent = list[parent_place]
    node.children, node.depth = {}, 0
    if parent then
      node.parent, node.depth = parent, parent.depth + 1
      node.branch = words.branch(parent, node, #parent.children == 0)
      table.insert(parent.children, node)
    end
    list[place] = node
  end
  return list
end

---@param tree tino.learn.Tree
---@return tino.learn.TreeTable
function nodes.to_table(tree)
  local list, subtrees = nodes.list(tree), {}
  for place = #list, 1, -1 do
    local node = list[place]
    if not node.attribute then
      subtrees[node] = node.label
    elseif node.threshold then
      local below, above = subtrees[node.children[1]], subtrees[node.children[2]]
      subtrees[node] = { attribute = node.attribute, threshold = node.threshold, below = below, above = above }
    else
      local branches = {}
      for _, child in ipairs(node.children) do
        for _, value in ipairs(child.values) do
          branches[value] = subtrees[child]
        end
      end
      subtrees[node] = { attribute = node.attribute, branches = branches }
    end
  end
  return subtrees[list[1]]
end

---The nodes from `place` up to the root, each with its own place.
---@param tree tino.learn.Tree
---@param place integer
---@return { node: tino.learn.TreeNode, place: integer }[]
local function ancestry(tree, place)
  local line = {}
  while place do
    local node, parent_place = core.node(tree, place)
    line[#line + 1] = { node = node, place = place }
    place = parent_place
  end
  return line
end

---@param node tino.learn.TreeNode
---@param value tino.learn.Datum?
---@return tino.learn.TreeStep
local function step_that_stops(node, value)
  local name = words.value(node.attribute)
  local text = name .. " is missing"
  if value ~= nil and value == value then
    text = ("%s = %s has no branch"):format(name, words.value(value))
  end
  return { attribute = node.attribute, value = value, text = text, stopped = true }
end

---@param tree tino.learn.Tree
---@param example tino.learn.Example
---@return tino.learn.TreeExplanation
function nodes.explain(tree, example)
  local line = ancestry(tree, core.find_stop(tree, example))
  local stop = line[1].node
  ---@type tino.learn.TreeExplanation
  local steps = { label = stop.label, share = stop.share, text = words.value(stop.label) }
  for i = #line, 2, -1 do
    local parent, child = line[i].node, line[i - 1].node
    local value = example[parent.attribute]
    local branch = words.value(value)
    if parent.threshold then
      branch = words.branch(parent, child, line[i - 1].place == line[i].place + 1)
    end
    steps[#steps + 1] = { attribute = parent.attribute, value = value, text = words.test(parent, branch) }
  end
  if stop.attribute then
    steps[#steps + 1] = step_that_stops(stop, example[stop.attribute])
  end

  local reasons = {}
  for i, step in ipairs(steps) do
    reasons[i] = step.text
  end
  if #reasons > 0 then
    steps.text = steps.text .. ", because " .. table.concat(reasons, " and ")
  end
  return steps
end

return nodes
