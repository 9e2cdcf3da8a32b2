-- Installs from the tarball and from a git URL, by make and by LuaRocks, and uses each once its source is gone.

local lu = require "luaunit"
local files = require "tino.files"
local installing = require "tests.support.installing"
local shell = require "tests.support.shell"
local tino = require "tino"

local run = installing.run

local ROCKSPEC = installing.NAME .. "-1.rockspec"
local ABI = tino.version:match "^%d+%.%d+"

-- The program and the Lua module under `prefix` both run a scenario.
local function assert_usable(prefix)
  local folder = installing.game()
  lu.assertStrMatches(run(folder, "%s/bin/tino run room.lua --json", prefix), '.*"lamp": ?"on".*')
  run(folder, "%s/bin/tino new yard; %s/bin/tino run yard/guard_test.lua", prefix, prefix)
  local script = [[p=%s
    LUA_PATH="$p/share/lua/5.4/?.lua;$p/share/lua/5.4/?/init.lua" LUA_CPATH="$p/lib/lua/5.4/?.so" lua5.4 main.lua]]
  lu.assertEquals(run(folder, script, prefix), "on\t" .. prefix .. "/lib/lua/5.4/tino/core.so\n")
end

local function assert_c_links(prefix)
  local folder = installing.game()
  local function with_prefix(script)
    return run(folder, 'p=%s; export PKG_CONFIG_PATH="$p/lib/pkgconfig" LD_LIBRARY_PATH="$p/lib"\n' .. script, prefix)
  end
  lu.assertEquals(with_prefix "pkg-config --modversion tino", tino.version .. "\n")
  local shared = with_prefix 'eval "cc lamp.c $(pkg-config --cflags --libs tino)"; ./a.out; readelf -d a.out'
  lu.assertStrContains(shared, "on after 1 click\n")
  lu.assertStrContains(shared, "[libtino.so." .. ABI .. "]")
  local game = 'eval "cc game.c $(pkg-config %s --cflags --libs tino-inspect lua5.4)"; ./a.out'
  lu.assertEquals(with_prefix(game:format ""), "on\tbuilt in\n")
  lu.assertEquals(with_prefix('rm "$p"/lib/*.so*; ' .. game:format "--static"), "on\tbuilt in\n")
end

local function luarocks(folder, words)
  assert(files.write(folder .. "/config.lua", "rocks_servers = {}"))
  return run(folder, "LUAROCKS_CONFIG_5_4=$PWD/config.lua luarocks --lua-version=5.4 --tree=$PWD/tree " .. words)
end

local function assert_rock_works(folder, words)
  luarocks(folder, words .. ' CC="$CC" CFLAGS="$CFLAGS"')
  assert_usable(folder .. "/tree")
  luarocks(folder, "remove tino")
  lu.assertEquals(run(folder, "find tree -path '*tino*' ! -type d"), "")
end

local tests = {}

function tests.test_make_from_the_tarball()
  local _, tarball = installing.sources()
  local folder = shell.folder { ["my games/include/tino/mine.h"] = "", ["my games/bin/other"] = "" }
  local prefix = folder .. "/my games"
  run(folder, "tar xf %s; make -C %s install PREFIX=%s; rm -r tino-*", tarball, installing.NAME, prefix)
  assert_usable(prefix)
  assert_c_links(prefix)
  lu.assertStrContains(files.read(prefix .. "/share/man/man1/tino.1"), ".SS tino play")
  lu.assertStrContains(files.read(prefix .. "/share/tino/annotations/tino.lua"), "---@meta")

  run(folder, "tar xf %s; make -C %s uninstall PREFIX=%s", tarball, installing.NAME, prefix)
  lu.assertEquals(run(prefix, "find . ! -type d | sort"), "./bin/other\n./include/tino/mine.h\n")
end

function tests.test_make_from_git_into_a_staging_folder()
  local folder = shell.folder()
  local stage, prefix = folder .. "/it's staged", folder .. "/usr"
  local make = "make -C tino %s DESTDIR=%s PREFIX=%s"
  run(folder, "git clone -q %s; umask 077; " .. make, installing.sources(), "install", stage, prefix)
  lu.assertEquals(run(folder, "ls; git -C tino status --short"), "it's staged\ntino\n")
  lu.assertEquals(run(stage, "find . ! -perm -o+r"), "")
  lu.assertEquals(run(folder, "grep -rl staged %s || true", stage), "")

  run(folder, "cp -a %s usr; " .. make .. "; rm -rf tino", stage .. prefix, "uninstall", stage, prefix)
  lu.assertEquals(run(stage, "find . ! -type d -o -name 'tino*'"), "")
  assert_usable(prefix)
end

function tests.test_make_refuses_a_prefix_that_is_not_a_whole_path()
  local folder = shell.folder()
  run(folder, "git clone -q %s", (installing.sources()))
  local status, output = installing.try(folder, "make -C tino install 'PREFIX=~/.local'")
  lu.assertEquals(status, 2)
  lu.assertStrContains(output, "PREFIX must begin with /, and is '~/.local'")
end

function tests.test_luarocks_from_the_tarball()
  local folder = shell.folder { [ROCKSPEC] = files.read(ROCKSPEC) }
  run(folder, "cp %s .", (select(2, installing.sources())))
  assert_rock_works(folder, "install " .. ROCKSPEC)
end

function tests.test_luarocks_from_git()
  local rockspec, count = files.read(ROCKSPEC):gsub('url = ".-"', ("url = %q"):format("git+" .. installing.sources()))
  lu.assertEquals(count, 1)
  assert_rock_works(shell.folder { [ROCKSPEC] = rockspec }, "install " .. ROCKSPEC)
end

return tests
