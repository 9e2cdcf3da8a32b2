-- Runs the examples of every page, in a scratch folder that has the project's build/, behaviours/ and samples/.
--   ```lua              joins the page's one script. `print(...) --> text` must print that text.
--   ```lua file=NAME    is saved as NAME, as is a block in any other language with file=
--   ```lua fragment     is only compiled
--   ```sh               its lines that begin with build/tino must succeed, except `play`, which never ends

local lu = require "luaunit"
local files = require "tino.files"
local shell = require "tests.support.shell"

local CHECKED_PRINT = [[
local function printing(wanted)
  return function(...)
    local words = {}
    for i = 1, select("#", ...) do
      words[i] = tostring((select(i, ...)))
    end
    local got = table.concat(words, " "):gsub("%s+", " ")
    if got ~= wanted:gsub("%s+", " ") then
      error(("printed '%s', not '%s'"):format(got, wanted), 2)
    end
  end
end; ]]

local function with_checked_print(line)
  local before, after, wanted = line:match "^(.-)print(%(.*%))%s*%-%->%s*(.-)%s*$"
  return before and ("%sprinting(%q)%s"):format(before, wanted, after) or line
end

-- Returns the page's script, with the page's line numbers; its files; and its commands.
local function read_page(path)
  local script, saved, commands = {}, {}, {}
  local info, block
  for line in io.lines(path) do
    script[#script + 1] = ""
    if not info then
      info, block = line:match "^%s*```(.*)$", {}
    elseif line:find "^%s*```$" then
      local text, name = table.concat(block, "\n") .. "\n", info:match "file=(%S+)"
      if name then
        saved[name] = text
      elseif info == "lua fragment" then
        assert(load(text, ("=%s, the block that ends at line %d"):format(path, #script)))
      end
      info = nil
    elseif info == "lua" then
      script[#script] = with_checked_print(line)
    elseif info == "sh" and line:find "^build/tino " and not line:find "^build/tino play" then
      commands[#commands + 1] = line
    else
      block[#block + 1] = line
    end
  end
  return table.concat(script, "\n"), saved, commands
end

local function run_page(path)
  local script, saved, commands = read_page(path)
  local folder = shell.folder(saved)
  assert(files.write(folder .. "/page.lua", CHECKED_PRINT:gsub("\n", " ") .. script))
  local links = "ln -s %s build && ln -s %s/behaviours %s/samples ."
  table.insert(commands, 1, links:format(shell.quote(shell.build), shell.quote(shell.root), shell.quote(shell.root)))
  table.insert(commands, 2, shell.lua .. " page.lua")
  for _, command in ipairs(commands) do
    local status, output = shell.run(("cd %s && %s"):format(shell.quote(folder), command))
    lu.assertEquals(status, 0, ("%s: %s\n%s"):format(path, command, output))
  end
end

local PAGES = shell.lines "find README.md docs -name '*.md'"

local tests = {}

for _, path in ipairs(PAGES) do
  tests["test_" .. path:gsub("%W", "_")] = function()
    run_page(path)
  end
end

function tests.test_the_c_program_builds_and_runs()
  local _, saved = read_page "docs/c.md"
  local library = shell.quote(shell.build .. "/libtino.a")
  local sanitizers = shell.run("grep -q __asan " .. library) == 0 and "-fsanitize=address,undefined" or ""
  local command = "cd %s && cc lamp.c -Wall -Werror -I%s/src/include %s %s $LDFLAGS -lm -o lamp && ./lamp"
  local _, output =
    shell.run(command:format(shell.quote(shell.folder(saved)), shell.quote(shell.root), library, sanitizers))
  lu.assertEquals(output, "on after 1 click\n")
end

local function has_heading(text, anchor)
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return anchor == ""
end

function tests.test_every_link_leads_somewhere()
  local broken = {}
  for _, path in ipairs(PAGES) do
    local prose = assert(files.read(path)):gsub("```.-```", ""):gsub("`[^`\n]*`", "")
    for target, anchor in prose:gmatch "%]%(([^#):]*)#?([^):]*)%)" do
      local linked = target == "" and path or (path:match "^.*/" or "") .. target
      local text = files.read(linked) or shell.run("test -d " .. shell.quote(linked)) == 0 and ""
      if not (text and has_heading(text, anchor)) then
        broken[#broken + 1] = ("%s: %s#%s"):format(path, target, anchor)
      end
    end
  end
  lu.assertEquals(broken, {})
end

return tests
