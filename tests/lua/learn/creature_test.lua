local lu = require "luaunit"
local new_canvas = require "tino.canvas"
local shell = require "tests.support.shell"
local tino = require "tino"

local tests = {}

local function load_scenario()
  local path = package.path
  package.path = "samples/learn/?.lua;" .. path
  local scenario = dofile "samples/learn/creature.lua"
  package.path = path
  return scenario
end

function tests.test_the_tutor_teaches_it()
  local status, output = shell.tino("run", "samples/learn/creature.lua", "--json")
  lu.assertEquals(status, 0)
  lu.assertTrue(tonumber(output:match '"agrees_with_tutor": ?([%d.]+)') > 0.9)
end

function tests.test_the_player_teaches_it_and_changes_its_mind()
  local scenario = load_scenario()
  local world = tino.world { vars = scenario.vars }
  scenario.setup(world)
  local creature = world.mem.creature
  local reward = { type = "key", key = "up", down = true }
  local scold = { type = "pointer", x = 12, y = 16, button = 1, down = true }

  local function teach(food)
    for _ = 1, 45 do
      repeat
        world:step()
      until creature:is "waiting"
      scenario.input(world, (creature.choice == "eat") == (creature.kind == food) and reward or scold)
    end
    local texts, drawing, shapes = {}, new_canvas()
    scenario.draw(world, drawing)
    for _, shape in ipairs(shapes) do
      texts[#texts + 1] = shape.text
    end
    return table.concat(texts, "|")
  end

  lu.assertStrContains(teach "berry", "|berry|eat|")
  lu.assertStrContains(teach "rock", "|rock|eat|")
  lu.assertEquals(creature.mem.learner:predict { kind = "berry" }, "leave")
  lu.assertFalse(world.tutor)
end

return tests
