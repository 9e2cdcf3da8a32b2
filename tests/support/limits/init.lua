-- Holds the program to the table in docs/limits.md. Each area is tried in a process of its own, under caps.

local lu = require "luaunit"
local shell = require "tests.support.shell"

local AREAS = { "engine", "paths", "trees", "railways", "racing", "host" }

-- Generous guards against a refusal that comes only after the work, in megabytes and seconds of processor time.
local CAPS = { quick = { memory = 1024, time = 60 }, long = { memory = 8192, time = 600 } }

local limits = {}

---An area's probes, by the words in the table's "what" column.
function limits.probes(area)
  return require("tests.support.limits." .. area)
end

---The same words, for every area.
function limits.tested()
  local all = {}
  for _, area in ipairs(AREAS) do
    for what in pairs(limits.probes(area)) do
      all[what] = true
    end
  end
  return all
end

---The table's figures, by the same words.
function limits.documented()
  local figures = {}
  for line in io.lines "docs/limits.md" do
    local what, figure = line:match "^|[^|]*| (.-) | ([^|]*) |"
    if what and what ~= "what" then
      assert(not figures[what], what .. " is listed twice")
      figures[what] = assert(tonumber((figure:gsub(",", ""))), line)
    end
  end
  return figures
end

-- AddressSanitizer reserves terabytes of addresses, so it has to watch the memory itself.
local function capped(caps)
  local memory = shell.sanitized and ("export ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=%d"):format(2 * caps.memory)
    or ("ulimit -v %d"):format(caps.memory * 1024)
  return ("ulimit -t %d && %s && %s run tests/support/limits/try.lua --"):format(
    caps.time,
    memory,
    shell.quote(shell.program)
  )
end

---@param suite "quick"|"long"
function limits.tests(suite)
  local tests = {}
  for _, area in ipairs(AREAS) do
    tests["test_" .. area] = function()
      local status, output = shell.run(("%s %s %s"):format(capped(CAPS[suite]), suite, area))
      lu.assertEquals(status, 0, output)
    end
  end
  return tests
end

return limits
