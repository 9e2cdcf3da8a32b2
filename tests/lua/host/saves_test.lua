local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"

local tests = {}

local LAMP = [[
local tino = require "tino"
return tino.machine(%q) { tino.state "off" { tino.after(0.1, "on") }, tino.state "on" { tino.after(0.1, "off") } }
]]

-- Its behaviours are required at the top, defined in `setup`, and required by a hook.
local SCENARIO = [[
local tino = require "tino"
local lamp = require "lamp"
local Bag = {}
local function count_entries(world)
  world:observe(function() world.mem.entries = world.mem.entries + 1 end, { types = { "enter" } })
end
return tino.scenario "lamps" {
  ticks = 60,
  known = { Bag = Bag },
  encode = function(path) return type(path) == "userdata" and #path or nil end,
  decode = function(length) return tino.path.grid(9, 1):find(0, 0, length - 1, 0) end,
  setup = function(world)
    world:spawn(lamp)
    world:spawn(lamp:variant "torch" {})
    world.mem.entries, world.mem.bag = 0, setmetatable({}, Bag)
    world.mem.path = tino.path.grid(9, 1):find(0, 0, 4, 0)
    count_entries(world)
  end,
  restore = count_entries,
  update = function(world)
    if world.tick == 3 then world:spawn((require "beacon")) end
    world.mem.spoilt = arg[1] and print
  end,
  report = function(world)
    local mem = world.mem
    return { hash = world:hash(), entries = mem.entries, path = #mem.path, bag = getmetatable(mem.bag) == Bag }
  end,
}
]]

local function new_game()
  local folder =
    shell.folder { ["game.lua"] = SCENARIO, ["lamp.lua"] = LAMP:format "lamp", ["beacon.lua"] = LAMP:format "beacon" }
  return folder .. "/game.lua", folder .. "/slot", folder
end

function tests.test_a_loaded_game_ends_as_an_unbroken_one_does()
  local game, slot = new_game()
  local _, unbroken = shell.tino("run", game, "--json")
  lu.assertStrContains(unbroken, '"bag":true')
  lu.assertEquals(shell.tino("run", game, "--ticks", 20, "--save", slot), 0)
  lu.assertEquals(shell.tino("play", game, "--ticks", 40, "--speed", 100, "--load", slot, "--save", slot), 0)
  lu.assertStrContains(select(2, shell.tino("run", game, "--load", slot, "--ticks", 0)), "40 ticks")
  lu.assertEquals({ shell.tino("run", game, "--load", slot, "--json") }, { 0, unbroken })
end

function tests.test_a_save_that_fails_keeps_the_old_file()
  local game, slot, folder = new_game()
  shell.tino("run", game, "--ticks", 20, "--save", slot)
  local old = assert(files.read(slot))
  local status, output = shell.tino("run", game, "--save", slot, "--", "spoil")
  lu.assertEquals(status, 1)
  lu.assertStrContains(output, "mem.spoilt is a function")
  local with_full_disk = "trap '' XFSZ; ulimit -f 0; %s run %s --save %s"
  lu.assertEquals(shell.run(with_full_disk:format(shell.quote(shell.program), game, slot)), 1)
  lu.assertEquals(files.read(slot), old)
  lu.assertEquals(shell.lines("ls " .. folder), { "beacon.lua", "game.lua", "lamp.lua", "slot" })
end

function tests.test_a_bad_save_is_named()
  local game, slot = new_game()
  shell.tino("run", game, "--save", slot)
  assert(files.write(slot, assert(files.read(slot)):sub(1, -5)))
  for _, command in ipairs { "run", "play" } do
    lu.assertEquals(
      { shell.tino(command, game, "--load", slot) },
      { 1, ("tino: %s: the save is cut off\n"):format(slot) }
    )
    lu.assertEquals(shell.tino(command, game, "--load", slot .. ".absent"), 1)
    lu.assertEquals(shell.tino(command, game, "--load", slot, "--seed", 1), 2)
  end
end

return tests
