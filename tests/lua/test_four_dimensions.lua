-- The fourth axis of fields, and the tiles that it makes.
local nb = require "noisebox"
local noise, field = nb.noise, nb.field
local x, y, z, w = field.x, field.y, field.z, field.w

local digits = x + 10 * y + 100 * z + 1000 * w

nb.check("every way of giving coordinates takes a w", function(t)
  t.equal(
    { digits(1, 2, 3, 4), digits(1, 2, nil, 4), digits(1, 2, 3), digits:dimensions() },
    { 4321, 4021, 321, 4 }
  )
  t.equal(digits:sample_points { { 1, 2, 3, 4 }, { 1, 2 } }, { 4321, 21 })
  t.equal(digits:sample_points({ 1, 2 }, { 3, 4 }, 5, { 6, 7 }), { 6531, 7542 })
  t.equal(digits:sample_points({ 1 }, { 3 }, nil, 6), { 6031 })
  local grid = digits:sample { size = 3, z = 3, w = 4 }
  t.equal({ grid:get(2, 2), grid:sampling().z, grid:sampling().w }, { 4311, 3, 4 })
  local function last(_, _, _, fourth)
    return fourth
  end
  t.equal(field.from(last, { dimensions = 4 }):sample({ size = 2, w = 9 }):get(1, 1), 9)
  t.equal(field.distance(1, 1, 1, 1)(0, 0, 0, 0), 2)
end)

nb.check("moves and slopes take a w", function(t)
  t.equal(digits:translate(0, 0, 0, 1)(1, 2, 3, 4), 3321)
  t.equal({ digits:scale(1, 1, 1, 2)(1, 2, 3, 4), digits:scale(0.5)(1, 2, 3, 4) }, { 2321, 8642 })
  t.equal({ digits:warp(0, 0, 0, x)(1, 2, 3, 4), digits:at(w, z, y, x)(1, 2, 3, 4) }, { 5321, 1234 })
  t.equal({ digits:gradient(1, 2, 3, 4) }, { 1, 10, 100, 1000 })
  t.equal(select("#", z:gradient(1, 2, 3)), 3)
  t.equal((x * w * w):derivative "w"(3, 0, 0, 5), 30)
  t.fails(function()
    digits:rotate(1, "w")
  end, "the axis")
end)

nb.check("a torus is flat, and as long each way as its circles", function(t)
  local squares = 0
  for _, axis in ipairs { x, y, z, w } do
    local across, down = (axis + 0 * w):torus(2):gradient(0.13, 0.71)
    t.equal(across * down, 0)
    squares = squares + across ^ 2 + down ^ 2
  end
  t.near(squares, 2 * (4 * math.pi) ^ 2, 1e-9)
  t.equal({ digits:torus(2)(0, 0), digits:torus():dimensions() }, { 22, 2 })
end)

nb.check("every kind tiles on a torus, and its grid knows", function(t)
  for _, basis in ipairs { "perlin", "value", "simplex", "cellular", "white" } do
    local tile = noise.fbm({ basis = basis, dimensions = 4, octaves = 2, lacunarity = 1.9 }):torus(0.8)
    local closed = tile:sample { size = 33 }
    t.equal(closed:crop(0, 0, 1, 33):checksum(), closed:crop(32, 0, 1, 33):checksum())
    t.equal(closed:crop(0, 0, 33, 1):checksum(), closed:crop(0, 32, 33, 1):checksum())
    t.equal({ closed:tiles() }, { true, true })
    t.equal({ tile:sample({ size = 32, to = { 2, 0.7 }, endpoint = false }):tiles() }, { true, false })
  end
end)

nb.check("a tile with periods loops when z and w go round a circle", function(t)
  for _, basis in ipairs { "perlin", "value", "cellular" } do
    local waves = noise.fbm { basis = basis, dimensions = 4, octaves = 2, frequency = 3, period = { 3, 3 } }
    local function frame(phase)
      local angle = 2 * math.pi * phase
      return waves:sample { size = 48, endpoint = false, z = 0.4 * math.cos(angle), w = 0.4 * math.sin(angle) }
    end
    t.equal({ frame(0.3):tiles() }, { true, true })
    t.near(nb.measure.difference(frame(1), frame(0)), 0, 1e-5)
    t.within(frame(0.5):correlation(frame(0)), -0.6, 0.6)
  end
end)

nb.check("slopes in four dimensions favour no direction", function(t)
  local random, lists = nb.random(6), {}
  for axis = 1, 4 do
    lists[axis] = random:grid(150, -100, 100)
  end
  local simplex, powers = noise.simplex { dimensions = 4 }, {}
  local dx, dy, dz, dw =
    simplex:derivative "x", simplex:derivative "y", simplex:derivative "z", simplex:derivative "w"
  for k, slope in ipairs { dx, dy, dz, dw, (dx + dy + dz + dw) / 2, (dx - dz) / math.sqrt(2) } do
    powers[k] = (slope:sample_points(table.unpack(lists)) ^ 2):stats().mean
    t.near(powers[k] / powers[1], 1, 0.08)
  end
end)
