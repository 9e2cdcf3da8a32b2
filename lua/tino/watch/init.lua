-- tino.watch

local Watcher = require "tino.watch.watcher"
local expect = require "tino.expect"

---The files that have a function on the stack. To run one of them again would start a second game.
---@return string[]
local function running_files()
  local paths = {}
  for level = 1, math.huge do
    local frame = debug.getinfo(level, "S")
    if not frame then
      break
    end
    paths[#paths + 1] = frame.source:match "^@(.*)"
  end
  return paths
end

---Watches the files of a world's behaviours, and of the modules that they require.
---With `settle`, a save is taken up only when the next poll finds the files unchanged.
---@param world tino.World
---@param options { settle: boolean? }?
---@return tino.Watcher
return function(world, options)
  if getmetatable(world) ~= "tino.world" then
    expect.fail("expected a tino.world, got %s", type(world))
  end
  local settle = expect.options(options, { settle = "boolean" }).settle
  local watcher = Watcher.new { world = world, settle = settle, pinned = running_files() }
  return {
    poll = function()
      return watcher:poll()
    end,
  }
end
