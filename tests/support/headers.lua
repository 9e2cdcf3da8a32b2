-- Reads the public headers. It relies on their layout: a blank line between entries, and `///` above declarations.

local files = require "tino.files"
local shell = require "tests.support.shell"

local function library_of(name)
  return name == "lua.h" and "libtino-lua" or name:find "_formats%.h$" and "libtino-formats" or "libtino"
end

local function read_header(name)
  local text = assert(files.read("src/include/tino/" .. name))
  local functions = {}
  for declared in text:gmatch "\nTINO_API [^(]-([%w_]+)%(" do
    functions[#functions + 1] = declared
  end
  return { name = name, text = text, library = library_of(name), functions = functions }
end

local headers = {}
for i, name in ipairs(shell.lines "ls src/include/tino") do
  headers[i] = read_header(name)
end
return headers
