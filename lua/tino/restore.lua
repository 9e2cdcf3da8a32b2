-- `tino.restore`: a world from what `world:save` gave.

local core = require "tino.core"
local expect = require "tino.expect"
local learn = require "tino.learn"
local with_bases = require "tino.with_bases"
local worlds = require "tino.world"

---@class tino.RestoreOptions: tino.WorldOptions
---@field known? table<string, any> the game's own functions, metatables and objects, by the names that `save` was given
---@field decode? fun(plain: any): any makes a value again from what `encode` gave

local OPTIONS =
  { seed = "number", rate = "number", vars = "table", on_error = "function", known = "table", decode = "function" }

---@param behaviours tino.Behaviour[]
---@return tino.Behaviour[]
local function check_behaviours(behaviours)
  local count = 0
  for key, behaviour in pairs(expect.type(behaviours, "table", "the list of behaviours")) do
    count = count + 1
    if getmetatable(behaviour) ~= "tino.behaviour" then
      -- Lua 5.4's `require` also returns where it found the module, which is passed on in `{ require "guard" }`.
      if not (type(behaviour) == "string" and key == #behaviours and key > 1) then
        expect.fail("restore takes a list of behaviours, but its item %s is a %s", tostring(key), type(behaviour))
      end
    end
  end
  if count ~= #behaviours then
    expect.fail "restore takes a list of behaviours, with no names or holes in it"
  end
  local last = type(behaviours[count]) == "string" and count - 1 or count
  return { (table.unpack or unpack)(behaviours, 1, last) } ---@diagnostic disable-line: deprecated
end

---Makes a world that goes on as the saved one would have. Behaviours that have changed since are reloaded.
---@param text string
---@param behaviours tino.Behaviour[] all that the saved agents have, as they are now
---@param options tino.RestoreOptions? `seed` and `rate` are the save's, whatever is given
---@return tino.World? world
---@return string|string[]|nil problem why there is no world; or the errors of the entries that a reload ran, if any
return function(text, behaviours, options)
  expect.type(text, "string", "the save")
  local all = with_bases(check_behaviours(behaviours), {})
  options = expect.options(options, OPTIONS)
  local world = worlds.create { vars = options.vars, on_error = options.on_error }
  local faults, problem = core.internals(world).restore(world, text, all, options, learn.restore)
  if not faults then
    return nil, problem
  elseif #faults > 0 then
    return world, faults
  end
  return world
end
