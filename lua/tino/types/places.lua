---@meta
-- Bodies, senses and walking. Distances are in cells, and angles in radians from +x towards +y.

---@class tino.Point
---@field x number
---@field y number

---Anything with `x` and `y`.
---@alias tino.Place tino.Point|tino.Agent|table|userdata

---Gives each agent the variables `x`, `y`, `heading` and `speed`.
---@class tino.Body
---@field speed number? the variable's default, in cells a second; 1 if it is left out

---Keeps the variables NAME, NAME_dist, NAME_x and NAME_y. Each quantity is a number or an expression.
---@class tino.Sense
---@field kind string? a behaviour, with its variants; any body by default
---@field range number|string|nil no limit by default
---@field angle number|string|nil the whole cone; all round by default
---@field every number|string|nil seconds; each step by default

---@class (partial) tino.MachineBody
---@field body tino.Body?
---@field senses table<string, tino.Sense>?

---@class (partial) tino.StackBody
---@field body tino.Body?
---@field senses table<string, tino.Sense>?

---@class (partial) tino.RulesBody
---@field body tino.Body?
---@field senses table<string, tino.Sense>?

---@class (partial) tino.BroadcastOptions
---@field at tino.Place? with `radius`: only to the bodies that are in range when it is sent
---@field radius number?

---@class tino.NearOptions
---@field kind string|tino.Behaviour|nil only this behaviour and its variants
---@field limit integer? at most this many

---@class tino.SightOptions
---@field range number? no limit by default
---@field angle number? the whole cone, around the heading; all round by default

---@class tino.WalkOptions
---@field within number? how near counts as there; 0 by default

---@class (partial) tino.World
---@field grid tino.path.Grid? blocks sight and movement
local World = {}

---The bodies within a radius, nearest first and ties by id, without `place` itself. Walls don't count.
---@param place tino.Place
---@param radius number
---@param options tino.NearOptions?
---@return tino.Agent[]
function World:near(place, radius, options) end

---@class (partial) tino.Agent
local Agent = {}

---In a straight line.
---@param place tino.Place
---@return number
function Agent:distance_to(place) end

---Whether the place is in range and in the cone, with no blocked cell on the line to it.
---@param place tino.Place
---@param options tino.SightOptions?
---@return boolean
function Agent:can_see(place, options) end

---Ends its walk and starts another, which follows the place as it moves.
---@param place tino.Place
---@param options tino.WalkOptions?
---@return true? ok
---@return string? reason why there is no way
function Agent:move_to(place, options) end

---In its own `run`: walks, and waits at least a step. The walk stops when the run's state is left.
---@param place tino.Place
---@param options tino.WalkOptions?
---@return true? arrived
---@return "there is no way"|"halted"|"the place is gone"|nil reason
function Agent:travel_to(place, options) end

---Ends its walk, if it has one.
function Agent:halt() end

---The points that it will walk through. Empty if it is not walking, or has no way for now.
---@return tino.Point[]
function Agent:route() end
