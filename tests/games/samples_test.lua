-- The two C samples. The SDL game needs a display, and is played through xdotool.

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local LONGEST_GAME = 60 -- seconds; after that its output ends, and whatever is awaited fails
local MAGENTA = "\xFF\x00\xFF"

local Pond = {}
Pond.__index = Pond

-- Starts the game on a copy of its scripts.
local function start_pond()
  local folder = shell.folder()
  shell.run("cp -r samples/sdl/scripts " .. shell.quote(folder))
  local command = "cd %s && echo $$ && exec timeout %d %s 2>&1"
  local output = io.popen(command:format(shell.quote(folder), LONGEST_GAME, shell.quote(shell.build .. "/pond")))
  return setmetatable({ folder = folder, output = output, process = output:read "l" }, Pond)
end

-- Gives the captures of the next line that matches.
function Pond:await(pattern)
  local said = {}
  for line in self.output:lines() do
    if line:find(pattern) then
      return line:match(pattern)
    end
    said[#said + 1] = line
  end
  lu.fail(("the game ended without '%s':\n%s"):format(pattern, table.concat(said, "\n")))
end

function Pond:press(key)
  lu.assertEquals(shell.run("xdotool key " .. key), 0)
end

function Pond:edit(name, old, new)
  local path = self.folder .. "/scripts/" .. name
  local text, count = files.read(path):gsub(old, new)
  lu.assertTrue(count > 0, old)
  assert(files.write(path .. ".new", text))
  assert(os.rename(path .. ".new", path))
end

function Pond:screenshot()
  self:press "F12"
  self:await "^wrote pond.bmp$"
  return assert(files.read(self.folder .. "/pond.bmp"))
end

local function magenta_pixels(picture)
  return select(2, picture:gsub(MAGENTA, ""))
end

-- Each pike counts its own reports in a new variable, which later reloads must keep.
local REPORTING = [[
  vars = { reports = 0, %1 },
  tino.every(0.1, function(self)
    self.reports = self.reports + 1
    pond.notice(("pike %%d at %%f, report %%d"):format(self.id, self.x, self.reports))
  end),]]

local function next_report(pond)
  local x, number = pond:await "^pike 1 at (%S+), report (%d+)$"
  return tonumber(x), tonumber(number)
end

local function play(pond)
  pond:await "^Edit "
  pond:press "space"
  lu.assertEquals(magenta_pixels(pond:screenshot()), 0)

  pond:edit("pike.lua", "  vars = { (.-) },", REPORTING)
  pond:await "^reloaded: "
  local first_x = next_report(pond)

  pond:edit("pike.lua", "koi_dist < jaws", "koi_dist < jawz")
  pond:await "^not reloaded: .*pike%.lua:%d+: .*'jaws'"
  local x, before = next_report(pond)

  pond:edit("pike.lua", "jawz", "jaws")
  pond:await "^reloaded: "
  lu.assertTrue(select(2, next_report(pond)) > before)
  lu.assertTrue(x ~= first_x, "the game writes its positions to the agents")

  pond:edit("minnow.lua", 'on%("eaten", vanish%),', "%0 every(0.1, function(self) self.colour = 0xFF00FF end),")
  pond:await "^reloaded: "
  next_report(pond)
  next_report(pond)
  local picture = pond:screenshot()
  assert(files.write(shell.build .. "/pond.bmp", picture))
  lu.assertTrue(magenta_pixels(picture) > 200, "the game draws what the agents say")

  pond:edit("minnow.lua", "self.colour = 0xFF00FF", "pond.splash(nil, 1)")
  pond:await "minnow%.lua:%d+: .*expected the agent of a fish"
  next_report(pond)
  pond:press "Escape"
  return pond.output:read "a"
end

local tests = {}

function tests.test_the_sdl_game_takes_edits_in_mid_play_and_survives_broken_ones()
  local pond = start_pond()
  local played, last_words = pcall(play, pond)
  if not played then
    shell.run("kill " .. pond.process)
  end
  local ended_well = pond.output:close()
  assert(played, last_words)
  lu.assertTrue(ended_well, last_words)
end

function tests.test_the_sdl_game_says_why_it_cannot_start()
  local status, output = shell.run(shell.quote(shell.build .. "/pond") .. " " .. shell.quote(shell.folder()))
  lu.assertEquals(status, 1)
  lu.assertStrContains(output, "module 'director' not found")
end

function tests.test_the_c_sample_works_its_shift()
  local status, output = shell.run(shell.quote(shell.build .. "/mine"))
  lu.assertEquals(status, 0, output)
  lu.assertNotStrContains(output, "paused")
  lu.assertStrContains(output, "they still hear the whistle. The cart holds 30.\n1: rest, 2: rest, 3: rest\n")
  lu.assertStrContains(output, "the shift ends. The cart holds 80.")
end

return tests
