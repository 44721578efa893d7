-- canvas:cloud, which draws a volume of densities.
local arguments = require "noisebox.core.arguments"
local caching = require "noisebox.sketch.caching"
local framing = require "noisebox.scenery.framing"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

local cloud = {}

local RULES = {
  camera = { type = "table" },
  light = { type = "table", default = {} },
  density = { type = "number", min = 0, max = 1e15 },
}
local USUAL_DEPTH = 100 -- along the longest side, where the values are 1
local TURN, TILT = 28, 24
local PIXELS_TO_A_SAMPLE, LEAST_SIDE = 3, 320 -- a cloud is too soft to gain from more

-- The direction is given apart, so that a light which is written afresh in each frame counts as the same.
local lit = caching.cached(function(volume, density, light, direction)
  return support.volumes.light_cloud(
    volume,
    density,
    { light = tables.merged(light, { direction = direction }) }
  )
end)

---A camera that sees the whole of a volume's box.
---@param volume nb.Volume
---@return nb.Camera
function cloud.camera(volume)
  local from, to = volume:extent()
  for axis = 1, 3 do
    from[axis], to[axis] = math.min(from[axis], to[axis]), math.max(from[axis], to[axis])
  end
  return framing.camera({ { from, to } }, TURN, TILT)
end

---@param canvas nb.Image
---@param volume nb.Volume
---@param options? nb.CloudOptions
function cloud.draw(canvas, volume, options)
  local from, to = arguments.expect(volume, "what is drawn as a cloud", "volume"):extent()
  local chosen = arguments.read(options, "cloud", RULES)
  local longest =
    math.max(math.abs(to[1] - from[1]), math.abs(to[2] - from[2]), math.abs(to[3] - from[3]), 1e-15)
  local light = tables.merged(arguments.flat(chosen.light, "the light"))
  local direction = light.direction
  light.direction = nil
  local lighted = lit(volume, chosen.density or USUAL_DEPTH / longest, light, direction)

  local width, height = canvas:size()
  if width <= 0 or height <= 0 then return end
  local wanted = math.max(PIXELS_TO_A_SAMPLE * math.max(volume:size()), LEAST_SIDE)
  local scale = math.min(select(3, canvas:pixel_size()), wanted / math.max(width, height))
  local camera = chosen.camera or framing.fit(cloud.camera(volume), width / height)
  local picture =
    support.volumes.draw_cloud(lighted, camera, math.ceil(width * scale), math.ceil(height * scale))
  canvas:image(picture, 0, 0, { width = width, height = height, smooth = true })
end

return cloud
