---@meta

---@class tino.RacePoint
---@field x number
---@field y number

---@class tino.TrackRow: tino.RacePoint
---@field right number m from the centre line to the right edge
---@field left number

---A car's figures.
---@class tino.CarFigures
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
---@class tino.CarMotion: tino.RacePoint
---@field heading number rad, anticlockwise from +x
---@field speed number m/s
---@field slip number? rad from the heading to the velocity
---@field yaw_rate number? rad/s
---@field surface number? scales the grip in `physics:move`

---@class tino.LineOptions: tino.CarFigures
---@field start_speed number? m/s at an open road's start, default 0
---@field stop boolean? come to rest at an open road's end

---@class tino.FastestLineOptions: tino.LineOptions
---@field margin number? m from each edge, default 0.75

---@class tino.DriverOptions: tino.CarFigures
---@field skill number? from 0 to 1, default 1
---@field seed integer? for a less skilled driver's lapses
---@field reverse boolean? the game obeys the fourth result of `control`

---@class tino.SteeringOptions: tino.CarFigures
---@field braking? "checkpoints"|"line"
---@field blend number? the pull of the next guide point, from 0 to 1; default 1

---@class tino.AutopilotOptions: tino.SteeringOptions
---@field lap tino.Lap? its guide points and corner speeds; by default the track's middle

---@class tino.TrainingOptions: tino.SteeringOptions
---@field laps tino.Lap[]? recorded laps, for the first population and the corner speeds
---@field population integer? default 35
---@field iterations integer? default 300
---@field off_track_weight number? default 1.5
---@field elite number? default 0.3
---@field mutation number? default 0.05
---@field mutated_points integer? default 3
---@field mutation_reach number? default 0.15
---@field seed integer? default 1
---@field progress? fun(standing: tino.Standing): boolean? before the first iteration and after each; true stops

---@class tino.Standing
---@field iteration integer
---@field iterations integer
---@field recorded integer how many of the first population were recorded laps
---@field best tino.Lap
---@field objective number of `best`
---@field mean_time number over the population

---@class tino.TrackOptions
---@field closed boolean? by default it is a circuit unless its ends are far apart
---@field name string? stands for the file in errors

---@class tino.race
---@field parse fun(text: string, options: tino.TrackOptions?): tino.Track?, string?
---@field track fun(rows: tino.TrackRow[], options: tino.TrackOptions?): tino.Track?, string?
---@field driver fun(line: tino.Line, options: tino.DriverOptions?): tino.Driver
---@field autopilot fun(track: tino.Track, options: tino.AutopilotOptions?): tino.Autopilot
---@field physics fun(figures: tino.CarFigures?): tino.Physics

---@class tino.Track
---@field length number m along the centre line
---@field closed boolean
local Track = {}

---The rows, without the repeated ones.
---@return tino.TrackRow[]
function Track:rows() end

---@return tino.RacePoint[] right
---@return tino.RacePoint[] left
function Track:edges() end

---Sector `i` lies between interfaces `i` and `i + 1`.
---@return { right: tino.RacePoint, left: tino.RacePoint, distance: number }[]
function Track:interfaces() end

---Each corner's checkpoints, in m along the centre line.
---@return { entry: number, exit: number, curvature: number }[]
function Track:corners() end

---A car at rest, facing along the track.
---@param distance number m along the centre line
---@param offset number? m to its left
---@return tino.CarMotion
function Track:place(distance, offset) end

---@param options tino.FastestLineOptions?
---@return tino.Line? line
---@return string? problem
function Track:fastest_line(options) end

---The line through your own points.
---@param points tino.RacePoint[]
---@param options tino.LineOptions?
---@return tino.Line? line
---@return string? problem
function Track:line(points, options) end

---@return tino.LapTimer
function Track:timer() end

---Reads what `lap:json` gave.
---@param text string
---@param name string? stands for the file in errors
---@return tino.Lap? lap
---@return string? problem
function Track:parse_lap(text, name) end

---@class tino.Line
---@field lap_time number s
---@field length number m
---@field closed boolean
---@operator len: integer
local Line = {}

---@param index integer from 1 to `#line`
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

---@class tino.Lap
---@field time number s
---@field off_track number s
local Lap = {}

---Each sector's times, and the guide point that ends it. `across` is 0 at the right and 1 at the left.
---@return { x: number, y: number, across: number, time: number, off_track: number }[]
function Lap:sectors() end

---@return number[]
function Lap:corner_speeds() end

---@return string
function Lap:json() end

---The way that the autopilot goes with this lap's guide points, with its speeds and its time.
---@param options tino.SteeringOptions?
---@return tino.Line? line
---@return string? problem
function Lap:line(options) end

---@class tino.LapTimer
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
---@return tino.Lap?
function LapTimer:update(car, dt) end

---@class tino.Driver
---@field ahead number s until the nearest car ahead holds it up
---@field behind number s until it holds up the nearest car behind
---@field faster number m/s by which it could outrun the car ahead
---@field room boolean there is a lane in which it would draw level with that car
---@field in_trouble boolean spinning, off the track, facing the wrong way or stuck
local Driver = {}

---@param car tino.CarMotion
---@param dt number
---@param cars tino.CarMotion[]? the other cars; `car` may be among them
---@return number steer
---@return number throttle
---@return number brake
---@return boolean reverse
function Driver:control(car, dt, cars) end

---@param tactic "auto"|"follow"|"pass"|"defend"|"recover"
function Driver:set_tactic(tactic) end

---@class tino.Autopilot
local Autopilot = {}

---@param car tino.CarMotion
---@param dt number
---@return number steer
---@return number throttle
---@return number brake
---@return boolean reverse always false
function Autopilot:control(car, dt) end

---From its next lap on, it tries the sectors in which this rival was better.
---@param lap tino.Lap
function Autopilot:learn(lap) end

---@class tino.Physics
local Physics = {}

---Writes the car's x, y, heading, speed, slip and yaw_rate.
---@param car tino.CarMotion
---@param dt number
---@param steer number
---@param throttle number
---@param brake number
---@param reverse boolean?
function Physics:move(car, dt, steer, throttle, brake, reverse) end

---Parts two cars that overlap, and returns the speed at which they met.
---@param one tino.CarMotion
---@param other tino.CarMotion
---@return number?
function Physics:collide(one, other) end
