-- Runs the program in the background, so that a test can edit its files and read what it prints.

local files = require "tino.files"
local host = require "tino.host"
local shell = require "tests.support.shell"

local PATIENCE_SECONDS = 30

local Player = {}
Player.__index = Player

function Player:output()
  return files.read(self.folder .. "/output.txt") or ""
end

local function wait_until(self, what, check)
  local deadline = host.now() + PATIENCE_SECONDS
  repeat
    local result = check()
    if result then
      return result
    end
    host.sleep(0.005)
  until host.now() > deadline
  error(("waited in vain for %s in:\n%s"):format(what, self:output()), 3)
end

-- Waits for a pattern in what was printed after the last one, and returns its capture.
function Player:expect(pattern)
  return wait_until(self, pattern, function()
    local _, last, capture = self:output():find(pattern, self.position)
    self.position = last and last + 1 or self.position
    return last and (capture or true)
  end)
end

function Player:write(name, text)
  assert(files.write(self.folder .. "/" .. name, text))
end

-- Sends a signal, and returns the exit status.
function Player:stop(signal)
  if not self.status then
    shell.run(("kill -%s %d"):format(signal or "INT", self.id))
    self.status = tonumber(self.pipe:read "*a")
    self.pipe:close()
  end
  return self.status
end

-- Calls `test` with the program running in a new folder that holds `contents`, and ends it whatever happens.
-- `program` is another command to run in its place.
return function(contents, words, test, program)
  local folder = shell.folder(contents)
  local command = "cd %s || exit; %s %s >output.txt 2>&1 & echo $!; wait $! 2>/dev/null; echo $?"
  local pipe = assert(io.popen(command:format(shell.quote(folder), program or shell.quote(shell.program), words)))
  local player = setmetatable({ folder = folder, pipe = pipe, id = tonumber(pipe:read "*l"), position = 1 }, Player)
  local ok, problem = pcall(test, player)
  player:stop "KILL"
  if not ok then
    error(problem, 0)
  end
end
