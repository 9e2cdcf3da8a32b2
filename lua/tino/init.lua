-- tino: a behaviour runtime for games.

local core = require "tino.core"

-- Errors skip the files beside this one, and point at the script that called them.
core.set_home((debug.getinfo(1, "S").source:gsub("init%.lua$", "")))

local define = require "tino.define"
local words = require "tino.define.words"
require("tino.world").methods.key = require("tino.keys").is_held

---@class tino
local tino = {
  ---Such as "0.1.0".
  ---@type string
  version = core.version,
  ---The default of a variable that holds an agent or nil.
  ---@type tino.Ref
  ref = core.ref,
  ---Finds the mistakes that can be proved, in the order of their files and lines.
  check = core.check --[[@as tino.Check]],
  graph = require "tino.graph",
  ---Makes a world, which holds agents and moves time on in fixed steps.
  world = require("tino.world").create,
  restore = require "tino.restore",

  ---A behaviour of states: `tino.machine "name" { ... }`.
  machine = define.machine,
  ---A behaviour of actions, of which only the top one is active.
  stack = define.stack,
  ---A behaviour of rules, of which the winner is active.
  rules = define.rules,
  ---A state, which may hold others: `state "name" { ... }`.
  state = words.state,
  ---A state whose states are all active together.
  parallel = words.parallel,
  ---A state that makes its parent done.
  final = words.final,
  ---A target that returns to where its parent was.
  history = words.history,
  ---An action of a stack.
  action = words.action,
  ---A rule, which is active while it wins.
  rule = words.rule,
  ---A transition on a message. "hit" also matches "hit.fire", and "*" matches all.
  on = words.on,
  ---A transition on a condition.
  when = words.when,
  ---A transition some seconds after entry.
  after = words.after,
  ---A transition that repeats while its state is active.
  every = words.every,
  ---A transition for when this very state is done.
  done = words.done,
  ---A transition for when this state, or one inside it, has failed.
  failed = words.failed,
  ---An action's precondition, and the action to push while it is unmet.
  needs = words.needs,

  ---Decision trees.
  learn = require "tino.learn",
  ---Grids, graphs, A* and LPA*.
  path = require "tino.path",
  ---Racing lines and drivers.
  race = require "tino.race",
  ---Railway planning.
  rail = require "tino.rail",
  ---A world's set-up and a game's hooks, for `tino run` and `tino play`.
  scenario = require("tino.scenario").define,
  watch = require "tino.watch",
  ---Serves the play page, for a game that has its own loop.
  ---@param world tino.World
  ---@param options tino.InspectOptions?
  ---@return tino.Inspector? inspector
  ---@return string? problem
  inspect = function(world, options)
    return require "tino.inspect"(world, options) -- only now, since a shipped game may leave it out
  end,
}

return tino
