local hardening = require "tests.support.hardening.init"

return { test_calls_in_any_order_neither_crash_nor_leak = hardening.test("chaos", "1 600") }
