-- A planet with continents, sea and ice, and its colours as a cube map for a game engine.
--   noisebox export planet -o planet.ktx2     or, with its mesh, -o planet/ --engine godot
local nb = require "noisebox"
local noise, param, y = nb.noise, nb.param, nb.field.y

local SEA = { "#081f4d", "#0a2a5e", "#0c3470", "#11508c", "#35a3b5" }
local WET = { "#5a8a3c", "#2f622c", "#2a5228", "#5d6440", "#7d7160", "#a49c92" }
local DRY = { "#d9c48e", "#d2b074", "#c0935a", "#a3724a", "#826048", "#a49c92" }
local LIGHT = { direction = { -7, 3, 6 }, strength = 1.3, ambient = 0.06, sky = "#79f", ground = "#79f" }
local CAMERA, SPACE = { position = { 0, 1.5, 4.4 }, fov = 28 }, { top = "#04050a", bottom = "#0b1020" }

local function build(p)
  local function fbm(name, frequency, octaves)
    local options = { dimensions = 3, frequency = frequency, octaves = octaves, persistence = 0.58 }
    options.seed = nb.seed(p.seed, name)
    return noise.fbm(options)
  end
  local dx, dy, dz = fbm("x", 1.3, 2), fbm("y", 1.3, 2), fbm("z", 1.3, 2)
  local land = fbm("plates", 1.1, 9):warp(0.4 * dx, 0.4 * dy, 0.4 * dz)
  land = land - land:cubemap({ size = 32 }):quantile(p.sea)
  local ranges = land:smoothstep(0, 0.07) * fbm("ranges", 2, 3):abs():smoothstep(0.2, 0)
  local peaks = noise.ridged { seed = p.seed, dimensions = 3, frequency = 11, octaves = 5 } ^ 2
  local height, up = 0.7 * land + 0.4 * ranges * peaks, { range = { 0, 0.45 } }
  local dryness = (fbm("rain", 2, 7) + 0.1 - 0.6 * (y:abs() - 0.35):abs()):smoothstep(-0.08, 0.12)
  local ground = height:ramp(WET, up):mix(height:ramp(DRY, up), dryness)
  local color = height:ramp(SEA, { range = { -0.08, 0 } }):mix(ground, height:smoothstep(-0.002, 0.002))
  local cold = y ^ 2 + 1.6 * height:max(0) ^ 1.5 + 0.08 * height:smoothstep(-0.01, 0) + 0.3 * fbm("ice", 4, 7)
  color = color:mix("#eef4fc", cold:smoothstep(0.98 - p.ice, 1.02 - p.ice))
  local globe = nb.mesh.globe({ radius = 1, segments = 256 }):paint(color):displace(0.05 * height:max(0))
  local objects = { { mesh = globe, material = { gloss = 0.2 } } }
  local scene = { objects = objects, camera = CAMERA, light = LIGHT, backdrop = SPACE, shadow_size = 2048 }
  return { color = color, globe = globe, show = scene }
end

local params = {
  param.seed("seed", 2),
  param.number("sea", 0.62, { min = 0.05, max = 0.95, help = "The share of the planet that is under water" }),
  param.number("ice", 0.14, { min = 0, max = 1 }),
  param.choice("resolution", 512, { 256, 512, 1024, 2048, help = "Along a face of the cube map" }),
}
local exports = { "globe" }
function exports.colors(planet, p)
  return planet.color:cubemap { size = p.resolution }
end
return nb.sketch { params = params, build = build, exports = exports }
