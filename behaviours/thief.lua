-- A thief, who takes every jewel and makes for the door. Running is heard, and so is a broken case.
-- He works by himself until he is sent "steer"; then the arrow keys move him, and shift makes him creep.
-- He needs the list of places `jewels` and the place `door` in his `mem`.

local lanes = require "behaviours.lib.lanes"
local tino = require "tino"
local on, state = tino.on, tino.state

local function make_noise(self, radius)
  local place = lanes.cell(self)
  self.mem.noise = { x = place.x, y = place.y, radius = radius, time = self.world.time }
  self.world:broadcast("noise", place, { at = self, radius = radius, kind = "watchman" })
end

local function footstep(self)
  if self.speed > self.creep and #self:route() > 0 then
    make_noise(self, self.footstep_noise)
  end
end

local function help_himself(self)
  for i, jewel in ipairs(self.mem.jewels) do
    if self:distance_to(jewel) <= self.reach then
      table.remove(self.mem.jewels, i)
      self.loot, self.wariness = self.loot + 1, self.caution
      return make_noise(self, self.glass_noise)
    end
  end
  if #self.mem.jewels == 0 and self:distance_to(self.mem.door) <= self.reach then
    self:go "escaped"
  end
end

-- He keeps to the cells that he can reach well before any watchman. If none of them holds what he is after, he makes
-- for the one that is farthest from them. The longer he goes without a jewel, the more he dares.
local function own_cell(self)
  local grid, wanted, margin = self.world.grid, {}, math.max(self.wariness, 2)
  for _, place in ipairs(#self.mem.jewels > 0 and self.mem.jewels or { self.mem.door }) do
    wanted[lanes.key(grid, place)] = true
  end
  local _, danger = lanes.flood(grid, self.world:agents "watchman")
  local safe = lanes.flood(grid, { self }, function(key, steps)
    return danger[key].steps > math.min(steps + 1, margin)
  end)
  local refuge = safe[1]
  for _, cell in ipairs(safe) do
    if wanted[cell.key] and danger[cell.key].steps > margin then
      return cell.first
    end
    refuge = danger[cell.key].steps > danger[refuge.key].steps and cell or refuge
  end
  return refuge.first
end

local function work_alone(self)
  while true do
    local cell = own_cell(self)
    if self:distance_to(cell) > 0 then
      self:travel_to(cell)
    else
      self:wait(self.pause)
    end
  end
end

local function follow_keys(self)
  local world, x, y = self.world, 0, 0
  self.speed = (world:key "lshift" or world:key "rshift") and self.creep or self.dash
  for _, way in ipairs(lanes.WAYS) do
    if world:key(way.name) then
      x, y = x + way.x, y + way.y
    end
  end
  local here = lanes.cell(self)
  -- Against a wall, he slides along it.
  for _, way in ipairs { { x = x, y = y }, { x = x, y = 0 }, { x = 0, y = y } } do
    if (way.x ~= 0 or way.y ~= 0) and world.grid:line(here.x, here.y, here.x + way.x, here.y + way.y) then
      self:move_to { x = here.x + way.x, y = here.y + way.y }
      return
    end
  end
  self:halt()
end

return tino.machine "thief" {
  body = { speed = 5 },
  vars = { loot = 0, wariness = 6 }, -- cells that he keeps between himself and a watchman
  consts = {
    creep = 2, -- cells a second
    dash = 5,
    caution = 6, -- cells
    impatience = 0.25, -- cells a second
    footstep_noise = 3,
    glass_noise = 9,
    reach = 0.6,
    pause = 0.25, -- seconds
  },

  state "at_large" {
    update = help_himself,
    tino.every(0.4, footstep),
    on("caught", "caught"),

    state "alone" { drift = { wariness = "-impatience" }, run = work_alone, on("steer", "steered") },
    state "steered" { update = follow_keys },
  },

  tino.final "escaped" {},
  tino.final "caught" {},
}
