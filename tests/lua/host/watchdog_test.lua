-- Not under LuaJIT: it tests the tino program.

local lu = require "luaunit"
local json = require("tino.core").json
local shell = require "tests.support.shell"

local tests = {}

-- Line 3 is the suspect's, and line 7 the scenario's.
local TEMPLATE = [[
local tino = require "tino"
local function spin() while true do end end
local suspect = tino.machine "suspect" { tino.state "only" { %s } }
local bystander = tino.machine "bystander" { vars = { steps = 0 }, tino.state "only" {
  update = function(self) self.steps = self.steps + 1 end, tino.on("ping", function() for _ = 1, 1000 do end end) } }
local updates = 0
local function update(world) updates = updates + 1; %s end
return tino.scenario "test" {
  setup = function(world)
    for _ = 1, %d do world.mem.suspect = world:spawn(suspect) end
    world.mem.bystander = world:spawn(bystander)
  end,
  update = update,
  report = function(world)
    return require("tino.core").json.encode { world:stats().faulted, world.mem.bystander.steps, updates }
  end,
}
]]

-- Plays three steps. Returns the output, and the faulted agents, the bystander's steps and the scenario's updates.
local function play(options)
  local text = TEMPLATE:format(options.state or "", options.update or "", options.agents or 1)
  local command = "cd %s && timeout -s KILL 60 %s play test.lua --ticks 3 --speed 100 --watchdog %g"
  local folder = shell.quote(shell.folder { ["test.lua"] = text })
  local status, output = shell.run(command:format(folder, shell.quote(shell.program), options.limit or 0.03))
  lu.assertEquals(status, 0, output)
  return output, json.decode(output:match "(%b[])\n$")
end

local function stops_the_agent_alone(state, line)
  return function()
    local output, counts = play { state = state }
    lu.assertStrContains(output, ("test.lua:%d: stopped by the watchdog"):format(line))
    lu.assertEquals(counts, { 1, 3, 3 }, output)
  end
end

tests.test_a_loop_in_a_hook = stops_the_agent_alone("update = function() while true do end end", 3)
tests.test_a_loop_in_run = stops_the_agent_alone("run = function(self) self:wait() spin() end", 2)
tests.test_endless_tail_calls =
  stops_the_agent_alone("update = function() local function f() return f() end f() end", 3)
tests.test_a_loop_under_pcall = stops_the_agent_alone("update = function() while true do pcall(spin) end end", 2)
tests.test_a_loop_in_the_scripts_own_coroutine =
  stops_the_agent_alone("run = function() coroutine.resume(coroutine.create(spin)) end", 2)
tests.test_a_loop_round_a_coroutine = stops_the_agent_alone(
  "update = function() for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end end",
  3
)
tests.test_a_loop_that_calls_an_innocent_agent =
  stops_the_agent_alone('update = function(self) while true do self.world.mem.bystander:call "ping" end end', 3)

function tests.test_a_scenarios_hook_rests_and_the_world_goes_on()
  local output, counts = play { update = "spin()" }
  lu.assertStrContains(output, "fault: the scenario's update: test.lua:2: stopped by the watchdog")
  lu.assertEquals(counts, { 0, 3, 1 })
end

function tests.test_the_caller_of_a_runaway_agent_is_not_to_blame()
  local _, counts = play { state = 'tino.on("go", spin)', update = 'world.mem.suspect:call "go"', limit = 0.05 }
  lu.assertEquals(counts, { 1, 3, 3 })
end

function tests.test_many_agents_with_one_runaway_hook_are_all_stopped()
  local _, counts = play { state = "run = spin", agents = 100 }
  lu.assertEquals(counts, { 100, 3, 3 })
end

function tests.test_a_long_step_of_short_hooks_is_left_alone()
  local busy = [[update = function(self)
    local stop = os.clock() + 0.001
    while self.world.tick == 1 and os.clock() < stop do end
  end]]
  local _, counts = play { state = busy, agents = 200, limit = 0.05 }
  lu.assertEquals(counts, { 0, 3, 3 })
end

return tests
