-- Dresses a landscape as the gallery. Every piece is cached apart, so the water level does not redo the marble.
local caching = require "noisebox.sketch.caching"
local coloring = require "noisebox.scenery.coloring"
local layers = require "noisebox.scenery.layers"
local motion = require "noisebox.gallery.motion"
local native = require "noisebox.native"
local room = require "noisebox.scenery.room"
local scale = require "noisebox.files.terrain.scale"
local terrain_part = require("noisebox.scenery.terrain").terrain
local vase = require "noisebox.gallery.vase"
local water = require "noisebox.scenery.water"
local support = native.support

---@class nb.parts
local parts = {}

local WIDTH = 2 -- of the terrain, in the units of the parameter `height`
local TEXTURE_SIDES = { low = 256, normal = 512, high = 1024 }

local terrain_of = caching.cached(function(p, grid, reach)
  return terrain_part(grid, {
    height = p.height,
    range = { -reach, reach },
    level = p.water_level,
    palette = p.palette,
    color_by = p.color_by,
    surface = p.terrain,
    skirt = p.skirt,
    wireframe = p.wireframe,
  })
end)

local water_of = caching.cached(function(terrain)
  return water.water(terrain)
end)

local contours_of = caching.cached(function(terrain)
  return layers.contours(terrain, nil, { color = "#1c140c98", width = 1 })
end)

local zero_contour_of = caching.cached(function(terrain)
  return layers.contours(terrain, 0, { color = "#ff4f7b", width = 2.2 })
end)

---@param p table
---@return nb.Field noise Whose slope at a lattice point is the gradient there, which a linear fade's is not.
local function first_octave(p)
  local seed, next_seed, morph = motion.seeds(p)
  return native.noise.perlin { seed = seed }:morph(native.noise.perlin { seed = next_seed }, morph)
end

local lattice_of = caching.cached(function(p, terrain, own)
  return layers.lattice(terrain, { gradients = own or first_octave(p) })
end)

local marble_of = caching.cached(function(p, seed, next_seed, morph)
  return vase.marble {
    seed = seed,
    next_seed = next_seed,
    morph = morph,
    bands = p.bands,
    turbulence = p.turbulence,
    octaves = p.octaves,
    persistence = p.persistence,
    fade = p.fade,
  }
end)

local stone_of = caching.cached(function(p, marble, size)
  return vase.stone(marble, { stone = p.stone, size = size })
end)

local plinth_of = caching.cached(function(p)
  return not p.plinth_file or require("noisebox.files.load").mesh(p.plinth_file)
end)

---@param p table
---@param model nb.Landscape
---@param view string
---@return nb.Image
local function texture_of(p, model, view)
  local marble = model.marble or marble_of(p, motion.seeds(p))
  if native.type(marble) == "image" then
    return marble --[[@as nb.Image]]
  end
  local close_up = view == "vase" or view == "marble"
  return stone_of(p, marble, TEXTURE_SIDES[p.quality] * (close_up and 2 or 1))
end

---@param model any
---@param call string
local function check_landscape(model, call)
  if type(model) ~= "table" or not model.reach then
    support.fail(("%s needs what parts.landscape returns, not %s"):format(call, support.describe(model)))
  end
end

---A landscape as an export: its grid with the relief that the gallery shows, and the colours for a mesh of it.
---@param p table The values of `parts.params`.
---@param model nb.Landscape
---@return nb.Grid
---@return nb.SaveOptions
function parts.heights(p, model)
  check_landscape(model, "parts.heights")
  local relief = p.height * math.max(scale.sides(model.grid)) / WIDTH
  -- While code is exported, the height and the water level may be inputs.
  local reach = math.max(support.default_of(model.reach * relief), 1e-9)
  local look = {
    range = { -reach, reach },
    level = support.default_of(p.water_level * relief),
    palette = coloring.PALETTES[p.palette],
  }
  return scale.taller(model.grid, relief), { colors = coloring.rules(look, "palette") }
end

---Gives what the gallery shows of a landscape: a scene, or for the view "marble" an image.
---@param p table The values of `parts.params`.
---@param model nb.Landscape
---@param view? string One of the gallery's views. Default: `p.view`.
---@return nb.Scene|nb.Image
function parts.exhibit(p, model, view)
  check_landscape(model, "parts.exhibit")
  view = view or p.view
  if view == "marble" then return texture_of(p, model, view) end
  local terrain = view ~= "vase" and terrain_of(p, model.grid, model.reach)
  local scene = room.scene {
    terrain,
    terrain and p.water and water_of(terrain),
    terrain and p.contours and contours_of(terrain),
    terrain and p.zero_contour and zero_contour_of(terrain),
    terrain and p.lattice and lattice_of(p, terrain, model.has_own_field and model.field),
    terrain and model.layers and model.layers(terrain, p) or false,
    (view == "vase" or view == "gallery" and p.vase) and vase.vase(texture_of(p, model, view)),
    view = view,
    plinth = p.plinth and plinth_of(p),
    light = model.light,
    spin = motion.spin(p),
  }
  scene.shadow_size = p.quality == "high" and 2048 or nil
  return scene
end

return parts
