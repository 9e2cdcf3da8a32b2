---@meta
-- What a behaviour is written with. The words themselves are in tino/define/.

---A marker: `vars = { enemy = tino.ref }` declares a variable that holds an agent or nil.
---@class tino.Ref

---@alias tino.Value number|boolean|string|tino.Ref
---@alias tino.Names string|string[]

---@alias tino.Hook fun(self: tino.Agent, data: any, sender: tino.Agent?): any, any

---A string is looked at only when something that it reads has changed. A function is called in every settle.
---@alias tino.Condition string|fun(self: tino.Agent, data: any, sender: tino.Agent?): any

---Seconds: a number, an expression or a function. It is read when the timer is set.
---@alias tino.Duration number|string|fun(self: tino.Agent): number

---@class tino.HowTable
---@field to tino.Names? the targets
---@field action tino.Hook? runs after the exits and before the entries
---@field guard tino.Condition?
---@field data any a value or `function(self)`, given to the action and the entries in place of the message's
---@field reenter boolean? a transition to a state inside its source exits and re-enters the source too
---@field first boolean? tried before the transitions of the states inside its own
---@field held tino.Duration? for `when`: how long the condition must stay true

---A target, an action, or a table.
---@alias tino.How string|tino.Hook|tino.HowTable

---@alias tino.Policy
---| "first" # the first rule that holds; the default
---| "priority" # the one with the highest `priority`
---| "specific" # the one with the most operands in its outermost `and`
---| "all" # every rule that holds

---What states, actions, rules and behaviours all take.
---@class tino.Hooks
---@field set table<string, tino.Value>? written on entry, before `enter`
---@field enter tino.Hook?
---@field drift table<string, number|string>? rates a second, added in each act phase before `update`
---@field update (fun(self: tino.Agent, dt: number): any, any)? each step; `true` is done, and `nil, reason` has failed
---@field run tino.Hook? a coroutine; returning is done, and `false` or `nil, reason` has failed
---@field exit fun(self: tino.Agent)? also on despawn
---@field [integer] tino.Item|table|false children and transitions; a list is spliced in, and `false` is skipped

---@class tino.NodeBody: tino.Hooks
---@field was string? its name before a reload renamed it

---@class tino.StateBody: tino.NodeBody
---@field initial tino.Names? the first child by default
---@field policy tino.Policy? if it holds rules

---@class tino.HistoryBody
---@field deep boolean? remembers the leaves, and not only the parent's children
---@field default tino.Names? where to go while there is nothing to remember
---@field was string?

---@class tino.ActionBody: tino.StateBody
---@field pause fun(self: tino.Agent)? when another action covers it
---@field resume fun(self: tino.Agent)? when it is on top again

---@class tino.RuleBody: tino.StateBody
---@field when tino.Condition? with none, the rule always holds
---@field priority number?
---@field weight number? its share in a draw among tied rules
---@field once boolean?
---@field cooldown tino.Duration? counted from its exit
---@field commit boolean? nothing replaces it until it is done

---@class tino.VariantBody
---@field vars table<string, tino.Value>? each agent's own; the default fixes the type
---@field consts table<string, tino.Value>? shared, and changed only by a reload or `world:tune`

---@class tino.MachineBody: tino.Hooks, tino.VariantBody
---@field initial tino.Names?

---@class tino.StackBody: tino.Hooks, tino.VariantBody
---@field slots integer? the stack's depth, at least 2
---@field history integer? how many done actions are remembered; 8 by default
---@field idle tino.Names? actions to draw from when there is no goal
---@field next_goal (fun(self: tino.Agent): string?, any)? gives an action and its data, when there is no goal

---@class tino.RulesBody: tino.Hooks, tino.VariantBody
---@field policy tino.Policy?

---A checked and compiled definition, which agents share.
---@class tino.Behaviour
---@field name string
---@field kind "machine"|"stack"|"rules"
---@field file string
---@field line integer
---@field base tino.Behaviour? of a variant
local Behaviour = {}

---A behaviour with other defaults. It follows its base on reload, and counts as its base in queries.
---@param name string
---@return fun(body: tino.VariantBody): tino.Behaviour
function Behaviour:variant(name) end
