-- Users' text as labels in Graphviz and Mermaid diagrams, where it must stay text.

local diagram = {}

-- Graphviz reads HTML entities and backslash escapes inside a quoted string.
local DOT_ESCAPES = { ["\\"] = "\\\\", ['"'] = '\\"', ["&"] = "&amp;", ["\n"] = "\\n" }

---Line endings become "\n", and other control characters become spaces.
---@param text string
---@return string
local function printable(text)
  return (text:gsub("\r\n?", "\n"):gsub("[^\n -~\128-\255]", " "))
end

---A DOT string, with its quotes. It suits any label but that of a `record` shape. A newline starts a new line.
---@param text string
---@return string
function diagram.dot_string(text)
  return '"' .. printable(text):gsub('[\\"&\n]', DOT_ESCAPES) .. '"'
end

---Mermaid label text, without quotes. It is safe between a flowchart's quotes and after a state diagram's colon,
---since all punctuation that means something in either becomes an entity. A newline starts a new line.
---@param text string
---@return string
function diagram.mermaid_text(text)
  local escaped = printable(text):gsub('["#$%%&*:;<>@%[\\%]_`{|}~]', function(character)
    return ("#%d;"):format(character:byte())
  end)
  return (escaped:gsub("\n", "<br>"))
end

return diagram
