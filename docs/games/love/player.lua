-- A walker, who is slow uphill and takes to a boat at sea.
local world = require "world"

local player = { x = 0, y = 0, heading = 0, trail = {} }
local SPEED, STRIDE, FOOTPRINTS = 170, 18, 60

function player.place(x, y)
  player.x, player.y, player.trail = x, y, { { x, y } }
end

-- Moves for some seconds, in a direction that may be (0, 0).
function player.walk(east, south, seconds)
  if east == 0 and south == 0 then return end
  player.heading = math.atan2(south, east)
  east, south = math.cos(player.heading), math.sin(player.heading)

  local height, slope_east, slope_south = world.ground(player.x, player.y)
  local climb = height > 0 and math.max(0, slope_east * east + slope_south * south) or 0
  local metres = SPEED * seconds / (1 + 3 * climb)
  player.x, player.y = player.x + east * metres, player.y + south * metres

  local last = player.trail[1]
  if (player.x - last[1]) ^ 2 + (player.y - last[2]) ^ 2 > STRIDE ^ 2 then
    table.insert(player.trail, 1, { player.x, player.y })
    player.trail[FOOTPRINTS + 1] = nil
  end
end

-- Draws the player at (0, 0).
function player.draw()
  local g = love.graphics
  for age, spot in ipairs(player.trail) do
    g.setColor(0.75, 0.15, 0.1, 1 - age / FOOTPRINTS)
    g.circle(
      "fill",
      (spot[1] - player.x) / world.METRES_PER_PIXEL,
      (spot[2] - player.y) / world.METRES_PER_PIXEL,
      2.2
    )
  end
  local is_afloat = world.ground(player.x, player.y) < 0
  local outline = is_afloat and { 14, 0, 5, 6, -10, 5, -10, -5, 5, -6 } or { 11, 0, -8, 8, -3, 0, -8, -8 }
  g.rotate(player.heading)
  g.setColor(0.9, 0.25, 0.15)
  g.polygon("fill", outline)
  g.setColor(1, 1, 1)
  g.setLineWidth(2)
  g.polygon("line", outline)
end

player.place(0, 0)
return player
