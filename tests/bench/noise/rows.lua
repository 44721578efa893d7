-- The work that is timed against another way of doing it.
--
-- A row has a name and a function that makes its field. `side`, `cells` and `slices` describe a grid or a volume, and
-- `scatter` the dimensions of random points. `node` and the keys beside it build the same in FastNoise2 (fastnoise.c).
-- `floor` and `aim` are for our speed over FastNoise2's. A row with `at_most` is timed against plain fBm instead.
-- One with `solid` is meshed in that style, while FastNoise2 only fills the volume.
local nb = ...
local noise = nb.noise

local function fbm(basis, dimensions, octaves, lattice)
  return function()
    return noise.fbm { seed = 7, basis = basis, dimensions = dimensions, octaves = octaves, lattice = lattice }
  end
end

local function single(kind, dimensions)
  return function()
    return noise[kind] { seed = 7, dimensions = dimensions }
  end
end

local land, hashed_land = fbm("perlin", 2, 6), fbm("perlin", 2, 6, "hash")

local function warped()
  return hashed_land():warp(
    0.3 * noise.perlin { seed = 8, lattice = "hash" },
    0.3 * noise.perlin { seed = 9, lattice = "hash" }
  )
end

local function rotated()
  return land():rotate(0.5)
end

-- As FastNoise2 makes a tile: on circles that are 8 cells round.
local function tile(kind)
  return function()
    return single(kind, 4)():torus(8 / (2 * math.pi))
  end
end

local function derivative()
  return land():derivative "x"
end

local function curved()
  return land():curve { { -1, -1 }, { -0.2, -0.6 }, { 0, 0 }, { 0.3, 0.1 }, { 1, 1 } }
end

local function grid_as_field()
  return land():sample({ size = 257, to = { 4, 4 } }):to_field()
end

local caves = fbm("perlin", 3, 4)

local function volume_as_field()
  local volume = caves():sample { size = 65, to = { 4, 4, 4 } }
  return nb.support.volumes.lookup(volume, 1):at(nb.field.x, nb.field.y, nb.field.x + 0.3)
end

local function hills()
  return nb.field.y + 0.5 * caves()
end

local simplex_sum = fbm("simplex", 3, 4)

-- stylua: ignore
local rows = {
  { "Perlin", single "perlin", node = "Perlin", side = 1024, cells = 8, floor = 4, aim = 8 },
  { "fBm", land, node = "Perlin", octaves = 6, side = 1024, cells = 4, floor = 4, aim = 8 },
  { "fBm, 129", land, node = "Perlin", octaves = 6, side = 129, cells = 4, floor = 1.5, aim = 3 },
  { "3D Perlin", single("perlin", 3), node = "Perlin", side = 128, slices = 128, cells = 8, floor = 2, aim = 4 },
  { "cellular", single "cellular", node = "CellularDistance", side = 1024, cells = 8, floor = 1, aim = 2 },
  { "warped fBm", warped, node = "Perlin", octaves = 6, warp = 0.3, side = 1024, cells = 4, floor = 0.8, aim = 1.2 },
  { "simplex", single "simplex", node = "Simplex", side = 1024, cells = 8, floor = 0.8, aim = 1.2 },

  { "fBm at points, hash", hashed_land, node = "Perlin", octaves = 6, scatter = 2, floor = 0.7, aim = 1.2 },
  { "fBm at points, table", land, node = "Perlin", octaves = 6, scatter = 2, floor = 0.5, aim = 1.2 },
  { "fBm at points, in lists", land, node = "Perlin", octaves = 6, scatter = 2, in_lists = true },
  { "3D Perlin fBm at points", fbm("perlin", 3, 4), node = "Perlin", octaves = 4, scatter = 3 },
  { "3D simplex fBm at points", simplex_sum, node = "Simplex", octaves = 4, scatter = 3, floor = 0.9, aim = 1.3 },
  { "3D simplex", single("simplex", 3), node = "Simplex", side = 64, slices = 64, cells = 4, floor = 1, aim = 1.5 },
  { "3D simplex fBm", simplex_sum, node = "Simplex", octaves = 4, side = 64, slices = 64, cells = 4,
    floor = 1, aim = 1.5 },
  { "3D Perlin fBm", fbm("perlin", 3, 4), node = "Perlin", octaves = 4, side = 64, slices = 64, cells = 4,
    floor = 4, aim = 8 },
  { "simplex fBm", fbm("simplex", 2, 6), node = "Simplex", octaves = 6, side = 512, cells = 32, floor = 1, aim = 1.5 },
  { "rotated fBm", rotated, node = "Perlin", octaves = 6, turn = 0.5, side = 512, cells = 4, floor = 1, aim = 1.5 },
  { "4D simplex tile", tile "simplex", node = "Simplex", side = 512, cells = 1, tile = 8, floor = 0.9, aim = 1.3 },
  { "4D Perlin tile", tile "perlin", node = "Perlin", side = 512, cells = 1, tile = 8, floor = 0.9, aim = 1.3 },

  { "solid hills", hills, solid = "smooth", node = "Perlin", octaves = 4, side = 256, slices = 256, cells = 4,
    floor = 1, aim = 4 },
  { "solid caves", caves, solid = "smooth", node = "Perlin", octaves = 4, side = 256, slices = 256, cells = 4 },
  { "solid caves, blocks", caves, solid = "blocks", node = "Perlin", octaves = 4, side = 256, slices = 256, cells = 4 },

  { "derivative", derivative, side = 512, cells = 4, at_most = 3 },
  { "curve", curved, side = 512, cells = 4, at_most = 2 },
  { "grid as a field", grid_as_field, side = 512, cells = 4, at_most = 3 },
  { "volume as a field", volume_as_field, side = 512, cells = 4, at_most = 12 },
}

return rows, land, warped
