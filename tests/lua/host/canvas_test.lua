local lu = require "luaunit"
local new_canvas = require "tino.canvas"
local tino = require "tino"

local tests = {}

function tests.test_calls_are_recorded_in_order()
  local canvas, shapes = new_canvas()
  canvas:view(0, 0, 16, 9)
  canvas:rect(1, 2, 3, 4, "#102030")
  canvas:circle(1, 2, 3, { fill = "#10203080", from = 0, to = 1 })
  canvas:line({ 1, 2, 3, 4 }, "#ABCDEF")
  canvas:text(1, 2, 30, { size = 2, stroke = "#000", width = 0.5 })
  lu.assertEquals(shapes, {
    { type = "view", x = 0, y = 0, w = 16, h = 9 },
    { type = "rect", x = 1, y = 2, w = 3, h = 4, fill = "#102030" },
    { type = "circle", x = 1, y = 2, r = 3, fill = "#10203080", from = 0, to = 1 },
    { type = "line", points = { 1, 2, 3, 4 }, stroke = "#ABCDEF" },
    { type = "text", x = 1, y = 2, text = "30", size = 2, stroke = "#000", width = 0.5 },
  })
end

function tests.test_a_line_takes_places_and_pairs()
  local canvas, shapes = new_canvas()
  canvas:line { { x = 1, y = 2 }, { 3, 4 } }
  canvas:line {}
  lu.assertEquals({ shapes[1].points, shapes[2].points }, { { 1, 2, 3, 4 }, {} })
end

function tests.test_a_grid_is_recorded_as_runs_and_a_path_as_a_line()
  local canvas, shapes = new_canvas()
  local grid = assert(require("tino").path.parse("..##\n#...\n", { blocked = "#" }))
  grid:set(2, 1, 3)
  grid:set(3, 1, 3)
  canvas:grid(grid, "#000000")
  canvas:line(grid:find(0, 0, 1, 1))
  lu.assertEquals(shapes, {
    { type = "grid", w = 4, h = 2, blocked = { 2, 0, 2, 0, 1, 1 }, costly = { 2, 1, 2, 3 }, fill = "#000000" },
    { type = "line", points = { 0, 0, 1, 0, 1, 1 } },
  })
end

function tests.test_a_mistake_raises_at_the_callers_line_and_records_nothing()
  local mistakes = {
    ["canvas:cirlce(1, 2, 3)"] = "a canvas has no 'cirlce'; did you mean 'circle'?",
    ["canvas.rect(1, 2, 3, 4)"] = "methods are called with ':'",
    ["canvas:rect(1, 2, 3)"] = "h must be a number, got nil",
    ["canvas:circle(0 / 0, 2, 3)"] = "x must be finite",
    ["canvas:circle(1, 2, -3)"] = "r must be zero or more",
    ["canvas:rect(1, 2, 3, 4, 'red')"] = "a colour is written \"#rrggbb\", got 'red'",
    ["canvas:rect(1, 2, 3, 4, { fil = '#000000' })"] = "did you mean 'fill'?",
    ["canvas:rect(1, 2, 3, 4, { from = 0, to = 1 })"] = "unknown option 'from'",
    ["canvas:circle(1, 2, 3, { from = 0 })"] = "both 'from' and 'to'",
    ["canvas:line { 1, 2, 3 }"] = "each y must be a number, got nil",
    ["canvas:text(1, 2, {})"] = "the text must be a string",
    ["canvas:view(0, 0, 0, 1)"] = "a view must have a width and a height",
    ["canvas:grid {}"] = "expected a tino.grid",
  }
  for code, message in pairs(mistakes) do
    local canvas, shapes = new_canvas()
    local _, problem = pcall(load("local canvas = ...\n" .. code, "@draw.lua"), canvas)
    lu.assertStrContains(problem, "draw.lua:2: ")
    lu.assertStrContains(problem, message)
    lu.assertEquals(shapes, {})
  end
end

function tests.test_a_picture_has_a_limit()
  local canvas, shapes = new_canvas()
  lu.assertErrorMsgContains("at most 100000 shapes", function()
    while true do
      canvas:circle(0, 0, 1)
    end
  end)
  lu.assertEquals(#shapes, 100000)
end

function tests.test_a_style_may_align_a_text_and_name_an_agent()
  local canvas, shapes = new_canvas()
  local agent = tino.world({}):spawn(tino.machine "post" { tino.state "still" {} })
  canvas:text(1, 2, "post", { align = "center", agent = agent })
  lu.assertEquals(shapes, { { type = "text", x = 1, y = 2, text = "post", align = "center", agent = agent } })
  lu.assertErrorMsgContains("did you mean 'center'", canvas.text, canvas, 0, 0, "", { align = "centre" })
  lu.assertErrorMsgContains("unknown option 'align'", canvas.circle, canvas, 0, 0, 1, { align = "left" })
  lu.assertErrorMsgContains("must be an agent", canvas.circle, canvas, 0, 0, 1, { agent = agent.world })
end

return tests
