-- The world, twice over: terrain.lua answers the game's questions, and terrain.glsl draws it.
local exported = require "terrain"

local world = { METRES_PER_PIXEL = 2 }
local settings

function world.set_peaks(metres)
  world.peaks = math.max(0, math.min(metres, 260))
  settings = exported.terrain_settings { peaks = world.peaks }
end

-- The height in metres, and its slopes to the east and the south.
function world.ground(x, y)
  local east, south, height = exported.terrain_gradient(settings, x, y)
  return height, east, south
end

function world.new_shader(defines)
  local read = love.filesystem.read
  return love.graphics.newShader(
    "#pragma language glsl3\n" .. (defines or "") .. read "terrain.glsl" .. read "map.glsl"
  )
end

-- Fills a rectangle with the map, with (x, y) in its middle.
function world.draw(shader, x, y, width, height)
  -- A float would round a far place, so it goes as whole metres and a fraction.
  shader:send("origin", { math.floor(x), math.floor(y) })
  shader:send(
    "corner",
    { x % 1 - width / 2 * world.METRES_PER_PIXEL, y % 1 - height / 2 * world.METRES_PER_PIXEL }
  )
  shader:send("metres_per_pixel", world.METRES_PER_PIXEL / love.graphics.getDPIScale())
  shader:send("terrain_peaks", world.peaks)
  love.graphics.setShader(shader)
  love.graphics.rectangle("fill", 0, 0, width, height)
  love.graphics.setShader()
end

world.set_peaks(130)
return world
