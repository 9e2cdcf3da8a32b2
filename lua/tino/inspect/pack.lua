-- A picture's form on the wire, which web/picture.js reads.

local geometry = require "tino.inspect.geometry"

local floor, max = math.floor, math.max

local STEPS_ACROSS = 16384 -- the page gets whole numbers, so many of them to the view's longer side
local STEPS_A_RADIAN = 1024
local RECT, CIRCLE, SECTOR, LINE, TEXT, GRID = 1, 2, 3, 4, 5, 6

---Numbers the styles from 0, as they are first met.
---@return fun(shape: tino.Shape): integer
---@return tino.Style[]
local function new_style_table()
  local styles, numbers = {}, {}
  return function(shape)
    local key = shape.fill or ""
    if shape.stroke or shape.size or shape.align then
      key = ("%s %s %s %s %s"):format(key, shape.stroke or "", shape.width or "", shape.size or "", shape.align or "")
    elseif shape.width then
      key = key .. " " .. shape.width
    end
    if not numbers[key] then
      numbers[key] = #styles
      styles[#styles + 1] = {
        fill = shape.fill or false,
        stroke = shape.stroke,
        width = shape.width,
        size = shape.size,
        align = shape.align,
      }
    end
    return numbers[key]
  end,
    styles
end

---The shapes that reach into the view, as one list of numbers. Each has its kind, its style, and then:
---a rect two corners; a circle x y r; a sector x y r from to; a line its count, and points; text x y; a grid nothing.
---@param shapes tino.Shape[]
---@return table
return function(shapes)
  local view, style_of, styles = geometry.view_of(shapes), new_style_table()
  local left, top, scale = view.x, view.y, STEPS_ACROSS / max(view.w, view.h)
  local numbers, count, texts, grids = {}, 0, {}, {}
  local function add(first, second)
    numbers[count + 1], numbers[count + 2], count = first, second, count + (second and 2 or 1)
  end
  local function add_point(x, y)
    add(floor((x - left) * scale + 0.5), floor((y - top) * scale + 0.5))
  end
  local function is_in_view(shape)
    local reach, l, t, r, b = shape.width or 0, geometry.bounds_of(shape)
    return r + reach >= left and b + reach >= top and l - reach <= left + view.w and t - reach <= top + view.h
  end
  for _, shape in ipairs(shapes) do
    local kind = shape.type
    if kind == "circle" and is_in_view(shape) then
      add(shape.from and SECTOR or CIRCLE, style_of(shape))
      add_point(shape.x, shape.y)
      add(floor(shape.r * scale + 0.5))
      if shape.from then
        add(floor(shape.from * STEPS_A_RADIAN), floor(shape.to * STEPS_A_RADIAN))
      end
    elseif kind == "rect" and is_in_view(shape) then
      add(RECT, style_of(shape))
      add_point(shape.x, shape.y)
      add_point(shape.x + shape.w, shape.y + shape.h)
    elseif kind == "line" and is_in_view(shape) then
      local points = shape.points --[[@as number[] ]]
      add(LINE, style_of(shape))
      add(floor(#points / 2))
      for i = 1, #points, 2 do
        add_point(points[i], points[i + 1])
      end
    elseif kind == "text" then
      add(TEXT, style_of(shape))
      add_point(shape.x, shape.y)
      texts[#texts + 1] = shape.text
    elseif kind == "grid" then
      add(GRID, style_of(shape))
      grids[#grids + 1] = { w = shape.w, h = shape.h, blocked = shape.blocked, costly = shape.costly }
    end
  end
  return {
    view = { x = left, y = top, w = view.w, h = view.h },
    scale = scale,
    numbers = table.concat(numbers, ","),
    styles = styles,
    texts = texts,
    grids = grids,
  }
end
