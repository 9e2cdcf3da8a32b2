-- Not under LuaJIT: it tests the program's own host.

local lu = require "luaunit"
local samples = require "tests.support.samples"
local shell = require "tests.support.shell"

local tests = samples.tests(samples.all(), 40)

function tests.test_every_sample_runs_saves_and_loads_in_another_folder()
  local command = "cd %s && %s run %s/%s --ticks %d %s slot"
  for _, path in ipairs(samples.all()) do
    local folder, program, root = shell.folder(), shell.quote(shell.program), shell.quote(shell.root)
    for i, option in ipairs { "--save", "--load" } do
      local status, output = shell.run(command:format(folder, program, root, path, 100 * i, option))
      lu.assertEquals(status, 0, output)
    end
  end
end

return tests
