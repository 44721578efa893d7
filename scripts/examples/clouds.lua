-- The tiling Perlin-Worley volume that games make clouds from, and a cloud built from it as a shader would.
--   noisebox export clouds -o clouds/     and `noisebox check clouds` measures the seams.
local nb = require "noisebox"
local noise, param, field = nb.noise, nb.param, nb.field

local LIGHT = { direction = { -8, 5, 1.5 }, strength = 1, sky = "#c4d8ff", ground = "#8494b4" }
local SKY = { size = { 320, 120, 192 }, from = { -2, 0, -1.2 }, to = { 2, 1.5, 1.2 } }

local tile_of = nb.cached(function(seed, side)
  local function sum(basis, cells)
    local options = { basis = basis, dimensions = 3, frequency = cells, period = cells, octaves = 3 }
    options.seed = nb.seed(seed, cells)
    return noise.fbm(options):sample({ size = { side, side, side }, endpoint = false }) --[[@as nb.Volume]]
  end
  local function worley(cells)
    return 1 - sum("cellular", cells):min(1)
  end
  local perlin_worley = (worley(3) + 0.6 * sum("perlin", 4)):clamp(0, 1)
  return nb.volume.channels { perlin_worley, worley(4), worley(8), worley(16) }
end)

local function build(p)
  local tile = tile_of(p.seed, p.resolution)
  local billows = tile:channel(1):to_field():scale(2.4)
  local wisps = (tile:channel(2) + 0.6 * tile:channel(3)):to_field():scale(0.6)
  local heap = -0.55 * field.distance(0, 0, 0):scale(1.9, 1.35, 1.1) ^ 2 - field.y:smoothstep(0.26, -0.04)
  local density = heap + billows + 0.3 * wisps + 0.5 * p.cover - 0.69
  return { tile = tile, cloud = density:clamp(0, 0.2):sample(SKY) }
end

local function draw(canvas, model, frame)
  local width, height = canvas:size()
  local eye = { position = { 0, -0.15, 3.5 }, target = { 0, 0.64, 0 } }
  eye.fov = math.deg(2 * math.atan(math.max(0.33, 0.55 * height / width))) -- wider in a narrow window
  canvas:scene { backdrop = { top = "#245cb4", bottom = "#aecdee" } }
  canvas:cloud(model.cloud, { camera = nb.orbit(eye, frame.params), light = LIGHT, density = 400 })
end

nb.check("the tile has no seam: on each axis, the step across its edge is like those beside it", function(t)
  for _, seam in ipairs { tile_of(7, 64):seam() } do
    t.within(seam, 0.8, 1.25)
  end
end)

local params = {
  param.seed("seed", 7),
  param.number("cover", 0.5, { min = 0, max = 1 }),
  param.choice("resolution", 64, { 32, 64, 128, 256 }),
}
return nb.sketch { params = params, build = build, draw = draw, exports = { "tile" } }
