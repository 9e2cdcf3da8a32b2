local files = require "tino.files"
local lu = require "luaunit"
local racer = require "behaviours.racer"
local tino = require "tino"

local tests = {}

local function tactic_after(agent, seen, steps)
  for name, value in pairs(seen) do
    agent[name] = value
  end
  agent.world:step(steps or 1)
  return agent.tactic
end

function tests.test_it_passes_only_where_there_is_room()
  local agent = tino.world({}):spawn(racer)
  lu.assertEquals(tactic_after(agent, { ahead = 0.3 }), "follow")
  lu.assertEquals(tactic_after(agent, { room = true }), "pass")
  lu.assertEquals(tactic_after(agent, { ahead = 1 }), "pass")
  lu.assertEquals(tactic_after(agent, { room = false }), "follow")
end

function tests.test_it_defends_once_and_then_rests()
  local agent = tino.world({}):spawn(racer)
  lu.assertEquals(tactic_after(agent, { behind = 0.1 }, 40), "defend")
  lu.assertEquals(tactic_after(agent, {}, 4 * 60), "follow")
  lu.assertEquals(tactic_after(agent, {}, 12 * 60), "defend")
  lu.assertEquals(tactic_after(agent, { behind = 0 }), "follow")
end

function tests.test_trouble_comes_first()
  local agent = tino.world({}):spawn(racer)
  lu.assertEquals(tactic_after(agent, { ahead = 0.3, room = true, in_trouble = true }), "recover")
  lu.assertEquals(tactic_after(agent, { in_trouble = false }), "pass")
end

function tests.test_a_reload_changes_its_mind_in_mid_race()
  local agent = tino.world({}):spawn(racer)
  lu.assertEquals(tactic_after(agent, { ahead = 1, room = true }), "follow")
  local bolder = files.read("behaviours/racer.lua"):gsub("attack_gap = 0.8", "attack_gap = 1.1")
  assert(agent.world:reload(load(bolder)()))
  lu.assertEquals(tactic_after(agent, {}), "pass")
end

function tests.test_an_agent_with_no_slip_can_be_the_car()
  local track = assert(tino.race.parse "0,0,5,5\n50,0,5,5\n100,0,5,5\n150,0,5,5\n")
  local car = tino.machine "car" { vars = { x = 10, y = 2, heading = 0.1, speed = 5 }, tino.state "driving" {} }
  local line, plain = assert(track:fastest_line()), { x = 10, y = 2, heading = 0.1, speed = 5 }
  local agent = tino.world({}):spawn(car)
  lu.assertEquals({ tino.race.driver(line):control(agent, 0.1) }, { tino.race.driver(line):control(plain, 0.1) })
end

return tests
