---@meta

---@class tino.Message
---@field name string
---@field data any
---@field sender tino.Agent?
---@field sent number the world's time then
---@field due number

---One user of a behaviour. Its variables and constants are read and written as fields.
---@class tino.Agent
---@field id integer never reused
---@field world tino.World
---@field behaviour string its behaviour's name
---@field mem table for anything that is not a variable
---@field [string] any
local Agent = {}

---@return boolean
function Agent:alive() end

---Runs its exits. Its last variables, `mem` and state can still be read.
function Agent:despawn() end

---@return string? message the error that paused it
function Agent:fault() end

---Wakes it after a fault.
---@return boolean was_paused
function Agent:resume() end

-- States --------------------------------------------------------------------------------------------------------------

---@return string? name of the first active leaf
function Agent:state() end

---@return string[] names of all the active leaves
function Agent:states() end

---Whether a state, an action or a rule is active. An unknown name raises.
---@param name string a name or a path
---@return boolean
function Agent:is(name) end

---Whether it has reached a final state at the top level.
---@return boolean
function Agent:finished() end

---From a hook: a transition of the hook's own state, taken after the hook.
---@param target string
---@param data any
function Agent:go(target, data) end

-- Messages ------------------------------------------------------------------------------------------------------------

---Delivers to this agent in a later step.
---@param message string
---@param data any shared, never copied
---@param options (tino.SendOptions|number)? a number is the delay
---@return integer id for `world:cancel`
function Agent:send(message, data, options) end

---Delivers to this agent now.
---@param message string
---@param data any
---@param options tino.CallOptions?
---@return boolean? handled nil if the agent is inside a hook, and the message is queued
---@return any result of the action
function Agent:call(message, data, options) end

---From a hook: a message to itself, handled after the hook.
---@param message string
---@param data any
function Agent:raise(message, data) end

---@return tino.Message? message the one being handled
function Agent:message() end

-- Inside its own `run` ------------------------------------------------------------------------------------------------

---@param seconds number? one step by default
function Agent:wait(seconds) end

---Returns at once if the condition holds.
---@param condition string|fun(self: tino.Agent): any
function Agent:wait_until(condition) end

---Sees only messages that are delivered while it waits, and consumes none.
---@param message string
---@param timeout number? seconds
---@return boolean heard false when the time is up
---@return any data
---@return tino.Agent? sender
function Agent:wait_for(message, timeout) end

-- Stacks --------------------------------------------------------------------------------------------------------------

---Queues a base action, for the next step that finds the stack empty.
---@param action string
---@param data any
function Agent:add_goal(action, data) end

---@param action string
---@param data any
function Agent:push(action, data) end

---Exits the top action, and resumes the one beneath.
function Agent:pop() end

---@return string[] actions base first
function Agent:stack() end

---@return string[] actions the queued goals, next first
function Agent:goals() end

---@return string[] actions the last that were done, oldest first
function Agent:history() end

-- Rules ---------------------------------------------------------------------------------------------------------------

---The rule that would win now, or a list under the policy "all". It runs no hook and uses no random number.
---@return (string|string[])?
function Agent:decide() end
