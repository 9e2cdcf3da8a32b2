local Game = require "tino.host.game"
local Page = require "tests.support.page"
local edits = require "tino.inspect.edits"
local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local text = require "tino.inspect.text"
local tino = require "tino"

local tests = {}

local lamp = tino.machine "lamp" {
  vars = { x = 0, y = 0, lit = false, word = "", friend = tino.ref },
  consts = { delay = 1 },
  tino.state "off" { tino.on("flick", "on"), tino.after("delay", "on") },
  tino.state "on" { tino.on("flick", "off") },
}

local function lamps(count)
  local world = tino.world { rate = 10, vars = { level = 1 } }
  for i = 1, count do
    world:spawn(lamp, { x = i })
  end
  return world
end

function tests.test_an_edit_is_read_as_the_type_of_its_variable()
  local world = lamps(2)
  local agent = world:get(1)
  local function set(name, words)
    local ok, problem = edits.apply(world, { type = "set", agent = 1, name = name, text = words })
    return ok and { agent[name] } or problem
  end
  lu.assertEquals(set("x", " 2.5 "), { 2.5 })
  lu.assertEquals(set("x", "-Inf"), { -math.huge })
  lu.assertEquals(set("lit", "TRUE"), { true })
  lu.assertEquals(set("lit", "false"), { false })
  lu.assertEquals(set("word", " 12 "), { " 12 " })
  lu.assertEquals(set("friend", "lamp 2"), { world:get(2) })
  lu.assertEquals(set("friend", ""), {})
  lu.assertEquals(set("x", "1 + 1"), "'x' holds a number, and '1 + 1' is not one")
  lu.assertEquals(set("lit", "yes"), "'lit' is true or false, not 'yes'")
  lu.assertEquals(set("friend", "3"), "there is no agent 3")
  lu.assertStrContains(set("wrod", "a"), "did you mean 'word'")
  lu.assertStrContains(set("delay", "2"), "constant")
  lu.assertIsString(set("mem", ""))
end

function tests.test_the_same_events_at_the_same_ticks_give_the_same_run()
  local events = {
    [0] = { type = "tune", agent = 1, name = "delay", text = "0.5" },
    [2] = { type = "key", key = "a", down = true },
    [3] = { type = "set", name = "level", text = "7" },
    [40] = { type = "send", name = "flick" },
    [45] = { type = "send", agent = 1, name = "flick" }, -- off again, for the new delay
  }
  local game = Game.new(
    tino.scenario "lamps" {
      vars = { level = 1, keys = "" },
      setup = function(world)
        world:spawn(lamp)
      end,
      input = function(world, event)
        world.keys = world.keys .. event.key .. world.tick
      end,
    },
    {}
  )
  for _ = 1, 2 do
    assert(game:start())
    for tick = 0, 80 do
      assert(not events[tick] or game:apply(events[tick]))
      game:step()
    end
    lu.assertEquals({ game.world.keys, game.world.level, game.world:stats().transitions }, { "a2", 7, 3 })
  end
end

function tests.test_values_are_brief_and_run_no_metamethod()
  local loop = setmetatable({}, { __tostring = error, __index = error, __len = error, __pairs = error })
  rawset(loop, "self", loop)
  lu.assertEquals(text.of(loop), "{ self = { self = {…} } }")
  lu.assertEquals(text.of { 1, 2.5, b = 0 / 0, a = -math.huge }, "{ 1, 2.5, a = -inf, b = nan }")
  lu.assertEquals(text.of { 1, 2, 3, 4, 5, 6, 7, 8 }, "{ 1, 2, 3, 4, 5, 6, … }")
  lu.assertEquals(text.of(("€"):rep(100)), '"' .. ("€"):rep(66) .. '…"')
  lu.assertEquals(text.encode { "é", "\255é" }, [=[["é","\\xFF\\xC3\\xA9"]]=])
end

function tests.test_advance_obeys_the_speed_a_breakpoint_and_a_single_step()
  local world = lamps(2)
  Page.inspecting(world, nil, function(page, inspector)
    lu.assertEquals({ inspector:advance(0.25) }, { 2, 0.5 })
    page:join()
    local point = { type = "breakpoint", behaviour = "lamp", path = "on", agent = 2, on = true }
    page:command({ type = "speed", speed = 4 }, point)
    lu.assertEquals(inspector:advance(0.1), 4)
    inspector:advance(10)
    lu.assertEquals(world.tick, 10)
    local sections = page:sees("the stop", function(sections)
      return sections.status.stop and sections.agent.id == 2
    end)
    lu.assertEquals({ sections.agent.active, sections.timeline[1].tick }, { { "on" }, 10 })
    lu.assertEquals(inspector:advance(10), 0)
    page:command { type = "step" }
    lu.assertEquals(inspector:advance(10), 1)
  end)
end

function tests.test_a_page_is_sent_only_the_rows_and_the_shapes_that_it_shows()
  local world = lamps(10000)
  local function draw(_, canvas)
    canvas:view(0, -1, 10, 2)
    for _, agent in ipairs(world:agents()) do
      canvas:circle(agent.x, agent.y, 0.1, "#fff")
    end
  end
  Page.inspecting(world, { draw = draw }, function(page)
    page:join()
    page:command({ type = "list", skip = 5000, rows = 20 }, { type = "pick", x = 7.2, y = 0, reach = 1 })
    local sections = page:sees("rows", function(sections)
      return sections.roster.rows[1] and sections.agent.id > 1 and sections.picture.spot.x > 1
    end)
    lu.assertEquals({ sections.roster.matches, #sections.roster.rows, sections.roster.rows[1].id }, { 10000, 20, 5001 })
    lu.assertEquals({ sections.agent.id, sections.picture.spot.x }, { 7, 7 })
    lu.assertTrue(#files.read(page.stream) < 10000)
  end)
end

-- Polls and steps for a while, and returns how often the game was drawn.
local function count_draws(page, world, counter, seconds)
  local now = require("tino.host").now
  local deadline, before = now() + seconds, counter.draws
  page:wait("time to pass", function()
    world:step()
    return now() > deadline
  end)
  return counter.draws - before
end

function tests.test_nothing_is_drawn_for_no_page_or_for_one_that_has_stopped_reading()
  local world, counter = lamps(1), { draws = 0 }
  local function draw(_, canvas)
    counter.draws = counter.draws + 1
    canvas:text(0, 0, (("%d"):format(counter.draws)):rep(100000))
  end
  Page.inspecting(world, { draw = draw }, function(page)
    lu.assertEquals(count_draws(page, world, counter, 0.02), 0)
    page:join()
    page:command()
    shell.run("kill -STOP " .. page.reader)
    page:wait("the socket to fill", function()
      return count_draws(page, world, counter, 0.2) == 0
    end)
    lu.assertEquals(page:request "", 200)
  end)
end

function tests.test_a_page_that_vanishes_lets_go_of_its_keys()
  local world = lamps(1)
  Page.inspecting(world, nil, function(page)
    page:join()
    page:command { type = "key", key = "left", down = true }
    lu.assertTrue(world:key "left")
    page:leave()
    page:wait("the key to come up", function()
      world:step()
      return not world:key "left"
    end)
  end)
end

function tests.test_the_core_module_does_not_need_the_server()
  local folder = shell.folder { ["tino/core.so"] = assert(files.read(shell.build .. "/lua/tino/core.so")) }
  local command = "LUA_PATH='lua/?.lua;lua/?/init.lua' LUA_CPATH=%s/?.so lua5.4 -e %s"
  local script = 'local tino = require "tino"; print(tino.world {}.tick, pcall(tino.inspect, tino.world {}))'
  local _, output = shell.run(command:format(folder, shell.quote(script)))
  lu.skipIf(output:find "asan" or output:find "ASan", "the stock interpreter can't load a sanitized module")
  lu.assertStrMatches(output, "0\tfalse\t.*module 'tino.inspect.server' not found.*")
end

function tests.test_misuse_raises()
  lu.assertErrorMsgContains("expected a tino.world", tino.inspect, {})
  lu.assertErrorMsgContains("did you mean 'port'", tino.inspect, lamps(0), { prot = 1 })
  lu.assertErrorMsgContains("from 0 to 65535", tino.inspect, lamps(0), { port = -1 })
end

return tests
