-- Contours and curvature, against shapes whose answers are known.
local nb = require "noisebox"

local x, y = nb.field.x, nb.field.y
local SQUARE = { size = 65, from = { -1, -1 }, to = { 1, 1 } }

nb.check("a hill's contours are closed circles with the hill on their left", function(t)
  local lines = (-nb.field.distance(0, 0)):sample(SQUARE):contours { -0.3, -0.8 }
  t.equal(#lines, 2)
  for _, line in ipairs(lines) do
    t.ok(line.closed)
    t.equal({ line[1], line[2] }, { line[#line - 1], line[#line] })
    local area = 0
    for i = 1, #line - 2, 2 do
      t.near(math.sqrt(line[i] ^ 2 + line[i + 1] ^ 2), -line.level, 1e-3)
      area = area + (line[i + 2] * line[i + 1] - line[i] * line[i + 3]) / 2
    end
    t.near(area, math.pi * line.level ^ 2, 3e-3, "area")
  end
end)

nb.check("a slope's contour runs from edge to edge, and a void cuts it in two", function(t)
  local grid = x:sample(SQUARE)
  local lines = grid:contours(0.01)
  t.equal({ #lines, lines[1].closed, math.abs(lines[1][2] - lines[1][#lines[1]]) }, { 1, false, 2 })
  grid:set(32, 20, 0 / 0)
  t.equal(#grid:contours(0.01), 2)
  t.equal(#grid:contours(5), 0)
end)

nb.check("every crossing between two samples is on exactly one contour", function(t)
  t.seeds(1, 8, function(seed)
    local grid = nb.noise.white { seed = seed }:sample { size = { 23, 14 }, to = { 22, 13 } }
    local crossings, points = 0, 0
    for j = 0, 13 do
      for i = 0, 22 do
        local high = grid:get(i, j) > 0
        if i > 0 and high ~= (grid:get(i - 1, j) > 0) then crossings = crossings + 1 end
        if j > 0 and high ~= (grid:get(i, j - 1) > 0) then crossings = crossings + 1 end
      end
    end
    for _, line in ipairs(grid:contours(0)) do
      points = points + #line // 2 - (line.closed and 1 or 0)
    end
    t.equal(points, crossings)
  end)
end)

nb.check("curvature gives a quadratic's second derivatives, up to the edge", function(t)
  local grid = (3 * x * x - y * y + 5 * x * y):sample { size = { 17, 9 }, to = { 2, 4 } }
  for kind, expected in pairs { xx = 6, yy = -2, xy = 5, laplacian = 4 } do
    local stats = grid:curvature(kind):stats()
    t.near(stats.min, expected, 1e-3, kind)
    t.near(stats.max, expected, 1e-3)
  end
  t.fails(function()
    nb.grid.new(2):curvature()
  end, "at least 3 x 3")
end)
