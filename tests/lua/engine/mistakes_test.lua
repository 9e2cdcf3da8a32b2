-- Each mistake gives the script's file and line, the cause, and the nearest valid name.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local tests = {}

local PREAMBLE = [[
local tino, world, agent, hero, guard = ...
local state, on, when, after, action, rule = tino.state, tino.on, tino.when, tino.after, tino.action, tino.rule
]]

---Each case is a line of a script, and what its error must say. `around` is a format that places it on line 4.
local function check(around, cases)
  for _, case in ipairs(cases) do
    local world = engine.world { vars = { alarm = false } }
    local guard = tino.machine "guard" { vars = { energy = 1 }, consts = { sight = 1 }, tino.state "search" {} }
    local hero = world:spawn(tino.stack "hero" { tino.action "fight" {} })
    local script = assert(load(PREAMBLE .. around:format(case[1]), "@script.lua"))
    local ok, message = pcall(script, tino, world, world:spawn(guard), hero, guard)
    lu.assertFalse(ok, case[1])
    lu.assertStrContains(message, "script.lua:4: ")
    lu.assertStrContains(message, case[2])
  end
end

local IN_A_MACHINE = [[
local _ = tino.machine "m" { vars = { energy = 1, armed = true, mood = "" }, state "search" {}, state "attack" {
%s
} }]]

function tests.test_misspelt_names_in_a_definition()
  check(IN_A_MACHINE, {
    { [[on("go", "serach")]], "did you mean 'search'" },
    { [[on("go", { too = "search" })]], "did you mean 'to'" },
    { [[when("enrgy > 1", "search")]], "did you mean 'energy'" },
    { [[when("is('atack')", "search")]], "did you mean 'attack'" },
    { [[when("flor(energy) > 1", "search")]], "did you mean 'floor'" },
    { [[when("armed", { to = "search", hold = 1 })]], "did you mean 'held'" },
    { [[after("enery", "search")]], "did you mean 'energy'" },
    { [[state "s" { updat = print }]], "did you mean 'update'" },
    { [[entre = function() end]], "did you mean 'enter'" },
    { [[when = function() end]], "write tino.when(...) as an item" },
    { [[state "s" { set = { armd = true } }]], "did you mean 'armed'" },
    { [[state "s" { drift = { enery = 1 } }]], "did you mean 'energy'" },
    { [[state "s" { initial = "inenr", state "inner" {} }]], "did you mean 'inner'" },
    { [[state "s" { policy = "priorty", rule "r" {} }]], "did you mean 'priority'" },
    { [[rule "r" { cooldwn = 1 }]], "did you mean 'cooldown'" },
  })
end

function tests.test_wrong_types_and_syntax_in_conditions()
  check(IN_A_MACHINE, {
    { [[when("energy", "search")]], "number" },
    { [[when("armed + 1 > 0", "search")]], "boolean" },
    { [[when("mood == 1", "search")]], "string" },
    { [[when("1 < energy < 3", "search")]], "boolean" },
    { [[after("armed", "search")]], "boolean" },
    { [[when("energy != 1", "search")]], "~=" },
    { [[when("energy = 1", "search")]], "==" },
    { [[when("self.energy > 1", "search")]], "self" },
    { [[when("(energy > 1", "search")]], "')'" },
    { [[when("", "search")]], "expected" },
  })
end

function tests.test_things_that_make_no_sense_where_they_stand()
  check(IN_A_MACHINE, {
    { [[on("go", "search"), state "search" {}]], "ambiguous" },
    { [[on("go", { to = { "search", "attack" } })]], "together" },
    { [[on("go")]], "needs a target" },
    { [[after(-1, "search")]], "zero or more" },
    { [[state "s" { set = { energy = "high" } }]], "number" },
    { [[state "s" { drift = { armed = 1 } }]], "boolean" },
    { [[state "s" { enter = 1 }]], "function" },
    { [[action "a" {}]], "stack" },
    { [[tino.needs("armed", "search")]], "action" },
    { [[state "s" {}, rule "r" {}]], "either" },
    { [[rule "r" {}, on("go", "r")]], "target" },
  })
end

function tests.test_misspelt_names_in_play()
  check("\n%s", {
    { [[local _ = agent.enrgy]], "did you mean 'energy'" },
    { [[agent.enrgy = 1]], "did you mean 'energy'" },
    { [[agent:sned "m"]], "did you mean 'send'" },
    { [[agent:is "serach"]], "did you mean 'search'" },
    { [[agent:send("m", nil, { dealy = 1 })]], "did you mean 'delay'" },
    { [[hero:push "fihgt"]], "did you mean 'fight'" },
    { [[hero:add_goal "fihgt"]], "did you mean 'fight'" },
    { [[world.alram = true]], "did you mean 'alarm'" },
    { [[world:spwan(guard)]], "did you mean 'spawn'" },
    { [[world:spawn(guard, { enrgy = 1 })]], "did you mean 'energy'" },
    { [[world:spawn(guard, nil, { stat = "search" })]], "did you mean 'state'" },
    { [[world:spawn(guard, nil, { state = "serach" })]], "did you mean 'search'" },
    { [[world:tune("gaurd", { sight = 2 })]], "did you mean 'guard'" },
    { [[world:tune("guard", { sihgt = 2 })]], "did you mean 'sight'" },
    { [[guard:variant "v" { vars = { enrgy = 2 } }]], "did you mean 'energy'" },
    { [[tino.world { sead = 1 }]], "did you mean 'seed'" },
    { [[tino.stack "s" { idle = { "yawm" }, action "yawn" {} }]], "did you mean 'yawn'" },
    { [[world:spawn(tino.machine "m" { state "rest" { enter = function(self) self:go "rset" end } })]], "'rest'" },
  })
end

function tests.test_wrong_arguments_in_play()
  check("\n%s", {
    { [[agent.send "m"]], "':'" },
    { [[world.step()]], "':'" },
    { [[agent:send(1)]], "string" },
    { [[agent:send("m", nil, -1)]], "zero or more" },
    { [[agent:send("m", nil, { from = 1 })]], "agent" },
    { [[agent:push "search"]], "not a stack" },
    { [[agent:decide()]], "no rules" },
    { [[agent.id = 2]], "can't be written" },
    { [[world.tick = 2]], "can't be written" },
    { [[world:step(1.5)]], "steps" },
    { [[world:advance(-1)]], "zero or more" },
    { [[world:spawn(state "s" {})]], "behaviour" },
    { [[world:spawn(guard, { energy = true })]], "number" },
    { [[world:reload "guard"]], "behaviours" },
    { [[tino.world { rate = 0 }]], "above zero" },
    { [[tino.machine "m" {}]], "at least one state" },
    { [[tino.machine "m" { vars = { path = {} }, state "s" {} }]], "mem" },
  })
end

return tests
