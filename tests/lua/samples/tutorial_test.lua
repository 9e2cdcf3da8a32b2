-- The tutorial's live edit, with the two forms of guard.lua that its page shows.

local lu = require "luaunit"
local files = require "tino.files"
local tino = require "tino"

local function from_page(name)
  local text = files.read("docs/tutorial.md"):match("```lua file=" .. name .. "\n(.-)```")
  return assert(load(text, "=" .. name))()
end

local tests = {}

function tests.test_a_resting_guard_rests_on_and_then_runs_home()
  local world = tino.world {}
  local agent = world:spawn(from_page "guard.lua", { x = 12, energy = 0 })
  world:step(30)
  lu.assertTrue(world:reload(from_page "edited/guard.lua"))
  lu.assertEquals({ agent:state(), agent:is "calm", agent.x }, { "rest", true, 12 })
  agent:send "noise"
  world:step(90)
  lu.assertEquals({ agent:state(), agent.x <= 0 }, { "alarmed", true })
  world:step(120)
  lu.assertEquals(agent:state(), "patrol")
end

return tests
