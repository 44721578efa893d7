-- The fields that exported code is proven on: every kind and option by itself, and seeded random graphs.
local graphs = require "graphs"
local nb = require "noisebox"
local CONSTANTS = require("noisebox.native").support.constants()
local x, y = nb.field.x, nb.field.y

-- Each has a `name` and a `field`. One that needs settings has their `inputs`, and may have the field that it should
-- then equal, as `expected`.
local cases = {}

local function add(name, field, more)
  local case = more or {}
  case.name, case.field = name, field
  cases[#cases + 1] = case
end

local random = nb.random(2024)

-- Each option's choices come round in turn, so that all of them are met in every number of dimensions.
for dimensions = 2, 4 do
  for _, kind in ipairs(CONSTANTS.kinds) do
    local has_fade = kind == "perlin" or kind == "value"
    for turn = 1, kind == "cellular" and #CONSTANTS.outputs or has_fade and #CONSTANTS.fades or 2 do
      local options = graphs.noise_options(random, kind, dimensions, turn + dimensions)
      local field = turn == 1 and nb.noise[kind](options)
        or graphs.sum(random, kind, options, turn + dimensions)
      add(("%s_%dd_%d"):format(kind, dimensions, turn), field, { frequency = options.frequency })
    end
  end
end

for seed = 1, 12 do
  add("graph_" .. seed, graphs.random(nb.random(seed), seed))
end

local perlin, simplex = nb.noise.perlin { seed = 5 }, nb.noise.simplex { seed = 6 }

-- At 1e9, the last bit of each of these moves the place where the noise is read.
for name, factor in pairs {
  sine = (x * 0.37):sin() + (y * 1e3):cos(),
  exponential = (perlin * 3):exp() + (simplex * 3):tanh() + (perlin:abs() + 1e-3):log(),
  power = (perlin:abs() * 4) ^ (simplex + 0.3) + (perlin * 2) ^ 5,
  angle = perlin:atan2(simplex),
} do
  add("magnified_" .. name, simplex:at(x * factor, y))
end

-- C fills a rotated or a warped noise by rows, and works out its gradients with no table.
local turned = nb.noise.cellular { output = "value" } + nb.noise.white { frequency = 3 }
for dimensions = 2, 4 do
  local basis, lattice = dimensions == 3 and "perlin" or "simplex", "hash"
  turned = turned
    + nb.noise.ridged {
      basis = basis,
      lattice = lattice,
      dimensions = dimensions,
      octaves = 2,
      decorrelate = true,
    }
end
add("rotated", turned:rotate(0.4):warp(simplex, 0))

-- C works these out in a quicker order, some with an octave in each lane of a vector.
for dimensions = 2, 3 do
  local function sum(kind, options)
    options.dimensions, options.seed = dimensions, dimensions
    return nb.noise[kind](options)
  end
  add(
    ("quick_%dd"):format(dimensions),
    sum("fbm", { basis = "cellular", octaves = 4 })
      + sum("ridged", { basis = "cellular", output = "f2-f1", jitter = 0.8, octaves = 3, lacunarity = 4 })
      + sum("cellular", { output = "f2" })
      + sum("turbulence", { basis = "value", octaves = 9 })
      + sum("fbm", { basis = "simplex", octaves = 3 })
  )
end

-- At a tie, a noise's last bit settles a floor or a mask. What this floor leaves is made of the last bits.
local ties = nb.field.constant(0)
for dimensions = 2, 3 do
  for _, basis in ipairs { "perlin", "value", "simplex" } do
    local large = nb.noise.fbm { basis = basis, dimensions = dimensions, octaves = 2 } * 2 ^ 44
    ties = ties + (large - large:floor())
  end
end
add("magnified_ties", ties)

add("lacunarity_16", nb.noise.fbm { octaves = 14, lacunarity = 16, persistence = 0.9, period = { 7, 0 } })
add(
  "own_permutation",
  nb.noise.fbm { permutation = nb.noise.permutation(77), decorrelate = true, octaves = 2 }
)
add("derivative", perlin:warp(simplex:derivative "y", -simplex:derivative "x"))
add(
  "not_finite",
  perlin:at(1 / x:floor(), y:log()) + (1 / (perlin * 0)):min(3) + simplex:at(x, 0 / y:floor())
)
add("constant", nb.field.constant(-2.5))
add("only_z", nb.field.z * nb.field.z * nb.field.z)

add(
  "function_basis",
  nb.noise.ridged {
    octaves = 3,
    decorrelate = true,
    basis = function(seed)
      return nb.noise.value { seed = seed, period = 5 } * nb.noise.perlin { seed = seed }
    end,
  }
)

local function grid_of(field, size, endpoint)
  return field:sample { size = size, from = { -3, -2 }, to = { 1, 2 }, endpoint = endpoint }
end

local tile, holed = nb.noise.value { period = 4 }, grid_of(simplex, { 7, 5 })
holed:set(3, 2, 0 / 0)
for _, interpolation in ipairs { "nearest", "linear", "cubic" } do
  local options = { interpolation = interpolation }
  local tiles = grid_of(tile, 8, false):to_field(options) + grid_of(tile, 9):to_field(options)
  add("grids_" .. interpolation, tiles + grid_of(simplex, { 6, 1 }):to_field(options):scale(3))
  add("voids_" .. interpolation, holed:to_field(options):scale(4))
end

local box = { from = { -3, -2, -1 }, to = { 1, 2, 3 } }
local function volume_of(field, size, endpoint)
  return field:sample { size = size, from = box.from, to = box.to, endpoint = endpoint }
end
local solid = nb.noise.value { period = 4, dimensions = 3 }
add(
  "volumes",
  volume_of(solid, { 4, 4, 8 }, false):to_field() + volume_of(solid:scale(3), { 5, 3, 4 }):to_field():scale(4)
)

local large = grid_of(simplex, { 65, 64 })
add("large_grid", large:to_field():scale(5) * perlin, { inputs = { grid = large:values() } })

for _, tuned in ipairs(require "inputs") do
  add("inputs_" .. tuned.name, tuned.field, tuned)
end

add("ramp", nb.noise.fbm({ octaves = 3 }):ramp "terrain")
add(
  "blend",
  perlin:cosine_palette({}):mix(nb.field.oklch(0.7, 0.1, simplex * 200), x:fract()):with_alpha(y:sin())
)

-- More helpers than a Lua function can reach, and more values at once than it can hold.
local parts, many = {}, nb.field.constant(0)
for i = 1, 210 do
  parts[i] = i <= 65 and nb.noise.white { seed = i, period = 9 } or (x * i):fract()
  many = many + parts[i]
end
for i = 1, #parts do
  many = many * 0.9 + parts[i]
end
add("crowded", many)

-- Names and titles that are not code, whatever they look like.
for i, name in ipairs { "double", "3d höhe", "end", "sum", "perlin_noise", "Math", "__x__", "value", "M_PI" } do
  local title = "*/ ]] ]=] \\\n#error ??/\r\u{2028}\u{202E}\0\255 </script> $1 @floor \\"
  add("hostile_" .. i, perlin, { given_name = name, title = title })
end

return cases
