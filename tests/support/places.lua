-- What the tests of places share.

local lu = require "luaunit"
local tino = require "tino"

local places = {}

-- A machine with a body and one state. `fields` adds to its own, or replaces them.
function places.mover(name, fields)
  local body = { body = { speed = 60 }, tino.state "idle" {} } -- a cell a step
  for key, value in pairs(fields or {}) do
    body[key] = value
  end
  return tino.machine(name)(body)
end

-- A world whose grid is drawn with # for walls.
function places.world(map, options)
  local world = tino.world()
  world.grid = assert(tino.path.parse(map, options))
  return world
end

function places.ids(agents)
  local ids = {}
  for i, agent in ipairs(agents) do
    ids[i] = agent.id
  end
  return ids
end

function places.assert_at(agent, x, y)
  lu.assertAlmostEquals({ agent.x, agent.y }, { x, y }, 1e-6)
end

return places
