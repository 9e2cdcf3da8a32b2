-- The company's lines, signals and trains, and a panel with its ranking.

local draw_land = require "samples.company.land"

local STEPS = { ["+x"] = { 1, 0 }, ["+y"] = { 0, 1 }, ["-x"] = { -1, 0 }, ["-y"] = { 0, -1 } }
local RAIL, PLANNED = { stroke = "#2b2622", width = 0.22 }, { stroke = "#ffffffb0", width = 0.3 }
local SPANS = { bridge = { stroke = "#c8402e", width = 0.9 }, tunnel = { stroke = "#8b8172", width = 0.9 } }
local EARTHWORKS = { raise = "#e8963cb0", lower = "#a865c9b0" }
local ENGINE, FULL, EMPTY = "#d81e1e", "#15120f", "#fafafa"
local GREEN, RED, STATION, DEPOT = "#2bff6a", "#ff2b2b", "#f5d547", "#2f6fd0"
local PANEL, PANEL_HEIGHT, TEXT_SIZE, ROW, ROWS_SHOWN = "#f6f1e4", 22, 1.7, 2.5, 6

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
      local colour = back == 0 and ENGINE or train.load > 0 and FULL or EMPTY
      canvas:line(points, { stroke = colour, width = 0.8, agent = train })
    end
  end
end

-- The panel -----------------------------------------------------------------------------------------------------------

local function built_rows(lines)
  local rows = { ("BUILT: %d"):format(#lines) }
  for i = math.max(1, #lines - ROWS_SHOWN + 1), #lines do
    rows[#rows + 1] = ("%s: %d"):format(lines[i].name, lines[i].cost)
  end
  return rows
end

local function ranking_rows(routes)
  local rows = { routes[1] and "BEST ROUTES LEFT" }
  for i = 1, math.min(ROWS_SHOWN, #routes) do
    local route, row = routes[i], "%s: %.0f a month, %d tiles, %s%d"
    rows[i + 1] = row:format(route.name, route.production, route.distance, route.line and "" or "about ", route.cost)
  end
  return rows
end

local function draw_panel(canvas, island, company, lines)
  local style = { fill = FULL, size = TEXT_SIZE }
  local doing = company:is "saving" and ("saving up %.0f"):format(company.price) or company:state()
  local status = ("The company is %s. It has %.0f, and has earned %.0f."):format(doing, company.money, company.earned)
  canvas:rect(0, island.height, island.width, PANEL_HEIGHT, PANEL)
  canvas:text(2, island.height + ROW, status, style)
  for column, rows in ipairs { built_rows(lines), ranking_rows(company.mem.routes) } do
    for i, row in ipairs(rows) do
      canvas:text(column == 1 and 2 or 0.42 * island.width, island.height + (i + 1) * ROW, row, style)
    end
  end
end

---@param world tino.World
---@param canvas tino.Canvas
return function(world, canvas)
  local island, lines, company = world.mem.island, world.mem.lines, world.mem.company
  canvas:view(0, 0, island.width, island.height + PANEL_HEIGHT)
  draw_land(island, canvas)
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
  draw_panel(canvas, island, company, lines)
end
