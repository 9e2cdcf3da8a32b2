-- The scripts beside this one, as tests. Each runs in a process and a folder of its own.

local lu = require "luaunit"
local shell = require "tests.support.shell"

local hardening = {}

local function command()
  if jit then
    return ("LUA_PATH=%s %s"):format(shell.quote(shell.root .. "/?.lua;" .. package.path), shell.lua)
  end
  local path = ("%s/?.lua;%s/lua/?.lua;%s/lua/?/init.lua;"):format(shell.root, shell.root, shell.root)
  return ("LUA_PATH=%s LUA_CPATH=%s %s"):format(
    shell.quote(path .. package.path),
    shell.quote(shell.build .. "/lua/?.so"),
    shell.quote(shell.build .. "/metered_lua")
  )
end

---A test that runs `script` with each of the command lines that follow.
function hardening.test(script, ...)
  local runs, path = { ... }, ("%s/tests/support/hardening/%s.lua"):format(shell.root, script)
  return function()
    for _, words in ipairs(runs) do
      local status, output =
        shell.run(("cd %s && %s %s %s"):format(shell.quote(shell.folder()), command(), shell.quote(path), words))
      lu.assertEquals(status, 0, ("%s.lua %s\n%s"):format(script, words, output))
    end
  end
end

return hardening
