---@meta

---@class tino.WorldOptions
---@field seed integer? 1 by default
---@field rate number? steps a second; 60 by default
---@field vars table<string, tino.Value>? the world's own variables
---@field on_error fun(message: string, agent: tino.Agent)? hears of faults, which are otherwise raised

---@class tino.SpawnOptions
---@field mem table? becomes the agent's `mem`
---@field state tino.Names? where to start, in place of the initial states

---@class tino.CallOptions
---@field from tino.Agent? the sender; by default the agent whose hook is running

---@class tino.SendOptions: tino.CallOptions
---@field delay number? seconds; the next step by default

---@class tino.BroadcastOptions: tino.SendOptions
---@field kind string? only to agents of this behaviour and its variants

---@alias tino.EventType "enter"|"exit"|"message"|"transition"

---@class tino.Event
---@field type tino.EventType
---@field agent tino.Agent
---@field tick integer
---@field name string? the state, action, rule or message; a transition has `from` instead
---@field path string? the state's, from the top
---@field from string? a transition's source
---@field to string? a transition's targets
---@field cause string? what set a transition off
---@field file string? where it is written
---@field line integer?
---@field data any
---@field sender tino.Agent?

---@class tino.ObserveOptions
---@field types (tino.EventType|tino.EventType[])? all but "transition" by default
---@field agent tino.Agent? only this one's events

---@class tino.Stats
---@field agents integer alive now
---@field faulted integer paused by a fault now
---@field pending integer messages under way
---@field transitions integer
---@field delivered integer
---@field dropped integer messages whose agent was gone
---@field bytes integer held by the core

---Agents, their clock and their messages. Its variables are read and written as fields.
---@class tino.World
---@field tick integer steps so far
---@field time number seconds so far
---@field dt number seconds in a step
---@field mem table for anything that is not a variable
---@field [string] any
local World = {}

---The agent enters its first states and settles before this returns.
---@param behaviour tino.Behaviour
---@param vars table<string, number|boolean|string|tino.Agent>? in place of the defaults
---@param options tino.SpawnOptions?
---@return tino.Agent
function World:spawn(behaviour, vars, options) end

---@param count integer? 1 by default
function World:step(count) end

---Takes the steps that are due after so much more time.
---@param seconds number
---@return integer steps
---@return number fraction of a step that is left over, for drawing between steps
function World:advance(seconds) end

---As `math.random`, from the world's own seeded generator.
---@return number
---@overload fun(self: tino.World, m: integer, n: integer?): integer
function World:random() end

---The living agents, in spawn order.
---@param kind (string|tino.Behaviour)? only those of this behaviour and its variants
---@return tino.Agent[]
function World:agents(kind) end

---@param id integer
---@return tino.Agent? agent nil once it is despawned
function World:get(id) end

---The behaviours that the world has met, each in its newest form.
---@return tino.Behaviour[]
function World:behaviours() end

---For each behaviour, how many agents are in each active leaf.
---@return table<string, table<string, integer>>
function World:census() end

---@return tino.Stats
function World:stats() end

---@class tino.SaveOptions
---@field known? table<string, any> the game's own functions, metatables and objects, which are saved by these names
---@field encode? fun(value: any): any gives plain data for anything else that can't be saved

---Gives the bytes that `tino.restore` makes the world from again, or names a value that can't be saved.
---@param options tino.SaveOptions?
---@return string? save
---@return string? problem
function World:save(options) end

---Sixteen hex digits, which are the same for worlds that are in step.
---@param options { mem: boolean? }? `mem = false` leaves out `mem` and the data of messages
---@return string
function World:hash(options) end

---Sends to every agent that is alive at delivery, but the sender.
---@param message string
---@param data any
---@param options (tino.BroadcastOptions|number)? a number is the delay
---@return integer id for `cancel`
function World:broadcast(message, data, options) end

---@param id integer from `send` or `broadcast`
---@return boolean in_time
function World:cancel(id) end

---Changes constants for every agent of a behaviour, until its next reload.
---@param behaviour string|tino.Behaviour
---@param consts table<string, number|boolean|string>
function World:tune(behaviour, consts) end

---Replaces the behaviours of these names, all or none, between steps.
---@param ... tino.Behaviour
---@return true? ok
---@return tino.ReloadReport|string report or why nothing was reloaded
function World:reload(...) end

---@param observer fun(event: tino.Event)
---@param options tino.ObserveOptions?
---@return fun() stop
function World:observe(observer, options) end

---Whether a key is held, in a scenario.
---@param name string as LÖVE names it
---@return boolean
function World:key(name) end
