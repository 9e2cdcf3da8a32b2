-- A binary adder as a Moore machine: the states give the output, so there is one for each digit and carry.
-- Each message is a pair of digits, such as "01", from the lowest up.

local tino = require "tino"
local state, on = tino.state, tino.on

local function write(digit)
  return function(self)
    self.sum = digit .. self.sum
  end
end

-- A list of items can be placed in many states. A transition to the state that it is in enters that state again.
local without_carry = { on("00", "zero"), on({ "01", "10" }, "one"), on("11", "zero_carry") }
local with_carry = { on("00", "one"), on({ "01", "10" }, "zero_carry"), on("11", "one_carry") }

return tino.machine "moore_adder" {
  vars = { sum = "" },

  state "start" { without_carry },
  state "zero" { enter = write "0", without_carry },
  state "one" { enter = write "1", without_carry },
  state "zero_carry" { enter = write "0", with_carry },
  state "one_carry" { enter = write "1", with_carry },
}
