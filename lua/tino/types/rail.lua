---@meta

---@alias tino.rail.Heading "+x"|"+y"|"-x"|"-y"

---@alias tino.rail.Kind
---| "grass" | "rough" | "rocks" | "field" | "trees" | "bare" | "coast" | "wooded coast" | "sea" | "river" | "void"
---| "road" | "bridge" | "tunnel" | "house" | "industry" | "object" | "track" | "crossing" | "station" | "depot"

---@class tino.rail.Town
---@field id integer? given by the map
---@field x integer its centre
---@field y integer
---@field name string?
---@field population integer?

---@class tino.rail.Industry
---@field id integer? given by the map
---@field x integer
---@field y integer
---@field width integer?
---@field height integer?
---@field name string?
---@field produces table<string, integer>? units a month; 0 if it makes them only from what it is brought
---@field accepts string[]?

---What it is worth paying to avoid one of each, on top of its price. `math.huge` forbids it.
---@class tino.rail.Weights
---@field bend number? of 45°; 3000
---@field climb number? of one level, up or down; 2500
---@field bridge number? 0
---@field tunnel number? 0
---@field crossing number? of a road, on the level; 500
---@field tile number? of length; 100

---@class tino.rail.LineOptions
---@field weights tino.rail.Weights?
---@field earthworks ("graded"|"levelled"|"none")?
---@field budget number? for the whole plan
---@field earthworks_budget number? along the track
---@field corner_budget number? for moving one corner by one level there; 3000
---@field max_bridge integer? tiles between the heads; 32, and 0 forbids them
---@field max_tunnel integer? tiles between the portals; 16, and 0 forbids them
---@field bridge_speed integer? km/h; 96
---@field signal_spacing integer? tiles; 6
---@field max_nodes integer? that one search may reach; a million

---@class tino.rail.TrackOptions: tino.rail.LineOptions
---@field from { x: integer, y: integer, heading: tino.rail.Heading } the lower-numbered tile of the pair
---@field to { x: integer, y: integer, heading: tino.rail.Heading }

---@class tino.rail.RouteEnd
---@field town integer? an id; give this or `industry`
---@field industry integer?
---@field facing tino.rail.Heading? the way that trains must leave the station

---@class tino.rail.RouteOptions: tino.rail.LineOptions
---@field from tino.rail.RouteEnd
---@field to tino.rail.RouteEnd
---@field cargo string? by default the first that suits both ends
---@field platforms integer? 2
---@field length integer? of the platforms; 5
---@field site_budget number? for levelling each station; 25000
---@field cost_weight number? as in `find_site`

---@class tino.rail.Site
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field level integer that it is cheapest to bring the plot to
---@field cost integer of that
---@field covered integer the place's houses or tiles within reach
---@field score number a; inside `score`, `covered` over the most that any plot has
---@field value number? p(1 - c) + (1 - p)a, on the site that was chosen

---@class tino.rail.SiteOptions
---@field town integer? an id; give this or `industry`
---@field industry integer?
---@field width integer
---@field height integer
---@field reach integer? tiles on every side that the plot serves; 4
---@field budget number? for levelling
---@field cost_weight number? p, from 0 (only the score counts) to 1 (only the cost does); 0.5
---@field score (fun(site: tino.rail.Site): number)? from 0, which refuses the site, to 1

---@class tino.rail.Station
---@field x integer the lowest-numbered tile of its platforms
---@field y integer
---@field width integer
---@field height integer
---@field facing tino.rail.Heading the way that trains leave

---One tile of one track, as a train passes it.
---@class tino.rail.Step
---@field x integer
---@field y integer
---@field piece "X"|"Y"|"N"|"S"|"W"|"E"
---@field heading tino.rail.Heading the side that the train leaves by
---@field level integer there
---@field rise integer since it entered the tile
---@field way "ground"|"crossing"|"bridge"|"tunnel"
---@field signal boolean trains wait before this tile

---@class tino.rail.Plan
---@field cost integer in the game's money, without trains
---@field earthworks_cost integer the part of it that raises and lowers land
---@field turns integer 45° bends, along the outward track
---@field climbs integer changes of level, likewise
---@field length integer tiles, likewise
---@field bridges integer
---@field tunnels integer
---@field expanded integer nodes, by the searches for track
---@field cargo string? this and the rest are for a route
---@field stations tino.rail.Station[]? source first
---@field depot { x: integer, y: integer }?
---@field most_trains integer? that can't deadlock
local Plan = {}

---@return string commands one a line, in an order that builds
function Plan:commands() end

---@return tino.rail.Step[] out
---@return tino.rail.Step[] home
function Plan:tracks() end

---@class tino.rail.Map
---@field width integer
---@field height integer
local Map = {}

---@param x integer
---@param y integer
---@return integer level of that corner; 0 is the sea's
function Map:level(x, y) end

---@param x integer
---@param y integer
---@return tino.rail.Kind kind of that tile; "void" outside
function Map:kind(x, y) end

---@return tino.rail.Town[] towns in order of id
function Map:towns() end

---@return tino.rail.Industry[] industries in order of id
function Map:industries() end

---The houses nearest to its centre become its own.
---@param town tino.rail.Town
---@return integer? id
---@return string? problem
function Map:add_town(town) end

---@param industry tino.rail.Industry
---@return integer? id
---@return string? problem
function Map:add_industry(industry) end

---Plans two stations, signalled double track between them, and a depot.
---@param options tino.rail.RouteOptions
---@return tino.rail.Plan? plan
---@return string? reason begins "no cargo", "no site", "no way through" or "over budget"
function Map:plan_route(options) end

---Plans signalled double track, both ends included.
---@param options tino.rail.TrackOptions
---@return tino.rail.Plan? plan
---@return string? reason
function Map:plan_track(options) end

---Makes a plan of building commands, if they can all be done.
---@param commands string
---@return tino.rail.Plan? plan
---@return string? reason with the line
function Map:plan_commands(commands) end

---Finds the best plot near a town or an industry.
---@param options tino.rail.SiteOptions
---@return tino.rail.Site? site
---@return tino.rail.Plan|string levelling_or_reason
function Map:find_site(options) end

---Does every command, or none.
---@param plan tino.rail.Plan|string
---@return integer? cost
---@return string? reason
function Map:build(plan) end

---@return tino.rail.Map
function Map:copy() end

---A picture of the land round a plan that is not yet built and round some sites, or else of the whole map.
---@param options { plan: tino.rail.Plan?, sites: tino.rail.Site[]?, title: string? }?
---@return string? bytes
---@return string? problem
function Map:png(options) end

---@class tino.rail.IslandOptions
---@field seed integer? 1
---@field width integer? 128
---@field height integer? the width
---@field peak integer? the highest level; 8

---@class tino.rail.MapOptions
---@field heights integer[][] corner (x, y) is `heights[y + 1][x + 1]`
---@field kinds string[]? rows of the map file's symbols
---@field smooth boolean? cuts down land that is too steep, in place of refusing it
