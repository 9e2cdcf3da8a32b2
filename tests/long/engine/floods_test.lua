-- Millions of messages.

local engine = require "tests.support.engine"
local lu = require "luaunit"

local tests = {}

function tests.test_paused_agents_leave_room_for_the_messages_of_others()
  local world, broken = engine.forgiving_world(), engine.one_state { enter = engine.explode }
  for _ = 1, 2000 do
    world:spawn(broken)
  end
  for _ = 1, 4100 do -- together, more than may be under way at once
    world:broadcast "news"
    world:step()
  end
  local stats = world:stats()
  lu.assertEquals({ stats.pending, stats.dropped }, { 1000000, 2000 * 4100 - 1000000 })
end

return tests
