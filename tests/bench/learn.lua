-- Times both methods as a script calls them, which includes copying the rows out of Lua's tables. learn.py runs it.
--   build/tino run tests/bench/learn.lua -- TRAINING.csv TEST.csv
-- Prints a line for each method: its name, CPU seconds, and its share of right answers on the second table.

local learn = require("tino").learn

local rows, unseen = assert(learn.read_csv(arg[1])), assert(learn.read_csv(arg[2]))
local target = rows.columns[#rows.columns]

for _, method in ipairs { "id3", "tree" } do
  collectgarbage()
  local start = os.clock()
  local tree = learn[method](rows, { target = target })
  local seconds, correct = os.clock() - start, 0
  for _, row in ipairs(unseen) do
    correct = correct + (tree:predict(row) == row[target] and 1 or 0)
  end
  print(method, seconds, correct / #unseen)
end
