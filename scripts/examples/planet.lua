-- A planet with continents, sea and ice, and its colours as a cube map for a game engine.
--   noisebox export planet -o planet.ktx2     or, with its mesh, -o planet/ --engine godot
local nb = require "noisebox"
local y = nb.field.y

local SEA = { "#081f4d", "#0a2a5e", "#0c3470", "#11508c", "#35a3b5" }
local WET = { "#5a8a3c", "#2f622c", "#2a5228", "#5d6440", "#7d7160", "#a49c92" }
local DRY = { "#d9c48e", "#d2b074", "#c0935a", "#a3724a", "#826048", "#a49c92" }
local DEPTHS, HEIGHTS = { range = { -0.11, 0 } }, { range = { 0, 0.4 } }
local LIGHT = { direction = { -7, 3, 6 }, strength = 1.3, ambient = 0.06, sky = "#79f", ground = "#79f" }
local CAMERA, SPACE = { position = { 0, 1.5, 4.4 }, fov = 28 }, { top = "#04050a", bottom = "#0b1020" }

local function build(p)
  local function fbm(name, frequency)
    local seed = nb.seed(p.seed, name)
    return nb.noise.fbm { seed = seed, dimensions = 3, frequency = frequency, octaves = 8, persistence = 0.6 }
  end
  local plates = fbm("plates", 1.1)
  local height = plates - plates:cubemap({ size = 32 }):quantile(p.sea) -- 0 at the coast
  local desert = (fbm("rain", 2) - 0.6 * (y:abs() - 0.35):abs()):smoothstep(-0.18, 0.02)
  local ice = (y ^ 2 + 0.6 * height:max(0) + 0.3 * fbm("ice", 4)):smoothstep(0.8, 0.84)
  local land = height:ramp(WET, HEIGHTS):mix(height:ramp(DRY, HEIGHTS), desert)
  local color = height:ramp(SEA, DEPTHS):mix(land, height:smoothstep(-0.002, 0.002)):mix("#eef4fc", ice)

  local globe = nb.mesh.globe({ radius = 1, segments = 256 }):paint(color):displace(0.08 * height:max(0))
  local objects = { { mesh = globe, material = { gloss = 0.2 } } }
  local scene = { objects = objects, camera = CAMERA, light = LIGHT, backdrop = SPACE, shadow_size = 2048 }
  return { field = height, color = color, globe = globe, colors = color:cubemap { size = 256 }, show = scene }
end

local params = { nb.param.seed("seed", 2), nb.param.number("sea", 0.62, { 0.05, 0.95 }) }
return nb.sketch { params = params, build = build, exports = { "globe", "colors" } }
