---@meta

---@class tino.race.Point
---@field x number
---@field y number

---@class tino.race.TrackRow: tino.race.Point
---@field right number m from the centre line to the right edge
---@field left number

---A car's figures.
---@class tino.race.CarFigures
---@field grip number? m/s², default 9.8
---@field mass number? kg, default 1200
---@field power number? W, default 300e3
---@field engine number? m/s² at full throttle, default 6
---@field drag number? N/(m/s)², default 0.75
---@field top_speed number? m/s, default 70
---@field brakes number? m/s² at full brake, default 9.8; by default a line brakes as hard as the tyres allow
---@field wheelbase number? m, default 2.7
---@field turn_radius number? m, default 4
---@field length number? m, default 4.4
---@field width number? m, default 1.9

---A table or an agent.
---@class tino.race.CarMotion: tino.race.Point
---@field heading number rad, anticlockwise from +x
---@field speed number m/s
---@field slip number? rad from the heading to the velocity
---@field yaw_rate number? rad/s
---@field surface number? scales the grip in `physics:move`

---@class tino.race.LineOptions: tino.race.CarFigures
---@field start_speed number? m/s at an open road's start, default 0
---@field stop boolean? come to rest at an open road's end

---@class tino.race.FastestLineOptions: tino.race.LineOptions
---@field margin number? m from each edge, default 0.75

---@class tino.race.DriverOptions: tino.race.CarFigures
---@field skill number? from 0 to 1, default 1
---@field seed integer? for a less skilled driver's lapses
---@field reverse boolean? the game obeys the fourth result of `control`

---@class tino.race.SteeringOptions: tino.race.CarFigures
---@field braking? "checkpoints"|"line"
---@field blend number? the pull of the next guide point, from 0 to 1; default 1

---@class tino.race.AutopilotOptions: tino.race.SteeringOptions
---@field lap tino.race.Lap? its guide points and corner speeds; by default the track's middle

---@class tino.race.TrainingOptions: tino.race.SteeringOptions
---@field laps tino.race.Lap[]? recorded laps, for the first population and the corner speeds
---@field population integer? default 35
---@field iterations integer? default 300
---@field off_track_weight number? default 1.5
---@field elite number? default 0.3
---@field mutation number? default 0.05
---@field mutated_points integer? default 3
---@field mutation_reach number? default 0.15
---@field seed integer? default 1
---@field progress? fun(standing: tino.race.Standing): boolean? before the first iteration and after each; true stops

---@class tino.race.Standing
---@field iteration integer
---@field iterations integer
---@field recorded integer how many of the first population were recorded laps
---@field best tino.race.Lap
---@field objective number of `best`
---@field mean_time number over the population

---@class tino.race.TrackOptions
---@field closed boolean? by default it is a circuit unless its ends are far apart

---@class tino.race.Track
---@field length number m along the centre line
---@field closed boolean
local Track = {}

---The rows, without the repeated ones.
---@return tino.race.TrackRow[]
function Track:rows() end

---@return tino.race.Point[] right
---@return tino.race.Point[] left
function Track:edges() end

---Sector `i` lies between interfaces `i` and `i + 1`.
---@return { right: tino.race.Point, left: tino.race.Point, distance: number }[]
function Track:interfaces() end

---Each corner's checkpoints, in m along the centre line.
---@return { entry: number, exit: number, curvature: number }[]
function Track:corners() end

---A car at rest, facing along the track.
---@param distance number m along the centre line
---@param offset number? m to its left
---@return tino.race.CarMotion
function Track:place(distance, offset) end

---@param options tino.race.FastestLineOptions?
---@return tino.race.Line? line
---@return string? problem
function Track:fastest_line(options) end

---The line through your own points.
---@param points tino.race.Point[]
---@param options tino.race.LineOptions?
---@return tino.race.Line? line
---@return string? problem
function Track:line(points, options) end

---@return tino.race.LapTimer
function Track:timer() end

---@class tino.race.Line
---@field lap_time number s
---@field length number m
---@field closed boolean
---@operator len: integer
local Line = {}

---@param index integer from 1 to `#line`; any other gives nil
---@return number x
---@return number y
---@return number speed
function Line:point(index) end

---@param options? { speeds: boolean? }
---@return string
function Line:csv(options) end

---The bytes of a picture of the track and the line, coloured by speed.
---@param options? { size: integer?, title: string? }
---@return string
function Line:png(options) end

---@class tino.race.Lap
---@field time number s
---@field off_track number s
local Lap = {}

---Each sector's times, and the guide point that ends it. `across` is 0 at the right and 1 at the left.
---@return { x: number, y: number, across: number, time: number, off_track: number }[]
function Lap:sectors() end

---@return number[]
function Lap:corner_speeds() end

---Versioned JSON, for `track:restore_lap`.
---@return string
function Lap:save() end

---The way that the autopilot goes with this lap's guide points, with its speeds and its time.
---@param options tino.race.SteeringOptions?
---@return tino.race.Line? line
---@return string? problem
function Lap:line(options) end

---@class tino.race.LapTimer
---@field sector integer
---@field laps integer finished
---@field distance number m over all laps; negative before the start line
---@field time number s in the lap under way
---@field off_track number s of that
---@field on_track boolean
local LapTimer = {}

---Follows the car, and returns the lap that it has just finished, if any.
---@param car { x: number, y: number, heading: number }
---@param dt number
---@return tino.race.Lap?
function LapTimer:update(car, dt) end

---Its count of laps, and the lap under way.
---@return string
function LapTimer:save() end

---Takes up what `save` gave on the same track.
---@param text string
---@return true? ok
---@return string? problem
function LapTimer:restore(text) end

---@class tino.race.Driver
---@field ahead number s until the nearest car ahead holds it up
---@field behind number s until it holds up the nearest car behind
---@field faster number m/s by which it could outrun the car ahead
---@field room boolean there is a lane in which it would draw level with that car
---@field in_trouble boolean spinning, off the track, facing the wrong way or stuck
local Driver = {}

---@param car tino.race.CarMotion
---@param dt number
---@param cars tino.race.CarMotion[]? the other cars; `car` may be among them
---@return number steer
---@return number throttle
---@return number brake
---@return boolean reverse
function Driver:control(car, dt, cars) end

---@param tactic "auto"|"follow"|"pass"|"defend"|"recover"
function Driver:set_tactic(tactic) end

---All that it has seen and learnt.
---@return string
function Driver:save() end

---Takes up what `save` gave for a driver of the same line and options.
---@param text string
---@return true? ok
---@return string? problem
function Driver:restore(text) end

---@class tino.race.Autopilot
local Autopilot = {}

---@param car tino.race.CarMotion
---@param dt number
---@return number steer
---@return number throttle
---@return number brake
---@return boolean reverse always false
function Autopilot:control(car, dt) end

---From its next lap on, it tries the sectors in which this rival was better.
---@param lap tino.race.Lap
function Autopilot:learn(lap) end

---@class tino.race.Physics
local Physics = {}

---Writes the car's x, y, heading, speed, slip and yaw_rate.
---@param car tino.race.CarMotion
---@param dt number
---@param steer number
---@param throttle number
---@param brake number
---@param reverse boolean?
function Physics:move(car, dt, steer, throttle, brake, reverse) end

---Parts two cars that overlap, and returns the speed at which they met.
---@param one tino.race.CarMotion
---@param other tino.race.CarMotion
---@return number?
function Physics:collide(one, other) end
