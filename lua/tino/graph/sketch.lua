-- What a behaviour's graph shows, whatever the format: nested boxes, and arrows between them.

local expect = require "tino.expect"

---@class tino.Box
---@field id string
---@field order integer its node's place in written order; 0 for a start or an any
---@field kind string a node's kind; or "start", the dot that points at where a group begins; or "any", its every state
---@field label string
---@field parent tino.Box?
---@field children tino.Box[] a box with any is a group
---@field start tino.Box?
---@field any tino.Box?

---@class tino.Arrow
---@field from tino.Box
---@field to tino.Box
---@field label string
---@field style "solid"|"dashed"|"unseen" an unseen one only keeps boxes in order

---@class tino.Sketch
---@field root tino.Box
---@field arrows tino.Arrow[]

local WIDTH = 36 -- bytes in a line of a label, unless one word is longer

---Joins pieces with spaces, into lines that fit if they can.
---@param pieces fun(): string?
---@return string[]
local function fill(pieces)
  local lines = {}
  for piece in pieces do
    if #lines > 0 and #lines[#lines] + #piece < WIDTH then
      lines[#lines] = lines[#lines] .. " " .. piece
    else
      lines[#lines + 1] = piece
    end
  end
  return lines
end

---Breaks lines before `and`, `or` and `if`, and elsewhere only if it must.
---@param text string
---@return string
local function wrapped(text)
  local clauses = text:gsub("%s+", " "):gsub(" ([%w_]+)", { ["and"] = "\nand", ["or"] = "\nor", ["if"] = "\nif" })
  local lines = fill(clauses:gmatch "[^\n]+")
  for i, line in ipairs(lines) do
    lines[i] = table.concat(fill(line:gmatch "%S+"), "\n")
  end
  return table.concat(lines, "\n")
end

---@param value any
---@return string
local function shown(value)
  if type(value) == "number" then
    return ("%.14g"):format(value)
  end
  return tostring(value)
end

---@param node tino.NodeDescription
---@return string
local function terms_of_rule(node)
  local terms = {}
  for _, name in ipairs { "priority", "weight", "cooldown", "once", "commit" } do
    local value = node[name]
    if value and value ~= 0 then
      terms[#terms + 1] = value == true and name or name .. " " .. shown(value)
    end
  end
  return table.concat(terms, ", ")
end

---@param transition tino.TransitionDescription
---@return string
local function label_of_transition(transition)
  return wrapped(transition.cause .. (transition.first and " (first)" or ""))
end

---Its name, and then whatever about it no arrow shows.
---@param node tino.NodeDescription
---@return string
local function label_of_node(node)
  local lines = { node.name }
  local function add(text)
    lines[#lines + 1] = text ~= "" and wrapped(text) or nil
  end
  if node.kind == "history" then
    add(node.deep and "(deep history)" or "(history)")
  elseif node.kind == "rule" then
    add(node.when and "when " .. node.when or "")
    add(terms_of_rule(node))
  end
  add(node.kind == "parallel" and "(parallel)" or "")
  add(node.policy and node.policy ~= "first" and "policy: " .. node.policy or "")
  add(node.slots and node.slots .. " slots" or "")
  for _, name in ipairs(expect.sorted_names(node.set)) do
    local value = node.set[name]
    add(("set %s = %s"):format(name, type(value) == "string" and '"' .. value .. '"' or shown(value)))
  end
  for _, name in ipairs(expect.sorted_names(node.drift)) do
    add(("drift %s: %s"):format(name, shown(node.drift[name])))
  end
  for _, transition in ipairs(node.transitions) do
    add(#transition.to == 0 and label_of_transition(transition) or "")
  end
  return table.concat(lines, "\n")
end

---@param id string
---@param kind string
---@param label string
---@param parent tino.Box?
---@return tino.Box
local function add_box(id, kind, label, parent)
  local box = { id = id, order = 0, kind = kind, label = label, parent = parent, children = {} }
  if parent then
    table.insert(parent.children, box)
  end
  return box
end

---@param group tino.Box
---@return tino.Box
local function start_of(group)
  group.start = group.start or add_box(group.id .. "_start", "start", "", group)
  return group.start
end

---@param group tino.Box
---@return tino.Box
local function any_of(group)
  local label = group.kind == "stack" and "any action" or "any state"
  group.any = group.any or add_box(group.id .. "_any", "any", label, group)
  return group.any
end

---@param box tino.Box?
---@param group tino.Box
---@return boolean
local function lies_within(box, group)
  while box and box ~= group do
    box = box.parent
  end
  return box ~= nil and #group.children > 0
end

---No format can join a group's edge to what is inside it, so a box inside stands in for the group.
---@param sketch tino.Sketch
---@param from tino.Box
---@param to tino.Box
---@param label string
---@param style string
local function add_arrow(sketch, from, to, label, style)
  local tail = lies_within(to, from) and any_of(from) or from
  local head = lies_within(from, to) and start_of(to) or to
  table.insert(sketch.arrows, { from = tail, to = head, label = label, style = style })
end

---@param sketch tino.Sketch
---@param node tino.NodeDescription
---@param box tino.Box
---@param by_path table<string, tino.Box>
local function add_arrows(sketch, node, box, by_path)
  local previous = nil
  for _, child in ipairs(node.policy and box.children or {}) do
    if previous and child.kind == "rule" then
      local ordered = node.policy == "first"
      add_arrow(sketch, previous, child, ordered and "else" or "", ordered and "dashed" or "unseen")
    end
    previous = child
  end
  for _, path in ipairs(node.starts) do
    if node.kind == "history" then
      add_arrow(sketch, box, by_path[path], "default", "dashed")
    else
      add_arrow(sketch, start_of(box), by_path[path], node.kind == "stack" and "idle" or "", "solid")
    end
  end
  for _, transition in ipairs(node.transitions) do
    for _, path in ipairs(transition.to) do
      local style = transition.trigger == "needs" and "dashed" or "solid"
      add_arrow(sketch, box, by_path[path], label_of_transition(transition), style)
    end
  end
end

---@param description tino.Description
---@return tino.Sketch
return function(description)
  local boxes, by_path = {}, {}
  description.nodes[1].name = description.name -- a variant's root has its base's name
  for index, node in ipairs(description.nodes) do
    boxes[index] = add_box("n" .. index, node.kind, label_of_node(node), boxes[node.parent])
    boxes[index].order = index
    by_path[node.path] = boxes[index]
  end
  local sketch = { root = boxes[1], arrows = {} }
  for index, node in ipairs(description.nodes) do
    add_arrows(sketch, node, boxes[index], by_path)
  end
  for index, node in ipairs(description.nodes) do
    -- A parallel state has a dot only if something inside restarts it.
    local parent = boxes[node.parent]
    if node.initial and parent.start and #description.nodes[node.parent].starts == 0 then
      add_arrow(sketch, parent.start, boxes[index], "", "solid")
    end
  end
  return sketch
end
