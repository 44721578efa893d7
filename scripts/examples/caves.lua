-- A block of hill country, cut open to show its cave and strata. The rock is wherever one 3D field is below 0.
--   noisebox export caves --set style=blocks -o caves.glb
local nb = require "noisebox"
local param, X, Y, Z = nb.param, nb.field.x, nb.field.y, nb.field.z

local STRATA = { "#3c3448", "#7c4238", "#c98a52", "#a8502f", "#f0dcb4", "#c9723c", "#8a4432", "#e8c088" }
local WATER = { color = "#08b0a8", deep_color = "#00384c", opacity = 0.7, clarity = 0.7 }
local SUN = { direction = { -0.35, 0.85, 0.45 }, sky = "#ffe8d8", strength = 1.15, ambient = 0.75 }

local function build(p)
  local function noise(name, frequency)
    return nb.noise.fbm { seed = nb.seed(p.seed, name), frequency = frequency, octaves = 5, dimensions = 3 }
  end
  local ground = Y - 0.9 + 0.12 * Z - 0.7 * noise("hills", 0.6):at(X, 0.5, Z)
  local bed = Y + 0.3 * noise("folds", 0.4) + 0.07 * X -- the same all along one layer of rock
  local hardness = noise("beds", 4):at(0.3, bed, 0.6)
  local drips = (1 - 2 * nb.noise.cellular({ seed = p.seed, frequency = 3.2 }):at(X, Z)):max(0) ^ 2
  local hall = p.hollow - (Y + 0.15) ^ 2 - 0.12 * X ^ 2 - 0.075 * (Z - 1.2) ^ 2 + 0.5 * noise("hall", 0.9)
  local shaft = 0.3 - (X + 0.6) ^ 2 - (Z - 0.3) ^ 2 + 0.5 * noise("shaft", 1.5) + 0.6 * Y:min(0)
  local cave = (hall - 0.5 * drips * Z:smoothstep(1.3, 0.7)):smooth_max(shaft, 0.1) + 0.07 * hardness

  local stone = (bed:terrace(0.14, 0.3) + 0.5 * hardness):ramp(STRATA, { range = { -1.3, 0.9 } })
  local grass = noise("grass", 3):ramp({ "#24492c", "#567c38", "#b0a858" }, { range = { -0.4, 0.4 } })
  local n = p.style == "smooth" and p.detail or 5
  local box = { from = { -2, -1.25, -1.25 }, to = { 2, 1.5, 1.25 }, size = { 16 * n, 11 * n, 10 * n } }
  box.style, box.occlusion, box.color = p.style, true, stone:mix(grass, ground:smoothstep(-0.06, -0.045))
  local rock = nb.mesh.surface(ground:smooth_max(cave, 0.08), box)
  local pool = nb.mesh.box({ size = { 3.99, 0.7, 2.49 } }):transform { position = { 0, -0.89, 0 } }
  local scene = nb.parts.scene { { mesh = rock }, { mesh = pool, material = WATER }, light = SUN }
  scene.camera = nb.orbit(scene.camera, { camera_tilt = -13, camera_zoom = 1.08 })
  return { rock = rock, show = scene }
end

local params = {
  param.seed("seed", 5),
  param.choice("style", "smooth", { "smooth", "blocks" }),
  param.number("hollow", 0.42, { 0, 0.7, step = 0.01, help = "How much of the rock is cave" }),
  param.choice("detail", 16, { 4, 8, 16, 24, draft = 4, help = "Samples in a quarter of a unit, if smooth" }),
}
return nb.sketch { title = "Caves", params = params, build = build, exports = { "rock" } }
