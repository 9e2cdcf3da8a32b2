-- A sketch as Graphviz DOT.

local quoted = require("tino.diagram").dot_string

local HEADER = [[
  graph [compound=true, labelloc=t, fontname="Helvetica", fontsize=13, nodesep=0.45, ranksep=0.35, pad=0.15]
  node [shape=box, style="rounded,filled", fillcolor="#e3edfa", color="#41618c", fontname="Helvetica", fontsize=12]
  edge [color="#555555", fontcolor="#333333", fontname="Helvetica", fontsize=10, arrowsize=0.7]
]]

local LOOKS = {
  start = 'shape=point, width=0.12, color="#333333", fillcolor="#333333"',
  any = 'style="rounded,dashed", height=0.3, fontsize=10',
  final = "peripheries=2",
  history = 'shape=ellipse, style=filled, fillcolor="#fdf3d8", fontsize=10',
  rule = "style=filled",
}
local LINES = { solid = "solid", dashed = "dashed", unseen = "invis" }

---A cluster's edge is drawn to a node in it, and cut off at its border. It leaves by the last, which is usually low.
---@param box tino.Box
---@return string
local function tail_of(box)
  for i = #box.children, 1, -1 do
    local child = box.children[i]
    if child ~= box.start and child ~= box.any and child.kind ~= "history" then
      return tail_of(child)
    end
  end
  return box.id
end

---@param box tino.Box
---@return string
local function head_of(box)
  return #box.children > 0 and head_of(box.start or box.children[1]) or box.id
end

---@param lines string[]
---@param group tino.Box
---@param indent string
local function write_children(lines, group, indent)
  for _, box in ipairs(group.children) do
    if #box.children == 0 then
      local looks = LOOKS[box.kind] and ", " .. LOOKS[box.kind] or ""
      lines[#lines + 1] = ("%s%s [label=%s%s]"):format(indent, box.id, quoted(box.label), looks)
    else
      local border = group.kind == "parallel" and "dashed" or "solid"
      lines[#lines + 1] = ("%ssubgraph cluster_%s {"):format(indent, box.id)
      lines[#lines + 1] = ('%s  graph [label=%s, labeljust=l, style="rounded,filled,%s", %s]'):format(
        indent,
        quoted(box.label),
        border,
        'color="#8a97a8", fillcolor="#41618c0d", margin=14'
      )
      write_children(lines, box, indent .. "  ")
      lines[#lines + 1] = indent .. "}"
    end
  end
end

---Graphviz can't tell that a cluster's edge leads back up the page, so such an edge is written the other way round.
---@param arrow tino.Arrow
---@return string
local function edge(arrow)
  local upper, lower, attributes = arrow.from, arrow.to, { "style=" .. LINES[arrow.style] }
  if lower.order < upper.order and #upper.children + #lower.children > 0 then
    upper, lower = lower, upper
    attributes[#attributes + 1] = "dir=back"
  end
  if arrow.label ~= "" then
    attributes[#attributes + 1] = "label=" .. quoted(" " .. arrow.label .. " ")
  end
  if #upper.children > 0 then
    attributes[#attributes + 1] = "ltail=cluster_" .. upper.id
  end
  if #lower.children > 0 then
    attributes[#attributes + 1] = "lhead=cluster_" .. lower.id
  end
  return ("  %s -> %s [%s]"):format(tail_of(upper), head_of(lower), table.concat(attributes, ", "))
end

---@param sketch tino.Sketch
---@return string
return function(sketch)
  local lines = { "digraph {", HEADER .. "  label=" .. quoted(sketch.root.label) }
  write_children(lines, sketch.root, "  ")
  for _, arrow in ipairs(sketch.arrows) do
    lines[#lines + 1] = edge(arrow)
  end
  return table.concat(lines, "\n") .. "\n}\n"
end
