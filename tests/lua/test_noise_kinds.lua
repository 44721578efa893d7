-- Every kind of noise, with each of its options: precision, ranges, gradients, periods and stored checksums.
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local function with(options, more)
  local all = {}
  for _, part in ipairs { options, more } do
    for key, value in pairs(part) do
      all[key] = value
    end
  end
  return all
end

local VARIANTS = {}
for dimensions = 2, 4 do
  local function add(options)
    VARIANTS[#VARIANTS + 1] = with(options, { dimensions = dimensions, seed = #VARIANTS })
  end
  for _, fade in ipairs { "quintic", "smoothstep", "linear" } do
    add { basis = "perlin", fade = fade }
    add { basis = "perlin", fade = fade, lattice = "hash" }
    add { basis = "value", fade = fade }
  end
  add { basis = "simplex" }
  add { basis = "white" }
  for _, distance in ipairs { "euclidean", "manhattan", "chebyshev" } do
    for _, output in ipairs { "f1", "f2", "f2-f1", "value" } do
      add { basis = "cellular", distance = distance, output = output }
    end
    add { basis = "cellular", distance = distance, output = "f2", jitter = 0.4 }
  end
  add { basis = "cellular", output = "edge" }
  add { basis = "cellular", output = "edge", jitter = 0.4 }
end

local SUMS = {
  { "fbm", { octaves = 1 } },
  { "fbm", { octaves = 6, frequency = 0.7 } },
  { "turbulence", { octaves = 3, lacunarity = 3, decorrelate = true } },
  { "ridged", { octaves = 4, persistence = 0.8 } },
}

local function each_field(body)
  for _, variant in ipairs(VARIANTS) do
    for _, sum in ipairs(SUMS) do
      body(noise[sum[1]](with(variant, sum[2])), table.unpack({ 0.37, -0.59 }, 1, variant.dimensions - 2))
    end
  end
end

nb.check("grids and lists are within 4e-6 of point calls, near and far, and inside the range", function(t)
  local worst = 0
  each_field(function(field, z, w)
    local low, high = field:range()
    for _, start in ipairs { -2.03, 524287.1, 1e9 + 0.01 } do
      local grid = field:sample {
        size = { 19, 7 },
        from = { start, -start },
        to = { start + 4.3, 2.9 - start },
        z = z,
        w = w,
      }
      local xs, ys, values = {}, {}, grid:values()
      for k = 1, #values do
        xs[k], ys[k] = grid:position((k - 1) % 19, (k - 1) // 19)
      end
      for k, listed in ipairs(field:sample_points(xs, ys, z, w)) do
        local exact = field(xs[k], ys[k], z, w)
        worst = math.max(worst, math.abs(values[k] - exact), math.abs(listed - exact))
        assert(low <= math.min(exact, values[k], listed) and math.max(exact, values[k], listed) <= high)
      end
    end
  end)
  t.within(worst, 0, 4e-6, "largest difference")
end)

nb.check("gradients match finite differences", function(t)
  local random, step = nb.random(4), 1e-7
  each_field(function(field, z, w)
    for _ = 1, 4 do
      local px, py = random:range(-9, 9), random:range(-9, 9)
      t.near({ field:gradient(px, py, z, w) }, {
        (field(px + step, py, z, w) - field(px - step, py, z, w)) / (2 * step),
        (field(px, py + step, z, w) - field(px, py - step, z, w)) / (2 * step),
        z and (field(px, py, z + step, w) - field(px, py, z - step, w)) / (2 * step) or 0,
        w and (field(px, py, z, w + step) - field(px, py, z, w - step)) / (2 * step),
      }, 1e-5)
    end
  end)
end)

nb.check("periods are true on each axis, in both kernels", function(t)
  for _, variant in ipairs(VARIANTS) do
    if variant.basis ~= "simplex" then
      local plain = noise.fbm(with(variant, {
        octaves = 2,
        lacunarity = 3,
        period = { 3, 5, 2, variant.dimensions == 4 and 1 or nil },
        decorrelate = true,
      }))
      for _, field in ipairs { plain, plain:warp(y % 1, x % 1) } do
        local function window(dx, dy, dz)
          local z = variant.dimensions > 2 and dz + 1.875 or nil
          local w = variant.dimensions > 3 and dz / 2 + 0.25 or nil
          return field:sample { size = { 33, 49 }, from = { dx, dy }, to = { dx + 4, dy + 6 }, z = z, w = w }
        end
        local home = window(0, 0, 0)
        t.equal(window(-3, 5, -2), home)
        t.equal(window(3e8, -5e8, 4), home)
        t.ok(window(1, 0, 0):checksum() ~= home:checksum())
        t.near(field(home:position(23, 39)), field(2.875 - 3, 4.875 + 10), 1e-12)
      end
    end
  end
  local strip = noise.perlin { period = { 4, 0 } }
  t.ok(strip(0.5, 0.5) == strip(4.5, 0.5) and strip(0.5, 0.5) ~= strip(0.5, 4.5))
end)

nb.check("a sample's bits do not depend on the grid round it", function(t)
  each_field(function(field, z, w)
    local options = { size = { 300, 70 }, from = { -3.1, 262143 }, to = { 7.7, 262146 }, z = z, w = w }
    local whole = field:sample(options)
    for _, window in ipairs { { 251, 33, 49, 37 }, { 17, 5, 1, 1 } } do
      t.equal(
        field:sample(with(options, { window = window })):checksum(),
        whole:crop(table.unpack(window)):checksum()
      )
    end
  end)
end)

nb.check("signed noises are centred and use their range", function(t)
  for dimensions = 2, 3 do
    for _, kind in ipairs { "perlin", "value", "simplex", "white" } do
      local field = noise[kind] { dimensions = dimensions }:rotate(0.7, dimensions == 3 and "x" or "z")
      local stats, _, high = field:sample({ size = 600, to = { 211, 211 } }):stats(), field:range()
      t.near(stats.mean, 0, 0.015)
      t.within(math.min(stats.max, -stats.min) / high, 0.7, 1, kind)
    end
  end
end)

nb.check("cellular distances are to the truly nearest points", function(t)
  local centres = noise.cellular { jitter = 0 }
  t.near({ centres(3.5, -1.5), centres(3.8, -1.1) }, { 0, 0.5 }, 1e-12)
  t.near(noise.cellular { jitter = 0, distance = "manhattan", output = "f2" }(0.8, 0.9), 0.9, 1e-12)
  t.near(noise.cellular { jitter = 0, distance = "chebyshev" }(0.8, 0.9), 0.4, 1e-12)
  -- A distance changes no faster than the place does, unless the search misses a point and jumps.
  for _, distance in ipairs { "euclidean", "manhattan", "chebyshev" } do
    local grid =
      noise.cellular({ output = "f2", distance = distance }):sample { size = { 4001, 100 }, to = { 80, 99 } }
    t.within((grid:crop(1, 0, 4000, 100) - grid:crop(0, 0, 4000, 100)):abs():stats().max, 0, 0.02 + 1e-6)
  end
end)

nb.check("a function as the basis gives the same sum as the name", function(t)
  local function basis(seed)
    return noise.perlin { seed = seed, period = { 4, 0 } }
  end
  for _, sum in ipairs { "fbm", "turbulence", "ridged" } do
    for _, decorrelate in ipairs { false, true } do
      local options = { seed = 7, frequency = 1.5, decorrelate = decorrelate }
      local named, made =
        noise[sum](with(options, { period = { 4, 0 } })), noise[sum](with(options, { basis = basis }))
      t.near(
        { made(1.3, -2.2), made:gradient(1.3, -2.2) },
        { named(1.3, -2.2), named:gradient(1.3, -2.2) },
        1e-12
      )
      t.near({ made:range() }, { named:range() }, 1e-5)
    end
  end
end)

nb.check("an option that would do nothing is refused", function(t)
  t.fails(function()
    noise.perlin { jitter = 0.5 }
  end, "only for cellular")
  t.fails(function()
    noise.value { lattice = "table" }
  end, "only for Perlin")
  t.fails(function()
    noise.perlin { octaves = 3 }
  end, "no option 'octaves'")
  t.fails(function()
    noise.perlin { permutation = { 1, 2 } }
  end, "256")
  t.fails(function()
    noise.fbm {
      basis = function()
        return x
      end,
      period = 4,
    }
  end, "basis function")
  t.fails(function()
    noise.ridged {
      basis = function()
        return x
      end,
    }
  end, "finite range")
end)
