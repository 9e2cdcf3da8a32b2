-- Required by a copy of the sample's main.lua. It plays through LÖVE's keyboard, and takes a screenshot when the file
-- "shoot" appears in the current folder.

local files = require "tino.files"
local shepherd = require "shepherd"
local tino = require "tino"

io.stdout:setvbuf "line"

local world, pressed, update, watch = nil, {}, love.update, tino.watch

function tino.watch(watched)
  world = watched
  return watch(watched)
end

function love.keyboard.isDown(key)
  return pressed[key]
end

function love.errorhandler(message)
  print(debug.traceback(message))
end

local function save_screenshot(image)
  assert(files.write("love.png", image:encode("png"):getString()))
  print "saved the screenshot"
end

function love.update(dt)
  local x, y, barks = shepherd(world, world:agents("dog")[1])
  pressed = { left = x < 0, right = x > 0, up = y < 0, down = y > 0 }
  if barks then
    love.keypressed "space"
  end
  update(dt)
  if os.remove "shoot" then
    love.graphics.captureScreenshot(save_screenshot)
  end
end
