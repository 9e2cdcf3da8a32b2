-- Stacks: needs, goals, covering, failure and idling.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local action, needs, on, when = tino.action, tino.needs, tino.on, tino.when

local tests = {}

local function stack_of(agent)
  return table.concat(agent:stack(), "+")
end

---An action that notes its entry, exit, pause and resume.
local function noted(journal, name, body)
  body = body or {}
  body.pause, body.resume = journal.hook("pause:" .. name), journal.hook("resume:" .. name)
  return journal.node(action, name, body)
end

local function stacked(body, ...)
  local world = engine.forgiving_world()
  local agent = world:spawn(tino.stack "s"(body))
  for _, name in ipairs { ... } do
    agent:push(name)
  end
  return agent, world
end

local function once(journal, name, ...)
  local function update(self)
    journal.timed(name)(self)
    return true
  end
  return action(name) { update = update, ... }
end

function tests.test_the_hero_trains_fights_and_frees_in_two_slots()
  local journal = engine.journal()
  local function note(self)
    journal.add(self.world.tick, stack_of(self))
  end
  local agent, world = stacked {
    slots = 2,
    vars = { strength = 1, villain_alive = true },
    action "free" { needs("not villain_alive", "fight"), update = engine.succeed, exit = note },
    action "fight" {
      needs("strength >= 3", "train"),
      enter = note,
      run = function(self)
        self:wait(1)
        self.villain_alive = false
      end,
    },
    action "train" {
      update = function(self)
        note(self)
        self.strength = self.strength + 1
        return self.strength >= 3
      end,
    },
  }
  agent:add_goal "free"
  world:step(9)
  journal.expect "1:free+fight 1:free+train 2:free+train 3:free+fight 5:free"
  lu.assertEquals({ agent:stack(), agent:history() }, { {}, { "train", "fight", "free" } })
end

function tests.test_needs_are_looked_at_in_order_before_each_act()
  local journal = engine.journal()
  local agent, world = stacked({
    vars = { fed = true, rested = true },
    action "work" { needs("fed", "eat"), needs("rested", "sleep"), update = journal.timed "work" },
    action "eat" { set = { fed = true }, update = engine.succeed, exit = journal.timed "eat" },
    action "sleep" { set = { rested = true }, update = engine.succeed, exit = journal.timed "sleep" },
  }, "work")
  world:step()
  agent.rested, agent.fed = false, false
  world:step(3)
  journal.expect "work@1 eat@2 sleep@3 work@4"
end

function tests.test_the_needs_of_a_waiting_action_are_looked_at_too()
  local function sleep(self)
    self:wait(100)
  end
  local function has_tool(self)
    return not self.mem.lost
  end
  local body = { vars = { fed = true }, action "work" { needs("fed", "mend"), run = sleep }, action "mend" {} }
  body[3] = action "dig" { needs(has_tool, "mend"), run = sleep }
  for _, name in ipairs { "work", "dig" } do
    local agent, world = stacked(body, name)
    world:step(5)
    agent.fed, agent.mem.lost = false, true
    world:step()
    lu.assertEquals(agent:stack(), { name, "mend" })
  end
end

function tests.test_after_a_done_action_the_one_beneath_acts_from_the_next_step()
  local journal = engine.journal()
  local _, world = stacked({ once(journal, "top"), once(journal, "base"), once(journal, "x") }, "base", "x", "top")
  world:step(4)
  journal.expect "top@1 x@2 base@3"
end

function tests.test_an_action_that_holds_states_is_done_at_a_final_one()
  local journal = engine.journal()
  local top = action "top" { tino.state "a" { on("finish", "b") }, tino.final "b" {} }
  local agent, world = stacked({ once(journal, "base"), top }, "base", "top")
  lu.assertEquals({ agent:state(), agent:is "top" }, { "a", true })
  agent:send "finish"
  world:step()
  lu.assertEquals({ agent:stack(), agent:history() }, { { "base" }, { "top" } })
  world:step()
  journal.expect "base@2"
end

local function fail()
  return false, "blocked"
end

function tests.test_a_failure_pops_actions_without_resuming_them_until_one_handles_it()
  local journal = engine.journal()
  local agent, world = stacked({
    noted(journal, "base", { tino.failed(journal.data "handled") }),
    noted(journal, "middle"),
    noted(journal, "top", { update = fail }),
  }, "base", "middle", "top")
  journal.take()
  world:step()
  journal.expect "-top -middle resume:base handled:blocked"
  lu.assertEquals({ agent:stack(), agent:history() }, { { "base" }, {} })
end

function tests.test_a_failure_goes_last_to_the_stack_itself_or_else_faults()
  local body = { action "base" {}, action "top" { update = fail }, action "rest" {} }
  local agent, world = stacked(body, "base", "top")
  world:step()
  lu.assertStrContains(agent:fault(), "blocked")
  body[4] = tino.failed "rest"
  agent, world = stacked(body, "base", "top")
  world:step()
  lu.assertEquals({ stack_of(agent), agent:fault() }, { "rest" })
end

function tests.test_a_failed_action_exits_once_what_its_handler_pushed_has_ended()
  local journal = engine.journal()
  local try = noted(journal, "try", { update = fail, tino.failed "mend" })
  local agent, world = stacked({ action "base" {}, try, once(journal, "mend") }, "base", "try")
  world:step(3)
  journal.expect "+try pause:try mend@2 -try"
  lu.assertEquals({ agent:stack(), agent:history() }, { { "base" }, { "mend" } })
end

function tests.test_a_push_onto_a_full_stack_drops_the_top_and_never_the_base()
  local journal = engine.journal()
  local agent = stacked({ slots = 2, noted(journal, "a"), noted(journal, "b"), noted(journal, "c") }, "a", "b", "c")
  journal.expect "+a pause:a +b -b +c"
  lu.assertEquals({ stack_of(agent), agent:history() }, { "a+c", {} })
  engine.misuse(function()
    tino.stack "s" { slots = 1, action "a" {} }
  end, "at least 2")
end

function tests.test_push_and_pop_act_at_once_and_despawn_exits_top_first()
  local journal = engine.journal()
  local agent =
    stacked({ noted(journal, "a"), noted(journal, "b"), action "c" { enter = journal.data "+c" } }, "a", "b")
  agent:push("c", 7)
  journal.expect "+a pause:a +b pause:b +c:7"
  lu.assertEquals(agent:stack(), { "a", "b", "c" })
  agent:pop()
  journal.expect "resume:b"
  agent:despawn()
  journal.expect "-b -a"
end

function tests.test_inside_a_hook_push_and_pop_wait_for_it_to_end()
  local function swap(self)
    self:pop()
    self:push "b"
    return stack_of(self)
  end
  local agent = stacked({ action "a" { on("swap", swap) }, action "b" {} }, "a")
  lu.assertEquals({ agent:call "swap" }, { true, "a" })
  lu.assertEquals(stack_of(agent), "b")
end

function tests.test_a_covered_action_is_not_active_and_hears_nothing()
  local journal = engine.journal()
  local function listen(self)
    self:wait_for "hit"
    journal.add "heard"
  end
  local base = action "base" { on("hit", {}), run = listen, drift = { x = 1 }, when("x > 5", "top") }
  local agent, world = stacked({ vars = { x = 0 }, base, action "top" {} }, "base")
  world:step()
  agent:push "top"
  lu.assertEquals({ agent:is "base", agent:is "top", agent:state(), agent:call "hit" }, { false, true, "top", false })
  world:step(9)
  agent:pop()
  world:step()
  journal.expect ""
  lu.assertEquals(agent.x, 2)
end

function tests.test_a_covered_actions_timers_and_waits_stand_still()
  local journal = engine.journal()
  local function run(self)
    self:wait(3)
    journal.timed "wait"(self)
    self:wait_for("never", 1)
    journal.timed "timeout"(self)
    self:wait(99)
  end
  local base = action "base" { run = run, tino.after(3, journal.timed "after") }
  local agent, world = stacked({ base, action "top" { tino.after(1, journal.timed "top") } }, "base")
  world:step(2)
  agent:push "top"
  world:step(10)
  agent:pop()
  world:step(5)
  journal.expect "top@3 after@13 wait@14 timeout@15"
end

function tests.test_an_actions_transitions_push_their_target()
  for _, item in ipairs { on("go", "b"), when("x > 0", "b"), tino.after(1, "b") } do
    local agent, world = stacked({ vars = { x = 0 }, action "a" { item }, action "b" {} }, "a")
    agent.x = 1
    agent:send "go"
    world:step(3)
    lu.assertEquals(stack_of(agent), "a+b")
  end
end

function tests.test_the_stacks_own_transitions_apply_whatever_is_on_top()
  local agent, world = stacked {
    vars = { x = 0 },
    on("go", "a"),
    when("x > 0", "b"),
    tino.after(9, "c"),
    { action "a" {}, action "b" {}, action "c" {} },
  }
  agent:call "go"
  for _, value in ipairs { 1, 2, 0, 1 } do
    agent.x = value
    world:step()
  end
  lu.assertEquals(stack_of(agent), "a+b+b")
  agent:pop()
  world:step(5)
  lu.assertEquals(stack_of(agent), "a+b+c")
end

-- Goals ---------------------------------------------------------------------------------------------------------------

function tests.test_a_goal_starts_and_acts_in_the_next_step_that_finds_the_stack_empty()
  local journal = engine.journal()
  local agent, world = stacked({ once(journal, "a"), once(journal, "b"), action "c" { run = journal.data "c" } }, "a")
  agent:add_goal "b"
  agent:add_goal("c", "data")
  lu.assertEquals({ agent:stack(), agent:goals() }, { { "a" }, { "b", "c" } })
  world:step(9)
  agent:add_goal "a"
  lu.assertEquals(agent:stack(), {})
  world:step()
  journal.expect "a@1 b@2 c:data a@10"
end

function tests.test_the_history_keeps_the_last_done_actions_oldest_first()
  local actions = engine.list(10, function(i)
    return action(tostring(i)) { update = engine.succeed }
  end)
  for expected, length in pairs { ["3 4 5 6 7 8 9 10"] = false, ["9 10"] = 2, [""] = 0 } do
    local agent, world = stacked { history = length or nil, actions }
    for i = 1, 10 do
      agent:add_goal(tostring(i))
    end
    world:step(10)
    lu.assertEquals(table.concat(agent:history(), " "), expected)
  end
end

function tests.test_the_queue_comes_before_next_goal_and_that_before_idling()
  local journal = engine.journal()
  local agent, world = stacked {
    next_goal = function(self)
      return self.world.tick <= 2 and "asked" or nil, "data"
    end,
    idle = { "yawn" },
    { once(journal, "queued"), action "asked" { run = journal.data "asked" }, once(journal, "yawn") },
  }
  agent:add_goal "queued"
  world:step(3)
  journal.expect "queued@1 asked:data yawn@3"
end

function tests.test_idle_actions_are_drawn_from_outside_the_history_or_else_the_least_recent()
  local names, openings = { "a", "b", "c" }, {}
  local actions = engine.list(3, function(i)
    return action(names[i]) { update = engine.succeed }
  end)
  local idler = tino.stack "s" { idle = names, actions }
  for seed = 1, 60 do
    local world = engine.world { seed = seed }
    local agent = world:spawn(idler)
    world:step(6)
    local history = table.concat(agent:history())
    lu.assertEquals(history:sub(4), history:sub(1, 3))
    openings[history:sub(1, 3)] = true
  end
  lu.assertEquals(openings, { abc = true, acb = true, bac = true, bca = true, cab = true, cba = true })
end

function tests.test_needs_in_a_circle_fault_with_the_chain()
  for _, slots in ipairs { false, 2 } do
    local body =
      { slots = slots or nil, action "egg" { needs("false", "hen") }, action "hen" { needs("false", "egg") } }
    local agent, world = stacked(body, "egg")
    world:step()
    engine.contains(agent:fault(), "circle", "egg -> hen -> egg")
  end
end

function tests.test_a_stack_that_grows_without_end_faults_with_the_chain()
  local agent, world =
    stacked({ action "tick" { tino.after(1, "tock") }, action "tock" { tino.after(1, "tick") } }, "tick")
  world:step(255)
  lu.assertEquals({ #agent:stack(), agent:fault() }, { 256 })
  world:step()
  engine.contains(agent:fault(), "256", "tick -> tock -> tick")
end

return tests
