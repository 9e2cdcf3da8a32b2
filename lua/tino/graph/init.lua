-- tino.graph: a behaviour as the text of a diagram.

local expect = require "tino.expect"
local sketch = require "tino.graph.sketch"

local WRITERS = { dot = require "tino.graph.dot", mermaid = require "tino.graph.mermaid" }

---Draws a behaviour, with its nesting and conditions.
---@param behaviour tino.Behaviour
---@param format? "dot"|"mermaid" Graphviz DOT by default
---@return string
return function(behaviour, format)
  if getmetatable(behaviour) ~= "tino.behaviour" then
    expect.fail("graph needs a behaviour, got %s", type(behaviour))
  end
  return expect.choice(format or "dot", WRITERS, "format")(sketch(behaviour:describe()))
end
