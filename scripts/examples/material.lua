-- Seamless marble as the four maps of a material, previewed tiled and on the vase.
--   noisebox export material -o marble/     and `noisebox check material` measures the seams.
local nb = require "noisebox"
local param, parts = nb.param, nb.parts

local MAPS = { "color", "roughness", "height", "normal" }

local function build(p)
  local marble = parts.marble { seed = p.seed, bands = 2, octaves = 8, cells = 3, wrap = "both" }
  local tile = { size = p.resolution, endpoint = false }
  local height = marble:smoothstep(-1, -0.8):sample(tile) -- the veins are softer, and wear away
  local maps = { height = height, normal = height:normal_map { height = 0.0006 } }
  maps.color = parts.stone(marble:sample(tile), { stone = p.stone })
  maps.roughness = height:image { ramp = { "#8c8c8c", "#1e1e1e" }, range = { 0, 1 } }
  local wall =
    { mesh = nb.mesh.box { size = { 0.7, 0.7, 0.06 } }, material = { texture = maps.color }, copies = {} }
  for i = 0, 8 do
    wall.copies[i + 1] = { position = { i % 3 * 0.7 - 2.5, i // 3 * 0.7 - 0.27, -0.5 } }
  end
  maps.show = parts.scene { wall, parts.vase(maps.color) }
  return maps
end

nb.check("no map has a seam: the step across an edge is like those beside it", function(t)
  local maps = nb.load("material.lua"):build {}
  for _, name in ipairs(MAPS) do
    t.within(math.max(maps[name]:seam()), 0.8, 1.25, name)
  end
end)

local params = {
  param.seed("seed", 7),
  param.choice("stone", "verde", { "carrara", "verde", "nero", "rosso", "onyx", "lapis" }),
  param.integer("resolution", 2048, { min = 64, max = 8192 }),
}
local exports = { "color", "roughness", "normal" }
function exports.height(maps)
  return maps.height, { engine = false } -- a texture, which is not to be fitted as terrain is
end
return nb.sketch { params = params, build = build, exports = exports }
