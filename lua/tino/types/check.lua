---@meta
-- Describing and checking behaviours, and explaining agents.

---@alias tino.Trigger "when"|"on"|"after"|"every"|"done"|"failed"|"needs"

---@class tino.TransitionDescription: tino.SourceLine
---@field trigger tino.Trigger
---@field cause string such as "when energy < 20"
---@field to string[] the targets' paths
---@field when string? its text, or "a function"
---@field guard string? likewise
---@field action boolean whether it has one
---@field first boolean
---@field reenter boolean

---@class tino.NodeDescription: tino.SourceLine
---@field name string
---@field path string such as "living/attack"; the root's is its name
---@field kind "state"|"parallel"|"final"|"history"|"action"|"rule"|"machine"|"stack"|"rules"
---@field parent integer? its place in `nodes`
---@field initial boolean its parent starts in it
---@field starts string[] the paths of its initial states, a history's default, or a stack's idle actions
---@field hooks string[] such as "enter"
---@field set table<string, number|boolean|string> a ref that is emptied shows as false
---@field drift table<string, number|string>
---@field transitions tino.TransitionDescription[]
---@field policy tino.Policy? if it holds rules
---@field when string? a rule's condition, or "a function"
---@field priority number? a rule's, as are the next four
---@field weight number?
---@field cooldown (number|string)?
---@field once boolean?
---@field commit boolean?
---@field deep boolean? a history's
---@field slots integer? a stack's

---@class tino.Description: tino.SourceLine
---@field name string
---@field kind "machine"|"stack"|"rules"
---@field variables { name: string, type: "number"|"boolean"|"string"|"ref", constant: boolean, default: any }[]
---@field senses { name: string, kind: string?, range: any, angle: any, every: any }[] by name
---@field nodes tino.NodeDescription[] in written order, the root first

---@class tino.Behaviour
local Behaviour = {}

---The definition as new plain tables.
---@return tino.Description
function Behaviour:describe() end

---An operand of a condition's outermost `and`, or a whole function.
---@class tino.Clause
---@field text string
---@field value boolean? nil for a function that was not called, or that raised
---@field reads { name: string, value: any }[]
---@field guard true? it belongs to a transition's guard
---@field error string? what the function raised

---@class tino.Reason: tino.SourceLine
---@field kind "rule"|"run"|tino.Trigger
---@field name string a rule's; a transition's targets; or else the cause
---@field path string of the rule, or of the node that has the transition or the `run`
---@field active boolean a rule is active; a `when` or a need holds
---@field verdict "won"|"outranked"|"tied"|"cooling"|"spent"|"false"|"due"|"waiting"|"met"|"unknown"
---@field why string the verdict in words
---@field rival string? the `name` of what it lost to or ties with
---@field clauses tino.Clause[]
---@field cause string? a transition's, or what a `run` waits in
---@field to string[]? the paths of a transition's targets
---@field remaining number? seconds, while its timer or cooldown runs
---@field length number? likewise

---@class tino.Agent
local Agent = {}

---How each rule, transition, need and waiting `run` of the active nodes stands now. It changes nothing.
---@param options { functions: boolean? }? `functions = false` calls no function condition
---@return tino.Reason[]
function Agent:explain(options) end

---@class tino.CheckOptions
---@field entries tino.Names? the states that agents are spawned in, and the actions that the game starts
---@field trust_hooks boolean? assume that no hook writes a variable, or enters anything but `entries`
---@field budget integer? steps of work; 400 million by default

---@class tino.Finding: tino.SourceLine
---@field kind "never"|"hidden"|"unreachable"|"loop"|"circle"|"ignored"|"skipped"
---@field message string
---@field path string of the node concerned
---@field culprits { name: string, path: string, file: string, line: integer }[] what hides it, or a loop's steps
---@field values table<string, number|boolean|string> that start a loop at `path`; a ref is true if it holds an agent
---@field unless_nan boolean it is true only while no number is NaN

---@alias tino.Check fun(behaviour: tino.Behaviour, options: tino.CheckOptions?): tino.Finding[]
