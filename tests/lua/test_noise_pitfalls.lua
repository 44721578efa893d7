-- Faults that users of other noise tools have reported. The hints are in cli/test_noise_hints.sh.
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local KINDS = { "perlin", "value", "simplex", "cellular", "white" }

local function patch(field, size, cells)
  return field:sample { size = size, from = { 0.13, 0.29 }, to = { cells + 0.13, cells + 0.29 } }
end

-- Over 10,000 cells, chance alone gives correlations of about 0.01.
local function likeness(a, b)
  return math.abs(patch(a, 150, 100):correlation(patch(b, 150, 100)))
end

local function largest_step(grid)
  local width = grid:size()
  return (grid:crop(1, 0, width - 1, 1) - grid:crop(0, 0, width - 1, 1)):abs():stats().max
end

nb.check("the gallery's sixth octave changes a 129 grid at scale 4", function(t)
  local gallery = nb.load "gallery"
  local five, six = gallery:build { scale = 4, octaves = 5 }, gallery:build { scale = 4, octaves = 6 }
  t.equal(six.grid:size(), 129)
  -- An octave that adds nothing would only rescale the sum, which leaves the correlation at 1.
  t.within(1 - five.grid:correlation(six.grid), 1e-5, 0.1, "1 - correlation")
end)

nb.check("a million samples stay inside the range", function(t)
  for _, octaves in ipairs { 1, 4, 8 } do
    for _, persistence in ipairs { 0.3, 0.5, 1 } do
      for _, sum in ipairs { "fbm", "turbulence", "ridged" } do
        local field = noise[sum] { seed = octaves, octaves = octaves, persistence = persistence }
        local stats, low, high = patch(field, sum == "fbm" and 1000 or 200, 97):stats(), field:range()
        t.ok(low <= stats.min and stats.max <= high and stats.voids == 0 and high < 1.00001)
      end
    end
  end
end)

nb.check("a quantile gives 30% water", function(t)
  t.seeds(1, 5, function(seed)
    local field = noise.fbm { seed = seed }
    local level = patch(field, 129, 4):quantile(0.3)
    t.near(patch(field:below(level), 129, 4):stats().mean, 0.3, 0.005, "share under water")
  end)
end)

nb.check("negative coordinates are no mirror image, and bring no jump", function(t)
  for _, kind in ipairs(KINDS) do
    local field = noise[kind] { seed = 7 }
    t.within(likeness(field, field:at(-x, y)), 0, 0.06, "correlation")
    t.within(likeness(field, field:at(-x, -y)), 0, 0.06, "correlation")
    for _, walk in ipairs(kind == "white" and {} or { field:at(x, 0.4), field:at(0.4, x) }) do
      t.within(largest_step(walk:sample { size = { 6001, 1 }, from = { -3, 0 }, to = { 3, 0 } }), 1e-4, 8e-3)
    end
  end
end)

nb.check("the hash lattice does not repeat", function(t)
  local table_noise = noise.perlin { seed = 7 }
  t.near(likeness(table_noise, table_noise:translate(256)), 1, 1e-6)
  for _, kind in ipairs(KINDS) do
    local field = noise[kind] { seed = 7, lattice = "hash" }
    for _, cells in ipairs { 1 << 8, 1 << 12, 1 << 16, 1 << 24, 1 << 31 } do
      t.within(likeness(field, field:translate(cells, 0)), 0, 0.06, "correlation")
      t.within(likeness(field, field:translate(0, cells)), 0, 0.06, "correlation")
      t.within(likeness(field, field:translate(cells, cells)), 0, 0.06, "correlation")
    end
  end
end)

nb.check("far from the origin the noise is as smooth", function(t)
  for _, kind in ipairs { "perlin", "value", "simplex", "cellular", "fbm" } do
    for _, start in ipairs { 0, 2e5, 1e7, 1e9 } do
      local line = noise
        [kind]({ seed = 7 })
        :sample { size = { 1000, 1 }, from = { start, 0.4 }, to = { start + 9.99, 0 } }
      local distinct, count = {}, 0
      for _, value in ipairs(line:values()) do
        count, distinct[value] = count + (distinct[value] and 0 or 1), true
      end
      t.within(count, 990, 1000, "distinct values")
      t.within(largest_step(line), 0.002, 0.08, "largest step")
    end
  end
end)

nb.check("huge and tiny coordinates are in range; impossible ones are errors", function(t)
  for _, kind in ipairs(KINDS) do
    for _, field in ipairs { noise[kind] {}, noise.fbm { basis = kind, octaves = 32, lacunarity = 16 } } do
      local low, high = field:range()
      for _, far in ipairs { 2 ^ 31 + 0.5, 3e10 + 0.5, -1e-17, 1e15, -1e15 } do
        t.within(field(far, far), low, high)
        t.within(field:sample({ size = 2, to = { far, far } }):get(1, 1), low, high)
        t.within(field:sample_points({ 0.3, far }, { far, 0.3 })[2], low, high)
      end
      for _, bad in ipairs { 1e300, 0 / 0, math.huge } do
        t.fails(function()
          field(bad, 0)
        end, "x must be")
        t.fails(function()
          field:sample { size = 2, to = { 1, bad } }
        end, "to")
        t.fails(function()
          field:sample_points { { 0, bad } }
        end, "coordinate")
      end
    end
  end
end)

nb.check("bad octaves and persistence are named, with their limits", function(t)
  for _, octaves in ipairs { 0, -1, 2.5, 40 } do
    t.fails(function()
      noise.fbm { octaves = octaves }
    end, "octaves must be a whole number from 1 to 32")
  end
  t.fails(function()
    noise.fbm { persistence = -1 }
  end, "persistence must be a number from 0 to 2")
  t.fails(function()
    noise.fbm { lacunarity = 17 }
  end, "lacunarity must be a number from 1 to 16")
end)

nb.check("no two of 1,024 seeds give fields that are equal, opposite or shifted", function(t)
  for _, kind in ipairs(KINDS) do
    -- A print of each cell's 4 x 4 neighbourhood, blind to sign. A shifted copy would have one of another seed's.
    local owners, side = {}, 10
    for seed = 0, 1023 do
      local field = noise[kind] { seed = seed }
      if kind == "simplex" then
        field = field:at(x - (x + y) * 0.21132486540518713, y - (x + y) * 0.21132486540518713)
      end
      local values = field:abs():sample({ size = side, from = { -4.7, -4.6 }, to = { 4.3, 4.4 } }):values()
      for corner = 0, 48 do
        local print = 0
        for cell = 0, 15 do
          print = print * 1000003
            + values[(corner // 7 + cell // 4) * side + corner % 7 + cell % 4 + 1] * 500 // 1 // 1
          print = math.tointeger(print % 2 ^ 32)
        end
        local key = print .. ":" .. values[corner // 7 * side + corner % 7 + 1] * 500 // 1
        if (owners[key] or seed) ~= seed then t.equal(("%s %d"):format(kind, seed), owners[key]) end
        owners[key] = seed
      end
    end
    t.within(likeness(noise[kind] { seed = 0 }, noise[kind] { seed = 1 }), 0, 0.06, "correlation")
    t.fails(function()
      noise[kind] { seed = 0.5 }
    end, "seed must be a whole number or a string")
    t.equal(noise[kind] { seed = "island" }(0.3, 0.4), noise[kind] { seed = nb.seed "island" }(0.3, 0.4))
  end
end)

nb.check("decorrelated octaves leave the origin ordinary, and share nothing between seeds", function(t)
  local function spread(px, py)
    local over_seeds = nb.grid.new(1000, 1)
    return over_seeds
      :map(function(_, seed)
        return noise.fbm { seed = seed, decorrelate = true }(px, py)
      end)
      :stats().std
  end
  t.near(spread(0, 0) / spread(12.34, 56.78), 1, 0.1, "spread at the origin over spread elsewhere")
  local function sum(seed, octaves)
    return noise.fbm { seed = seed, octaves = octaves, persistence = 1, normalize = false, decorrelate = true }
  end
  local second = (sum(7, 2) - sum(7, 1)):scale(2)
  t.within(likeness(second, sum(8, 1)), 0, 0.06, "correlation")
  t.within(likeness(second, sum(7, 1)), 0, 0.06, "correlation")
end)

nb.check("a period that cannot wrap says why", function(t)
  t.fails(function()
    noise.perlin { period = 2.5 }
  end, "can wrap only")
  t.fails(function()
    noise.fbm { period = 4, lacunarity = 1.9 }
  end, "can wrap only")
  local function basis(seed)
    return noise.value { seed = seed, period = 4 }
  end
  t.fails(function()
    noise.fbm { basis = basis, lacunarity = 1.9 }
  end, "can wrap only")
  t.fails(function()
    noise.simplex { period = 4 }
  end, "cannot wrap")
end)

nb.check("saved chunks match the whole map where they overlap", function(t)
  local field = noise.fbm { seed = 7, decorrelate = true }
  local function saved(name, width, left, right)
    field:sample({ size = { width, 129 }, from = { left, 0 }, to = { right, 4 } }):save(name .. ".r16")
    return nb.read(name .. ".r16")
  end
  local whole, west, east = saved("whole", 257, 0, 8), saved("west", 129, 0, 4), saved("east", 129, 4, 8)
  for row = 0, 128 do
    t.ok(west:sub(row * 258 + 1, row * 258 + 258) == whole:sub(row * 514 + 1, row * 514 + 258))
    t.ok(east:sub(row * 258 + 1, row * 258 + 258) == whole:sub(row * 514 + 257, row * 514 + 514))
  end
end)

nb.check("a tile and its normal map have no seam at any size", function(t)
  for _, kind in ipairs { "perlin", "value", "cellular", "white" } do
    for _, size in ipairs { 16, 128, 512 } do
      local field = noise.fbm { basis = kind, seed = 7, period = 4, octaves = 3, decorrelate = true }
      local tile = field:sample { size = size, to = { 4, 4 }, endpoint = false }
      -- The window that straddles four copies holds the tile's own edges, so the step there is like any other.
      local across = field:sample { size = size, from = { 2, -2 }, to = { 6, 2 }, endpoint = false }
      local half = size // 2
      t.equal(across:crop(half - 1, half, 1, half):values(), tile:crop(size - 1, 0, 1, half):values())
      t.equal(across:crop(half, half, 1, half):values(), tile:crop(0, 0, 1, half):values())
      t.equal(across:crop(half, half - 1, half, 1):values(), tile:crop(0, size - 1, half, 1):values())
      t.equal(across:slope():get(half, half), tile:slope({ wrap = true }):get(0, 0))
      local normals, normals_across = tile:normal_map { height = 0.2 }, across:normal_map { height = 0.2 }
      for k = 0, half - 2 do
        t.equal(normals:get(0, k), normals_across:get(half, half + k))
        t.equal(normals:get(k, size - 1), normals_across:get(half + k, half - 1))
      end
    end
  end
end)
