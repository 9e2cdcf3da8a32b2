std = "max"
max_line_length = 120
self = false
globals = { "arg" }
exclude_files = { "build/", "node_modules/" }
-- Hooks name the arguments that they are given, whether or not they use them all.
files["behaviours/"] = { unused_args = false }
files["samples/"] = { unused_args = false }
files["starter/guard_test.lua"] = { globals = { "TestGuard" } } -- LuaUnit looks among the globals
files["lua/tino/types/"] = { unused = false }
files["samples/love/"] = { std = "+love" }
files["tests/love/probe.lua"] = { globals = { "love" } }
