-- An open field, and the walking, looking and shooting that the papers' fighters share.
-- It stands in for a game's own code. A walker has `x`, `y` and `pace`. A fighter also has `team`, `sight`, `enemy`,
-- `enemy_dist` and `fired_at`.

local field = { WIDTH = 320, HEIGHT = 180 }

local MARGIN = 12

local function clamp(value, size)
  return math.max(MARGIN, math.min(value, size - MARGIN))
end

-- The place on the field that is nearest to x, y.
function field.spot(x, y)
  return { x = clamp(x, field.WIDTH), y = clamp(y, field.HEIGHT) }
end

function field.spot_near(world, place, radius)
  return field.spot(place.x + world:random(-radius, radius), place.y + world:random(-radius, radius))
end

function field.random_spot(world)
  return { x = world:random(MARGIN, field.WIDTH - MARGIN), y = world:random(MARGIN, field.HEIGHT - MARGIN) }
end

function field.distance(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  return math.sqrt(dx * dx + dy * dy)
end

-- Takes one step towards a place, or away from it if the pace is negative. Returns whether the agent is there.
-- The place may be nil, as a `tino.ref` is once its agent has been despawned.
function field.step(self, place, pace)
  place = place or self
  local stride, left = (pace or self.pace) * self.world.dt, field.distance(self, place)
  local share = left > 0 and math.min(stride / left, 1) or 1
  local spot = field.spot(self.x + (place.x - self.x) * share, self.y + (place.y - self.y) * share)
  self.x, self.y = spot.x, spot.y
  return share == 1
end

-- In a `run`: steps until the agent is there.
function field.walk(self, place, pace)
  while not field.step(self, place, pace) do
    self:wait()
  end
end

-- A `run` that never ends. Its goal is kept in `mem`, so that it carries on after a reload.
function field.wander(self)
  while true do
    self.mem.goal = self.mem.goal or field.random_spot(self.world)
    field.walk(self, self.mem.goal)
    self.mem.goal = nil
  end
end

-- Sets `enemy` and `enemy_dist` to the nearest living agent of another team in sight.
function field.look(self)
  local enemy, enemy_dist = nil, math.huge
  for _, other in ipairs(self.world:agents()) do
    if other.team ~= self.team and not other:finished() then
      local distance = field.distance(self, other)
      if distance <= self.sight and distance < enemy_dist then
        enemy, enemy_dist = other, distance
      end
    end
  end
  self.enemy, self.enemy_dist = enemy, enemy_dist
end

-- A `run` that looks ten times a second. A `tino.every` would do too, but each of its turns shows in a trace.
function field.keep_watch(self)
  while true do
    field.look(self)
    self:wait(0.1)
  end
end

-- The enemy gets the message "shot" in the next step, with the damage as its data.
function field.shoot(self, damage)
  if self.enemy then
    self.enemy:send("shot", damage)
    self.fired_at = self.world.time
  end
end

return field
