-- Tests that a sample saves, restores and rewinds in mid-play.

local lu = require "luaunit"
local shell = require "tests.support.shell"
local with_run = require "tests.support.timeline"

local samples = { QUICK = { "samples/maze.lua", "samples/rescue.lua", "samples/learn/creature.lua" } }

local KEYS = { "left", "up", "right", "down" }
local STRETCH = 45 -- ticks between two inputs, and two saves

-- Those that have no `run`, which would start again. Each must go on exactly from every save.
local EXACT = { adder = true, creature = true, dialogue = true, race = true }

function samples.all()
  return shell.lines "grep -l 'tino.scenario' samples/*.lua samples/learn/*.lua"
end

-- Gives a stretch its input, draws, and plays it. No key is held at the end, since a save does not keep those.
local function play_stretch(run)
  local world = run.game.world
  local start, key = world.tick, KEYS[math.floor(world.tick / STRETCH) % #KEYS + 1]
  if start >= 4 * STRETCH then
    run:key(key, true)
    run.timeline:apply { type = "pointer", x = 7, y = 3, button = 1, down = true }
  end
  run:play_to(start + STRETCH - 1)
  run:key(key, false)
  lu.assertNotNil(run.game:draw())
  return run:play_to(start + STRETCH)
end

local function check(path, stretches)
  with_run(path, {}, function(run)
    local saves, ends = {}, {}
    while #saves < stretches and not run.game:is_over() do
      saves[#saves + 1] = { text = assert(run.game:save()), name = path, tick = run.game.world.tick }
      ends[#saves] = play_stretch(run)
    end
    local hashes, last = run.hashes, run.game.world.tick
    for _, tick in ipairs { last - 1, math.floor(last / 2), last } do
      lu.assertEquals(run:seek(tick), hashes[tick], "rewound to " .. tick)
    end
    for i = #saves - 1, 2, -math.ceil(#saves / 4) do
      run.hashes = {}
      assert(run.timeline:start(nil, saves[i]))
      lu.assertEquals(run.game.world.tick, saves[i].tick)
      local hash = play_stretch(run)
      lu.assertTrue(hash == ends[i] or not EXACT[path:match "(%w+)%.lua$"], "restored at " .. saves[i].tick)
      lu.assertTrue(run.game.world.tick > saves[i].tick)
      lu.assertEquals(run:seek(saves[i].tick + 1), run.hashes[saves[i].tick + 1])
    end
    local transitions = run.game.world:stats().transitions
    run.timeline:take_over()
    run:play_to(last + 10 * STRETCH)
    lu.assertTrue(run.game.world:stats().transitions > transitions)
    lu.assertNotNil(run.game:report())
    lu.assertEquals(run.heard, {}, run.fault and run.fault[1])
  end)
end

-- A test for each sample, of at most so many stretches.
function samples.tests(paths, stretches)
  local tests = {}
  for _, path in ipairs(paths) do
    tests[("test_%s_saves_restores_and_rewinds"):format(path:match "([%w_]+)%.lua$")] = function()
      check(path, stretches)
    end
  end
  return tests
end

return samples
