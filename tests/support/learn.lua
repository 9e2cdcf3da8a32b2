-- Tables and helpers for the tests of decision trees.

local engine = require "tests.support.engine"
local learn = require("tino").learn
local lu = require "luaunit"

local support = {}

function support.commute()
  return assert(learn.read_csv "samples/learn/commute.csv")
end

-- A seeded source of whole numbers from 1 to n, the same in every Lua.
function support.random(seed)
  return function(n)
    seed = seed * 48271 % 2147483647
    return seed % n + 1
  end
end

function support.accuracy(tree, rows)
  local correct = 0
  for _, row in ipairs(rows) do
    correct = correct + (tree:predict(row) == row.y and 1 or 0)
  end
  return correct / #rows
end

local KINDS = {
  function(random)
    return "v" .. random(4)
  end,
  function(random)
    return random(2) == 1
  end,
  function(random)
    return random(40) / 10 - 2
  end,
  function(random)
    return "w" .. random(150)
  end,
}

-- A table with columns of every kind, and labels `y` that partly follow the first. `gaps` in 100 cells are missing.
function support.mixed_rows(random, count, gaps)
  local rows = engine.list(count, function()
    local row = {}
    for i, kind in ipairs(KINDS) do
      row["c" .. i] = kind(random)
    end
    row.y = random(3) == 1 and "l" .. random(3) or row.c1 == "v1" and "l1" or row.c3 > 0 and "l2" or "l3"
    for i = 1, #KINDS do
      if random(100) <= gaps then
        row["c" .. i] = nil
      end
    end
    return row
  end)
  rows.columns = { "c1", "c2", "c3", "c4", "y" }
  return rows
end

-- Labels that alternate along one number, so that each split peels off one row.
function support.ladder(count)
  return engine.list(count, function(i)
    return { x = i, y = i % 2 == 0 }
  end)
end

-- Checks that `call` raises a message with `text` in it, at a line of a test.
function support.raises(text, call, ...)
  local ok, message = pcall(call, ...)
  lu.assertFalse(ok)
  lu.assertStrContains(message, text)
  lu.assertStrMatches(message, "^[./]*tests/.*")
end

return support
