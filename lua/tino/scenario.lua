-- tino.scenario: a world's set-up and the game's own hooks, for `tino run` and `tino play`.

local core = require "tino.core"
local expect = require "tino.expect"

---@class tino.InputEvent
---@field type "key"|"pointer"
---@field down boolean? absent when a pointer only moves
---@field key string? as LÖVE names it
---@field x number? in world units
---@field y number?
---@field button integer? 1 is the primary one

---@class tino.ScenarioFields
---@field ticks integer? how many steps the run lasts
---@field seed integer?
---@field rate number? steps a second
---@field vars table<string, tino.Value>? the world's
---@field setup fun(world: tino.World)?
---@field restore fun(world: tino.World)? in place of `setup`, for a world that comes from a save
---@field input fun(world: tino.World, event: tino.InputEvent)? before `update`
---@field update (fun(world: tino.World, dt: number): boolean?)? before each step; true ends the run
---@field draw fun(world: tino.World, canvas: tino.Canvas)? may not change the world
---@field report (fun(world: tino.World): any)?
---@field known table<string, any>? as `world:save` and `tino.restore` take it
---@field encode (fun(value: any): any)? likewise
---@field decode (fun(plain: any): any)? likewise

---@class tino.Scenario: tino.ScenarioFields
---@field name string
---@field file string
---@field line integer

local scenario = {}

---Where the last one was defined, such as "game.lua:12".
---@type string?
scenario.last_place = nil

scenario.HOOKS = { "setup", "restore", "input", "update", "draw", "report", "encode", "decode" }

local FIELDS = { ticks = "number", seed = "number", rate = "number", vars = "table", known = "table" }
for _, hook in ipairs(scenario.HOOKS) do
  FIELDS[hook] = "function"
end

local metatable = {
  __tostring = function(self)
    return ("scenario '%s'"):format(self.name)
  end,
}

---@param fields tino.ScenarioFields
local function check(fields)
  expect.options(expect.type(fields, "table", "a scenario's definition"), FIELDS)
  if fields.ticks and (fields.ticks < 0 or fields.ticks % 1 ~= 0) then
    expect.fail("ticks must be a whole number, zero or more, got %s", tostring(fields.ticks))
  end
  -- The world knows what is a good seed, rate and variable.
  require("tino").world { seed = fields.seed, rate = fields.rate, vars = fields.vars }
end

---@param name string
---@return fun(fields: tino.ScenarioFields): tino.Scenario
function scenario.define(name)
  expect.type(name, "string", "a scenario's name")
  local file, line = core.caller()
  return function(fields)
    -- This is usually a tail call, so the script's line is no longer on the stack.
    local ok, problem = pcall(check, fields)
    if not ok then
      error(("%s:%d: %s"):format(file, line, (tostring(problem):gsub("^.-:%d+: ", "", 1))), 0)
    end
    scenario.last_place = ("%s:%d"):format(file, line)
    local result = { name = name, file = file, line = line }
    for field in pairs(FIELDS) do
      result[field] = fields[field]
    end
    return setmetatable(result, metatable)
  end
end

---@param value any
---@return boolean
function scenario.is(value)
  return getmetatable(value) == metatable
end

return scenario
