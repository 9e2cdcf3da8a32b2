-- Uses every area from Lua, and returns the hash of a world that holds the results.

local tino = require "tino"

local function walker(pause)
  return tino.machine "walker" {
    body = { speed = 6 },
    senses = { other = { range = 4 } },
    tino.state "roam" {
      tino.when("other_dist < 1", { to = "greet", held = 0.2 }),
      tino.on("hail", "greet"),
      run = function(self)
        while true do
          self:travel_to { x = self.world:random(0, 15), y = self.world:random(0, 15) }
          self:wait()
        end
      end,
    },
    tino.state "greet" { tino.after(pause, "roam") },
  }
end

local first, second = walker(0.3), walker(0.5)
local world = tino.world { seed = 5 }
world.grid = tino.path.grid(16, 16)
for i = 1, 12 do
  world:spawn(first, { x = i, y = i % 3 })
end
world:broadcast("hail", { loudly = true }, 1)
world:step(120)
assert(world:reload(second))
world = assert(tino.restore(assert(world:save()), { second }))
world:step(120)

local tree = tino.learn.id3({ { n = 1, big = false }, { n = 9, big = true } }, { target = "big" })
local track = assert(tino.race.parse "0,0,5,5\n30,0,5,5\n50,10,5,5\n50,30,5,5\n30,40,5,5\n0,40,5,5\n-15,20,5,5\n")
local heights = {}
for y = 1, 24 do
  heights[y] = {}
  for x = 1, 24 do
    heights[y][x] = 1
  end
end
local plan = assert(tino.rail.map({ heights = heights }):plan_track {
  from = { x = 3, y = 4, heading = "+x" },
  to = { x = 20, y = 14, heading = "+x" },
})
world.mem = {
  findings = #tino.check(second),
  reasons = #world:get(1):explain(),
  tree = tree:save(),
  lap_time = track:fastest_line().lap_time,
  commands = plan:commands(),
}
return world:hash()
