-- The generator and the noises against values from a separate implementation.
local nb = require "noisebox"
local noise = nb.noise

local function rows(name)
  local lines = nb.read("tests/vectors/" .. name .. ".csv"):gmatch "[^\r\n]+"
  lines()
  local list = {}
  for line in lines do
    local cells = {}
    for cell in line:gmatch "[^, ]+" do
      cells[#cells + 1] = tonumber(cell) or cell
    end
    list[#list + 1] = cells
  end
  assert(#list > 0)
  return ipairs(list)
end

nb.check("mulberry32 is exact", function(t)
  for _, row in rows "random" do
    local random = nb.random(row[1])
    for _ = 2, row[2] do
      random()
    end
    t.equal(random(), row[3])
  end
end)

nb.check("each seed has its table", function(t)
  for _, row in rows "permutation" do
    t.equal(noise.permutation(row[1]), { table.unpack(row, 2) })
  end
end)

nb.check("noise1 is what JavaScript computes", function(t)
  for _, row in rows "noise1" do
    t.near(noise.noise1(row[2], row[1]), row[3], 1e-9)
  end
  t.equal(noise.noise1(3), noise.hash1(3))
end)

nb.check("Perlin noise and its sums: point calls within 1e-12, grids within 4e-6", function(t)
  for _, row in rows "perlin" do
    local kind, seed, fade, octaves, persistence, lacunarity, period_x, period_y, x, y, value =
      table.unpack(row)
    local options = { seed = seed, fade = fade, period = { period_x, period_y } }
    if kind ~= "perlin" then
      options.octaves, options.persistence, options.lacunarity = octaves, persistence, lacunarity
    end
    local field = noise[kind](options)
    t.near(field(x, y), value, 1e-12)
    t.near(field:sample({ size = 1, from = { x, y } }):get(0, 0), value, 4e-6)
    t.near(field:sample_points({ x }, { y })[1], value, 4e-6)
  end
end)

nb.check("3D Perlin noise is the reference noise of 2002 over sqrt(2)", function(t)
  local p = noise.permutation(5)
  local function at(i)
    return p[i % 256 + 1]
  end
  -- The paper's way of choosing a gradient from the bits, where the library has a table.
  local function ramp(hash, x, y, z)
    local h = hash & 15
    local u, v = h < 8 and x or y, h < 4 and y or (h == 12 or h == 14) and x or z
    return (h & 1 == 0 and u or -u) + (h & 2 == 0 and v or -v)
  end
  local function weight(fraction, far)
    return noise.fade("quintic", far == 1 and fraction or 1 - fraction)
  end
  local field, random = noise.perlin { dimensions = 3, permutation = p }, nb.random(2)
  for _ = 1, 500 do
    local x, y, z, sum = random:range(-300, 300), random:range(-300, 300), random:range(-300, 300), 0
    for corner = 0, 7 do
      local a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
      local hash = at(at(at(math.floor(x) + a) + math.floor(y) + b) + math.floor(z) + c)
      sum = sum
        + weight(x % 1, a)
          * weight(y % 1, b)
          * weight(z % 1, c)
          * ramp(hash, x % 1 - a, y % 1 - b, z % 1 - c)
    end
    t.near(field(x, y, z), sum / math.sqrt(2), 1e-12)
  end
end)
