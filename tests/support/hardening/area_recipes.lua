-- Recipes for paths, decision trees, railways and racing. See stock.lua.

local engine = require "tests.support.engine"
local files = require "tino.files"
local race = require "tests.support.race"

---The name of a file in the current folder that holds `text`.
local function file_of(text)
  assert(files.write("given", text))
  return "given"
end

local function after_meddling(s, callback)
  return function(...)
    s.meddle()
    return callback(...)
  end
end

-- Paths ---------------------------------------------------------------------------------------------------------------

local MAP = "type octile\nheight 10\nwidth 10\nmap\n" .. ("..........\n...@@.....\n"):rep(5)

local function cell(s)
  return s.roll(0, 9), s.roll(0, 9)
end

local function guide(s)
  return { heuristic = s.pick { "auto", "none", "euclidean" }, weight = s.pick { 1, 2 } }
end

local function journey(s)
  local x, y = cell(s)
  local options = s.pick { guide(s), { algorithm = "astar" }, { nearest = true }, {} }
  if s.chance(0.3) then
    return x, y, { { cell(s) }, { x = 9, y = 9 } }, options
  end
  return x, y, s.roll(0, 9), s.roll(0, 9), options
end

local function budget(s)
  return s.chance(0.5) and { budget = s.roll(30) } or nil
end

local function edge(s, graph)
  local from, to = s.roll(6), s.roll(6)
  graph:node(from, from, 0)
  graph:node(to, to, 0)
  return from, to, s.chance(0.8) and s.roll(6, 9)
end

local function linked(s, graph)
  local from, to = s.roll(3), s.roll(4, 6)
  graph:set(from, to, 9)
  return from, to
end

local function counting(s)
  local function neighbours(number, add)
    add(number + 1, 1)
    add(number * 2, 1.5)
  end
  local function estimate()
    return 0
  end
  local options = { start = 1, goal = s.roll(20), max_nodes = 200 }
  options.neighbours, options.estimate = after_meddling(s, neighbours), after_meddling(s, estimate)
  return options
end

-- Decision trees ------------------------------------------------------------------------------------------------------

local CSV = "heat,sky,windy,play\n30,sun,true,no\n12,rain,false,yes\n?,sun,false,yes\n"

local function example(s)
  return { heat = s.roll(30), sky = s.pick { "sun", "rain", "fog" .. s.roll(50) }, windy = s.chance(0.5) }
end

local function lesson(s, options)
  options = options or { categorical = { "windy" } }
  options.target = "play"
  return engine.list(12, function()
    local row = example(s)
    row.play = row.heat > 15 and row.sky or "no"
    return row
  end),
    options
end

local function saved_tree(s)
  return s:any(s.pick { "tree", "learner" }):save()
end

-- Railways ------------------------------------------------------------------------------------------------------------

local function land()
  local rows = { "tinomap 1", "size 44 20", "town 0 22 3 100 Midway" }
  rows[#rows + 1] = "industry 0 3 10 COAL:96 - Mine\nitile 3 10 0 -"
  rows[#rows + 1] = "industry 1 40 10 - COAL Works\nitile 40 10 1 COAL:8"
  rows[#rows + 1] = "heights\n" .. (("1"):rep(21) .. "22" .. ("1"):rep(21) .. "\n"):rep(20) .. "kinds"
  local grass = ("."):rep(44) .. "\n"
  rows[#rows + 1] = grass:rep(10) .. "...I" .. ("."):rep(36) .. "I...\n" .. grass:rep(9) .. "end\n"
  return table.concat(rows, "\n")
end

local function commands(s)
  return ("rail %d %d X\nraise %d 17\n"):format(s.roll(2, 18), s.roll(2, 6), s.roll(2, 18))
end

local function track_ends(s)
  local from, to = { x = 10, y = s.roll(3, 12), heading = "+x" }, { x = s.roll(16, 28), y = 8, heading = "+x" }
  return { from = from, to = to, weights = { bend = 100 }, max_nodes = 2000, signal_spacing = 4, budget = 1e6 }
end

local function plot(s)
  local score = after_meddling(s, function()
    return 0.5
  end)
  return { industry = 0, width = 2, height = 3, reach = 2, score = s.chance(0.5) and score or nil }
end

-- Racing --------------------------------------------------------------------------------------------------------------

local function circuit(s)
  return race.stadium_rows(s.roll(10, 20), 15, 5, 8)
end

local function car(s)
  return { x = s.roll(-5, 5), y = s.roll(-1, 1), heading = 0, speed = s.roll(0, 20), slip = 0, yaw_rate = 0 }
end

local function figures(s)
  return { grip = s.roll(8, 12), top_speed = 30, wheelbase = 2.5, mass = 900, drag = 0.5, length = 4 }
end

local function training(s)
  return { population = 4, iterations = 1, seed = s.roll(9), progress = after_meddling(s, type) }
end

local function saved_lap(_, track)
  return assert(track:train { population = 4, iterations = 0 }):save()
end

local function saved_progress(_, racer)
  return racer:save()
end

-- stylua: ignore
local RECIPES = {
  ["tino.path.grid"] = function(s) return 10, 10, { moves = s.pick { 4, 8 } } end,
  ["tino.path.parse"] = function(s) return MAP, s.pick { { corners = "cut" }, { costs = { ["@"] = 3 } } } end,
  ["tino.path.load"] = function() return file_of(MAP) end,
  ["grid:get"] = cell,
  ["grid:set"] = function(s) return s.roll(0, 9), s.roll(0, 9), s.pick { false, true, 0.5, 4 } end,
  ["grid:line"] = function(s) return 0.5, 1.5, cell(s) end,
  ["grid:find"] = journey,
  ["grid:search"] = journey,
  ["grid:planner"] = function(s) return 0, 0, s.roll(0, 9), s.roll(0, 9), guide(s) end,
  ["grid:field"] = cell,
  ["grid:smooth"] = function(s) return s:any "path" end,
  ["path:point"] = function() return 1 end,
  ["path:points()"] = function(s) return s:any "path", s.roll(0, 2) end,
  ["search:find"] = budget,
  ["search:visited"] = cell,
  ["planner:find"] = budget,
  ["field:cost"] = cell,
  ["field:next"] = cell,
  ["graph:node"] = function(s) return s.roll(6), cell(s) end,
  ["graph:set"] = edge,
  ["graph:link"] = edge,
  ["graph:get"] = linked,
  ["graph:find"] = linked,
  ["graph:planner"] = linked,
  ["graph:find_any"] = function(s, graph) return (linked(s, graph)), { linked(s, graph) }, guide(s) end,
  ["graph planner:find"] = budget,
  ["tino.path.find"] = counting,
  ["tino.path.search"] = counting,
  ["own search:find"] = budget,

  ["tino.learn.parse_csv"] = function() return CSV, { decimal = "." } end,
  ["tino.learn.read_csv"] = function() return file_of(CSV) end,
  ["tino.learn.id3"] = lesson,
  ["tino.learn.tree"] = lesson,
  ["tino.learn.gains"] = lesson,
  ["tino.learn.cross_validate"] = function(s) return lesson(s, { folds = 3, seed = 2, method = "id3" }) end,
  ["tino.learn.learner"] = function() return { attributes = { "heat", "sky", "windy" }, memory = 6 } end,
  ["tino.learn.restore"] = saved_tree,
  ["tino.learn.load"] = function(s) return file_of(saved_tree(s)) end,
  ["tino.learn.from_table"] = function(s) return s:any("tree"):to_table() end,
  ["tree:predict"] = example,
  ["tree:explain"] = example,
  ["tree:to_graph"] = function(s) return s.pick { "dot", "mermaid" } end,
  ["tree:to_rules"] = function() return { name = "player" } end,
  ["learner:predict"] = example,
  ["learner:observe"] = function(s) return example(s), "label" .. s.roll(9), s.roll(2) end,

  ["tino.rail.parse"] = land,
  ["tino.rail.load"] = function() return file_of(land()) end,
  ["tino.rail.generate"] = function(s) return { seed = s.roll(9), width = 32, height = 24, peak = 3 } end,
  ["tino.rail.map"] = function(s)
    return { heights = engine.list(8, function() return { 1, 1, 1, 1, 1, 1, 1, s.roll(4) } end), smooth = true }
  end,
  ["map:level"] = cell,
  ["map:kind"] = cell,
  ["map:add_town"] = function(s) return { x = s.roll(6), y = s.roll(6), name = "Newton", population = 50 } end,
  ["map:add_industry"] = function(s)
    return { x = s.roll(30), y = 1, width = 1, name = "Mill", produces = { WOOD = 5 }, accepts = { "COAL" } }
  end,
  ["map:plan_route"] = function()
    local from, to = { industry = 0 }, { industry = 1 }
    return { from = from, to = to, cargo = "COAL", platforms = 1, length = 2, max_nodes = 2000 }
  end,
  ["map:plan_track"] = track_ends,
  ["map:plan_commands"] = commands,
  ["map:find_site"] = plot,
  ["map:build"] = function(s) return s.chance(0.5) and s:any "plan" or commands(s) end,
  ["map:png"] = function(s)
    return { plan = s:any "plan", sites = { { x = 2, y = 2, width = 2, height = 2 } }, title = "A map" }
  end,

  ["tino.race.track"] = function(s) return circuit(s), { closed = s.chance(0.8) } end,
  ["tino.race.parse"] = function(s) return race.csv(circuit(s)) end,
  ["tino.race.load"] = function(s) return file_of(race.csv(circuit(s))) end,
  ["tino.race.driver"] = function(s) return s:any "line", { skill = 0.8, seed = 3, reverse = true, grip = 9 } end,
  ["tino.race.autopilot"] = function(s)
    return s:any "track", { blend = 0.5, braking = s.pick { "line", "checkpoints" } }
  end,
  ["tino.race.physics"] = figures,
  ["track:place"] = function(s) return s.roll(50), 1 end,
  ["track:fastest_line"] = function() return { margin = 1, turn_radius = 8, power = 1e5 } end,
  ["track:line"] = function(s, track) return track:rows(), figures(s) end,
  ["track:train"] = training,
  ["track:restore_lap"] = saved_lap,
  ["track:load_lap"] = function(s, track) return file_of(saved_lap(s, track)) end,
  ["line:point"] = function() return 2 end,
  ["line:csv"] = function() return { speeds = true } end,
  ["line:png"] = function() return { size = 400, title = "A line" } end,
  ["lap:line"] = figures,
  ["timer:update"] = function(s) return car(s), race.DT end,
  ["timer:restore"] = saved_progress,
  ["driver:restore"] = saved_progress,
  ["driver:control"] = function(s) return car(s), race.DT, { car(s), car(s) } end,
  ["driver:set_tactic"] = function(s) return s.pick { "auto", "follow", "pass", "defend", "recover" } end,
  ["autopilot:control"] = function(s) return car(s), race.DT end,
  ["autopilot:learn"] = function(s) return s:any "lap" end,
  ["physics:move"] = function(s) return car(s), race.DT, 0.1, 1, 0, s.chance(0.2) end,
  ["physics:collide"] = function(s) return car(s), car(s) end,
}

local MAKERS = {
  grid = "tino.path.grid",
  path = "grid:find",
  search = "grid:search",
  planner = "grid:planner",
  field = "grid:field",
  graph = "tino.path.graph",
  ["graph planner"] = "graph:planner",
  ["own search"] = "tino.path.search",
  tree = "tino.learn.id3",
  learner = "tino.learn.learner",
  map = "tino.rail.parse",
  plan = "map:plan_commands",
  track = "tino.race.track",
  line = "track:line",
  lap = "track:train",
  timer = "track:timer",
  driver = "tino.race.driver",
  autopilot = "tino.race.autopilot",
  physics = "tino.race.physics",
}

return function(recipes, makers)
  for name, recipe in pairs(RECIPES) do
    recipes[name] = recipe
  end
  for class, maker in pairs(MAKERS) do
    makers[class] = maker
  end
end
