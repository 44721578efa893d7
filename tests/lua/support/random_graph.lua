-- A random field, made of any of the operations.
local nb = require "noisebox"
local noise, field = nb.noise, nb.field

local HEIGHTS = noise.fbm({ seed = 3 }):sample { size = 17, from = { -2, -2 }, to = { 2, 2 } }

local function leaf(random)
  local kind = random:pick { "perlin", "value", "simplex", "cellular" }
  local options =
    { seed = random:integer(0, 99), dimensions = random:integer(2, 3), basis = kind, octaves = 2 }
  return random:pick {
    noise.fbm(options),
    noise.fbm(options) * 3,
    noise.ridged(options),
    random:pick { field.x, field.y, field.z },
    field.constant(random:integer(-3, 3)),
    field.distance(0.3, -0.2, random:pick { 0.1, 2 }),
    HEIGHTS:to_field { interpolation = random:pick { "linear", "cubic", "nearest" }, wrap = random() < 0.5 },
  }
end

-- Each is given a field, two fields or numbers, and a number.
local OPERATIONS = {
  function(f, g)
    return f + g
  end,
  function(f, g)
    return g - f
  end,
  function(f, g)
    return f * g
  end,
  function(f)
    return -f * f
  end,
  function(f, g)
    return g / f
  end,
  function(f, g)
    return f % g
  end,
  function(f, g)
    return f:abs() ^ g
  end,
  function(f, g)
    return f ^ g
  end,
  function(f, _, _, n)
    return f ^ ((n * 6) // 1 / 2)
  end,
  function(f)
    return f:floor()
  end,
  function(f, _, _, n)
    return n < 0 and f:fract() or f:tanh()
  end,
  function(f, g)
    return f:atan2(g)
  end,
  function(f)
    return f:sqrt()
  end,
  function(f)
    return f:sin()
  end,
  function(f)
    return f:cos()
  end,
  function(f)
    return f:exp()
  end,
  function(f)
    return f:log()
  end,
  function(f, g)
    return f:min(g)
  end,
  function(f, g)
    return f:max(g)
  end,
  function(f, g, _, n)
    return f:clamp(g, g + math.abs(n))
  end,
  function(f, g, h)
    return f:below(g):select(h, f)
  end,
  function(f, g, h)
    return f:mix(g, h)
  end,
  function(f, g, h)
    return f:morph(g, h)
  end,
  function(f, g, h)
    return f:smoothstep(g, h)
  end,
  function(f, g, _, n)
    return f:smooth_min(g, math.abs(n))
  end,
  function(f, g, _, n)
    return f:smooth_max(g, math.abs(n))
  end,
  function(f, _, _, n)
    return f:remap(-1, 2, n, 0.5)
  end,
  function(f, _, _, n)
    return f:curve { { -1, n }, { -0.2, 0 }, { 0.1, 0.3 }, { 0.8, 1 } }
  end,
  function(f, _, _, n)
    return f:terrace(0.3, math.abs(n) / 2)
  end,
  function(f, _, _, n)
    return f:scale(n + 3, -0.7):translate(n, 1, -n)
  end,
  function(f, _, _, n)
    return f:rotate(n, n < -1 and "x" or n < 0 and "y" or "z")
  end,
  function(f, g, h)
    return f:warp(g, h, g)
  end,
  function(f, g, h)
    return f:at(g, h)
  end,
  function(f, _, _, n)
    return n < 0 and (f + field.z):cylinder(0.4) or (f + field.z):sphere(0.6)
  end,
}

-- `source` makes the leaves, if it is given.
return function(random, source)
  source = source or leaf
  local parts = { source(random), source(random), source(random) }
  local function operand()
    return random() < 0.3 and random:range(-2, 2) or random:pick(parts)
  end
  for _ = 1, random:integer(1, 6) do
    parts[#parts + 1] = random:pick(OPERATIONS)(parts[#parts], operand(), operand(), random:range(-2, 2))
  end
  return parts[#parts]
end
