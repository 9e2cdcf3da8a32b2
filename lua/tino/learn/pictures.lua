-- A tree as indented text, and as a graph for Graphviz or Mermaid. Each shows every node's label counts.

local diagram = require "tino.diagram"
local expect = require "tino.expect"
local nodes = require "tino.learn.nodes"
local words = require "tino.learn.words"

local pictures = {}

-- Deeper lines give their depth as a number, or the text would grow as the square of the depth.
local DEEPEST_INDENT = 40

-- Leaves are filled by label, from a palette that suits colour-blind readers.
local LEAF_COLOURS = { "#bbccee", "#eeeebb", "#ccddaa", "#ffcccc", "#cceeff", "#dddddd" }

---@param depth integer
---@return string
local function indent(depth)
  return depth <= DEEPEST_INDENT and ("  "):rep(depth) or ("  "):rep(DEEPEST_INDENT) .. ("(%d) "):format(depth)
end

---@param node tino.learn.TreeNode
---@param before string
---@return string
local function bracketed_counts(node, before)
  return #node.counts > 0 and ("%s[%s]"):format(before, words.counts(node.counts)) or ""
end

---@param tree tino.learn.Tree
---@return string
function pictures.text(tree)
  local lines = {}
  for place, node in ipairs(nodes.list(tree)) do
    local head = node.parent and words.test(node.parent, node.branch) or words.value(tree.target or "label")
    local answer = node.attribute and "" or ": " .. words.value(node.label)
    lines[place] = indent(node.depth) .. head .. answer .. bracketed_counts(node, "  ")
  end
  return table.concat(lines, "\n")
end

---@param node tino.learn.TreeNode
---@return string
local function caption(node)
  local head = node.attribute and words.value(node.attribute) .. "?" or words.value(node.label)
  return head .. bracketed_counts(node, "\n")
end

---@class tino.learn.GraphSyntax
---@field head string
---@field node fun(id: string, text: string, leaf_colour: string?): string
---@field edge fun(from: string, to: string, text: string): string
---@field tail string

---@param tree tino.learn.Tree
---@param syntax tino.learn.GraphSyntax
---@return string
local function graph(tree, syntax)
  local list, colours, ids = nodes.list(tree), {}, {}
  for i, label in ipairs(tree.labels) do
    colours[label] = LEAF_COLOURS[(i - 1) % #LEAF_COLOURS + 1]
  end
  local lines = { syntax.head }
  for place, node in ipairs(list) do
    ids[node] = "n" .. place
    lines[#lines + 1] = syntax.node(ids[node], caption(node), not node.attribute and colours[node.label] or nil)
    if node.parent then
      lines[#lines + 1] = syntax.edge(ids[node.parent], ids[node], node.branch)
    end
  end
  lines[#lines + 1] = syntax.tail
  return table.concat(lines, "\n")
end

---@type tino.learn.GraphSyntax
local DOT = {
  head = 'digraph tree {\n  ordering=out\n  node [shape=box, fontname="Helvetica"]\n  edge [fontname="Helvetica"]',
  node = function(id, text, leaf_colour)
    local style = leaf_colour and (', style="rounded,filled", fillcolor="%s"'):format(leaf_colour) or ""
    return ("  %s [label=%s%s]"):format(id, diagram.dot_string(text), style)
  end,
  edge = function(from, to, text)
    return ("  %s -> %s [label=%s]"):format(from, to, diagram.dot_string(" " .. text .. " "))
  end,
  tail = "}\n",
}

---@type tino.learn.GraphSyntax
local MERMAID = {
  head = "flowchart TD",
  node = function(id, text, leaf_colour)
    if leaf_colour then
      return ('  %s("%s")\n  style %s fill:%s,color:#000'):format(id, diagram.mermaid_text(text), id, leaf_colour)
    end
    return ('  %s["%s"]'):format(id, diagram.mermaid_text(text))
  end,
  edge = function(from, to, text)
    return ('  %s -->|"%s"| %s'):format(from, diagram.mermaid_text(text), to)
  end,
  tail = "",
}

local SYNTAXES = { dot = DOT, mermaid = MERMAID }

---@param tree tino.learn.Tree
---@param format? "dot"|"mermaid"
---@return string
function pictures.graph(tree, format)
  return graph(tree, expect.choice(format or "dot", SYNTAXES, "format"))
end

return pictures
