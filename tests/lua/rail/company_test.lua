local lu = require "luaunit"
local new_canvas = require "tino.canvas"
local scenario = require "samples.company"
local tino = require "tino"

local tests = {}

local function start(seed)
  local world = tino.world { seed = seed, rate = 20 }
  scenario.setup(world)
  return world, world.mem.company
end

-- The stretch of a train's track, between two signals, that a place lies in. Stations are left out.
local function block_at(line, train, at)
  local signals = line.signals[train.track]
  for block, signal in ipairs(signals) do
    if at > 0 and at <= signal then
      return ("%d %d %d"):format(train.line, train.track, block)
    end
  end
end

local function check_one_train_a_block(world)
  local holders = {}
  for _, train in ipairs(world:agents "train") do
    local head = math.min(train.at, train.stop_at)
    for _, at in ipairs(train:is "in depot" and {} or { head, math.max(head - train.length, train.tail) }) do
      local block = block_at(world.mem.lines[train.line], train, at)
      if block then
        lu.assertEquals(holders[block] or train.id, train.id, "two trains are in block " .. block)
        holders[block] = train.id
      end
    end
  end
end

function tests.test_builds_within_its_means_and_earns()
  local world, company = start(1)
  for _ = 1, 120 do
    world:step(20)
    lu.assertTrue(company.money >= 0)
  end
  lu.assertTrue(#world.mem.lines >= 4 and company.earned > 0)
  for _, line in ipairs(world.mem.lines) do
    lu.assertTrue(line.cost <= company.line_budget)
  end
  local canvas, shapes = new_canvas()
  scenario.draw(world, canvas)
  lu.assertTrue(#shapes > 100)
end

function tests.test_a_full_line_keeps_moving_and_its_trains_apart()
  local world, company = start(2)
  world:tune("company", { trains_a_line = 100, train_price = 0, fare = 0 })
  company.money = 50000
  local arrivals = {}
  world:observe(function(event)
    if event.type == "enter" and event.name == "loading" then
      arrivals[#arrivals + 1] = world.time
    end
  end)
  for _ = 1, 800 do
    world:step(4)
    check_one_train_a_block(world)
  end
  lu.assertEquals(#world:agents "train", world.mem.lines[1].most_trains)
  lu.assertTrue(arrivals[#arrivals] > world.time - 30)
end

return tests
