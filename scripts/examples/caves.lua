-- A block of hill country, cut open to show its cave and strata. The rock is wherever one 3D field is below 0.
--   noisebox export caves --set style=blocks -o caves.glb
local nb = require "noisebox"
local x, y, z = nb.field.x, nb.field.y, nb.field.z

local STRATA = { "#3c3448", "#7c4238", "#c98a52", "#a8502f", "#f0dcb4", "#c9723c", "#8a4432", "#e8c088" }
local GRASS = { "#24492c", "#567c38", "#b0a858" }
local SUN = { direction = { -0.35, 0.85, 0.45 }, sky = "#ffe8d8", strength = 1.15, ambient = 0.75 }
local SIZES = { smooth = { 256, 176, 160 }, blocks = { 80, 55, 50 } }
local POOL = nb.mesh.box({ size = { 3.99, 0.7, 2.49 } }):transform { position = { 0, -0.89, 0 } }
local WATER = { color = "#08b0a8", deep_color = "#00384c", opacity = 0.7, clarity = 0.7 }

local function build(p)
  local function fbm(name, frequency)
    return nb.noise.fbm { seed = nb.seed(p.seed, name), frequency = frequency, dimensions = 3 }
  end
  local ground = y - 0.9 + 0.12 * z - 0.7 * fbm("hills", 0.6):at(x, 0.5, z)
  local layers = fbm("beds", 4):at(0.3, y + 0.3 * fbm("folds", 0.4), 0.6) -- the same all along one bed
  local drips = (1 - 2 * nb.noise.cellular({ seed = p.seed, frequency = 3.2 }):at(x, z)):max(0) ^ 2
  local hall = 0.42 - nb.field.distance(0, -0.15, 0.33):scale(2.9, 1, 3.6) ^ 2 + 0.5 * fbm("hall", 0.9)
  local cave = hall - 0.5 * drips * z:smoothstep(1.3, 0.7) + 0.07 * layers
  local stone = (y + 0.9 * layers):ramp(STRATA, { range = { -1.3, 0.9 } })
  local field = ground:smooth_max(cave, 0.08)
  local rock = nb.mesh.surface(field, {
    size = SIZES[p.style],
    from = { -2, -1.25, -1.25 },
    to = { 2, 1.5, 1.25 },
    style = p.style,
    color = stone:mix((2.5 * fbm("grass", 3)):ramp(GRASS), ground:smoothstep(-0.06, -0.045)),
    occlusion = true,
  })
  local scene = nb.parts.scene { { mesh = rock }, { mesh = POOL, material = WATER }, light = SUN, tilt = 14 }
  return { field = field, rock = rock, show = scene }
end

local params = { nb.param.seed("seed", 5), nb.param.choice("style", "smooth", { "smooth", "blocks" }) }
return nb.sketch { params = params, build = build, exports = { "rock" } }
