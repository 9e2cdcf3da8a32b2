-- Does anything to a world from anywhere. Calls may raise, but nothing may crash, leak, or leave an illegal state.

local engine = require "tests.support.engine"
local generate = require "tests.support.random_behaviours"
local legal = require "tests.support.legal_states"
local lu = require "luaunit"
local tino = require "tino"

local KINDS = { "machine", "stack", "rules" }
local VARIABLES = { "x", "y", "flag", "mood", "foe", "ally", "pace", "mem", "id" }
local MOST_AGENTS, ROUNDS, DEEDS_A_ROUND = 12, 40, 40

local function any_agent(game)
  return game.dice.pick(game.agents)
end

---Something that can be seen to be collected.
local function parcel(game)
  local value = {}
  game.weak[value] = "parcel"
  return value
end

local function junk(game)
  return game.dice.pick { 0, -1, 0 / 0, math.huge, "", "n1", "a\0b", true, type, {}, tino.ref, game.world, io.stdout }
end

local function any_name(game)
  return game.dice.pick(generate.NAMES)
end

local function options(game)
  local dice = game.dice
  return dice.chance(0.5) and { from = any_agent(game) } or dice.chance(0.5) and dice.roll(0, 3) or nil
end

local function spawn(game)
  local dice = game.dice
  if game.world:stats().agents < MOST_AGENTS then
    local behaviour = game.behaviours[dice.pick { "machine", "stack", "rules", "cousin" }]
    local how = { state = dice.chance(0.2) and any_name(game) or nil, mem = parcel(game) }
    local agent = game.world:spawn(behaviour, { foe = any_agent(game) }, how)
    game.agents[dice.roll(math.min(#game.agents + 1, 2 * MOST_AGENTS))], game.weak[agent] = agent, "agent"
  end
end

local define

local function reload(game)
  game.world:reload(define(game, game.dice.pick(KINDS)))
end

local function current_plan(game, kind)
  for _, behaviour in ipairs(game.world:behaviours()) do
    if behaviour.name == kind then
      return game.plans[behaviour]
    end
  end
end

local function any_action(game)
  return game.dice.pick(current_plan(game, "stack")).name
end

local deed

local function leave_finaliser(game)
  local agent = any_agent(game)
  engine.when_collected(function()
    if not game.over then
      deed(game, agent)
    end
  end)
end

local function call_with_junk(game, agent)
  local dice = game.dice
  if dice.chance(0.5) then
    local name = dice.pick { "send", "call", "raise", "go", "push", "add_goal", "is", "wait", "wait_for", "wait_until" }
    agent[name](
      dice.chance(0.9) and agent or junk(game),
      dice.chance(0.5) and "a" or junk(game),
      junk(game),
      junk(game)
    )
  else
    local name = dice.pick { "spawn", "broadcast", "cancel", "tune", "reload", "get", "agents", "random" }
    game.world[name](game.world, dice.chance(0.5) and game.behaviours.rules or junk(game), junk(game), junk(game))
  end
end

-- stylua: ignore
local DEEDS = {
  spawn, spawn, leave_finaliser, call_with_junk,
  function(game, agent) return game.dice.chance(0.4) and agent:despawn() end,
  function(game) return game.dice.chance(0.15) and reload(game) end,
  function(game) game.world:step() end,
  function(game) game.world:advance(1.5) end,
  function(game, agent) game.sent = agent:send(game.dice.pick(generate.MESSAGES), parcel(game), options(game)) end,
  function(game, agent) agent:call(game.dice.pick(generate.MESSAGES), parcel(game), options(game)) end,
  function(game, agent) agent:call(game.dice.pick(generate.MESSAGES)) end,
  function(game) game.sent = game.world:broadcast(game.dice.pick(generate.MESSAGES), parcel(game), options(game)) end,
  function(game) game.world:cancel(game.sent) end,
  function(game, agent) agent:raise(game.dice.pick(generate.MESSAGES), parcel(game)) end,
  function(game, agent) agent:go(any_name(game), parcel(game)) end,
  function(game, agent) agent:push(any_action(game), parcel(game)) end,
  function(game, agent) agent:add_goal(any_action(game), parcel(game)) end,
  function(_, agent) agent:pop() end,
  function(_, agent) agent:resume() end,
  function(_, agent) agent:decide() end,
  function(_, agent) agent:explain() end,
  function(_, agent) return agent:message(), agent:states(), agent:stack(), agent:history(), agent:fault() end,
  function(game, agent) agent.x, agent.y, agent.flag = game.dice.roll(0, 4), game.dice.roll(0, 4), not agent.flag end,
  function(game, agent) agent.foe, agent.mood = any_agent(game), game.dice.pick { "sad", "odd" .. game.world.tick } end,
  function(game, agent) agent.ally, game.world.leader = any_agent(game), agent end,
  function(game, agent) agent[game.dice.pick(VARIABLES)] = junk(game) end,
  function(game) game.world.alarm = not game.world.alarm end,
  function(game) game.world:tune(game.dice.pick(KINDS), { pace = game.dice.roll(4) }) end,
  function(game, agent) coroutine.wrap(deed)(game, agent) end,
  function() collectgarbage "step" end,
}

---Each round has only so many deeds, or hooks would set each other off for ever.
function deed(game, agent)
  if game.deeds_left > 0 then
    game.deeds_left = game.deeds_left - 1
    pcall(game.dice.pick(DEEDS), game, game.dice.chance(0.6) and agent or any_agent(game))
  end
end

local function misbehave(game, agent)
  while game.deeds_left > 0 and game.dice.chance(0.3) do
    deed(game, agent)
  end
  if game.deeds_left > 0 and game.dice.chance(0.02) then
    game.dice.pick { engine.explode, coroutine.yield, error } {}
  end
end

local function wait(game, self)
  local way = game.dice.roll(5)
  if way == 1 then
    self:wait(game.dice.roll(3))
  elseif way == 2 then
    self:wait_for(game.dice.pick(generate.MESSAGES), game.dice.pick { 2, math.huge })
  elseif way == 3 then
    self:wait_until(game.dice.pick { "x > 2", "world.alarm", "mood == 'sad'" })
  elseif way == 4 then
    self:wait_until(function()
      misbehave(game, self)
      return self.flag
    end)
  else
    coroutine.yield()
  end
end

local function result(game, what)
  local dice = game.dice
  if what == "duration" then
    return dice.chance(0.95) and dice.roll(3) or junk(game)
  elseif what == "goal" then
    return dice.chance(0.3) and any_action(game) or nil, parcel(game)
  elseif what == "update" or what == "run" then
    return dice.chance(0.3), dice.chance(0.1) and parcel(game) or nil
  end
  return dice.chance(0.5) and parcel(game)
end

function define(game, kind)
  local plan = generate.plan(game.dice, kind, game.dice.pick { 6, 12, 24 })
  local behaviour = generate.build(plan, function(what, node)
    return function(self)
      game.ledger.note(self, what, node)
      generate.cut_loops_short(self, what)
      misbehave(game, self)
      while what == "run" and game.dice.chance(0.7) do
        wait(game, self)
        misbehave(game, self)
      end
      return result(game, what)
    end
  end)
  game.plans[behaviour] = plan
  return behaviour
end

local function start(dice, seed, weak)
  local game = { dice = dice, weak = weak, ledger = legal.ledger(), plans = {}, behaviours = {}, deeds_left = 0 }
  local function on_error(_, agent)
    misbehave(game, agent)
  end
  local vars = { alarm = false, leader = tino.ref }
  game.world = engine.world { seed = seed, vars = vars, on_error = dice.chance(0.7) and on_error or nil }
  for _, kind in ipairs(KINDS) do
    game.behaviours[kind] = define(game, kind)
    game.world:tune(game.behaviours[kind], {})
  end
  game.behaviours.cousin = game.behaviours.machine:variant "cousin" { consts = { pace = 1 } }
  game.agents = { game.world:spawn(engine.one_state {}) }
  game.agents[1]:despawn()
  if dice.chance(0.5) then
    game.world:observe(function(event)
      misbehave(game, event.agent)
    end, { types = { "enter", "exit", "message", "transition" } })
  end
  return game
end

local function play_round(game)
  game.deeds_left = DEEDS_A_ROUND
  pcall(spawn, game)
  for _ = 1, 6 do
    deed(game, any_agent(game))
  end
  pcall(game.world.step, game.world)
  game.deeds_left = 0
  local living, paused = game.world:agents(), 0
  for _, agent in ipairs(living) do
    game.ledger.check(agent, current_plan(game, agent.behaviour == "cousin" and "machine" or agent.behaviour))
    assert(game.world:get(agent.id) == agent and (not agent.foe or agent.foe:alive()))
    paused = paused + (agent:fault() and 1 or 0)
  end
  lu.assertEquals({ game.world:stats().agents, game.world:stats().faulted }, { #living, paused })
  for _, agent in ipairs(living) do
    if game.dice.chance(0.5) then
      agent:resume()
    end
  end
end

local function play(dice, seed, weak)
  local game = start(dice, seed, weak)
  for _ = 1, ROUNDS do
    play_round(game)
  end
  game.over, game.agents = true, nil
  weak[game.world] = "world"
  if seed % 2 == 0 then -- otherwise the world is dropped with everything under way
    for _, agent in ipairs(game.world:agents()) do
      pcall(agent.despawn, agent)
    end
    pcall(game.world.step, game.world, 5)
    game.ledger.check_closed()
    lu.assertEquals(game.world:stats().pending, 0)
    return game.world
  end
end

local function survivors(weak)
  engine.collect()
  local names = {}
  for _, name in pairs(weak) do
    names[#names + 1] = name
  end
  return names
end

local properties = {}

function properties.nothing_crashes_or_leaks(dice, seed)
  local weak = setmetatable({}, { __mode = "k" })
  local kept = { coroutine.wrap(play)(dice, seed, weak) } -- a coroutine leaves nothing on this stack
  if kept[1] then
    lu.assertEquals(survivors(weak), { "world" })
    kept[1] = nil
  end
  lu.assertEquals(survivors(weak), {})
end

return properties
