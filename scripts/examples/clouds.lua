-- The tiling Perlin-Worley volume that games make clouds from, and a cloud built from it as a shader would.
--   noisebox export clouds -o clouds.ktx2
local nb = require "noisebox"

local SKY = { size = { 320, 120, 192 }, from = { -2, 0, -1.2 }, to = { 2, 1.5, 1.2 } }
local CAMERA = { position = { 0, -0.15, 3.5 }, target = { 0, 0.64, 0 }, fov = 46 }
local LIGHT = { direction = { -8, 5, 1.5 }, strength = 1, sky = "#c4d8ff", ground = "#8494b4" }

local function build(p)
  local function fbm(basis, n) -- it repeats after n cells, which is once across the tile
    local seed = nb.seed(p.seed, n)
    return nb.noise.fbm { basis = basis, seed = seed, dimensions = 3, frequency = n, period = n, octaves = 3 }
  end
  local function worley(n)
    return 1 - fbm("cellular", n):min(1)
  end
  local cube = { size = p.resolution, to = { 1, 1, 1 }, endpoint = false }
  local perlin_worley = (worley(3) + 0.6 * fbm("perlin", 4)):clamp(0, 1):sample(cube) --[[@as nb.Volume]]
  local tile = nb.volume.channels { perlin_worley, worley(4), worley(8), worley(16) }

  local billows = tile:channel(1):to_field():scale(2.4)
  local wisps = (tile:channel(2) + 0.6 * tile:channel(3)):to_field():scale(0.6)
  local dome = nb.field.distance(0, 0, 0):scale(1.9, 1.35, 1.1) ^ 2
  local density = billows + 0.3 * wisps - 0.55 * dome - nb.field.y:smoothstep(0.26, -0.04) - 0.44
  return { tile = tile, cloud = density:clamp(0, 0.2):sample(SKY) }
end

local function draw(canvas, model, frame)
  canvas:scene { backdrop = { top = "#245cb4", bottom = "#aecdee" } }
  canvas:cloud(model.cloud, { camera = nb.orbit(CAMERA, frame.params), light = LIGHT, density = 400 })
end

local params = { nb.param.seed("seed", 7), nb.param.choice("resolution", 64, { 32, 64, 128, 256 }) }
return nb.sketch { params = params, build = build, draw = draw, exports = { "tile" } }
