local learn = require("tino").learn
local lu = require "luaunit"
local support = require "tests.support.learn"

local tests = {}

local FRUIT, ROCK = { kind = "fruit" }, { kind = "rock" }

local function new_learner(memory)
  return learn.learner { attributes = { "kind", "size" }, memory = memory }
end

function tests.test_it_starts_knowing_nothing()
  local learner = new_learner()
  lu.assertEquals({ learner:predict(FRUIT) }, { nil, 0 })
  lu.assertNil(learner:tree())
  lu.assertEquals({ #learner, learner.memory, learner.attributes }, { 0, 100, { "kind", "size" } })
end

function tests.test_one_lesson_about_each_thing_is_enough()
  local learner = new_learner()
  for i = 1, 8 do
    learner:observe({ kind = "k" .. i, size = 1 }, i % 2 == 0)
  end
  for i = 1, 8 do
    lu.assertEquals(learner:predict { kind = "k" .. i }, i % 2 == 0)
  end
end

function tests.test_it_changes_its_mind_as_it_forgets()
  local learner = new_learner(5)
  for _ = 1, 20 do
    learner:observe(FRUIT, "eat")
  end
  local before, answers = learner:tree(), {}
  for i = 1, 5 do
    learner:observe(FRUIT, "leave")
    answers[i] = ("%s %.1f"):format(learner:predict(FRUIT))
  end
  lu.assertEquals(answers, { "eat 0.8", "eat 0.6", "leave 0.6", "leave 0.8", "leave 1.0" })
  lu.assertEquals({ #learner, (before:predict(FRUIT)) }, { 5, "eat" })
end

function tests.test_a_heavy_example_outweighs_light_ones()
  local learner = new_learner()
  learner:observe(ROCK, "eat")
  learner:observe(ROCK, "eat", 0.5)
  learner:observe(ROCK, "leave", 4.5)
  learner:observe(ROCK, "eat", 0)
  lu.assertEquals({ #learner, learner:predict(ROCK) }, { 3, "leave", 0.75 })
end

function tests.test_only_the_ratios_of_weights_matter()
  local rows = support.mixed_rows(support.random(8), 300, 5)
  local function shape(weight, method)
    local learner = learn.learner { attributes = { "c1", "c2", "c3" }, memory = #rows, method = method }
    for _, row in ipairs(rows) do
      learner:observe(row, row.y, weight)
    end
    return (learner:tree():to_text():gsub("%b[]", ""))
  end
  for _, method in ipairs { "tree", "id3" } do
    lu.assertEquals(shape(1 / 1024, method), shape(1, method))
    lu.assertEquals(shape(3000, method), shape(1, method))
  end
end

function tests.test_weights_of_very_different_sizes_give_sound_trees()
  local random = support.random(9)
  for _ = 1, 30 do
    local learner = learn.learner { attributes = { "c1", "c2", "c3", "c4" } }
    local rows = support.mixed_rows(random, 60, 20)
    for _, row in ipairs(rows) do
      learner:observe(row, row.y, ({ 1e-300, 1e-9, 0.1, 1e9 })[random(4)])
    end
    local label, share = learner:predict(rows[1])
    lu.assertTrue(label ~= nil and share >= 1 / 3 and share <= 1)
  end
end

function tests.test_it_copies_the_attributes()
  local learner, thing = new_learner(), { kind = "fruit", other = {} }
  learner:observe(thing, "eat")
  thing.kind = "rock"
  learner:observe(thing, "leave")
  lu.assertEquals(learner:tree():to_table().branches, { fruit = "eat", rock = "leave" })
end

function tests.test_an_example_may_use_the_learner_while_it_is_read()
  local learner = new_learner(2)
  local meddler = setmetatable({}, {
    __index = function()
      learner:observe(FRUIT, "eat")
      return learner:predict(FRUIT) .. "en"
    end,
  })
  learner:observe(meddler, "leave")
  lu.assertEquals(learner:predict(meddler), "eat")
end

function tests.test_a_restored_learner_goes_on_as_the_first_does()
  local options = { attributes = { "c1", "c2", "c3" }, categorical = { "c3" }, memory = 30, method = "id3" }
  local first, second = learn.learner(options), nil
  for i, row in ipairs(support.mixed_rows(support.random(1), 60, 10)) do
    second = i == 45 and assert(learn.restore(first:save())) or second
    for _, learner in ipairs { first, second } do
      learner:observe(row, row.y, i / 7)
    end
  end
  lu.assertEquals(second:save(), first:save())
  lu.assertEquals(second:tree():save(), first:tree():save())
  lu.assertEquals(#assert(learn.restore(new_learner():save())), 0)
end

function tests.test_misuse_names_the_cause_and_changes_nothing()
  local learner = new_learner()
  support.raises("needs a label", learner.observe, learner, FRUIT)
  support.raises("give an example of another", learner.observe, learner, FRUIT, "eat", -1)
  support.raises("a weight must be", learner.observe, learner, FRUIT, "eat", 0 / 0)
  support.raises("'kind' must be", learner.observe, learner, { kind = print }, "eat")
  support.raises("a table or an agent", learner.predict, learner)
  support.raises("memory must be from 1", new_learner, 0)
  support.raises("'attributes'", learn.learner, {})
  support.raises("did you mean 'id3'", learn.learner, { attributes = {}, method = "ID3" })
  lu.assertEquals(#learner, 0)
end

return tests
