-- Seeded random noises, and graphs over every operation on fields.
local nb = require "noisebox"
local CONSTANTS = require("noisebox.native").support.constants()
local x, y, z = nb.field.x, nb.field.y, nb.field.z

local graphs = {}

local function in_turn(list, turn)
  return list[turn % #list + 1]
end

function graphs.noise_options(random, kind, dimensions, turn)
  local options = { seed = random:integer(0, 0xFFFFFFFF), dimensions = dimensions }
  options.frequency = random:pick { 1, 0.5, -1.25, random:range(0.1, 3) }
  if kind == "perlin" or kind == "value" then options.fade = in_turn(CONSTANTS.fades, turn) end
  if kind == "perlin" then options.lattice = in_turn({ "table", "hash" }, turn) end
  if kind == "cellular" then
    options.output, options.jitter = in_turn(CONSTANTS.outputs, turn), random:pick { 1, 1, 0, random() }
    if options.output:find(dimensions == 2 and "_[zw]" or dimensions == 3 and "_w" or "^$") then
      options.output = "f2"
    end
    options.distance = options.output == "edge" and "euclidean"
      or in_turn(CONSTANTS.metrics, turn + dimensions // 2 + dimensions % 2 * 2)
  end
  if kind ~= "simplex" and random() < 0.4 then
    options.period = random:pick { 1, 3, { 0, 5 }, { 1 << 29, 2 } }
  end
  return options
end

function graphs.sum(random, kind, options, turn)
  if (options.output or ""):find "point" then return nb.noise.cellular(options) end
  options.basis, options.octaves = kind, random:integer(1, 4)
  options.lacunarity = options.period and random:integer(2, 3) or random:pick { 2, random:range(1.5, 2.5) }
  options.persistence = random:pick { 0.5, random:range(0.3, 0.8) }
  options.normalize, options.decorrelate = random() < 0.7, random() < 0.5
  return nb.noise[in_turn(CONSTANTS.sums, turn)](options)
end

-- Each makes a field from up to three others, and a number from 0.2 to 2.
-- stylua: ignore
graphs.OPERATIONS = {
  { "__add", function(a, b) return a + b end },
  { "__sub", function(a, b, _, n) return n - a - b end },
  { "__mul", function(a, b, _, n) return a * b * -n end },
  { "__div", function(a, b) return a / (b * b + 0.5) end },
  { "__mod", function(a, b, _, n) return (a * 3) % (b:abs() + n) + a % -n end },
  { "__pow", function(a, b, _, n) return (a:abs() + 0.1) ^ b:tanh() + a ^ (1 + n) + b ^ 3 end },
  { "__unm", function(a) return -a end },
  { "abs", function(a) return a:abs() end },
  { "floor", function(a, b) return (a * 4):floor() * b end },
  { "fract", function(a) return (a * 4):fract() end },
  { "sqrt", function(a) return a:sqrt() end },
  { "sin", function(a, _, _, n) return (a * 5 + x * n):sin() end },
  { "cos", function(a) return (a * 5):cos() end },
  { "exp", function(a) return a:clamp(-3, 1):exp() end },
  { "log", function(a) return (a:abs() + 0.1):log() end },
  { "tanh", function(a) return (a * 3):tanh() end },
  { "atan2", function(a, b) return a:atan2(b) end },
  { "min", function(a, b) return a:min(b) end },
  { "max", function(a, b) return a:max(b) end },
  { "below", function(a, b, c) return a:below(b) * c end },
  { "above", function(a, b, c) return a:above(0.1):select(b, c) end },
  { "select", function(a, b, c) return a:select(b, c) end },
  { "mix", function(a, b, c) return a:mix(b, c) end },
  { "clamp", function(a, b) return a:clamp(-0.3, b:abs()) end },
  { "morph", function(a, b, c) return a:morph(b, c) end },
  { "smoothstep", function(a, _, _, n) return a:smoothstep(-0.4, n) end },
  { "smooth_min", function(a, b, _, n) return a:smooth_min(b, n) end },
  { "smooth_max", function(a, b, _, n) return a:smooth_max(b, n) end },
  { "remap", function(a, _, _, n) return a:remap(-1, n, 0.5, -0.25) end },
  { "terrace", function(a, _, _, n) return a:terrace(n / 4, 0.4) end },
  { "curve", function(a, _, _, n) return a:curve { { -0.4, -1 }, { -0.1, n }, { 0, n }, { 0.2, 0.3 }, { 1, -1 } } end },
  { "translate", function(a, _, _, n) return a:translate(n, -7) end },
  { "warp", function(a, b, c, n) return a:warp(b * n, c) end },
  { "scale", function(a, _, _, n) return a:scale(n, -3) end },
  { "rotate", function(a, _, _, n) return a:rotate(n):rotate(1, "x") end },
  { "at", function(a, b) return a:at(y + b, x * 0.5) end },
  { "cylinder", function(a, _, _, n) return (a + z):cylinder(n) end },
  { "sphere", function(a, _, _, n) return (a + z):sphere(n) end },
  { "torus", function(a, _, _, n) return (a + nb.field.w * z):torus(n) end },
  { "distance", function(a, _, _, n) return a + (nb.field.distance(n, 1) * 0.7):sin() end },
}

local EACH = 5

-- The operations come round in turn from one graph to the next, and each reads the last result and two earlier ones.
function graphs.random(random, number)
  local fields = {}
  for i = 1, 2 do
    local kind = in_turn(CONSTANTS.kinds, i == 1 and number % 3 or number)
    local options =
      graphs.noise_options(random, kind, random:pick { 2, 2, 2, 3, 3, 4 }, random:integer(0, 99))
    fields[i] = random() < 0.5 and nb.noise[kind](options)
      or graphs.sum(random, kind, options, random:integer(0, 2))
  end
  fields[2] = fields[1] - fields[2]
  for i = 1, EACH do
    local operation = in_turn(graphs.OPERATIONS, (number * EACH + i) * 7)[2]
    fields[#fields + 1] = operation(fields[#fields], random:pick(fields), fields[1], random:range(0.2, 2))
  end
  return fields[#fields] + fields[#fields - 2] * 0.5
end

return graphs
