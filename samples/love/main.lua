-- Sheepdog: drive the flock into the pen. Save sheep.lua or dog.lua while you play, and the animals change their ways.

local draw = require "draw"
local tino = require "tino"
local trial = require "trial"

local LONGEST_FRAME = 0.1 -- seconds; the game slows down rather than jump

local world, watcher, inspector, dog
local notice -- what the last save did

function love.load()
  world = tino.world {
    seed = os.time(),
    on_error = function(message) -- that animal stands still until the next save
      print(message)
      notice = { text = message:match "[^\n]*", bad = true }
    end,
  }
  dog = trial.start(world)
  watcher = tino.watch(world)
  inspector = assert(tino.inspect(world, { name = "Sheepdog" }))
  print("The inspector is at " .. inspector.address)
end

local function reload_saved_files()
  local ok, result = inspector:reloaded(watcher:poll())
  if ok ~= false then
    notice = { text = ok and "Reloaded " .. result.summary or result, bad = not ok }
    print(notice.text)
  end
end

local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

function love.update(dt)
  reload_saved_files()
  dog.want_x = held("right", "d") - held("left", "a")
  dog.want_y = held("down", "s") - held("up", "w")
  inspector:poll()
  inspector:advance(math.min(dt, LONGEST_FRAME)) -- world:advance, but the page can pause it
end

function love.keypressed(key)
  if key == "space" then
    dog:send "speak"
  elseif key == "r" then
    dog = trial.start(world)
  elseif key == "i" then
    love.system.openURL(inspector.address)
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  draw(world, notice)
end
