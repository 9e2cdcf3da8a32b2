local lu = require "luaunit"
local railway = require "tests.support.railway"

local tests = {}

-- A town with bumpy land all round it, and flat land further off.
local function town()
  local function level_at(x, y)
    return math.max(math.abs(x - 20), math.abs(y - 20)) <= 7 and 2 + (x + y) % 2 or 2
  end
  local function kind_at(x, y)
    return math.abs(x - 20) <= 2 and math.abs(y - 20) <= 2 and "H"
  end
  local map = railway.map(40, 40, level_at, kind_at)
  map:add_town { x = 20, y = 20 }
  return map
end

local function airport(options)
  options.town, options.width, options.height, options.reach = 0, 6, 5, 6
  return options
end

function tests.test_p_trades_cost_against_cover()
  local map = town()
  local near, far = map:find_site(airport { cost_weight = 0.1 }), map:find_site(airport { cost_weight = 0.9 })
  lu.assertTrue(near.covered == 25 and near.cost > 0)
  lu.assertTrue(far.covered < 25 and far.cost == 0)
end

function tests.test_the_best_by_the_formula_wins()
  local sites, dearest, p = {}, 0, 0.4
  local best = town():find_site(airport {
    cost_weight = p,
    score = function(site)
      site.score = site.x % 3 == 0 and 0 or site.covered / 25
      sites[#sites + 1] = site.score > 0 and site or nil
      dearest = site.score > 0 and math.max(dearest, site.cost) or dearest
      return site.score
    end,
  })
  local highest = 0
  for _, site in ipairs(sites) do
    highest = math.max(highest, p * (1 - site.cost / dearest) + (1 - p) * site.score)
  end
  lu.assertAlmostEquals(best.value, highest, 1e-12)
  lu.assertNotEquals(best.x % 3, 0)
end

function tests.test_the_plan_levels_the_plot_within_the_budget()
  local map = town()
  local site, plan = map:find_site(airport { cost_weight = 0, budget = 2000 })
  lu.assertTrue(site.cost > 0 and site.cost <= 2000)
  lu.assertEquals(map:build(plan), site.cost)
  for y = site.y, site.y + site.height do
    for x = site.x, site.x + site.width do
      lu.assertEquals(map:level(x, y), site.level)
    end
  end
end

function tests.test_says_why_not()
  local function refuse()
    return 0
  end
  railway.refused("no site: every plot near town 0", town():find_site(airport { score = refuse }))
  railway.refused("within the budget", town():find_site { town = 0, width = 6, height = 6, reach = 2, budget = 100 })
end

function tests.test_a_score_that_misbehaves()
  local map = town()
  local function search(score)
    return map:find_site(airport { score = score })
  end
  lu.assertErrorMsgContains("a site's score must be a number, got nil", search, function() end)
  lu.assertErrorMsgContains("must be from 0 to 1, got 2", search, function()
    return 2
  end)
  lu.assertErrorMsgContains("my own", search, function()
    error "my own"
  end)
  lu.assertErrorMsgContains("yield", coroutine.wrap(search), coroutine.yield)
  railway.refused(
    "built on",
    search(function(site)
      map:add_industry { x = site.x, y = site.y }
      collectgarbage "step"
      return 1
    end)
  )
end

return tests
