-- Saves of what only Lua 5.4 has.
-- Not under LuaJIT: it has no integers and no <close>.

local lu = require "luaunit"
local tino = require "tino"

local tests = {}

function tests.test_integers_keep_their_64_bits_and_floats_stay_floats()
  local world = tino.world()
  world.mem = { math.maxinteger, math.mininteger, 3.0, 3, [math.maxinteger - 1] = 1, [math.maxinteger] = 2 }
  local mem = assert(tino.restore(assert(world:save()), {})).mem
  lu.assertEquals(mem, world.mem)
  lu.assertEquals({ math.type(mem[1]), math.type(mem[3]), math.type(mem[4]) }, { "integer", "float", "integer" })
end

function tests.test_saving_closes_no_waiting_run()
  local closed = false
  local world = tino.world()
  world:spawn(tino.machine "waiter" {
    tino.state "waiting" {
      run = function(self)
        local _ <close> = setmetatable({}, {
          __close = function()
            closed = true
          end,
        })
        self:wait(9)
      end,
    },
  })
  world:step()
  assert(world:save())
  lu.assertFalse(closed)
end

return tests
