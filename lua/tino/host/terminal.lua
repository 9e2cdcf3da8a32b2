-- What `play` prints: a log of reloads and faults, and beneath it a status that is drawn in place.
-- Where the output is not a terminal, the status is a plain line now and then.

local expect = require "tino.expect"
local host = require "tino.host"

local STATUS_SECONDS, PLAIN_STATUS_SECONDS = 0.1, 1
-- Counting states must cost next to nothing: it grows rarer with more agents, and stops before it would be stale.
local COUNT_SECONDS_AN_AGENT, MOST_COUNTED = 0.002, 500

local ERASE_BELOW, NO_WRAP, WRAP = "\27[J", "\27[?7l", "\27[?7h"
local COLOURS = { good = "\27[32m", bad = "\27[31m", strong = "\27[1m" }
local NO_COLOUR = "\27[0m"

---@class tino.Terminal
---@field private live boolean whether the cursor can be moved
---@field private coloured boolean
---@field private next_status number when it is due
---@field private rows { name: string, states: string }[] the states, as they were last counted
---@field private next_count number
---@field private last_counts string?
---@field private faults { message: string, others: integer }[] not yet printed
---@field private fault_at table<string, { message: string, others: integer }> the same, by their cause
local Terminal = {}
Terminal.__index = Terminal

---@return tino.Terminal
function Terminal.new()
  local live = host.terminal_size() ~= nil and os.getenv "TERM" ~= "dumb"
  local coloured = live and (os.getenv "NO_COLOR" or "") == ""
  local self = { live = live, coloured = coloured, next_status = 0, next_count = 0, faults = {}, fault_at = {} }
  return setmetatable(self, Terminal)
end

---Scripts' text must not move the cursor.
local function printable(text)
  return (text:gsub("[\0-\8\11-\31\127]", "?"))
end

---@private
function Terminal:paint(text, colour)
  return self.coloured and colour and COLOURS[colour] .. text .. NO_COLOUR or text
end

---Adds to the log. Only the first line takes the colour.
---@param text string
---@param colour "good"|"bad"|nil
function Terminal:log(text, colour)
  local first, rest = printable(text):match "^([^\n]*)(.*)$"
  io.stdout:write(self:paint(first, colour), rest, "\n")
  io.stdout:flush()
  self.next_status = self.live and 0 or self.next_status
end

---Notes a fault for `log_faults`, which prints one of all those that have the same cause.
---@param message string
function Terminal:add_fault(message)
  local cause = message:match "[^%s:]+:%d+: [^\n]*" or message
  if self.fault_at[cause] then
    self.fault_at[cause].others = self.fault_at[cause].others + 1
  else
    self.fault_at[cause] = { message = message, others = 0 }
    self.faults[#self.faults + 1] = self.fault_at[cause]
  end
end

function Terminal:log_faults()
  for _, fault in ipairs(self.faults) do
    local others = fault.others > 0 and ("\n\t(and %d more like it)"):format(fault.others) or ""
    self:log("fault: " .. fault.message .. others, "bad")
  end
  if self.faults[1] then
    self.faults, self.fault_at = {}, {}
  end
end

---@param world tino.World
---@return { name: string, states: string }[]
local function count_states(world)
  local census, rows = world:census(), {}
  for _, name in ipairs(expect.sorted_names(census)) do
    local states = {}
    for i, state in ipairs(expect.sorted_names(census[name])) do
      states[i] = ("%s %d"):format(state, census[name][state])
    end
    rows[#rows + 1] = #states > 0 and { name = name, states = table.concat(states, ", ") } or nil
  end
  return rows
end

---@param loop tino.Loop
---@return string
local function totals(loop)
  local game, stats = loop.game, loop.game.world:stats()
  local words = { ("%d agent%s"):format(stats.agents, stats.agents == 1 and "" or "s") }
  words[#words + 1] = stats.faulted > 0 and ("%d faulted"):format(stats.faulted) or nil
  for _, hook in ipairs(expect.sorted_names(game.broken)) do
    words[#words + 1] = hook .. " faulted"
  end
  words[#words + 1] = loop.target and "rewinding" or game:is_over() and "over" or loop.paused and "paused" or nil
  words[#words + 1] = loop.speed ~= 1 and ("speed %g"):format(loop.speed) or nil
  return table.concat(words, ", ")
end

---@private
---@param loop tino.Loop
function Terminal:log_status(loop)
  local parts = { totals(loop) }
  for i, row in ipairs(self.rows) do
    parts[i + 1] = ("%s: %s"):format(row.name, row.states)
  end
  local counts = table.concat(parts, "; ")
  if counts ~= self.last_counts then
    self.last_counts = counts
    self:log(("tick %d: %s"):format(loop.game.world.tick, counts))
  end
end

---@private
---@param loop tino.Loop
function Terminal:draw_status(loop)
  local world, screen_rows = loop.game.world, select(2, host.terminal_size()) or 0
  local title = self:paint(printable(loop.game.scenario.name):gsub("\n", " "), "strong")
  local lines = { "", ("%s  tick %d  %.1f s  %s"):format(title, world.tick, world.time, totals(loop)) }
  local rows, width = self.rows, 0
  for _, row in ipairs(rows) do
    width = math.max(width, #row.name)
  end
  for i, row in ipairs(rows) do
    if #lines >= screen_rows / 2 and i < #rows then
      lines[#lines + 1] = ("  and %d more behaviours"):format(#rows - i + 1)
      break
    end
    lines[#lines + 1] = ("  %s%s  %s"):format(row.name, (" "):rep(width - #row.name), row.states):gsub("%c", "?")
  end
  io.stdout:write(NO_WRAP, table.concat(lines, "\n"), WRAP, ("\r\27[%dA"):format(#lines - 1))
  io.stdout:flush()
  -- This waits in the buffer, so that whatever is printed next, also by a script, takes the place of the status.
  io.stdout:write(ERASE_BELOW)
end

---Shows the status if it is due.
---@param loop tino.Loop
---@param now number
function Terminal:show_status(loop, now)
  if now >= self.next_status then
    if now >= self.next_count then
      local agents = loop.game.world:stats().agents
      self.rows = agents <= MOST_COUNTED and count_states(loop.game.world) or {}
      self.next_count = now + math.min(agents, MOST_COUNTED) * COUNT_SECONDS_AN_AGENT
    end
    local show = self.live and self.draw_status or self.log_status
    show(self, loop)
    self.next_status = now + (self.live and STATUS_SECONDS or PLAIN_STATUS_SECONDS)
  end
end

---Removes the status, and the ^C that the terminal echoed over it.
function Terminal:close()
  if self.live then
    io.stdout:write("\r", ERASE_BELOW)
  end
end

return Terminal
