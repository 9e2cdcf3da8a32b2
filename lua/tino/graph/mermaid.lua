-- A sketch as a Mermaid flowchart. Mermaid's state diagrams can't join states that lie in different parents.

local escaped = require("tino.diagram").mermaid_text

local SHAPES = { start = '(("%s"))', any = '>"%s"]', final = '((("%s")))', history = '(["%s"])', rule = '["%s"]' }
local LINES = { solid = "-->", dashed = "-.->", unseen = "~~~" }

---@param lines string[]
---@param box tino.Box
---@param indent string
local function write_box(lines, box, indent)
  local label = box.label == "" and " " or escaped(box.label)
  if #box.children == 0 then
    lines[#lines + 1] = indent .. box.id .. (SHAPES[box.kind] or '("%s")'):format(label)
    return
  end
  -- A subgraph's title has room for one line, so the rest goes in a note.
  local title, rest = box.label:match "^([^\n]*)\n?(.*)$"
  lines[#lines + 1] = ('%ssubgraph %s["%s"]'):format(indent, box.id, title == "" and " " or escaped(title))
  lines[#lines + 1] = indent .. "  direction TB"
  if rest ~= "" then
    lines[#lines + 1] = ('%s  %s_note[/"%s"/]'):format(indent, box.id, escaped(rest))
  end
  for _, child in ipairs(box.children) do
    write_box(lines, child, indent .. "  ")
  end
  lines[#lines + 1] = indent .. "end"
end

---@param sketch tino.Sketch
---@return string
return function(sketch)
  local lines = { "flowchart TB" }
  write_box(lines, sketch.root, "  ")
  for _, arrow in ipairs(sketch.arrows) do
    local label = arrow.label ~= "" and ('|"%s"|'):format(escaped(arrow.label)) or ""
    lines[#lines + 1] = ("  %s %s%s %s"):format(arrow.from.id, LINES[arrow.style], label, arrow.to.id)
  end
  return table.concat(lines, "\n") .. "\n"
end
