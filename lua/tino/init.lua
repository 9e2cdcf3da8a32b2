-- tino: a behaviour runtime for games.

local core = require "tino.core"

-- Errors skip the files beside this one, and point at the script that called them.
core.set_home((debug.getinfo(1, "S").source:gsub("init%.lua$", "")))

---@class tino
local tino = {
  version = core.version,
  learn = require "tino.learn",
  path = require "tino.path",
  race = require "tino.race",
  rail = require "tino.rail",
  scenario = require("tino.scenario").define,
  watch = require "tino.watch",
}

return tino
