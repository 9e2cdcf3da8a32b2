-- Not under LuaJIT: it tests the tino program.

local files = require "tino.files"
local json = require("tino.core").json
local lu = require "luaunit"
local rail = require("tino").rail
local shell = require "tests.support.shell"

local MAP = "tests/fuzz/seeds/rail_map/small.map"

local tests = {}

local function expect(status, text, ...)
  local got, output = shell.tino("rail", ...)
  lu.assertEquals(got, status, output)
  lu.assertStrContains(output, text)
  return output
end

function tests.test_writes_a_plan_and_a_picture()
  local folder = shell.folder()
  local plan, png = folder .. "/line.plan", folder .. "/line.png"
  local output =
    expect(0, "COAL", MAP, "--from", "industry:0", "--to", "industry:3", "--json", "--plan", plan, "--png", png)
  lu.assertEquals(assert(rail.load(MAP)):build(assert(files.read(plan))), json.decode(output).cost)
  lu.assertEquals(assert(files.read(png)):sub(2, 4), "PNG")
end

function tests.test_lists_places()
  expect(0, "Little Snoring", MAP)
  expect(0, "makes COAL", "seed:1")
end

function tests.test_track_alone_and_towns_by_name()
  expect(0, "tiles 21, bends 0", MAP, "--from", "5,4,+x", "--to", "25,4,+x", "--weight", "bend=9000")
  expect(
    1,
    "no cargo: town 0 (Little Snoring) does not accept COAL",
    MAP,
    "--from=industry:0",
    "--to=little snoring",
    "--cargo=coal"
  )
end

function tests.test_failures()
  local copy = shell.folder { ["a.map"] = files.read(MAP) } .. "/a.map"
  expect(2, "--png would overwrite", copy, "--png", copy)
  expect(1, "over budget", MAP, "--from", "industry:0", "--to", "industry:3", "--budget", "10")
  expect(1, "Makefile:", "Makefile")
  expect(1, "/none/a.png", MAP, "--png", shell.folder() .. "/none/a.png")
  expect(2, "both --from and --to", MAP, "--from", "town:0")
  expect(2, "the map has no industry 1", MAP, "--from", "industry:0", "--to", "industry:1")
  expect(2, "must both be places", MAP, "--from", "industry:0", "--to", "5,4,+x")
  expect(
    2,
    "tino: platforms must be from 1 to 12",
    MAP,
    "--from",
    "industry:0",
    "--to",
    "industry:3",
    "--platforms",
    "40"
  )
  expect(2, "did you mean 'bend'?", MAP, "--from", "industry:0", "--to", "industry:3", "--weight", "bends=1")
end

return tests
