function love.conf(config)
  config.identity = "tino-sheepdog"
  config.window.title = "Sheepdog"
  config.window.width, config.window.height = 960, 600
  config.window.resizable = true
  config.window.msaa = 4
  config.modules.audio, config.modules.sound = false, false
end
