-- Timers and messages against a sorted list.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local tino = require "tino"

local properties = {}

local HORIZONS = { 3, 40, 600, 1100, 5000 } -- ticks

---Everything goes out once, on its tick and in the order in which it was set, whatever is cancelled or reloaded.
function properties.things_go_out_in_due_order(dice, seed)
  local world, expected, got, made = engine.world(), {}, {}, {}
  local last_horizon = seed % 4 == 0 and 140000 or 5000
  local arrive
  local function define()
    return tino.machine "clock" {
      vars = { delay = 0, number = 0 },
      tino.on("m", function(_, number)
        arrive(number)
      end),
      tino.state "set" {
        tino.after("delay", function(self)
          arrive(self.number)
          self:despawn()
        end),
      },
    }
  end
  local clock = define()
  local listener = world:spawn(clock, { delay = math.huge })

  local function schedule()
    local delay = dice.chance(0.1) and dice.roll(last_horizon) or dice.roll(dice.pick(HORIZONS))
    local thing = { number = #made + 1, due = world.tick + delay }
    if #made > 0 and dice.chance(0.4) then -- join one that was set at another time
      thing.due = math.max(dice.pick(made).due, world.tick + 1)
    end
    made[thing.number] = thing
    if dice.chance(0.5) then
      thing.id = listener:send("m", thing.number, thing.due - world.tick)
    else
      thing.agent = world:spawn(clock, { delay = thing.due - world.tick, number = thing.number })
    end
  end

  local function cancel(thing)
    local in_time = not thing.arrived and not thing.cancelled
    if thing.id then
      lu.assertEquals(world:cancel(thing.id), in_time)
    else
      thing.agent:despawn()
    end
    thing.cancelled = thing.cancelled or in_time
  end

  function arrive(number)
    got[#got + 1], made[number].arrived = { world.tick, number }, true
    if world.tick < 6000 and dice.chance(0.4) then
      schedule()
    end
    if dice.chance(0.1) then
      cancel(dice.pick(made))
    end
  end

  while world.tick < 6000 do
    for _ = 1, dice.roll(30) do
      schedule()
    end
    cancel(dice.pick(made))
    if dice.chance(0.2) then
      assert(world:reload(define()))
    end
    world:step(dice.pick { 1, 7, 511 - world.tick % 512, 300 })
  end
  world:step(last_horizon + 600)

  for _, thing in ipairs(made) do
    expected[#expected + 1] = not thing.cancelled and { thing.due, thing.number } or nil
  end
  table.sort(expected, function(a, b)
    return a[1] < b[1] or a[1] == b[1] and a[2] < b[2]
  end)
  lu.assertEquals(got, expected)
end

return properties
