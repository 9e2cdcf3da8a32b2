local files = require "tino.files"
local lu = require "luaunit"
local rail = require("tino").rail
local railway = require "tests.support.railway"
local shell = require "tests.support.shell"

local PATH = "tests/fuzz/seeds/rail_map/small.map"
local TEXT = assert(files.read(PATH))

local tests = {}

function tests.test_reads_every_record()
  local map = assert(rail.load(PATH))
  lu.assertEquals({ map.width, map.height, map:level(22, 8), map:kind(16, 3) }, { 32, 10, 2, "river" })
  lu.assertEquals(map:towns(), { { id = 0, x = 14, y = 7, population = 120, name = "Little Snoring" } })
  lu.assertEquals(map:industries(), {
    { id = 0, x = 2, y = 2, width = 2, height = 1, name = "Coal Mine", produces = { COAL = 96 }, accepts = {} },
    { id = 3, x = 28, y = 2, width = 1, height = 1, name = "Power Station", produces = {}, accepts = { "COAL" } },
  })
  railway.refused("a bridge passes above", map:build "depot 17 8 17 7")
  railway.refused("sink to a tunnel", map:build "lower 23 8")
  railway.route(map, { from = { industry = 0 }, to = { industry = 3 } })
end

function tests.test_as_people_save_it()
  local clean = assert(rail.parse(TEXT))
  for _, text in ipairs {
    "\239\187\191" .. TEXT:gsub("\n", "\r\n"),
    (TEXT:gsub("\n", "  \n\n")),
    (TEXT:gsub("(%d) ", "%1\t"):gsub("\nsize", "\nSIZE")),
    TEXT:sub(1, -2),
  } do
    local map = assert(rail.parse(text))
    lu.assertEquals({ railway.fingerprint(map), map:industries() }, { railway.fingerprint(clean), clean:industries() })
  end
end

function tests.test_damage_names_its_line()
  for _, case in ipairs {
    { "^", "My map\n", "1: a railway map begins with 'tinomap 1', not 'My map'" },
    { "tinomap 1", "tinomap 2", "1: this is version 2" },
    { "size 32 10", "size 4000 4000", "6: the file is too short for a map of 4000 by 4000" },
    { "size 32 10", "size 99999999999999999999 10", "6: the width must be a whole number from 8 to 4096" },
    { "town 0 14 7", "town 0 14 70", "7: y must be a whole number from 1 to 8, got '70'" },
    { "COAL:96", "COAL:", "8: a cargo's amount is missing" },
    { "industry 3", "industry 0", "9: ids must rise" },
    { "itile 3 2 0", "itile 3 2 1", "11: no industry 1" },
    { "itile 3 2 0", "itile 2 2 0", "11: tile 2,2 is listed twice" },
    { "house", "hovel", "13: expected town, industry" },
    { "bridge 16 8 19 8", "bridge 16 8 19 7", "14: the two ends must be in one row" },
    { "tunnel 21 8", "tunnel 20 8", "15: both ends must be tiles of kind 'U'" },
    { "heights\n1", "heights\n", "17: row 0 of the heights must have 32 characters, but it has 31" },
    { "222", "2?2", "25: the height of corner 23,8" },
    { "222", "242", "25: corner 23,8 differs" },
    { "%.ff", ".fz", "32: tile 20,4 has the unknown kind 'z'" },
    { "end\n", "", "37: the file ends before its last line" },
    { "end\n", "end\nmore", "39: nothing may follow" },
  } do
    railway.refused("line " .. case[3], rail.parse((TEXT:gsub(case[1], case[2], 1))))
  end
end

function tests.test_every_cut_is_refused()
  for length = 0, #TEXT - 2 do
    railway.refused("line ", rail.parse(TEXT:sub(1, length)))
  end
end

function tests.test_a_missing_file()
  railway.refused("none.map", rail.load(shell.folder() .. "/none.map"))
end

return tests
