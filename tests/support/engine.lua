-- What the tests of behaviours and worlds share.

local lu = require "luaunit"
local tino = require "tino"

local engine = {}

---A list of words that hooks add to.
function engine.journal()
  local journal, words = {}, {}

  ---Adds a word, which is its parts joined by colons.
  function journal.add(...)
    local parts = { ... }
    for i = 1, select("#", ...) do
      parts[i] = tostring(parts[i])
    end
    words[#words + 1] = table.concat(parts, ":")
  end

  ---A hook that adds `word`.
  function journal.hook(word)
    return function()
      journal.add(word)
    end
  end

  ---A hook that adds `word@tick`.
  function journal.timed(word)
    return function(self)
      journal.add(word .. "@" .. self.world.tick)
    end
  end

  ---A hook that adds `word:data`.
  function journal.data(word)
    return function(_, data)
      journal.add(word, data)
    end
  end

  ---Like `word(name) { ... }`, for a node that adds `+name` on entry and `-name` on exit.
  function journal.node(word, name, body)
    body = body or {}
    body.enter, body.exit = body.enter or journal.hook("+" .. name), body.exit or journal.hook("-" .. name)
    return word(name)(body)
  end

  function journal.state(name, body)
    return journal.node(tino.state, name, body)
  end

  ---Gives the words so far, and forgets them.
  function journal.take()
    local text = table.concat(words, " ")
    words = {}
    return text
  end

  ---Checks the words since the last check.
  function journal.expect(text)
    lu.assertEquals(journal.take(), text)
  end

  return journal
end

---A world of one step a second, so that times are ticks.
function engine.world(options)
  options = options or {}
  options.rate = options.rate or 1
  return tino.world(options)
end

---The same, with a list that gathers its errors.
function engine.forgiving_world(options)
  local errors = {}
  options = options or {}
  function options.on_error(message)
    errors[#errors + 1] = message
  end
  return engine.world(options), errors
end

---The only agent of a new world, and that world.
function engine.spawn(behaviour, ...)
  local world = engine.world()
  return world:spawn(behaviour, ...), world
end

---A machine whose only state is `body`.
function engine.one_state(body, vars)
  return tino.machine "one" { vars = vars, tino.state "only"(body) }
end

---A hook that is done at once.
function engine.succeed()
  return true
end

---A hook that raises "bang".
function engine.explode()
  error "bang"
end

---Checks that `body` raises at one of its own lines, with each of the texts in the message.
function engine.misuse(body, ...)
  local ok, message = pcall(body)
  lu.assertFalse(ok, "it should have raised")
  local where = debug.getinfo(body, "S")
  local file, line = message:match "^(.-):(%d+): "
  lu.assertEquals(file, where.short_src, message)
  lu.assertTrue(tonumber(line) >= where.linedefined and tonumber(line) <= where.lastlinedefined, message)
  engine.contains(message, ...)
  return message
end

function engine.contains(message, ...)
  for _, text in ipairs { ... } do
    lu.assertStrContains(message, text)
  end
end

---A list of `make(1)` to `make(count)`.
function engine.list(count, make)
  local list = {}
  for i = 1, count do
    list[i] = make(i)
  end
  return list
end

---Runs finalisers, and then frees what they held.
---@param keeps_compiled_code boolean? LuaJIT's, which holds on to whichever of a test's closures it happened to meet
function engine.collect(keeps_compiled_code)
  if jit and not keeps_compiled_code then
    jit.flush()
  end
  for _ = 1, 4 do
    collectgarbage()
  end
end

---Leaves garbage with a finaliser. In LuaJIT only a userdata can have one.
function engine.when_collected(finalise)
  local new_proxy = rawget(_G, "newproxy")
  if new_proxy then
    getmetatable(new_proxy(true)).__gc = finalise
  else
    setmetatable({}, { __gc = finalise })
  end
end

---Seeded random choices, the same under every Lua.
function engine.dice(seed)
  local source, dice = tino.world { seed = seed }, {}
  function dice.roll(lowest, highest)
    return source:random(lowest, highest)
  end
  function dice.chance(share)
    return source:random() < share
  end
  function dice.pick(list)
    return list[source:random(#list)]
  end
  return dice
end

---Calls `trial(dice, seed)` for each seed, and names the seed that fails.
function engine.for_seeds(first, last, trial)
  for seed = first, last do
    local ok, message = xpcall(trial, debug.traceback, engine.dice(seed), seed)
    if not ok then
      error(("seed %d: %s"):format(seed, tostring(message)), 0)
    end
  end
end

return engine
