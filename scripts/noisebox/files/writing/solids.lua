-- A scene's objects as the mesh formats need them: named, with their materials in linear light.
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

---@class files.Material
---@field name string
---@field color number[] Linear red, green and blue, then opacity.
---@field roughness number
---@field source nb.Material

---Those copies of an object that have one colour.
---@class files.Solid
---@field name string
---@field mesh nb.Mesh
---@field material files.Material
---@field placement nb.Placement
---@field copies? nb.Placement[]

local solids = {}

-- These formats cannot darken water with depth, so it gets one colour, half way to its `deep_color`.
local DEEP_SHARE = 0.5

---@param color string
---@return number[]
local function linear(color)
  local channels = { native.color.channels(color) }
  for i = 1, 3 do
    local level = channels[i]
    channels[i] = level <= 0.04045 and level / 12.92 or ((level + 0.055) / 1.055) ^ 2.4
  end
  return channels
end

---@param name string
---@param source nb.Material
---@param tint string
---@return files.Material
local function material_of(name, source, tint)
  local own, opacity = source.color or "#ffffff", source.opacity or 1
  if source.deep_color then
    own, opacity = native.color.mix(own, source.deep_color, DEEP_SHARE), opacity + (1 - opacity) * DEEP_SHARE
  end
  local color, factor = linear(own), linear(tint)
  for i = 1, 3 do
    color[i] = math.min(color[i] * factor[i], 1)
  end
  color[4] = opacity
  return { name = name, color = color, roughness = 1 - 0.9 * (source.gloss or 0), source = source }
end

---@param placed nb.Placement
---@return nb.Placement
local function placement_of(placed)
  return { position = placed.position, rotation = placed.rotation, scale = placed.scale }
end

---@param objects nb.SceneObject[]
---@return files.Solid[]
function solids.list(objects)
  local listed, taken = {}, {}

  ---@param object nb.SceneObject
  ---@param tint string
  ---@return files.Solid
  local function add(object, tint)
    local name = paths.plain_name(object.name or "object")
    name = taken[name] and name .. "." .. #listed + 1 or name
    taken[name] = true
    local material = material_of(name, object.material or {}, tint)
    listed[#listed + 1] =
      { name = name, mesh = object.mesh, material = material, placement = placement_of(object) }
    return listed[#listed]
  end

  for _, object in ipairs(objects) do
    local is_empty, by_tint = select(2, object.mesh:counts()) == 0, {}
    if not object.copies and not is_empty then add(object, "#ffffff") end
    for _, copy in ipairs(not is_empty and object.copies or {}) do
      local tint = copy.color or "#ffffff"
      by_tint[tint] = by_tint[tint] or add(object, tint)
      by_tint[tint].copies = by_tint[tint].copies or {}
      table.insert(by_tint[tint].copies, placement_of(copy))
    end
  end
  return listed
end

---All of a solid's copies, where they stand, as one mesh.
---@param solid files.Solid
---@return nb.Mesh
function solids.baked(solid)
  local mesh = solid.mesh
  if solid.copies then
    mesh = native.mesh.merge(tables.map(solid.copies, function(copy)
      return solid.mesh:transform(copy)
    end))
  end
  return next(solid.placement) and mesh:transform(solid.placement) or mesh
end

---@param listed files.Solid[]
---@return nb.Mesh
function solids.merged(listed)
  return listed[2] and native.mesh.merge(tables.map(listed, solids.baked)) or solids.baked(listed[1])
end

---@param solid files.Solid
---@return nb.Image?
function solids.texture(solid)
  return solid.mesh:vertex(1).texcoord and native.support.color_fields.texture(solid.material.source.texture)
end

return solids
