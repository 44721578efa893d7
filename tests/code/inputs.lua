-- Fields with run-time inputs. Each has the `inputs` that its code is run with, the field that those values give when
-- they are written in (`expected`), and the one that the defaults give (`plain`). A shader cannot be given seeds, and
-- so should be the field `with_default_seeds`.
local nb = require "noisebox"
local noise = nb.noise

-- The default, the limits, what the code is given, and what it should make of that if not the same.
local SEEDS = { seed = { 7, given = 4000000001 }, region = { "north", given = 12 } }
local NUMBERS = {
  size = { 2, { 0.5, 8 }, given = 3.25 },
  share = { 0.5, { min = 0, max = 1 }, given = 0.7 },
  angle = { 0.3, given = -2.5 },
  none = { 0.25, { 0, 1 }, given = 0 },
  high = { 1, { -2, 2 }, given = 50, kept = 2 },
  low = { 1, { -2, 2 }, given = -50, kept = -2 },
}

local cases = {}

local function add(name, build)
  local case = { name = name, inputs = {} }
  local function built_with(choose)
    return build(setmetatable({}, {
      __index = function(_, input)
        local declared = SEEDS[input] or NUMBERS[input]
        case.inputs[input] = declared.given
        return choose(declared, input)
      end,
    }))
  end
  case.field = built_with(function(declared, input)
    return (SEEDS[input] and nb.input.seed or nb.input.number)(input, declared[1], declared[2])
  end)
  case.plain = built_with(function(declared)
    return declared[1]
  end)
  case.expected = built_with(function(declared)
    return declared.kept or declared.given
  end)
  case.with_default_seeds = built_with(function(declared, input)
    return SEEDS[input] and declared[1] or declared.kept or declared.given
  end)
  cases[#cases + 1] = case
end

local perlin, simplex = noise.perlin { seed = 5 }, noise.simplex { seed = 6 }

add("seeds", function(p)
  return noise.perlin { seed = p.seed }
    + noise.perlin { seed = p.region, lattice = "hash", dimensions = 3 }
    + noise.value { seed = nb.seed(p.seed, "moisture") }
    + noise.simplex { seed = nb.seed(p.seed, p.region) }
    + noise.cellular { seed = nb.seed(3, p.seed) }
    + noise.white { seed = (p.seed * 31 + 500000000 ~ 77) - 1 }
    + noise.perlin { seed = -nb.seed(p.region) }
    + perlin
end)

add("decorrelated", function(p)
  return noise.fbm { seed = p.seed, octaves = 3, decorrelate = true }
    + noise.ridged { seed = p.seed, octaves = 2, decorrelate = true, basis = "simplex", dimensions = 4 }
end)

add("function_basis", function(p)
  local function basis(seed)
    return noise.value { seed = seed } * noise.perlin { seed = seed + 1 }
  end
  return noise.ridged { seed = p.seed, octaves = 2, decorrelate = true, basis = basis }
    + noise.fbm { seed = p.seed, octaves = 3, basis = basis, frequency = p.size, persistence = p.share }
    + noise.fbm { octaves = 2, basis = basis, lacunarity = p.size, normalize = false }
end)

add("moves", function(p)
  local solid = noise.value { dimensions = 3 }
  return perlin:scale(p.size):rotate(p.angle):translate(p.angle, p.share * 2):warp(simplex * p.share)
    + solid:scale(1, p.size):cylinder(p.size)
    + nb.field.distance(p.share, 1):min(3)
end)

add("shaping", function(p)
  return perlin:remap(-p.size, p.size, p.angle, 1):terrace(p.share / 4, p.share)
    + perlin:smooth_min(simplex, p.share)
    + nb.remap(simplex, -1, 1, 0, p.size)
end)

add("zero_widths", function(p)
  return perlin:smooth_max(perlin * 1, p.none)
    + perlin:smooth_min(simplex, p.none)
    + simplex:terrace(0.1, p.none)
end)

add("beyond_limits", function(p)
  return perlin * p.high + simplex * p.low
end)

add("sums", function(p)
  return noise.fbm { octaves = 3, frequency = 1 / p.size, persistence = p.share, lacunarity = p.size }
    + noise.turbulence {
      basis = "simplex",
      octaves = 3,
      frequency = p.size,
      persistence = p.share * 2,
      normalize = false,
    }
    + noise.value { frequency = p.size, period = 4 }
end)

add("jitter", function(p)
  return noise.cellular { jitter = p.share, output = "f2" }
    + noise.cellular { jitter = p.none, seed = 1 }
    + noise.cellular({ jitter = p.share, frequency = p.size, output = "point_x" }):fract()
end)

add("color", function(p)
  return noise
    .fbm({ seed = p.seed, octaves = 2 })
    :ramp("terrain", { range = { -p.share, p.share } })
    :scale(p.size)
end)

return cases
