-- Walks the player about, and compares the height underfoot with the one that the map's shader works out there.
local player = require "player"
local world = require "world"

local TOLERANCE = 0.005 -- metres
local STARTS = { { 0, 0, 130 }, { -52000.3, 31000.7, 260 }, { 1e9, -1e9, 190 } } -- x, y and the peaks

return function()
  local g = love.graphics
  local shader = world.new_shader "#define HEIGHTS\n"
  local canvas = g.newCanvas(5, 5, { format = "rgba32f" })
  local worst, lowest, highest, count, failures = 0, math.huge, -math.huge, 0, 0
  for _, start in ipairs(STARTS) do
    player.place(start[1], start[2])
    world.set_peaks(start[3])
    for step = 1, 200 do
      player.walk(1, math.sin(step / 20), 0.25)
      canvas:renderTo(function()
        world.draw(shader, player.x, player.y, 5, 5)
      end)
      local drawn, height = canvas:newImageData():getPixel(2, 2), world.ground(player.x, player.y)
      local gap = math.abs(drawn - height)
      count, failures = count + 1, failures + (gap <= TOLERANCE and 0 or 1)
      worst, lowest, highest = math.max(worst, gap), math.min(lowest, height), math.max(highest, height)
    end
  end
  local report = "%d of %d heights, from %.0f to %.0f m, differ by over %g m; the worst by %.6f m"
  print(report:format(failures, count, lowest, highest, TOLERANCE, worst))
  return failures == 0
end
