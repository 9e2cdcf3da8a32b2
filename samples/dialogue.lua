-- Guests come to an inn, each with other facts, and the innkeeper picks the most specific of its 210 lines.

pcall(require, "lib.root")
local tino = require "tino"
local innkeeper = require "behaviours.innkeeper"
local paint = require "samples.lib.paint"

local FACTS = { "hour", "weather", "reputation", "health", "gold", "armed" }
local TICKS_A_QUESTION = 120

local GUESTS = {
  {
    name = "a stranger",
    facts = { hour = 12, weather = "fair", reputation = 0, health = 100, gold = 50, armed = false },
    asks = { "hello", "room" },
  },
  {
    name = "a friend",
    facts = { hour = 23, weather = "rain", reputation = 80, health = 100, gold = 50, armed = false },
    asks = { "hello", "news" },
  },
  {
    name = "a pedlar",
    facts = { hour = 15, weather = "fair", reputation = 10, health = 25, gold = 0, armed = false },
    asks = { "hello", "ale" },
  },
  {
    name = "a thief",
    facts = { hour = 6, weather = "snow", reputation = -40, health = 90, gold = 500, armed = true },
    asks = { "room", "goodbye" },
  },
  {
    name = "a knight",
    facts = { hour = 23, weather = "fair", reputation = 60, health = 30, gold = 80, armed = true },
    asks = { "hello", "room" },
  },
}

local questions = {}
for _, guest in ipairs(GUESTS) do
  for _, topic in ipairs(guest.asks) do
    questions[#questions + 1] = { guest = guest, topic = topic }
  end
end

local function ask(world, question)
  local keeper = world.keeper
  for _, fact in ipairs(FACTS) do
    keeper[fact] = question.guest.facts[fact]
  end
  keeper:call("ask", question.topic) -- it has chosen its line by the time that this returns
  table.insert(world.mem.talk, { guest = question.guest.name, topic = question.topic, words = keeper.says })
end

return tino.scenario "dialogue" {
  seed = 1,
  ticks = #questions * TICKS_A_QUESTION,
  vars = { keeper = tino.ref },

  setup = function(world)
    world.keeper = world:spawn(innkeeper)
    world.mem.talk = {}
  end,

  update = function(world)
    if world.tick % TICKS_A_QUESTION == 0 then
      ask(world, questions[#world.mem.talk % #questions + 1])
    end
  end,

  draw = function(world, canvas)
    local talk = world.mem.talk
    paint.stage(canvas, "At the inn", "Of the lines that hold, the one with the most clauses is said.")
    for i, fact in ipairs(FACTS) do
      paint.box(canvas, 51 * i - 18, 16, 48, ("%s %s"):format(fact, tostring(world.keeper[fact])))
    end
    local first = math.max(#talk - 3, 1)
    for i = first, #talk do
      local y, is_last = 44 + 34 * (i - first), i == #talk
      paint.box(canvas, 52, y, 86, ("%s: %s"):format(talk[i].guest, talk[i].topic), is_last and paint.BLUE or nil)
      paint.box(canvas, 195, y + 14, 234, talk[i].words, is_last and paint.GOLD or nil)
    end
  end,

  report = function(world)
    return world.mem.talk
  end,
}
