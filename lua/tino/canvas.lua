-- The canvas that a scenario draws on. It checks each call, and records it as a plain table for a page to draw.

local core = require "tino.core"
local expect = require "tino.expect"

local MOST_SHAPES = 100000

---@class tino.Style
---@field fill string? "#rrggbb", or "#rrggbbaa"
---@field stroke string? likewise
---@field width number? of the stroke, in world units
---@field size number? of text, in world units
---@field align "left"|"center"|"right"|nil which part of a text is at its x
---@field agent tino.Agent? whom the shape stands for, so that a click on it picks that agent
---@field from number? with `to`, makes a circle a sector; radians from +x towards +y
---@field to number?

---One call, with its arguments and its style by name.
---@class tino.Shape: tino.Style
---@field type "view"|"grid"|"rect"|"circle"|"line"|"text"
---@field x number?
---@field y number?
---@field w number? also a grid's columns
---@field h number? also a grid's rows
---@field r number?
---@field text string?
---@field points number[]? x, y, x, y, ...
---@field blocked integer[]? a grid's runs of blocked cells along its rows: x, y, length, x, y, length, ...
---@field costly number[]? its runs of cells whose cost is not 1: x, y, length, cost, ...

---@class tino.Canvas
---@field package shapes tino.Shape[]
local Canvas = {}

local STYLE = { fill = "string", stroke = "string", width = "number", size = "number", agent = "userdata" }
local STYLES = { circle = { from = "number", to = "number" }, text = { align = "string" } }
for name, kind in pairs(STYLE) do
  STYLES.circle[name], STYLES.text[name] = kind, kind
end
local ALIGNMENTS = { left = true, center = true, right = true }

local metatable = {
  __index = function(_, name)
    return Canvas[name]
      or expect.fail("a canvas has no '%s'%s", tostring(name), core.hint(tostring(name), expect.sorted_names(Canvas)))
  end,
}

---@param value any
---@param what string
---@return number
local function finite(value, what)
  if expect.type(value, "number", what) - value ~= 0 then
    expect.fail("%s must be finite, got %s", what, tostring(value))
  end
  return value
end

---@param value any
---@param what string
---@return number
local function extent(value, what)
  if finite(value, what) < 0 then
    expect.fail("%s must be zero or more, got %s", what, tostring(value))
  end
  return value
end

---@param text string?
---@return string?
local function colour(text)
  if text and not (text:find "^#%x+$" and (#text == #"#rrggbb" or #text == #"#rrggbbaa" or #text == #"#rgb")) then
    expect.fail("a colour is written \"#rrggbb\", got '%s'", text)
  end
  return text
end

---@param canvas tino.Canvas
---@return tino.Shape[]
local function shapes_of(canvas)
  if getmetatable(canvas) ~= metatable then
    expect.fail("expected a canvas, got %s (methods are called with ':')", type(canvas))
  end
  if #canvas.shapes == MOST_SHAPES then
    expect.fail("a picture may have at most %d shapes", MOST_SHAPES)
  end
  return canvas.shapes
end

---@param style tino.Style
---@param types table<string, type>
local function check_style(style, types)
  for name, value in pairs(expect.type(style, "table", "a style that is not a colour")) do
    if type(value) ~= types[name] then
      expect.options(style, types) -- which says what is wrong, but is too slow for every shape
    end
  end
  if (style.from == nil) ~= (style.to == nil) then
    expect.fail "a sector needs both 'from' and 'to'"
  elseif style.align and not ALIGNMENTS[style.align] then
    expect.fail("unknown alignment '%s'%s", style.align, core.hint(style.align, expect.sorted_names(ALIGNMENTS)))
  elseif style.agent and getmetatable(style.agent) ~= "tino.agent" then
    expect.fail("a style's agent must be an agent, got %s", tostring(getmetatable(style.agent)))
  end
end

---@param shape tino.Shape
---@param style string|tino.Style|nil
---@return tino.Shape
local function styled(shape, style)
  if type(style) == "string" then
    shape[shape.type == "line" and "stroke" or "fill"] = colour(style)
  elseif style ~= nil then
    check_style(style, STYLES[shape.type] or STYLE)
    shape.align, shape.agent = style.align, style.agent
    shape.fill, shape.stroke = colour(style.fill), colour(style.stroke)
    shape.width = style.width and extent(style.width, "width")
    shape.size = style.size and extent(style.size, "size")
    shape.from = style.from and finite(style.from, "from")
    shape.to = style.to and finite(style.to, "to")
  end
  return shape
end

---@param kind "view"|"rect"
---@return tino.Shape
local function box(kind, x, y, w, h)
  return { type = kind, x = finite(x, "x"), y = finite(y, "y"), w = extent(w, "w"), h = extent(h, "h") }
end

---Chooses the part of the world that is shown. y goes down.
---@param x number
---@param y number
---@param w number
---@param h number
function Canvas:view(x, y, w, h)
  local shapes, view = shapes_of(self), box("view", x, y, w, h)
  if w == 0 or h == 0 then
    expect.fail "a view must have a width and a height"
  end
  shapes[#shapes + 1] = view
end

---@param x number of the left side
---@param y number of the top
---@param w number
---@param h number
---@param style string|tino.Style|nil
function Canvas:rect(x, y, w, h, style)
  table.insert(shapes_of(self), styled(box("rect", x, y, w, h), style))
end

---@param x number
---@param y number
---@param r number
---@param style string|tino.Style|nil
function Canvas:circle(x, y, r, style)
  local shapes = shapes_of(self)
  shapes[#shapes + 1] = styled({ type = "circle", x = finite(x, "x"), y = finite(y, "y"), r = extent(r, "r") }, style)
end

---@param x number
---@param y number
---@param text string|number
---@param style string|tino.Style|nil
function Canvas:text(x, y, text, style)
  local shapes = shapes_of(self)
  local words = tostring(type(text) == "number" and text or expect.type(text, "string", "the text"))
  shapes[#shapes + 1] = styled({ type = "text", x = finite(x, "x"), y = finite(y, "y"), text = words }, style)
end

---@param points any
---@param i integer
---@return any x
---@return any y
local function point_at(points, i)
  if type(points) == "userdata" then
    return points:point(i)
  end
  local point = points[i]
  if type(point) ~= "userdata" then
    expect.type(point, "table", "each point")
  end
  return point.x or point[1], point.y or point[2]
end

---@param points table|userdata a path, a list of places or of `{ x, y }`, or `{ x1, y1, x2, y2, ... }`
---@param style string|tino.Style|nil
function Canvas:line(points, style)
  local shapes, numbers = shapes_of(self), {}
  if type(points) ~= "userdata" and type(expect.type(points, "table", "points")[1]) == "number" then
    for i = 1, #points + #points % 2 do
      numbers[i] = finite(points[i], i % 2 == 1 and "each x" or "each y")
    end
  else
    for i = 1, #points do
      local x, y = point_at(points, i)
      numbers[2 * i - 1], numbers[2 * i] = finite(x, "each x"), finite(y, "each y")
    end
  end
  shapes[#shapes + 1] = styled({ type = "line", points = numbers }, style)
end

---@param shape tino.Shape
---@param cost number|false
local function add_run(shape, x, y, length, cost)
  if cost ~= 1 then
    local runs = cost and shape.costly or shape.blocked --[[@as number[] ]]
    local count = #runs
    runs[count + 1], runs[count + 2], runs[count + 3], runs[count + 4] = x, y, length, cost or nil
  end
end

---Draws the blocked cells of a grid, whose centres are whole numbers.
---@param grid tino.path.Grid
---@param style string|tino.Style|nil
function Canvas:grid(grid, style)
  local shapes = shapes_of(self)
  if getmetatable(grid) ~= "tino.grid" then
    expect.fail("expected a tino.grid, got %s", type(grid))
  end
  local width, get = grid.width, grid.get
  local shape = styled({ type = "grid", w = width, h = grid.height, blocked = {}, costly = {} }, style)
  for y = 0, shape.h - 1 do
    local start, cost = 0, get(grid, 0, y)
    for x = 1, width do
      local here = get(grid, x, y)
      if here ~= cost or x == width then
        add_run(shape, start, y, x - start, cost)
        start, cost = x, here
      end
    end
  end
  shapes[#shapes + 1] = shape
end

---Makes a canvas, and returns it with the list that it records into.
---@return tino.Canvas
---@return tino.Shape[]
return function()
  local shapes = {}
  return setmetatable({ shapes = shapes }, metatable), shapes
end
