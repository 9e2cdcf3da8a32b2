-- Commands and scratch files for tests.

local files = require "tino.files"

if jit then
  package.loaded["tino.host"] = require "tests.support.luajit_host"
end

local shell = {}

function shell.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- Returns the exit status, and what the command printed to both streams.
function shell.run(command)
  local pipe = assert(io.popen("( " .. command .. '\n) 2>&1; echo " $?"'))
  local output, status = pipe:read("*a"):match "^(.*) (%d+)\n$"
  pipe:close()
  return tonumber(status), output
end

function shell.lines(command)
  local lines = {}
  for line in select(2, shell.run(command)):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return lines
end

shell.root = shell.lines("pwd")[1]

-- The program under test, and the folder that it was built in.
shell.program = shell.lines("realpath " .. shell.quote(require("tino.host").program))[1]
shell.build = shell.program:match "^(.*)/"
shell.sanitized = shell.run("grep -q __asan " .. shell.quote(shell.program)) == 0

-- The command that runs a Lua file with the Lua under test.
shell.lua = jit and shell.quote(arg[-1]) or shell.quote(shell.program) .. " run"

-- Runs the program with these words. Returns the exit status and the output.
function shell.tino(...)
  local words = { shell.quote(shell.program) }
  for _, word in ipairs { ... } do
    words[#words + 1] = shell.quote(tostring(word))
  end
  return shell.run(table.concat(words, " "))
end

local scratch, folder_count = nil, 0

-- A new folder that holds `contents`, a table from file name to text. It is removed when the tests end.
function shell.folder(contents)
  scratch = scratch or shell.lines("mktemp -d")[1]
  folder_count = folder_count + 1
  local folder = scratch .. "/" .. folder_count
  shell.run("mkdir " .. shell.quote(folder))
  for name, text in pairs(contents or {}) do
    if name:find "/" then
      shell.run("mkdir -p " .. shell.quote(folder .. "/" .. name:match "^(.*)/"))
    end
    assert(files.write(folder .. "/" .. name, text))
  end
  return folder
end

function shell.clean_up()
  if scratch then
    shell.run("rm -rf " .. shell.quote(scratch))
  end
end

return shell
