-- The sample in real LÖVE, with tino copied into the game as docs/love.md says.

local Page = require "tests.support.page"
local files = require "tino.files"
local lu = require "luaunit"
local playing = require "tests.support.player"
local shell = require "tests.support.shell"

local LOVE = os.getenv "LOVE" or "love"
local SAVE_FOLDER = "data/love/tino-sheepdog"
local FIND_MODULES_BESIDE = 'package.cpath = love.filesystem.getSourceBaseDirectory() .. "/?.so;" .. package.cpath; '

local tests = {}

local function must(command)
  local status, output = shell.run(command)
  lu.assertEquals(status, 0, output)
end

local function read(path)
  return assert(files.read(path))
end

local function replaced(text, old, new)
  local first, last = text:find(old, 1, true)
  return text:sub(1, assert(first, old) - 1) .. new .. text:sub(last + 1)
end

local SHEEP = read "samples/love/sheep.lua"
local DANCING = replaced(SHEEP, 'state "loose" {', 'when("true", "dance"), state "dance" {}, state "loose" {')

-- A folder that holds the game, with tino's Lua half and the probe.
local function copy_game(first_words)
  local main = (first_words or "") .. read "samples/love/main.lua" .. 'require "probe"\n'
  local folder = shell.folder()
  must("cp -r samples/love/* lua/tino tests/love/probe.lua tests/support/shepherd.lua " .. shell.quote(folder))
  assert(files.write(folder .. "/main.lua", main))
  return folder
end

local function copy_modules(folder)
  must(("cp -r %s/luajit/tino %s"):format(shell.quote(shell.build), shell.quote(folder)))
end

-- Runs a game from a folder that is not its own. Calls `test(player, page)`.
local function play(game, test)
  local program = 'env -u LUA_PATH -u LUA_CPATH XDG_DATA_HOME="$PWD/data" ALSOFT_DRIVERS=null ' .. LOVE
  playing({ [SAVE_FOLDER .. "/empty"] = "" }, shell.quote(game), function(player)
    local page = Page.new(player:expect "The inspector is at (%S+)")
    local ok, problem = pcall(function()
      page:join()
      test(player, page)
    end)
    page:leave()
    assert(ok, ("%s\n%s"):format(problem, player:output()))
  end, program)
end

-- Waits until the page lists so many agents in a state. Gives the tick.
local function sees_state(page, name, count)
  return page:sees(name, function(sections)
    page:command { type = "list", skip = 0, rows = 20 }
    for _, state in ipairs(sections.roster and sections.roster.states or {}) do
      if state.name == name and state.count >= count then
        return true
      end
    end
  end).status.tick
end

local function take_screenshot(player)
  player:write("shoot", "")
  player:expect "saved the screenshot"
  local picture = read(player.folder .. "/love.png")
  lu.assertTrue(#picture > 20000, "the picture is nearly blank")
  assert(files.write(shell.build .. "/love.png", picture))
end

function tests.test_a_save_is_reloaded_in_mid_play_and_the_inspector_shows_it()
  local game = copy_game()
  copy_modules(game)
  local function save(name, text)
    assert(files.write(game .. "/" .. name, text))
  end
  play(game, function(player, page)
    local before = sees_state(page, "flee", 1)
    save("sheep.lua", replaced(SHEEP, "trot = 2.2", "trot = 2.6"))
    player:expect "Reloaded [^\n]*sheep %(10 agents; all states kept%)"
    take_screenshot(player)

    save("sheep.lua", replaced(SHEEP, "local PEN =", "local PEN = ="))
    player:expect "\nsheep.lua:7: unexpected symbol"
    page:sees("the line at fault", function()
      page:command()
      return read(page.stream):find("local PEN = = field.PEN", 1, true)
    end)

    save("sheep.lua", replaced(SHEEP, "local friend = self.friend", 'local friend = error "lame"'))
    player:expect "sheep.lua:22: [^\n]*lame"

    save("sheep.lua", DANCING)
    player:expect "Reloaded [^\n]*added dance"
    lu.assertTrue(sees_state(page, "dance", 10) > before)

    save("field.lua", read(game .. "/field.lua") .. "\n")
    lu.assertStrContains(player:expect "Reloaded ([^\n]*)", "dog (1 agent")
  end)
end

function tests.test_a_packed_game_runs_and_takes_up_a_file_in_its_save_folder()
  local game, shipped = copy_game(FIND_MODULES_BESIDE), shell.folder()
  must(("cd %s && zip -qr %s/sheepdog.love ."):format(shell.quote(game), shell.quote(shipped)))
  copy_modules(shipped)
  play(shipped .. "/sheepdog.love", function(player, page)
    sees_state(page, "flee", 1)
    lu.assertNotStrContains(player:output(), "Reloaded")
    player:write(SAVE_FOLDER .. "/sheep.lua", DANCING)
    sees_state(page, "dance", 10)
  end)
end

function tests.test_the_game_in_the_docs_runs_with_tino_in_a_folder_of_libraries()
  local page_text, game = read "docs/love.md", shell.folder { ["lib/empty"] = "" }
  local function block(head)
    return assert(page_text:match("```lua " .. head .. "\n(.-)```"))
  end
  local main = block "fragment" .. 'io.stdout:setvbuf "line"\n' .. block "file=main.lua"
  assert(files.write(game .. "/main.lua", main) and files.write(game .. "/moth.lua", block "file=moth.lua"))
  must("cp -r lua/tino " .. shell.quote(game .. "/lib"))
  copy_modules(game .. "/lib")
  play(game, function(player, page)
    sees_state(page, "fly", 20)
    assert(files.write(game .. "/moth.lua", replaced(block "file=moth.lua", "patience = 1", "patience = 99")))
    player:expect "Reloaded moth"
    sees_state(page, "rest", 10)
  end)
end

return tests
