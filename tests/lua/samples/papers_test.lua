-- The papers' scenarios, each played to its end, with a picture drawn every so often.

local lu = require "luaunit"
local Game = require "tino.host.game"

local TICKS_A_PICTURE = 20

local function play(name, seed, on_world)
  local game = Game.new(dofile("samples/" .. name .. ".lua"), { on_world = on_world })
  assert(game:start(seed))
  repeat
    if game.world.tick % TICKS_A_PICTURE == 0 then
      lu.assertEquals(game:draw()[1].type, "view")
    end
  until not game:step()
  return game:report(), game.world
end

local function without_times(lines)
  local texts = {}
  for i, line in ipairs(lines) do
    texts[i] = line:match "^ *[%d.]+ s  (.*)$"
  end
  return texts
end

-- Gives a set of "from > to", and the function that starts to fill it.
local function transitions_of(behaviour)
  local seen = {}
  return seen,
    function(world)
      world:observe(function(event)
        if event.agent.behaviour == behaviour and event.from and event.to then
          seen[event.from .. " > " .. event.to] = true
        end
      end, { types = { "transition" } })
    end
end

local function assert_all_seen(seen, wanted)
  for _, transition in ipairs(wanted) do
    lu.assertTrue(seen[transition], transition)
  end
end

local tests = {}

function tests.test_the_arena_has_one_result_for_its_seed()
  local report, world = play "arena"
  lu.assertEquals(report.result, "red wins, with 2 of 6 standing")
  lu.assertEquals(world.tick, 2649)
  lu.assertEquals(#report.deaths, 10)
end

function tests.test_the_bots_take_their_transitions_and_each_death_is_a_kill()
  local seen, watch = transitions_of "bot"
  for seed = 1, 4 do
    local report, kills = play("arena", seed, watch), 0
    for _, row in pairs(report.bots) do
      kills = kills + row.kills
    end
    lu.assertStrContains(report.result, "wins")
    lu.assertEquals(kills, #report.deaths)
  end
  assert_all_seen(seen, {
    "search > attack",
    "attack > search",
    "attack > flee",
    "flee > search",
    "flee > recharge",
    "recharge > search",
    "alive > dead",
  })
end

function tests.test_the_soldier_of_figure_2_wins_by_way_of_all_its_states()
  local seen, watch = transitions_of "soldier"
  lu.assertTrue(play("skirmish", nil, watch).won)
  assert_all_seen(seen, {
    "idle > pursuing",
    "pursuing > combat",
    "positioning > attacking",
    "engaging > dodging",
    "dodging > where_it_was",
    "combat > pursuing",
    "pursuing > idle",
    "fit > recovering",
    "recovering > fit",
  })
end

function tests.test_one_medic_treats_each_soldier_and_three_turn_back()
  for seed = 1, 3 do
    local report, world = play("medics", seed)
    local treated = 0
    for _, row in pairs(report.medics) do
      lu.assertEquals(row.treated + row.turned_back, 3)
      treated = treated + row.treated
    end
    lu.assertEquals(treated, 3)
    lu.assertEquals(world:census().casualty.calling, nil)
  end
end

function tests.test_both_duellists_fall_unless_the_shot_is_a_call()
  lu.assertEquals(play "duel", {
    ["with send"] = { first = "fallen", second = "fallen" },
    ["with call"] = { first = "standing", second = "fallen" },
  })
end

function tests.test_both_adders_add()
  for seed = 1, 10 do
    local report = play("adder", seed)
    lu.assertEquals(report["sum by Mealy"].decimal, report.a.decimal + report.b.decimal)
    lu.assertEquals(report["sum by Moore"], report["sum by Mealy"])
  end
end

function tests.test_the_rescue_prints_the_timeline_of_figure_5()
  local report = play "rescue"
  lu.assertEquals(report.timeline, "Free; Free+Fight; Free+Stronger; Free; Free+Fight; Free")
  lu.assertEquals({ report.history[1], report.history[2], report.history[3] }, { "stronger", "fight", "free" })
  lu.assertItemsEquals({ report.history[4], report.history[5], report.history[6] }, { "whistle", "stretch", "boast" })
end

function tests.test_the_stack_of_figure_6_grows_and_unwinds()
  lu.assertEquals(without_times(play("patrol").stack), {
    "idle",
    "idle > patrol",
    "idle > patrol > search",
    "idle > patrol > search > combat",
    "idle > patrol > search",
    "idle > patrol",
    "idle",
    "idle > patrol",
  })
end

function tests.test_the_rifleman_searches_shoots_and_recovers()
  local seen, watch = transitions_of "rifleman"
  lu.assertEquals(play("rules", nil, watch).raiders_left, 0)
  assert_all_seen(seen, { "search > shoot", "shoot > recover", "shoot > search" })
end

function tests.test_the_innkeeper_says_the_most_specific_line()
  local talk, world = play "dialogue"
  lu.assertEquals(#world.keeper:explain(), 210)
  lu.assertEquals(talk[1].words, "Good day.")
  lu.assertEquals(talk[3].words, "There's my favourite guest! What a night to be out in.")
  lu.assertEquals(talk[9].words, "There's my favourite guest! Whoever it was, were you followed?")
  lu.assertNotStrContains(talk[10].words, "followed")
end

return tests
