-- What a release stored must open in every later one. Never change a file in tests/formats/; add one for a new version.

local files = require "tino.files"
local lu = require "luaunit"
local tino = require "tino"

local FOLDER = "tests/formats/"

local tests = {}

local function kept(name)
  return assert(files.read(FOLDER .. name))
end

local function stadium()
  return assert(tino.race.load(FOLDER .. "stadium.csv"))
end

local function rail_map()
  return assert(tino.rail.load(FOLDER .. "rail-1.map"))
end

function tests.test_tree_version_1()
  local tree = assert(tino.learn.load(FOLDER .. "tree-1.json"))
  lu.assertEquals({ tree.target, #tree }, { "act", 8 })
  lu.assertEquals(tree:to_table(), {
    attribute = "kind",
    branches = {
      ["caf\233"] = { attribute = "lit", branches = { [false] = 7, [true] = false } },
      fruit = { attribute = "size", threshold = 5.5, below = "eat", above = "leave" },
      rock = "leave",
    },
  })
  lu.assertEquals({ tree:predict {} }, { "leave", 0.5 })
end

function tests.test_learner_version_1()
  local learner = assert(tino.learn.load(FOLDER .. "learner-1.json"))
  lu.assertEquals({ #learner, learner.memory, learner.attributes }, { 3, 4, { "kind", "size" } })
  lu.assertEquals({ learner:predict { kind = "rock" } }, { "leave", 0.8 })
end

-- A lap has a figure for each sector and corner, so this also pins how a track is cut into those.
function tests.test_lap_version_1()
  local lap = assert(stadium():load_lap(FOLDER .. "lap-1.json"))
  lu.assertEquals({ #lap:sectors(), #lap:corner_speeds() }, { 17, 2 })
  lu.assertAlmostEquals(lap.time, 15.50907979, 1e-8)
  lu.assertAlmostEquals(lap:sectors()[2].across, 0.63867494, 1e-8)
  lu.assertAlmostEquals(lap:corner_speeds()[1], 13.36797702, 1e-8)
end

function tests.test_rail_map_version_1()
  local map = rail_map()
  lu.assertEquals({ map.width, map.height, map:level(22, 8), map:kind(16, 8) }, { 32, 10, 2, "bridge" })
  lu.assertEquals(map:towns(), { { id = 0, x = 14, y = 7, population = 120, name = "Little Snoring" } })
  lu.assertEquals({ map:industries()[1].produces, map:industries()[2].accepts }, { { COAL = 96 }, { "COAL" } })
end

function tests.test_rail_plan_version_1()
  local plan = assert(rail_map():plan_commands(kept "rail-1.plan"))
  lu.assertEquals(plan.cost, 19692)
  lu.assertEquals(plan:commands():match "\n.*", kept("rail-1.plan"):match "\n.*")
end

function tests.test_whole_numbers_may_have_a_point()
  local text = kept "tree-1.json"
  lu.assertEquals(assert(tino.learn.restore((text:gsub("(: %d+),", "%1.0,")))):save(), tino.learn.restore(text):save())
end

function tests.test_a_newer_version_is_refused()
  for name, open in pairs {
    ["tree-1.json"] = tino.learn.restore,
    ["learner-1.json"] = tino.learn.restore,
    ["rail-1.map"] = tino.rail.parse,
    ["lap-1.json"] = function(text)
      return stadium():restore_lap(text)
    end,
    ["rail-1.plan"] = function(text)
      return rail_map():build(text)
    end,
  } do
    local opened, problem = open((kept(name):gsub(" 1", " 999", 1)))
    lu.assertNil(opened, name)
    lu.assertStrContains(problem, "this is version 999 of the format, and needs a newer tino")
  end
end

return tests
