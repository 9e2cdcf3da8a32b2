-- The papers' behaviours, in cases that their scenarios don't reach.

local lu = require "luaunit"
local tino = require "tino"

local tests = {}

function tests.test_a_bot_outlives_a_despawned_enemy()
  local bot, world = require "behaviours.bot", tino.world {}
  local blue = world:spawn(bot, { team = "blue", x = 100, y = 50 })
  local red = world:spawn(bot, { team = "red", x = 60, y = 50 })
  world:step(10)
  lu.assertEquals(red:state(), "attack")
  blue:despawn()
  world:step(10)
  lu.assertEquals(red:state(), "search")
end

function tests.test_a_bot_that_is_shot_from_nowhere_recharges()
  local bot = tino.world({}):spawn(require "behaviours.bot")
  bot:call("shot", 60)
  lu.assertEquals(bot:state(), "recharge")
end

function tests.test_the_soldier_goes_back_to_what_a_shot_interrupted()
  local world = tino.world {}
  local soldier = world:spawn(
    require "behaviours.soldier",
    { x = 50, y = 50, enemy_dist = 10 },
    { state = "attacking" }
  )
  world:spawn(require "behaviours.raider", { x = 60, y = 50 })
  soldier:call("shot", 10)
  lu.assertEquals({ soldier:state(), soldier.health }, { "dodging", 90 })
  world:step(40)
  lu.assertEquals(soldier:state(), "attacking")
  soldier:call("shot", 70)
  lu.assertEquals(soldier:state(), "recovering")
end

function tests.test_of_two_medics_who_arrive_together_one_treats()
  local medic, world = require "behaviours.medic", tino.world {}
  local first = world:spawn(medic, { x = 50, y = 50 }, { state = "resting" })
  local second = world:spawn(medic, { x = 150, y = 50 }, { state = "resting" })
  local soldier = world:spawn(require "behaviours.casualty", { x = 100, y = 50, health = 10 })
  world:step(90)
  lu.assertEquals({ first:state(), second:state(), soldier:state() }, { "treating", "resting", "mending" })
  lu.assertEquals(second.turned_back, 1)
end

function tests.test_a_hero_who_is_far_away_walks_first()
  local world = tino.world {}
  local hero = world:spawn(require "behaviours.hero", { x = 200, tower = 100 })
  hero:add_goal "free"
  world:step(60 * 9)
  lu.assertEquals(hero:history(), { "walk", "stronger", "fight", "free" })
  lu.assertTrue(hero.victim_free)
end

function tests.test_a_sentry_stands_its_round_still_while_it_searches()
  local world = tino.world {}
  local posts = { { x = 100, y = 20 }, { x = 100, y = 100 } }
  local sentry = world:spawn(require "behaviours.sentry", { x = 90, y = 20 }, { mem = { posts = posts } })
  world:step(60 * 3)
  sentry:call("noise", { x = sentry.x, y = sentry.y })
  lu.assertEquals({ sentry.says, sentry.next_post }, { "What was that?", 2 })
  world:step(100)
  lu.assertEquals({ sentry.says, sentry.next_post, sentry:state() }, { "Now, where was I?", 2, "patrol" })
end

return tests
