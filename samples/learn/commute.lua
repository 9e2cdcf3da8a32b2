-- How long will the drive to work take? ID3 learns it from thirteen mornings.
--   build/tino run samples/learn/commute.lua
-- commute.csv is Table 1 of C. T. Pozzer's notes on game AI, in English, and the tree is their Figure 8.

local learn = require("tino").learn

local folder = arg[0]:match "^(.*)[/\\]" or "."
local mornings = assert(learn.read_csv(folder .. "/commute.csv"))

-- At 10am, `stall` and `accident` tell as much as each other, and the one that is listed first wins.
local tree = learn.id3(mornings, { target = "duration", attributes = { "hour", "weather", "stall", "accident" } })
print(tree)
print()
print(tree:explain({ hour = "9am", accident = "no" }).text)
print(tree:explain({ hour = "noon" }).text)
print()
io.write(assert(tree:to_rules { name = "commuter" }))
