-- A game with a loop of its own, for the stock Lua interpreter.

local tino = require "tino"

local world = tino.world { vars = { alarm = false } }
world:spawn((require "guard"))
local watcher = tino.watch(world)
local inspector = assert(tino.inspect(world, { name = "own loop" }))
print(inspector.address)
io.stdout:flush()

while not world:key "q" do
  inspector:poll()
  inspector:reloaded(watcher:poll())
  inspector:advance(world.dt)
  os.execute "sleep 0.016"
end
inspector:close()
print "closed"
