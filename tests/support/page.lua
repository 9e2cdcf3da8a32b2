-- A client of the play page's server, made of curl.

local files = require "tino.files"
local host = require "tino.host"
local json = require("tino.core").json
local shell = require "tests.support.shell"

local CURL = "curl -q --silent --noproxy '*' --path-as-is --max-time 60"
local PATIENCE_SECONDS = 30

local Page = {}
Page.__index = Page

-- `poll` keeps the server going, if it is in this process.
function Page.new(address, poll)
  local port, token = address:match "^http://127%.0%.0%.1:(%d+)/(%x+)/$"
  local self = { address = address, port = port, token = token, poll = poll, folder = shell.folder(), count = 0 }
  return setmetatable(self, Page)
end

function Page:wait(what, check)
  local deadline = host.now() + PATIENCE_SECONDS
  repeat
    if self.poll then
      self.poll()
    end
    local result = check()
    if result then
      return result
    end
    host.sleep(0.001)
  until host.now() > deadline
  error("waited in vain for " .. what, 2)
end

-- Starts a command, and returns the file that it prints to, and its id.
function Page:start(command)
  self.count = self.count + 1
  local path = ("%s/%d"):format(self.folder, self.count)
  return path, shell.lines(("%s >%s 2>&1 </dev/null & echo $!"):format(command, path))[1]
end

-- Returns the status and the response, headers included. A route that begins with / does not get the token.
function Page:request(route, options, body)
  local url = route:find "^/" and "http://127.0.0.1:" .. self.port .. route or self.address .. route
  if body then
    assert(files.write(self.folder .. "/body", body))
    options = ("%s --data-binary @%s/body"):format(options or "", self.folder)
  end
  local path = self:start(("%s -i -w '<%%{http_code}>' %s %s"):format(CURL, options or "", shell.quote(url)))
  local status = self:wait(url, function()
    return (files.read(path) or ""):match "<(%d+)>$"
  end)
  return tonumber(status), files.read(path)
end

-- Waits until the sections so far satisfy `check`, and returns them.
function Page:sees(what, check)
  return self:wait(what, function()
    for line in (files.read(self.stream) or ""):sub(self.position + 1):gmatch "(data: [^\n]*\n\n)" do
      for name, section in pairs(assert(json.decode(line:sub(#"data: ")))) do
        self.sections[name] = section
      end
      self.position = self.position + #line
    end
    return self.sections.viewer and check(self.sections) and self.sections
  end)
end

-- Starts a reader of the stream of events, and returns what `start` does.
function Page:listen()
  return self:start(("%s --no-buffer %sevents"):format(CURL, self.address))
end

-- Opens the stream of events, as a page does.
function Page:join()
  self.stream, self.reader = self:listen()
  self.sections, self.position = {}, 0
  return self:sees("a frame", function(sections)
    return sections.status
  end)
end

function Page:leave()
  if self.reader then
    shell.run("kill -KILL " .. self.reader)
    self.reader = nil
  end
end

function Page:post(body)
  return self:request("commands?viewer=" .. self.sections.viewer, nil, body)
end

-- Posts commands, and says that every frame has been seen.
function Page:command(...)
  local status, response = self:post(json.encode { { type = "seen", frame = 1000000 }, ... })
  assert(status == 204, response)
end

-- Calls `test` with a page of a new inspector, and closes both whatever happens.
function Page.inspecting(world, options, test)
  local inspector = assert(require("tino").inspect(world, options))
  local page = Page.new(inspector.address, function()
    inspector:poll()
  end)
  local ok, problem = pcall(test, page, inspector)
  page:leave()
  inspector:close()
  if not ok then
    error(problem, 0)
  end
end

return Page
