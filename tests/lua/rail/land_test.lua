-- The prices here are those that the game charged for the same commands.

local lu = require "luaunit"
local rail = require("tino").rail
local railway = require "tests.support.railway"

local tests = {}

local function price(map, commands)
  return assert(map:plan_commands(commands)).cost
end

local function all(symbol)
  return function()
    return symbol
  end
end

-- Level 2 from corner `first` to corner `last` along x, and 1 elsewhere.
local function ridge(first, last)
  return railway.map(48, 12, function(x)
    return x >= first and x <= last and 2 or 1
  end)
end

function tests.test_a_corner_costs_its_move_and_the_tiles_round_it()
  lu.assertEquals(price(railway.map(12, 12), "raise 5 5"), 330)
  lu.assertEquals(price(railway.map(12, 12, nil, all "f"), "raise 5 5"), 2250)
  lu.assertEquals(price(railway.map(12, 12), "raise 5 5\nlower 5 5"), 330 + 250)
end

function tests.test_raising_spreads_to_neighbours()
  local map = railway.map(12, 12)
  lu.assertEquals(map:build "raise 5 5\nraise 5 5", 6 * 250 + 12 * 20)
  lu.assertEquals({ map:level(5, 5), map:level(4, 5), map:level(5, 6), map:level(4, 4) }, { 3, 2, 2, 1 })
  lu.assertEquals({ map:kind(3, 4), map:kind(3, 3) }, { "bare", "grass" })
end

function tests.test_a_refused_plan_changes_nothing()
  local map = railway.map(12, 12, nil, function(x, y)
    return x == 6 and y == 5 and "H" or "t"
  end)
  local before = railway.fingerprint(map)
  -- The second move is refused only because the first was made: the dry run that said yes.
  railway.refused("line 3: 'raise 5 5' is refused: something stands", map:build "rail 2 2 X\nraise 5 5\nraise 5 5")
  lu.assertEquals(railway.fingerprint(map), before)

  local plan = assert(map:plan_commands "rail 2 2 X\nraise 4 8")
  assert(map:build "rail 4 8 X")
  before = railway.fingerprint(map)
  railway.refused("line 3: 'raise 4 8' is refused", map:build(plan))
  lu.assertEquals(railway.fingerprint(map), before)
end

function tests.test_pieces_on_slopes()
  local map = ridge(6, 9)
  lu.assertEquals(price(map, "rail 5 5 X"), 120)
  lu.assertEquals(price(map, "rail 5 5 Y"), 370)
  lu.assertEquals(price(map, "rail 5 5 W"), 370)
  lu.assertEquals(price(map, "rail 5 5 W\nrail 5 5 Y"), 370 + 350)
  lu.assertEquals(price(map, "rail 5 5 Y\nrail 5 5 W"), 370 + 100)
  railway.refused("corner piece must be level", map:build "rail 5 5 N")
  railway.refused("junction must be level", map:build "rail 5 5 X\nrail 5 5 Y")
  railway.refused("there already", map:build "rail 3 5 X\nrail 3 5 X")
end

function tests.test_roads_and_water()
  local map = railway.map(12, 12, nil, function(x)
    return ({ [3] = "|", [4] = "+", [5] = "r" })[x]
  end)
  lu.assertEquals(price(map, "rail 3 5 X"), 100)
  railway.refused("right angles", map:build "rail 3 5 Y")
  railway.refused("in the way", map:build "rail 4 5 X")
  railway.refused("on water", map:build "rail 5 5 X")
  railway.refused("plain track", map:build "rail 3 5 X\nsignal 3 5 2 5 oneway")
  lu.assertEquals(price(map, "clear 5 5"), 10000)
end

function tests.test_bridge_and_tunnel_prices()
  local ends_cleared = 40
  for _, row in ipairs { { 1, 1706, 557 }, { 3, 3115, 1101 }, { 12, 14882, 5009 }, { 32, 113500, 18353 } } do
    local span = row[1]
    lu.assertEquals(price(ridge(4, 4 + span), "tunnel 3 5"), row[2] + ends_cleared)
    lu.assertEquals(price(railway.map(48, 12), ("bridge 3 5 %d 5 0"):format(4 + span)), row[3] + ends_cleared)
  end
end

function tests.test_spans_protect_the_land_that_they_need()
  local flat, hill = railway.map(16, 16), ridge(4, 9)
  assert(flat:build "bridge 3 5 9 5 0" and hill:build "tunnel 3 5")
  railway.refused("bridge passes above", flat:build "raise 6 5")
  railway.refused("bridge passes above", flat:build "depot 6 5 6 6")
  railway.refused("in the way of its span", flat:build "bridge 6 3 6 8 0")
  railway.refused("sink to a tunnel", hill:build "lower 6 5")
  lu.assertEquals(flat:build "rail 6 5 Y", 120)
end

function tests.test_station_depot_and_signal_prices()
  local map = railway.map(16, 16)
  lu.assertEquals(price(map, "station 3 3 X 2 5"), 3900 + 10 * 20)
  lu.assertEquals(price(map, "depot 3 3 4 3"), 720)
  lu.assertEquals(price(map, "rail 3 3 X\nsignal 3 3 2 3 oneway"), 185)
  railway.refused("must be level", ridge(6, 9):build "station 3 3 X 2 5")
end

function tests.test_a_town_remembers_felled_trees()
  local map = railway.map(32, 32, nil, all "t")
  map:add_town { x = 12, y = 12 }
  for x = 2, 20 do
    assert(map:build(("clear %d 12"):format(x)))
  end
  railway.refused("refused", map:build "clear 21 12\nstation 5 12 X 1 1")
  lu.assertNotNil(map:plan_commands "station 5 12 X 1 1")
  assert(map:build "clear 21 12")
  railway.refused("the town refuses", map:copy():build "station 5 12 X 1 1")
  lu.assertNotNil(map:plan_commands "station 29 29 X 1 1")
end

function tests.test_commands_as_people_type_them()
  local map = railway.map(12, 12)
  lu.assertEquals(price(map, "\239\187\191# a note\r\n\r\n  RAIL\t3 3  x # another\r\n"), 120)
  railway.refused("line 2: 'rial' is not a building command; did you mean 'rail'?", map:build "\nrial 3 3 X")
  railway.refused("y is missing", map:build "raise 3")
  railway.refused("outside the map", map:build "bridge 3 3 300 3 0")
end

function tests.test_a_map_from_heights()
  local heights = {}
  for y = 1, 8 do
    heights[y] = { 0, 0, 0, 1, y == 4 and 9 or 1, 1, 1, 1, 1 }
  end
  railway.refused("corner 4,3 differs", rail.map { heights = heights })
  local map = assert(rail.map { heights = heights, smooth = true })
  lu.assertEquals({ map.width, map.height, map:level(4, 3) }, { 9, 8, 2 })
  lu.assertEquals(
    { map:kind(0, 2), map:kind(1, 2), map:kind(2, 2), map:kind(3, 2) },
    { "void", "sea", "coast", "grass" }
  )
  lu.assertEquals(map:kind(-5, 900), "void")
  heights[2][2] = 0.5
  lu.assertErrorMsgContains("heights[2][2] must be a whole number", rail.map, { heights = heights })
  heights[2] = { 1 }
  lu.assertErrorMsgContains("heights[2] must be 9 long", rail.map, { heights = heights })
end

function tests.test_places_can_be_added()
  local map = railway.map(16, 16)
  local mill = { x = 3, y = 3, width = 2, height = 3, name = "Mill", produces = { FLOUR = 9 }, accepts = { "CORN" } }
  mill.id = map:add_industry(mill)
  lu.assertEquals(map:industries(), { mill })
  lu.assertEquals(map:kind(4, 5), "industry")
  assert(map:build "rail 9 9 X")
  railway.refused("tile 9,9 is not free", map:add_industry { x = 8, y = 8, width = 2, height = 2 })
  lu.assertErrorMsgContains("outside the map", map.add_town, map, { x = 40, y = 3 })
end

function tests.test_a_seed_gives_one_island()
  local function island(seed)
    return rail.generate { seed = seed, width = 96, height = 80 }
  end
  lu.assertTrue(railway.fingerprint(island(3)) == railway.fingerprint(island(3)))
  lu.assertFalse(railway.fingerprint(island(3)) == railway.fingerprint(island(4)))
  lu.assertTrue(#island(3):towns() >= 1 and #island(3):industries() >= 4)
end

return tests
