-- The man page says all that `--help` says.

local lu = require "luaunit"
local shell = require "tests.support.shell"

local function typeset()
  local status, text = shell.run("groff -man -ww -Tascii -P-cbou " .. shell.quote(shell.build .. "/tino.1"))
  lu.assertEquals(status, 0, text)
  return text
end

-- Lines are broken in other places, and also after a hyphen.
local function unspaced(text)
  return (text:gsub("%s", ""))
end

local tests = {}

function tests.test_it_typesets_with_no_warning()
  local text = typeset()
  lu.assertNotStrContains(text, "warning")
  lu.assertNotStrContains(text, "@")
  lu.assertStrContains(text, (select(2, shell.tino "--version"):gsub("\n", "")))
end

function tests.test_each_command_has_all_of_its_help()
  local text, count = typeset() .. "\n   tino end\n", 0
  for name in select(2, shell.tino "--help"):match("\nCommands:(.*)"):gmatch "\n   (%S+)" do
    local section = text:match("\n   tino " .. name .. "\n(.-)\n   tino ")
    lu.assertNotNil(section, name)
    local help = select(2, shell.tino(name, "--help")):gsub("^Usage:", ""):gsub("\n   %-h, %-%-help[^\n]*", "")
    lu.assertStrContains(unspaced(section), unspaced(help:gsub("\nArguments:", ""):gsub("\nOptions:", "")))
    count = count + 1
  end
  lu.assertTrue(count >= 8)
end

return tests
