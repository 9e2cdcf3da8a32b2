local lu = require "luaunit"
local race = require("tino").race
local shell = require "tests.support.shell"
local support = require "tests.support.race"

local tests = {}

local SQUARE = "0,0,4,5\n100,0,4,5\n100,100,4,5\n0,100,4,5\n"

local function problem_with(text, options)
  local track, problem = race.parse(text, options)
  lu.assertNil(track)
  return problem
end

function tests.test_files_as_people_save_them_give_the_same_track()
  local clean = assert(race.parse(SQUARE)):rows()
  lu.assertAlmostEquals(clean[2], { x = 100, y = 0, right = 4, left = 5 }, 1e-9)
  for name, text in pairs {
    semicolons = SQUARE:gsub(",", ";"),
    tabs = SQUARE:gsub(",", "\t"),
    spaces = SQUARE:gsub(",", "  "),
    bars = SQUARE:gsub(",", "|"),
    decimal_commas = SQUARE:gsub(",", ",0;"):gsub("\n", ",0\r\n"),
    header = "x,y,right,left\n" .. SQUARE,
    unknown_header = "a,b,c,d\n" .. SQUARE,
    title = "\239\187\191Club circuit, 2031\n\nX (m),Y (m),Right width,Left width\n" .. SQUARE,
    comment = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n" .. SQUARE .. "# the end\n",
    prose = "# the left and right widths come after x and y\n" .. SQUARE,
    reordered = "id,leftWidth,rightWidth,y,x\n1,5,4,0,0\n2,5,4,0,100\n3,5,4,100,100\n4,5,4,100,0\n",
    reordered_comment = "# x,y,left,right\n" .. SQUARE:gsub("4,5", "5,4"),
    repeated = SQUARE:gsub("(100,0,4,5\n)", "%1%1"),
    closing = SQUARE .. "0,0,4,5\n",
  } do
    local track, problem = race.parse(text)
    lu.assertEquals(track and track:rows() or problem, clean, name)
  end
end

function tests.test_a_bad_file_gets_its_line_and_cause()
  lu.assertEquals(problem_with(SQUARE .. "0,50,NaN,5\n"), "line 5: right width must be a finite number, got 'NaN'")
  lu.assertEquals(problem_with("nan,nan,nan,nan\n" .. SQUARE), "line 1: x must be a finite number, got 'nan'")
  lu.assertEquals(problem_with("# c\n0,5O,4,5\n" .. SQUARE), "line 2: y must be a finite number, got '5O'")
  lu.assertEquals(problem_with(SQUARE:gsub("\n", "\r\n") .. "#N/A,5,4,5"), "line 5: expected a number, got '#N/A'")
  lu.assertEquals(problem_with(SQUARE .. "0,,4,5\n"), "line 5: y is missing")
  lu.assertEquals(problem_with(SQUARE .. "0,50,-1,5\n"), "line 5: a width is negative")
  lu.assertStrContains(problem_with(SQUARE .. "0,1e30,1,5\n"), "line 5: each figure must be")
  lu.assertStrContains(problem_with(SQUARE .. "0,50,4\n"), "line 5: expected x, y, right width and left width")
  lu.assertStrContains(problem_with((SQUARE:gsub("\n", ",7\n"))), "line 1: expected x, y")
  lu.assertStrContains(problem_with "0,0,4,5\n9,0,4,5\n9,0,4,5\n9,9,4,5\n", "line 4: too few points")
  lu.assertStrContains(problem_with "", "line 1: too few points")
  lu.assertStrContains(problem_with "0,0,4,5\n90,0,4,5\n40,0,4,5\n40,90,4,5\n", "line 2: the track turns back")
end

function tests.test_load_names_the_file()
  local folder = shell.folder { ["a.csv"] = SQUARE .. "x,1,1,1\n", ["b.csv"] = SQUARE .. "0,50,0.5,5\n" }
  lu.assertStrContains(select(2, race.load(folder .. "/a.csv")), "a.csv:5: x must be")
  lu.assertStrContains(select(2, race.load(folder .. "/none.csv")), "none.csv")
  local line, problem = assert(race.load(folder .. "/b.csv")):fastest_line { margin = 0.75 }
  lu.assertNil(line)
  lu.assertStrContains(problem, "b.csv:5: the right width, 0.5 m, is under the margin of 0.75 m")
end

function tests.test_far_ends_make_an_open_road_unless_it_is_told()
  lu.assertFalse(support.winding_road().closed)
  lu.assertFalse(race.parse("0,0,4,4\n10,0,4,4\n20,0,4,4\n30,0,4,4\n").closed)
  lu.assertEquals(race.parse(SQUARE).length, 400)
  lu.assertEquals(race.parse(SQUARE, { closed = false }).length, 300)
end

function tests.test_too_many_points_are_refused()
  lu.assertEquals(problem_with(("1,2,3,4\n"):rep(200001)), "line 200001: a track may have at most 200000 points")
end

function tests.test_sectors_stay_inside_and_are_as_long_as_fits()
  local interfaces = support.stadium(200, 30, 6, 1):interfaces()
  local longest = 0
  for i = 1, #interfaces - 1 do
    local from, to = interfaces[i], interfaces[i + 1]
    longest = math.max(longest, to.distance - from.distance)
    for _, side in ipairs { "left", "right" } do
      for share = 0, 1, 0.125 do
        local x = from[side].x + share * (to[side].x - from[side].x)
        local y = from[side].y + share * (to[side].y - from[side].y)
        local from_axis = math.sqrt(math.max(math.abs(x) - 100, 0) ^ 2 + (y - 30) ^ 2)
        lu.assertTrue(from_axis > 24 - 0.02 and from_axis < 36)
      end
    end
  end
  -- A chord 0.48 m inside a radius of 24 m spans 0.4 rad, so a half turn takes about eight.
  lu.assertTrue(longest > 180)
  lu.assertTrue(#interfaces > 16 and #interfaces < 24)
end

function tests.test_checkpoints_stand_at_each_corners_entry_and_exit()
  local corners = support.stadium():corners()
  lu.assertEquals(#corners, 2)
  lu.assertAlmostEquals(corners[1].entry, 100, 6)
  lu.assertAlmostEquals(corners[1].exit, 100 + 30 * math.pi, 6)
  lu.assertAlmostEquals(corners[2].curvature, 1 / 30, 0.003)
end

function tests.test_place_wraps_round_a_circuit()
  local track = support.stadium()
  lu.assertAlmostEquals(track:place(-20, 3), { x = -20, y = 3, heading = 0, speed = 0 }, 1e-6)
end

function tests.test_misuse_raises_at_the_callers_line()
  local track = support.stadium()
  lu.assertErrorMsgMatches(".*track_test.lua:%d+: unknown option 'margn'; did you mean 'margin'%?", function()
    track:fastest_line { margn = 1 }
  end)
  lu.assertErrorMsgContains("grip must be from 0.1", track.fastest_line, track, { grip = 0 / 0 })
  lu.assertErrorMsgContains("row 1's right must be a number", race.track, { { x = 1, y = 2 } })
  lu.assertErrorMsgContains("a driver needs a line", race.driver, track)
end

return tests
