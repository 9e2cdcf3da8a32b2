-- Ways to try a limit. A probe has a function for the quick suite, the long one or both, which is given the figure.
-- `try(size)` does something of that size, and raises if it is refused.

local engine = require "tests.support.engine"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local probe = {}

local function names(message, limit)
  for figure in message:gsub("(%d),(%d%d%d)", "%1%2"):gsub(":%d+:", ""):gmatch "%d[%d.e+]*" do
    if tonumber(figure) == limit then
      return true
    end
  end
  return false
end

---Checks that a call raises with the limit in its message.
function probe.refuses(limit, call, ...)
  local ok, message = pcall(call, ...)
  lu.assertFalse(ok, "it should have been refused")
  lu.assertTrue(names(message, limit), message)
end

local function past(try)
  return function(limit)
    probe.refuses(limit, try, limit + 1)
  end
end

local function at_and_past(try)
  return function(limit)
    try(limit)
    past(try)(limit)
  end
end

function probe.light(try)
  return { quick = at_and_past(try) }
end

---The refusal is quick, though work of the limit's size is not.
function probe.heavy(try)
  return { quick = past(try), long = try }
end

---It takes long even to reach the limit.
function probe.slow(try)
  return { long = at_and_past(try) }
end

---`start()` gives a function that adds one thing, and is told its number.
function probe.filling(suite, start)
  local function fill(limit)
    local add = start()
    for i = 1, limit do
      add(i)
    end
    probe.refuses(limit, add, limit + 1)
  end
  return { [suite] = fill }
end

---Nothing is refused. `kept(size)` offers so many things, and counts those that were kept.
function probe.trimming(suite, kept)
  local function overfill(limit)
    lu.assertEquals(kept(limit + 1), limit)
  end
  return { [suite] = overfill }
end

---Each of `readers` is given the path of a file of zeros, which only its size may be refused for.
function probe.megabytes(readers)
  return function(size)
    local path, refusals = shell.folder() .. "/zeros", {}
    shell.run(("truncate -s %dM %s"):format(size, shell.quote(path)))
    for _, read in ipairs(readers) do
      refusals[#refusals + 1] = (select(2, read(path)) or ""):match "limit of %d+ MB"
    end
    assert(#refusals == 0, #refusals == #readers and refusals[1] or "only some readers refused it")
  end
end

---A probe's `try` for a limit that several calls share: all must work, or all be refused alike.
function probe.each(tries)
  return function(size)
    if pcall(tries[1], size) then
      for i = 2, #tries do
        tries[i](size)
      end
    else
      for i = 2, #tries do
        probe.refuses(size - 1, tries[i], size)
      end
      tries[1](size)
    end
  end
end

function probe.repeated(count, item)
  return engine.list(count, function()
    return item
  end)
end

function probe.names(count, prefix)
  return engine.list(count, function(i)
    return prefix .. i
  end)
end

---A table of `v1 = value` to `vCOUNT = value`.
function probe.numbered(count, value)
  local map = {}
  for i = 1, count do
    map["v" .. i] = value
  end
  return map
end

return probe
