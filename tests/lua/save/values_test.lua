-- What `mem` and the data of messages may hold.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local IDLE = tino.machine "idle" { vars = { energy = 1, friend = tino.ref }, tino.state "resting" {} }

local tests = {}

local function copy(value, saving, restoring)
  local world = tino.world()
  world.mem.value = value
  return assert(tino.restore(assert(world:save(saving)), {}, restoring)).mem.value
end

local function refusal(world, options)
  local text, problem = world:save(options)
  lu.assertNil(text)
  return problem
end

local function chain(length, last)
  for _ = 1, length do
    last = { next = last }
  end
  return last
end

local function hash_of(mem)
  local world = tino.world()
  world.mem = mem
  return world:hash()
end

function tests.test_plain_values_come_back_as_they_were()
  local values = { false, true, 0, -1, 0.1, 1e308, math.huge, -math.huge, 2 ^ 53, "", "a\0b\r\n\255", { {} } }
  lu.assertEquals(copy(values), values)
  local sparse = { [0] = "zero", [-1] = 1, [1.5] = 2, [false] = 3, [1] = "one", [3] = "three", [2 ^ 40] = 4 }
  lu.assertEquals(copy(sparse), sparse)
  lu.assertIsNaN(copy(0 / 0))
  lu.assertEquals(1 / copy(-1 / math.huge), -math.huge)
end

function tests.test_shared_tables_stay_shared_and_cycles_stay_cycles()
  local shared = {}
  local value = { shared, shared, [shared] = shared }
  shared.owner = value
  local back = copy(value)
  lu.assertIs(back[1], back[2])
  lu.assertIs(back[back[1]], back[1])
  lu.assertIs(back[1].owner, back)
end

function tests.test_a_table_is_shared_between_agents_messages_and_places()
  local walker = tino.machine "walker" {
    body = { speed = 1 },
    tino.state "walking" {
      tino.on("look", function(self, data)
        self.mem.same = data == self.mem.post
      end),
    },
  }
  local agent, world = engine.spawn(walker)
  agent.mem.post = { x = 9, y = 0 }
  agent:move_to(agent.mem.post)
  agent:send("look", agent.mem.post)
  world = assert(tino.restore(assert(world:save()), { walker }))
  agent = world:get(1)
  agent.mem.post.x = -9
  world:step()
  lu.assertEquals({ agent.mem.same, agent.x }, { true, -1 })
end

function tests.test_a_long_chain_needs_no_deep_stack()
  local link, length = copy(chain(50000, "end")), 0
  while link ~= "end" do
    link, length = link.next, length + 1
  end
  lu.assertEquals(length, 50000)
end

function tests.test_agents_come_back_as_the_new_worlds_own()
  local world = tino.world()
  local first, second = world:spawn(IDLE), world:spawn(IDLE)
  first.mem, first.friend = { [second] = first, world = world }, second
  world = assert(tino.restore(assert(world:save()), { IDLE }))
  first, second = world:get(1), world:get(2)
  lu.assertIs(first.mem[second], first)
  lu.assertIs(first.mem.world, world)
  lu.assertIs(first.friend, second)
  second:despawn()
  lu.assertNil(first.friend)
end

function tests.test_a_line_of_despawned_agents_keeps_what_each_had()
  local world, last = tino.world(), nil
  local survivor = world:spawn(IDLE)
  for i = 1, 300 do
    last = world:spawn(IDLE, { energy = i, friend = survivor }, { mem = { before = last } })
    last:despawn()
  end
  world.mem.last = last
  assert(world:reload(tino.machine "idle" { tino.state "changed" {} }))
  world = assert(tino.restore(assert(world:save()), world:behaviours()))
  engine.collect()
  last = world.mem.last
  for i = 300, 1, -1 do
    lu.assertEquals({ last.id, last.energy, last:state(), last:alive() }, { i + 1, i, "resting", false })
    lu.assertIs(last.friend, world:get(1))
    last = last.mem.before
  end
  lu.assertEquals({ #world:agents(), world:spawn(IDLE).id }, { 1, 302 })
end

function tests.test_grids_keep_their_cells_and_rules()
  local grid = tino.path.grid(11, 3, { moves = 4 })
  grid:set(8, 1, false)
  grid:set(10, 0, 0.25)
  grid:set(0, 1, 0.25)
  local back = copy { grid, grid }
  lu.assertIs(back[1], back[2])
  for cell = 0, 32 do
    lu.assertEquals(back[1]:get(cell % 11, math.floor(cell / 11)), grid:get(cell % 11, math.floor(cell / 11)))
  end
  lu.assertEquals(back[1]:find(0, 0, 10, 2).cost, grid:find(0, 0, 10, 2).cost)
end

function tests.test_a_learner_goes_on_learning_as_it_would_have()
  local learner = tino.learn.learner { attributes = { "size" }, memory = 3 }
  for size = 1, 5 do
    learner:observe({ size = size }, size > 3)
  end
  local back = copy(learner)
  for _, each in ipairs { learner, back } do
    each:observe({ size = 9 }, false, 2)
  end
  lu.assertEquals(back:save(), learner:save())
end

function tests.test_what_cant_be_saved_is_named_by_its_path()
  local cases = {
    { { plan = { 1, 2, print } }, "agent 1: mem.plan[3] is a function" },
    { { ["a b"] = { [1.5] = coroutine.create(function() end) } }, 'agent 1: mem["a b"][1.5] is a thread' },
    { { set = { [print] = true } }, "agent 1: mem.set<a key> is a function" },
    { { door = setmetatable({}, {}) }, "agent 1: mem.door is a table with a metatable" },
    { { route = tino.path.grid(1, 1):find(0, 0, 0, 0) }, "agent 1: mem.route is a tino.path" },
    { { kind = IDLE }, "agent 1: mem.kind is a tino.behaviour" },
    { { stranger = (engine.spawn(IDLE)) }, "agent 1: mem.stranger belongs to another world" },
    { chain(500, { print }), "agent 1: mem<...>" },
  }
  for _, case in ipairs(cases) do
    local _, world = engine.spawn(IDLE, nil, { mem = case[1] })
    lu.assertEquals(refusal(world):sub(1, #case[2]), case[2])
  end
  local agent, world = engine.spawn(IDLE)
  local id = agent:send("hit", { by = print })
  lu.assertStrContains(refusal(world), "message 'hit' to agent 1: data.by is a function")
  world:cancel(id)
  world:broadcast("hit", print)
  lu.assertStrContains(refusal(world), "message 'hit': data is a function")
  agent.energy = 2 -- a refusal leaves the world usable
end

function tests.test_known_values_are_saved_by_name()
  local old, new = { __index = { age = "old" } }, { __index = { age = "new" } }
  local object = setmetatable({ act = print, class = old }, old)
  object.itself = object
  local back = copy(object, { known = { Class = old, act = print } }, { known = { Class = new, act = error } })
  lu.assertEquals({ back.age, back.act, back.class == new, back.itself == back }, { "new", error, true, true })
  lu.assertErrorMsgContains("the save needs 'act' in the option 'known'", copy, print, { known = { act = print } })
  lu.assertErrorMsgContains("metatable is a function", copy, object, { known = { Class = old, act = print } }, {
    known = { Class = print, act = print },
  })
end

function tests.test_decode_gets_whole_data_once_for_each_value()
  local Box, calls = {}, 0
  local function encode(box)
    return { box.content }
  end
  local function decode(data)
    calls = calls + 1
    return { unpacked = data[1].unpacked or data[1].name }
  end
  local shared = { name = "gem" }
  local inner = setmetatable({ content = shared }, Box)
  local back = copy(
    { inner, setmetatable({ content = inner }, Box), inner, shared },
    { encode = encode },
    { decode = decode }
  )
  lu.assertEquals({ back[2].unpacked, back[1] == back[3], calls }, { "gem", true, 2 })
  lu.assertErrorMsgContains("the save needs the option 'decode'", copy, inner, { encode = encode })
  lu.assertErrorMsgContains("'decode' gave nil", copy, inner, { encode = encode }, { decode = function() end })
end

function tests.test_an_encode_that_gives_no_plain_data_is_refused()
  local world = tino.world()
  world.mem.act = print
  local function refusal_with(make)
    return refusal(world, { encode = make })
  end
  lu.assertEquals(refusal_with(function() end), "world.mem.act is a function, for which 'encode' gave nil")
  local function wrap(value)
    return { value }
  end
  lu.assertEquals(refusal_with(wrap), "world.mem.act<encoded>[1] is the very value that is being encoded")
  local function another()
    return coroutine.create(wrap)
  end
  lu.assertStrContains(refusal_with(another), "deeper than the limit of 200")
end

function tests.test_encode_and_decode_may_read_the_world_but_not_change_it()
  local agent, world = engine.spawn(IDLE)
  agent.mem.act = print
  local function meddle()
    agent.energy = 5
  end
  lu.assertErrorMsgContains("can't be changed while", world.save, world, { encode = meddle })
  meddle()
  local text = assert(world:save {
    encode = function()
      return agent
    end,
  })
  local kept
  local function decode(owner)
    kept = owner
    lu.assertEquals(owner.energy, 5)
    owner.world:step()
  end
  lu.assertErrorMsgContains("can't be changed while", tino.restore, text, { IDLE }, { decode = decode })
  lu.assertErrorMsgContains("already collected", function()
    return kept.energy
  end)
end

function tests.test_a_hash_does_not_depend_on_the_order_of_keys_or_on_addresses()
  local function build(first, last, step)
    local mem = { set = {} }
    for i = first, last, step do
      mem["key" .. i], mem[i * 0.5], mem.set[{ id = i }] = { i }, i, { print }
    end
    return mem
  end
  lu.assertEquals(hash_of(build(1, 200, 1)), hash_of(build(200, 1, -1)))
  lu.assertEquals(hash_of { 1.0, print }, hash_of { 1, error })
end

function tests.test_a_hash_tells_values_apart()
  local shared, seen = {}, {}
  local mems = { {}, { 1 }, { 2 }, { "1" }, { true }, { a = 1 }, { b = 1 }, { {} }, { {}, {} }, { shared, shared } }
  for _, mem in ipairs { { print }, { [{ 1 }] = 1 }, { [{ 2 }] = 1 }, { [{ 1 }] = 2 }, { tino.path.grid(1, 1) } } do
    mems[#mems + 1] = mem
  end
  for i, mem in ipairs(mems) do
    lu.assertNil(seen[hash_of(mem)], i)
    seen[hash_of(mem)] = true
  end
end

return tests
