-- tino: a behaviour runtime for games.

local core = require "tino.core"

-- Errors skip the files beside this one, and point at the script that called them.
core.set_home((debug.getinfo(1, "S").source:gsub("init%.lua$", "")))

local define = require "tino.define"
local words = require "tino.define.words"
require("tino.world").methods.key = require("tino.keys").is_held

---@class tino
local tino = {
  version = core.version,
  ref = core.ref,
  check = core.check --[[@as tino.Check]],
  graph = require "tino.graph",
  world = require("tino.world").create,
  restore = require "tino.restore",

  machine = define.machine,
  stack = define.stack,
  rules = define.rules,
  state = words.state,
  parallel = words.parallel,
  final = words.final,
  history = words.history,
  action = words.action,
  rule = words.rule,
  on = words.on,
  when = words.when,
  after = words.after,
  every = words.every,
  done = words.done,
  failed = words.failed,
  needs = words.needs,

  learn = require "tino.learn",
  path = require "tino.path",
  race = require "tino.race",
  rail = require "tino.rail",
  scenario = require("tino.scenario").define,
  watch = require "tino.watch",
  ---@type fun(world: tino.World, options: tino.InspectOptions?): tino.Inspector?, string?
  inspect = function(world, options)
    return require "tino.inspect"(world, options) -- only now, since a shipped game may leave it out
  end,
}

return tino
