-- The play page of a game that the tino program runs.

local Session = require "tino.inspect.session"
local expect = require "tino.expect"

---@param game tino.Game
---@return table
local function about(game)
  local broken = {}
  for i, hook in ipairs(expect.sorted_names(game.broken)) do
    broken[i] = { hook = hook, message = game.broken[hook] }
  end
  return { name = game.scenario.name, seed = game.seed, over = game:is_over(), steers = true, broken = broken }
end

---@param loop tino.Loop
---@param port integer
---@param restart fun(seed: integer?)
---@return tino.Session?
---@return string? problem
return function(loop, port, restart)
  local game = loop.game
  return Session.open({
    clock = loop --[[@as tino.Clock]],
    restart = restart,
    world = function()
      return game.world
    end,
    about = function()
      return about(game)
    end,
    draw = function()
      return game:draw()
    end,
    apply = function(event)
      return game:apply(event)
    end,
  }, port)
end
