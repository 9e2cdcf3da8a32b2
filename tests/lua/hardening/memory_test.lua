-- Not under LuaJIT: these count and refuse allocations in a Lua 5.4 of their own.

local hardening = require "tests.support.hardening.init"

return {
  test_a_refused_allocation_leaves_things_usable = hardening.test("starve", "1 2"),
  test_a_busy_world_does_not_grow = hardening.test("soak", "20000 200"),
}
