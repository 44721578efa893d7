-- A walk over an endless map. Run `love .` in this folder, or `love . --check`.
local player = require "player"
local world = require "world"

local g, shader = love.graphics, nil

local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

function love.load(arguments)
  shader = world.new_shader()
  if arguments[1] == "--check" then os.exit(require "check"()) end
end

function love.update(seconds)
  player.walk(held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w"), seconds)
  local growth = held "e" - held "q"
  if growth ~= 0 then world.set_peaks(world.peaks + 80 * growth * seconds) end
end

function love.keypressed(key)
  if key == "f" then player.place(player.x + 1e8, player.y) end
  if key == "escape" then love.event.quit() end
end

function love.draw()
  local width, height = g.getDimensions()
  world.draw(shader, player.x, player.y, width, height)

  g.setColor(0.05, 0.1, 0.15, 0.75)
  g.rectangle("fill", 0, height - 30, width, 30)
  g.setColor(1, 1, 1)
  local ground = world.ground(player.x, player.y)
  g.print(
    ("Height %.1f m      at %.2f, %.2f km"):format(ground, player.x / 1000, player.y / 1000),
    12,
    height - 22
  )
  g.printf("Arrows: walk      Q, E: mountains      F: 100,000 km east", 0, height - 22, width - 12, "right")

  g.translate(width / 2, height / 2)
  player.draw()
end
