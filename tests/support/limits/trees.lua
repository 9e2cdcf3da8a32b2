-- The limits of decision trees.

local engine = require "tests.support.engine"
local learn = require("tino").learn
local lu = require "luaunit"
local probe = require "tests.support.limits.probe"

local light = probe.light

local limits = {}

limits["rows of examples"] = probe.slow(function(count)
  local rows = probe.repeated(count, { hot = true, label = "yes" })
  lu.assertEquals(learn.id3(rows, { target = "label", attributes = { "hot" } }):to_table(), "yes")
end)

limits["attributes"] = light(probe.each {
  function(count)
    local row = probe.numbered(count, 1)
    row.label = "yes"
    lu.assertEquals(#learn.tree({ row }, { target = "label" }).attributes, count)
  end,
  function(count)
    lu.assertEquals(#learn.learner({ attributes = probe.names(count, "v") }).attributes, count)
  end,
})

limits["columns in a CSV file"] = light(function(count)
  local text = table.concat(probe.names(count, "v"), ",") .. "\n" .. ("1,"):rep(count - 1) .. "1\n"
  lu.assertEquals(#assert(learn.parse_csv(text)).columns, count)
end)

limits["different labels"] = light(probe.each {
  function(count)
    local rows = engine.list(count, function(i)
      return { hot = true, label = i }
    end)
    lu.assertEquals(#learn.id3(rows, { target = "label" }).labels, count)
  end,
  function(count)
    local learner = learn.learner { attributes = { "hot" }, memory = count }
    for label = 1, count do
      learner:observe({ hot = true }, label)
    end
    lu.assertEquals(#learner:tree().labels, count)
  end,
})

limits["an example's weight"] = light(function(weight)
  learn.learner({ attributes = { "hot" } }):observe({ hot = true }, "yes", weight)
end)

limits["examples in a learner's memory"] = probe.heavy(function(memory)
  local learner = learn.learner { attributes = { "heat" }, memory = memory }
  for heat = 0, memory do
    learner:observe({ heat = heat }, heat > memory / 2)
  end
  lu.assertEquals({ #learner, (learner:predict { heat = memory }) }, { memory, true })
end)

limits["megabytes in a CSV file or a saved tree"] = probe.slow(probe.megabytes { learn.read_csv, learn.load })

limits["nodes of a tree written by hand"] = probe.slow(function(count)
  local chain = "yes" -- not one wide split, whose branches would share a node if they ended alike
  for _ = 2, count do
    chain = { attribute = "door", branches = { open = chain } }
  end
  lu.assertEquals(learn.from_table(chain):predict { door = "open" }, "yes")
end)

return limits
