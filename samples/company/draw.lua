-- The company's lines, signals and trains, and a panel with its ranking.

local land = require "samples.company.land"

local STEPS = { ["+x"] = { 1, 0 }, ["+y"] = { 0, 1 }, ["-x"] = { -1, 0 }, ["-y"] = { 0, -1 } }
local RAIL, PLANNED = { stroke = "#2b2622", width = 0.22 }, { stroke = "#ffffffb0", width = 0.3 }
local SPANS = { bridge = { stroke = "#c8402e", width = 0.9 }, tunnel = { stroke = "#8b8172", width = 0.9 } }
local EARTHWORKS = { raise = "#e8963cb0", lower = "#a865c9b0" }
local ENGINE, FULL, EMPTY = "#d81e1e", "#15120f", "#fafafa"
local GREEN, RED, STATION, DEPOT = "#2bff6a", "#ff2b2b", "#f5d547", "#2f6fd0"
local PANEL, PANEL_WIDTH, TEXT_SIZE, ROW, ROUTES_SHOWN = "#f6f1e4", 50, 1.9, 2.8, 5

-- Geometry ------------------------------------------------------------------------------------------------------------

-- Where a track enters its step `i`; one past the last is where it ends.
local function edge_point(steps, i)
  local step, side = steps[math.max(i - 1, 1)], i == 1 and -0.5 or 0.5
  local move = STEPS[step.heading]
  return step.x + 0.5 + side * move[1], step.y + 0.5 + side * move[2]
end

-- A point on a platform, `depth` tiles behind the end of the tracks. The first tile is the switches.
local function platform_point(station, platform, depth)
  local move = STEPS[station.facing]
  local across, half = platform - 1.5, math.max(station.width, station.height) / 2
  local along = half + 1 - depth
  return station.x + station.width / 2 + along * move[1] + across * math.abs(move[2]),
    station.y + station.height / 2 + along * move[2] + across * math.abs(move[1])
end

local function between(share, x1, y1, x2, y2)
  return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
end

local function point_at(line, track, platform, at)
  local steps = line.tracks[track]
  if at >= 0 and at < #steps then
    local x, y = edge_point(steps, math.floor(at) + 1)
    return between(at % 1, x, y, edge_point(steps, math.floor(at) + 2))
  end
  local station, depth = line.stations[at < 0 and track or 3 - track], at < 0 and -at or at - #steps
  if depth >= 1 then
    return platform_point(station, platform, depth)
  end
  local x, y = edge_point(steps, at < 0 and 1 or #steps + 1)
  return between(depth, x, y, platform_point(station, platform, 1))
end

-- Lines and trains ----------------------------------------------------------------------------------------------------

local function draw_stretch(canvas, line, track, platform, from, to, style)
  local points = {}
  for at = from, to do
    points[#points + 1] = { point_at(line, track, platform, at) }
  end
  canvas:line(points, style)
end

local function draw_ground_works(canvas, line)
  for verb, x, y in line.commands:gmatch "(%a+) (%d+) (%d+)\n" do
    if EARTHWORKS[verb] then
      canvas:circle(tonumber(x), tonumber(y), 1, EARTHWORKS[verb])
    end
  end
  for _, station in ipairs(line.stations) do
    canvas:rect(station.x, station.y, station.width, station.height, STATION)
  end
  canvas:rect(line.depot.x, line.depot.y, 1, 1, DEPOT)
end

local function draw_track(canvas, line, track)
  local steps, depth = line.tracks[track], line.platform_length + 1
  for i, step in ipairs(steps) do
    if SPANS[step.way] then
      draw_stretch(canvas, line, track, 1, i - 1, i, SPANS[step.way])
    end
  end
  draw_stretch(canvas, line, track, 1, -depth, #steps + depth, RAIL)
  draw_stretch(canvas, line, track, 2, -depth, 0, RAIL)
  draw_stretch(canvas, line, track, 2, #steps, #steps + 1, RAIL)
end

local function is_clear(line, track, signal)
  local claims, station = line.claims, 3 - track
  if signal < #line.signals[track] then
    return not claims[("block %d %d"):format(track, signal + 1)]
  end
  local full = claims[("platform %d 1"):format(station)] and claims[("platform %d 2"):format(station)]
  return not full and not claims["switches " .. station]
end

local function draw_signals(canvas, line, track)
  for signal, at in ipairs(line.signals[track]) do
    local x, y = point_at(line, track, 1, at)
    canvas:circle(x, y, 0.36, is_clear(line, track, signal) and GREEN or RED)
  end
end

local function draw_train(canvas, line, train)
  local vehicle, gap = 0.75, 0.15 -- tiles
  for back = 0, train.length - vehicle, vehicle do
    local front, rear =
      math.min(train.at, train.stop_at) - back, math.min(train.at, train.stop_at) - back - vehicle + gap
    if rear >= train.tail then
      local points = {
        { point_at(line, train.track, train.platform, front) },
        { point_at(line, train.track, train.platform, rear) },
      }
      canvas:line(points, { stroke = back == 0 and ENGINE or train.load > 0 and FULL or EMPTY, width = 0.8 })
    end
  end
end

-- The panel -----------------------------------------------------------------------------------------------------------

local function panel_rows(company, lines)
  local doing = company:is "saving" and ("saving up %d"):format(company.price) or company:state()
  local rows = { "The company is " .. doing, ("It has %d, and has earned %d"):format(company.money, company.earned) }
  rows[#rows + 1], rows[#rows + 2] = "", "BUILT"
  for _, line in ipairs(lines) do
    rows[#rows + 1] = ("%s, %d"):format(line.name, line.cost)
  end
  rows[#rows + 1], rows[#rows + 2] = "", company.mem.routes[1] and "BEST ROUTES LEFT" or ""
  for i = 1, math.min(ROUTES_SHOWN, #company.mem.routes) do
    local route = company.mem.routes[i]
    local figures = "    %.0f a month, %d tiles, %s%d"
    rows[#rows + 1] = route.name
    rows[#rows + 1] = figures:format(route.production, route.distance, route.line and "" or "about ", route.cost)
  end
  return rows
end

---@param world tino.World
---@param canvas tino.Canvas
return function(world, canvas)
  local island, lines, company = world.mem.island, world.mem.lines, world.mem.company
  canvas:view(0, 0, island.width + PANEL_WIDTH, island.height)
  land.draw(island, canvas)
  for _, line in ipairs(lines) do
    draw_ground_works(canvas, line)
  end
  for _, line in ipairs(lines) do
    for track = 1, 2 do
      draw_track(canvas, line, track)
      draw_signals(canvas, line, track)
    end
  end
  local planned = company:is "saving" and company.mem.routes[1].line
  if planned then
    draw_stretch(canvas, planned, 1, 1, 0, #planned.tracks[1], PLANNED)
  end
  for _, train in ipairs(world:agents "train") do
    draw_train(canvas, lines[train.line], train)
  end
  land.label(island, canvas)
  canvas:rect(island.width, 0, PANEL_WIDTH, island.height, PANEL)
  for i, row in ipairs(panel_rows(company, lines)) do
    canvas:text(island.width + 2, i * ROW, row, { fill = FULL, size = TEXT_SIZE })
  end
end
