local lu = require "luaunit"
local samples = require "tests.support.samples"
local shell = require "tests.support.shell"

local tests = samples.tests(samples.QUICK, 6)

function tests.test_a_sample_runs_from_any_folder()
  local _, from_root = shell.tino("run", "samples/duel.lua")
  for folder, path in pairs { samples = "duel.lua", ["samples/lib"] = "../duel.lua", docs = "../samples/duel.lua" } do
    lu.assertEquals(
      { shell.run(("cd %s && %s run %s"):format(folder, shell.quote(shell.program), path)) },
      { 0, from_root }
    )
  end
end

return tests
