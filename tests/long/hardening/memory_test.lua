local hardening = require "tests.support.hardening.init"

return {
  test_a_refused_allocation_leaves_things_usable = hardening.test("starve", "2 300"),
  test_a_busy_world_does_not_grow = hardening.test("soak", "1000000 1000"),
}
