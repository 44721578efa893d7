function love.conf(settings)
  settings.version = "11.4"
  settings.window.title = "An endless world"
  settings.window.width, settings.window.height, settings.window.resizable = 960, 540, true
  settings.modules.audio = false
end
