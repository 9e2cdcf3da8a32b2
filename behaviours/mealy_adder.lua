-- A binary adder as a Mealy machine: the transitions give the output, so two states are enough.
-- Each message is a pair of digits, such as "01", from the lowest up.

local tino = require "tino"
local state, on = tino.state, tino.on

local function write(digit)
  return function(self)
    self.sum = digit .. self.sum
  end
end

return tino.machine "mealy_adder" {
  vars = { sum = "" },

  state "no_carry" {
    on("00", write "0"),
    on({ "01", "10" }, write "1"),
    on("11", { action = write "0", to = "carry" }),
  },
  state "carry" {
    on("00", { action = write "1", to = "no_carry" }),
    on({ "01", "10" }, write "0"),
    on("11", write "1"),
  },
}
