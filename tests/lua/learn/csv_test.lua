local learn = require("tino").learn
local lu = require "luaunit"
local shell = require "tests.support.shell"

local tests = {}

local CLEAN = "name,speed,armed,choice\norc,1.5,true,flee\nrat,-2,false,fight\nelf,?,true,talk\nbat,0.25,,fight\n"
local SEMICOLONS = CLEAN:gsub(",", ";")

local FORMS = {
  semicolons = SEMICOLONS,
  tabs = CLEAN:gsub(",", "\t"),
  decimal_commas = SEMICOLONS:gsub("%.", ","),
  quoted_decimal_commas = CLEAN:gsub("(%d)%.(%d+)", '"%1,%2"'),
  quotes = CLEAN:gsub("[^,\n]+", '"%0"'),
  byte_order_mark = "\239\187\191" .. CLEAN,
  crlf = CLEAN:gsub("\n", "\r\n"),
  no_last_newline = CLEAN:sub(1, -2),
  blank_rows = "\n" .. CLEAN:gsub("\n", "\n\n,,,\n  \n"),
  spaces = CLEAN:gsub(",", " ,  "),
  title = "Encounters\n" .. CLEAN,
  padded_title = "Encounters;;;\nMade;2024;;\n;;;\n" .. SEMICOLONS,
  title_with_a_comma = "Encounters, level 2\n\n" .. CLEAN,
  empty_columns = CLEAN:gsub("([^\n]+)\n", ",%1,,\n"),
  repeated_header = CLEAN:gsub("\nelf", "\nname,speed,armed,choice%0"),
  capital_booleans = CLEAN:gsub("true", "TRUE"):gsub("false", "False"),
}

function tests.test_a_clean_table()
  lu.assertEquals(learn.parse_csv(CLEAN), {
    columns = { "name", "speed", "armed", "choice" },
    { name = "orc", speed = 1.5, armed = true, choice = "flee" },
    { name = "rat", speed = -2, armed = false, choice = "fight" },
    { name = "elf", armed = true, choice = "talk" },
    { name = "bat", speed = 0.25, choice = "fight" },
  })
end

for form, text in pairs(FORMS) do
  tests["test_reads_" .. form] = function()
    lu.assertNotEquals(text, CLEAN)
    lu.assertEquals({ learn.parse_csv(text) }, { learn.parse_csv(CLEAN) })
  end
end

local function column_x(text, options)
  local cells = {}
  for i, row in ipairs(assert(learn.parse_csv(text, options))) do
    cells[i] = row.x
  end
  return cells
end

local function problem_of(text)
  local rows, problem = learn.parse_csv(text)
  lu.assertNil(rows)
  return problem
end

function tests.test_a_column_holds_numbers_only_if_every_cell_does()
  lu.assertEquals(column_x "x\n2\n5more\n", { "2", "5more" })
  lu.assertEquals(column_x "x\n0x10\n1\n", { "0x10", "1" })
  lu.assertEquals(column_x "x\n1e3\n-Inf\n", { 1000, -math.huge })
  lu.assertEquals(column_x "x\ntrue\nmaybe\n", { "true", "maybe" })
end

function tests.test_thousands_are_told_from_fractions()
  lu.assertEquals(column_x 'x,y\n"1,234.5",a\n"2,000",b\n', { 1234.5, 2000 })
  lu.assertEquals(column_x "x;y\n1.234,5;a\n2.000;b\n", { 1234.5, 2000 })
  lu.assertEquals(column_x "x;y\n1.234;0,5\n", { 1234 })
  lu.assertEquals(column_x "x;y\n1,234;a\n", { 1.234 })
  lu.assertEquals(column_x "x,y\n1.234,a\n", { 1.234 })
  local doubtful = 'x,y\n7,a\n"1,234",b\n'
  lu.assertStrContains(problem_of(doubtful), "line 3: '1,234' in column 'x' may be a fraction or thousands")
  lu.assertEquals(column_x(doubtful, { decimal = "." }), { 7, 1234 })
  lu.assertEquals(column_x(doubtful, { decimal = "," }), { 7, 1.234 })
  lu.assertStrContains(problem_of "x;y\n1,5;a\n2.5;b\n", "the other decimal mark")
end

function tests.test_faults_name_their_line()
  lu.assertEquals(problem_of(CLEAN .. "\nimp,1\n"), "line 7: this row has 2 cells, but the header on line 1 names 4")
  lu.assertStrContains(problem_of(CLEAN .. "imp,1,5,true,flee\n"), "line 6: this row has 5 cells")
  lu.assertStrContains(problem_of((CLEAN:gsub(",armed,choice", ""))), "line 2: this row has 4 cells")
  lu.assertStrContains(problem_of "a,b,a\n1,2,3\n", "line 1: two columns are named 'a'")
  lu.assertStrContains(problem_of "a,,c\n1,2,3\n", "line 1: column 2 has values but no name")
  lu.assertStrContains(problem_of 'a,b\n1,"2\n', "line 2: a quote is never closed")
  lu.assertEquals(problem_of "\n\n", "the table is empty")
end

function tests.test_a_files_faults_name_the_file()
  local folder = shell.folder { ["ragged.csv"] = "a,b\n1,2\n3\n" }
  lu.assertStrContains(select(2, learn.read_csv(folder .. "/ragged.csv")), "ragged.csv:3: this row has 1 cell,")
  lu.assertStrContains(select(2, learn.read_csv(folder .. "/absent.csv")), "absent.csv: No such file")
end

function tests.test_thousands_may_be_grouped_with_spaces()
  local rows = assert(learn.parse_csv "a;b\n1 200,5;1 20\n-2\194\160000\194\160000;3\n4\226\128\175500;4")
  lu.assertEquals({ rows[1].a, rows[2].a, rows[3].a, rows[1].b }, { 1200.5, -2000000, 4500, "1 20" })
end

return tests
