-- tino rail: plans one railway on a map, or lists the places that the map has.

local core = require "tino.core"
local expect = require "tino.expect"
local files = require "tino.files"
local number_option = require("tino.host.options").number_option
local outputs = require "tino.host.outputs"
local rail = require "tino.rail"

local WEIGHTS = { "bend", "climb", "bridge", "tunnel", "crossing", "tile" }
local STATION_OPTIONS = { "cargo", "platforms", "length" }
local PLAN_FIELDS = {
  "cost",
  "earthworks_cost",
  "length",
  "turns",
  "climbs",
  "bridges",
  "tunnels",
  "cargo",
  "stations",
  "depot",
  "most_trains",
}
local MOST_SEED_DIGITS = 15
local ENDS_HELP = "industry:ID, town:ID or a town's name; for track alone, X,Y,HEADING such as 20,31,+x"

---@param command table
local function declare(command)
  command:argument("map", "A map file, or seed:N for a generated island.")
  command
    :option("--from", "Where the line starts: " .. ENDS_HELP .. ". With no ends, the places are listed.")
    :argname "<place>"
  command:option("--to", "Where it ends."):argname "<place>"
  command:option("--cargo", "Such as COAL; by default the first that suits both ends.")
  number_option(command, "--platforms", "At each station (default: 2).")
  number_option(command, "--length", "Of the platforms, in tiles (default: 5).")
  command:option("--earthworks", "How the land is reshaped (default: graded)."):choices { "graded", "levelled", "none" }
  number_option(command, "--budget", "The most that the whole may cost.")
  command
    :option("--weight", "What to pay to avoid one of these, such as climb=4000: " .. table.concat(WEIGHTS, ", ") .. ".")
    :argname("<name=money>")
    :count "*"
  command:option("--png", "Write a picture to this file."):argname "<file>"
  command:option("--plan", "Write the building commands to this file."):argname "<file>"
  command:flag("--json", "Print the result as JSON.")
end

---@param name string
---@return tino.rail.Map? map
---@return string? problem
local function open_map(name)
  local seed = name:match "^seed:(%d+)$"
  if seed and #seed > MOST_SEED_DIGITS then
    return nil, ("a seed may have at most %d digits"):format(MOST_SEED_DIGITS)
  elseif seed then
    return rail.generate { seed = tonumber(seed) }
  end
  return rail.load(name)
end

-- The command line ----------------------------------------------------------------------------------------------------

---An end as `plan_route` or `plan_track` takes it, and its name.
---@param map tino.rail.Map
---@param text string
---@return table? place
---@return string name_or_problem
local function read_end(map, text)
  local x, y, heading = text:lower():match "^(%d+), *(%d+), *([+-][xy])$"
  if x then
    return { x = tonumber(x), y = tonumber(y), heading = heading }, x .. "," .. y
  end
  local kind, id = text:lower():match "^(%a+)[:= ](%d+)$"
  local names = {}
  for _, place in ipairs(kind == "industry" and map:industries() or map:towns()) do
    if kind == "industry" and place.id == tonumber(id) then
      return { industry = place.id }, place.name .. " " .. place.id
    elseif kind == "town" and place.id == tonumber(id) or place.name:lower() == text:lower() then
      return { town = place.id }, place.name
    end
    names[#names + 1] = place.name
  end
  if kind == "industry" or kind == "town" then
    return nil, ("the map has no %s %s"):format(kind, id)
  end
  return nil, ("'%s' is not %s%s"):format(text, ENDS_HELP, text:find "^%a+$" and core.hint(text, names) or "")
end

---@param words string[]
---@param wrong_usage fun(message: string)
---@return table<string, number>
local function read_weights(words, wrong_usage)
  local weights = {}
  for _, word in ipairs(words) do
    local name, money = word:match "^(%a+)=(.+)$"
    if not tonumber(money or "") then
      wrong_usage(("--weight must be like climb=4000, got '%s'"):format(word))
    end
    weights[name] = tonumber(money)
  end
  return weights
end

---@param map tino.rail.Map
---@param args table
---@param wrong_usage fun(message: string)
---@return table options
---@return string title
local function read_request(map, args, wrong_usage)
  local options = { earthworks = args.earthworks, budget = args.budget }
  local names = {}
  options.weights = read_weights(args.weight, wrong_usage)
  for _, key in ipairs { "from", "to" } do
    options[key], names[key] = read_end(map, args[key])
    if not options[key] then
      wrong_usage(("--%s: %s"):format(key, names[key]))
    end
  end
  if (options.from.heading == nil) ~= (options.to.heading == nil) then
    wrong_usage "--from and --to must both be places, or both be X,Y,HEADING"
  end
  for _, key in ipairs(STATION_OPTIONS) do
    if args[key] and options.from.heading then
      wrong_usage(("--%s is for a route between places, not for track alone"):format(key))
    end
    options[key] = args[key]
  end
  options.cargo = options.cargo and options.cargo:upper()
  return options, names.from .. " to " .. names.to
end

-- Output --------------------------------------------------------------------------------------------------------------

---@param industry tino.rail.Industry
---@return string
local function describe_trade(industry)
  local parts = {}
  for _, cargo in ipairs(expect.sorted_names(industry.produces)) do
    local amount = industry.produces[cargo]
    parts[#parts + 1] = amount > 0 and ("makes %s %d"):format(cargo, amount) or "makes " .. cargo
  end
  if #industry.accepts > 0 then
    parts[#parts + 1] = "takes " .. table.concat(industry.accepts, " ")
  end
  return table.concat(parts, ", ")
end

---@param map tino.rail.Map
local function print_places(map)
  local row = "%-14s %4d,%-4d  %-20s %s"
  for _, town in ipairs(map:towns()) do
    print(row:format("town:" .. town.id, town.x, town.y, town.name, town.population .. " people"))
  end
  for _, industry in ipairs(map:industries()) do
    print(row:format("industry:" .. industry.id, industry.x, industry.y, industry.name, describe_trade(industry)))
  end
end

---@param plan tino.rail.Plan
---@param title string
local function print_plan(plan, title)
  print(title)
  print(("cost      %d, of which earthworks %d"):format(plan.cost, plan.earthworks_cost))
  local line = "line      tiles %d, bends %d, climbs %d, bridges %d, tunnels %d"
  print(line:format(plan.length, plan.turns, plan.climbs, plan.bridges, plan.tunnels))
  if plan.stations then
    for _, station in ipairs(plan.stations) do
      print(("station   %d,%d facing %s"):format(station.x, station.y, station.facing))
    end
    print(("depot     %d,%d"):format(plan.depot.x, plan.depot.y))
    print(("trains    at most %d"):format(plan.most_trains))
  end
end

---@param plan tino.rail.Plan
---@param title string
---@return table
local function plan_as_table(plan, title)
  local result = { title = title }
  for _, field in ipairs(PLAN_FIELDS) do
    result[field] = plan[field]
  end
  return result
end

---@param path string?
---@param map tino.rail.Map
---@param options table
---@return true? ok
---@return string? problem
local function write_picture(path, map, options)
  if not path then
    return true
  end
  return files.write(path, assert(map:png(options)))
end

-- The two jobs --------------------------------------------------------------------------------------------------------

---@param map tino.rail.Map
---@param args table
local function list_places(map, args)
  if args.json then
    print(core.json.encode { towns = map:towns(), industries = map:industries() })
  else
    print_places(map)
  end
  return write_picture(args.png, map, { title = args.map:match "[^/]*$" })
end

---@param map tino.rail.Map
---@param args table
---@param wrong_usage fun(message: string)
local function plan_railway(map, args, wrong_usage)
  local options, title = read_request(map, args, wrong_usage)
  local accepted, plan, problem = pcall(options.from.heading and map.plan_track or map.plan_route, map, options)
  if not accepted then
    return wrong_usage(tostring(plan))
  elseif not plan then
    return nil, problem
  end
  title = plan.cargo and plan.cargo .. " from " .. title or "Track from " .. title
  if args.json then
    print(core.json.encode(plan_as_table(plan, title)))
  else
    print_plan(plan, title)
  end
  if args.plan then
    local written, write_problem = files.write(args.plan, plan:commands())
    if not written then
      return nil, write_problem
    end
  end
  return write_picture(args.png, map, { plan = plan, title = title })
end

---@type tino.Command
return {
  summary = "Plan a railway on a map.",
  declare = declare,
  run = function(args, wrong_usage)
    if not (args.from and args.to) and (args.from or args.to or args.plan) then
      wrong_usage "a railway needs both --from and --to"
    end
    outputs.check(args, { args.map }, { "plan", "png" }, wrong_usage)
    local map, problem = open_map(args.map)
    if not map then
      return nil, problem
    end
    if args.from then
      return plan_railway(map, args, wrong_usage)
    end
    return list_places(map, args)
  end,
}
