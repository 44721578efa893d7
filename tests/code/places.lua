-- Where each exported field is read: points near the origin and at 1e9, and two grids.
local nb = require "noisebox"

local random = nb.random "places"
local places =
  { points = { { 0, 0, 0, 0 }, { 1, -2, 3, 4 }, { 0.5, -0.5, 1.5, 0.25 }, { -1e-20, 3, -1e-300, 7 } } }

for i = 1, 60 do
  local point = {}
  for axis = 1, 4 do
    point[axis] = (i > 30 and random:pick { -1e9, 1e9 } or 0) + random:range(-12, 12) + random() * 2 ^ -32
  end
  table.insert(places.points, point)
end

-- Each is a width, a height, a corner and two steps. The first is wider than a tile, and the second taller.
places.grids = {
  { 67, 3, { -2.3, 0.9, 0.4, -1.7 }, 0.061, 0.11 },
  { 3, 35, { 1e9 + 0.3, -1e9, 1e9 + 0.6, 0.2 }, -0.7, -0.23 },
}

return places
