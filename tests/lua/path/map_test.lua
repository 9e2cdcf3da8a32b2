local lu = require "luaunit"
local files = require "tino.files"
local shell = require "tests.support.shell"
local tino = require "tino"

local tests = {}

local HEADER = "type octile\nheight 2\nwidth 4\nmap\n"
local MAP = HEADER .. ".GS@\nTW.O\n"

local function drawn(grid)
  local cells = {}
  for y = 0, grid.height - 1 do
    for x = 0, grid.width - 1 do
      cells[#cells + 1] = grid:get(x, y) or "#"
    end
    cells[#cells + 1] = "/"
  end
  return table.concat(cells)
end

function tests.test_a_map_reads_the_same_however_it_was_saved()
  for _, text in ipairs {
    MAP,
    MAP:sub(1, -2),
    MAP:upper(),
    MAP:lower(),
    "\239\187\191" .. MAP,
    (MAP:gsub("\n", "\r\n")),
    (MAP:gsub("\n", "\r")),
    (MAP:gsub("\n", " \t\n\n")),
    (MAP:gsub("height 2\nwidth 4", "width\t4\nheight  2")),
    "\n...#\n##.#\n  ",
  } do
    lu.assertEquals(drawn(assert(tino.path.parse(text))), "111#/##1#/")
  end
end

function tests.test_a_legend_of_ones_own()
  local grid = tino.path.parse("T~x\n   \no.#", { blocked = "x", costs = { ["~"] = 3 } })
  lu.assertEquals(drawn(grid), "13#/111/111/")
  lu.assertErrorMsgContains("can't be 0", tino.path.parse, ".", { costs = { ["~"] = 0 } })
  lu.assertErrorMsgContains("a cost factor must be", tino.path.parse, ".", { costs = { ["~"] = -2 } })
  lu.assertErrorMsgContains("one ASCII character", tino.path.parse, ".", { costs = { mud = 2 } })
end

function tests.test_each_fault_has_its_line()
  for _, case in ipairs {
    { "", "line 1: the map is empty" },
    { (MAP:gsub("octile", "hex")), "line 1: expected 'type octile', got 'type hex'" },
    { (MAP:gsub("width", "wide")), "line 3: expected 'width N', got 'wide 4'" },
    { (MAP:gsub("map\n", "")), "line 4: expected 'map', got '.GS@'" },
    { (MAP:gsub("2", "-2")), "line 2: the height must be a whole number from 1 to 16384, got '-2'" },
    { (MAP:gsub("4", "99999999999999999999")), "line 3: the width must be a whole number from 1 to 16384" },
    { "type octile\nheight 16000\nwidth 16000\nmap\n", "line 3: 16000 by 16000 is past the limit" },
    { HEADER .. "....\n...\n", "line 6: this row has 3 cells, but the map is 4 wide" },
    { HEADER .. "....\n", "line 5: the map ends after 1 of its 2 rows" },
    { MAP .. "....\n", "line 7: this row is past the map's height of 2" },
    { "..\n.?\n", "line 2: unknown cell '?' at x = 1" },
    { "..\n\226\150\136\n", "line 2: the byte 0xE2 at x = 0 is not a printable ASCII character" },
    { ("."):rep(20000), "line 1: this row is past the limit of 16384 cells" },
  } do
    local grid, problem = tino.path.parse(case[1])
    lu.assertNil(grid)
    lu.assertStrContains(problem, case[2])
  end
end

function tests.test_a_map_file_needs_its_header()
  local folder = shell.folder { ["rows.map"] = "..\n.#\n", ["rows.txt"] = "..\n.#\n" }
  local _, problem = tino.path.load(folder .. "/rows.map")
  lu.assertEquals(problem, folder .. "/rows.map:1: expected 'type octile', got '..'")
  lu.assertEquals(drawn(tino.path.load(folder .. "/rows.map", { blocked = "#" })), "11/1#/")
  lu.assertEquals(drawn(tino.path.load(folder .. "/rows.txt")), "11/1#/")
  lu.assertStrContains(select(2, tino.path.load(folder .. "/absent.map")), "absent.map")
end

function tests.test_the_command()
  local folder = shell.folder { ["a.map"] = MAP }
  local map, png = folder .. "/a.map", folder .. "/a.png"
  local status, output = shell.tino("path", map, 0, 0, 2, 1, "--algorithm", "astar", "--png", png)
  lu.assertEquals({ status, output }, { 0, "cost 3.00000, 4 cells, 3 expanded by A*\n" })
  lu.assertEquals(files.read(png):sub(2, 4), "PNG")
  lu.assertEquals({ shell.tino("path", map, 0, 0, 3, 1) }, { 1, "tino: the goal (3, 1) is blocked\n" })
  lu.assertStrContains(select(2, shell.tino("path", map, 0, 0, 3, 1, "--nearest")), "nearest cell, (2, 1)")
  lu.assertEquals(shell.tino("path", map, 0, 0, 2, 1, "--png", folder .. "/absent/a.png"), 1)
  lu.assertEquals(shell.tino("path", map, 0, 0, 1.5, 1), 2)
end

function tests.test_a_margin_of_spaces_is_no_part_of_plain_rows()
  for _, text in ipairs { "..# \n.#.  \n", "    ..#\n    .#.\n  ", "\t..#\n\t.#.\t" } do
    local grid = assert(tino.path.parse(text))
    lu.assertEquals({ grid.width, grid.height, grid:get(2, 0), grid:get(2, 1) }, { 3, 2, false, 1 })
  end
  for _, text in ipairs { " ## \n ## ", " .# \n # .", ".#  \n .# " } do
    lu.assertEquals(assert(tino.path.parse(text)).width, 4)
  end
  lu.assertEquals(assert(tino.path.parse(" .. \n .. ", { blocked = " " })).width, 4)
end

return tests
