-- A railway company. It ranks routes by production, distance and cost, saves up for the best, and builds it.
--
-- `world.mem.island` holds the options of `tino.rail.generate`, and `world.mem.lines` what has been built.

local tino = require "tino"
local train = require "behaviours.train"
local state, on, when, after, done, failed = tino.state, tino.on, tino.when, tino.after, tino.done, tino.failed

local PEOPLE_A_PASSENGER = 10 -- in a month
local GUESSED_STATIONS, GUESSED_TILE = 11000, 380 -- prices, before a route is surveyed

local maps = setmetatable({}, { __mode = "k" })

-- The map is made again from plain data when need be, so a world can be saved and reloaded.
local function map_of(world)
  if not maps[world] then
    maps[world] = assert(tino.rail.generate(world.mem.island))
    for _, line in ipairs(world.mem.lines) do
      assert(maps[world]:build(line.commands))
    end
  end
  return maps[world]
end

-- Ranking -------------------------------------------------------------------------------------------------------------

-- Cargo is paid for by the tile, so this is a month's income for each pound spent.
local function merit(route)
  return route.production * route.distance / route.cost
end

local function rank(routes)
  table.sort(routes, function(a, b)
    return merit(a) > merit(b) or merit(a) == merit(b) and a.name < b.name
  end)
end

local function add_route(self, kind, source, goal, production)
  local distance = math.abs(source.x - goal.x) + math.abs(source.y - goal.y)
  local label = kind == "town" and "%s" or "%s %d"
  if production > 0 and distance >= self.nearest then
    table.insert(self.mem.routes, {
      name = label:format(source.name, source.id) .. " to " .. label:format(goal.name, goal.id),
      source = kind .. source.id,
      from = { [kind] = source.id },
      to = { [kind] = goal.id },
      production = production,
      distance = distance,
      cost = GUESSED_STATIONS + GUESSED_TILE * distance,
    })
  end
end

local function list_routes(self)
  local map = map_of(self.world)
  local industries, towns = map:industries(), map:towns()
  self.mem.routes = {}
  for _, source in ipairs(industries) do
    for _, goal in ipairs(industries) do
      add_route(self, "industry", source, goal, source.produces[goal.accepts[1]] or 0)
    end
  end
  for _, source in ipairs(towns) do
    for _, goal in ipairs(towns) do
      add_route(self, "town", source, goal, source.id < goal.id and source.population / PEOPLE_A_PASSENGER or 0)
    end
  end
end

-- Surveying -----------------------------------------------------------------------------------------------------------

local function signal_places(steps)
  local places = {}
  for i, step in ipairs(steps) do
    places[#places + 1] = step.signal and i - 1 or nil
  end
  return places
end

local function depot_place(steps, depot)
  for i, step in ipairs(steps) do
    if math.abs(step.x - depot.x) + math.abs(step.y - depot.y) == 1 and step.way == "ground" then
      return i - 0.5
    end
  end
end

-- What trains and pictures need of a plan, as plain data.
local function line_for(route, plan)
  local out, home = plan:tracks()
  local stations = plan.stations
  return {
    name = route.name,
    cargo = plan.cargo,
    cost = plan.cost,
    production = route.production,
    distance = route.distance,
    commands = plan:commands(),
    tracks = { out, home },
    signals = { signal_places(out), signal_places(home) },
    stations = stations,
    platform_length = math.max(stations[1].width, stations[1].height),
    depot = plan.depot,
    depot_at = depot_place(home, plan.depot),
    most_trains = plan.most_trains,
    claims = {},
  }
end

-- Plans the best route, which puts its real cost in place of the guess, until one that is planned stays the best.
local function survey(self)
  local routes = self.mem.routes
  rank(routes)
  while routes[1] and not routes[1].line do
    local route = routes[1]
    local plan = map_of(self.world):plan_route { from = route.from, to = route.to, budget = self.line_budget }
    if plan then
      route.cost, route.line = plan.cost, line_for(route, plan)
    else
      table.remove(routes, 1)
    end
    rank(routes)
    self:wait(self.survey_time)
  end
  if not routes[1] then
    return false
  end
  self.price = routes[1].cost + self.trains_a_line * self.train_price
end

-- Building ------------------------------------------------------------------------------------------------------------

local function build(self)
  local world, chosen = self.world, self.mem.routes[1]
  local line, others = chosen.line, {}
  self.money = self.money - assert(map_of(world):build(line.commands))
  line.emptied = world.time
  table.insert(world.mem.lines, line)
  for _ = 1, math.min(self.trains_a_line, line.most_trains) do
    self.money = self.money - self.train_price
    world:spawn(train, { owner = self, line = #world.mem.lines })
  end
  -- The source is taken, and the other plans were made for land that has now changed.
  for _, route in ipairs(self.mem.routes) do
    route.line = nil
    others[#others + 1] = route.source ~= chosen.source and route or nil
  end
  self.mem.routes = others
end

return tino.machine "company" {
  vars = { money = 100000, price = 0, earned = 0 },
  consts = {
    line_budget = 70000,
    nearest = 25, -- tiles between a route's ends
    fare = 1, -- for a unit of cargo, a tile
    trains_a_line = 3,
    train_price = 4000,
    survey_time = 0.3,
    building_time = 2,
  },
  enter = list_routes,

  on("delivered", function(self, unit_tiles)
    self.money, self.earned = self.money + unit_tiles * self.fare, self.earned + unit_tiles * self.fare
  end),

  state "surveying" { run = survey, done "saving", failed "content" },
  state "saving" { when("money >= price", "building") },
  state "building" { enter = build, after("building_time", "surveying") },
  state "content" {},
}
