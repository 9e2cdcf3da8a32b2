-- What the tests of installing share: this tree as a git repository and as a tarball, and a shell that knows neither.

local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local tino = require "tino"

local installing = {}

installing.NAME = "tino-" .. tino.version

-- Every way runs its whole build, but a source that was compiled with the same flags comes from this cache.
local ENVIRONMENT = [[
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD SANITIZE OPTIMISE PREFIX DESTDIR LUA_PATH LUA_CPATH
export HOME=%s CC='ccache cc' CFLAGS='-O0 -g0'
export CCACHE_DIR="$HOME/cache"
set -e
]]
local home = shell.folder()

-- Runs a script in a folder, and returns its status and output. Its `%s` are the words that follow, quoted.
function installing.try(folder, script, ...)
  local words = { ... }
  for i, word in ipairs(words) do
    words[i] = shell.quote(word)
  end
  local start = ENVIRONMENT:format(shell.quote(home)) .. "cd " .. shell.quote(folder) .. "\n"
  return shell.run(start .. script:format(table.unpack(words)))
end

-- The same for a script that must succeed. Returns its output.
function installing.run(folder, script, ...)
  local status, output = installing.try(folder, script, ...)
  lu.assertEquals(status, 0, script .. "\n" .. output)
  return output
end

local sources

-- Returns a git URL whose one commit is the working tree, and the path of the tarball that `make dist` makes of it.
function installing.sources()
  if not sources then
    sources = shell.folder()
    installing.run(
      sources,
      [[
      git init -q --bare tino.git
      git -C %s --git-dir="$PWD/tino.git" --work-tree=. add -A
      git --git-dir=tino.git --work-tree=. -c user.name=test -c user.email= commit -q -m 'The working tree'
      git clone -q tino.git maintainer
      make -C maintainer dist]],
      shell.root
    )
  end
  return "file://" .. sources .. "/tino.git", ("%s/maintainer/build/%s.tar.gz"):format(sources, installing.NAME)
end

local SCENARIO = [[
local tino = require "tino"
local lamp = tino.machine "lamp" { tino.state "off" { tino.after(1, "on") }, tino.state "on" {} }
return tino.scenario "room" {
  ticks = 90,
  setup = function(world) world:spawn(lamp) end,
  report = function(world) return { lamp = world:agents()[1]:state() } end,
}]]

local MAIN = [[
local tino = require "tino"
local room, world = dofile "room.lua", tino.world {}
room.setup(world)
world:step(room.ticks)
assert(tino.inspect(world)):close()
local core = package.preload["tino.core"] and "built in" or package.searchpath("tino.core", package.cpath)
print(room.report(world).lamp, core)]]

-- A new folder with the docs' lamp.c, game.c and CMakeLists.txt; the scenario room.lua; and main.lua, which steps it
-- and prints the lamp's state and where tino came from.
function installing.game()
  local contents = { ["room.lua"] = SCENARIO, ["main.lua"] = MAIN }
  for _, page in ipairs { "docs/c.md", "docs/install.md" } do
    for name, text in assert(files.read(page)):gmatch "```%a+ file=(%S+)\n(.-)```" do
      contents[name] = text
    end
  end
  return shell.folder(contents)
end

return installing
