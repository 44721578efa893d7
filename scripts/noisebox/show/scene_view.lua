-- Shows grids, meshes and scenes in three dimensions.
local caching = require "noisebox.sketch.caching"
local camera = require "noisebox.sketch.camera"
local coordinates = require "noisebox.scenery.coordinates"
local flat = require("noisebox.core.arguments").flat
local framing = require "noisebox.scenery.framing"
local merged = require("noisebox.core.tables").merged
local native = require "noisebox.native"
local tags = require "noisebox.core.tags"

local scene_view = {}

local MOST_SAMPLES = 1025 -- along a side: finer triangles than this are smaller than a pixel
local COARSE_SHADOW_SIZE = 768 -- divided by the frame's coarseness

-- The same mesh comes back in each frame, so the renderer keeps its shadows.
local brought_near = caching.cached(framing.brought_near)

---@param scene nb.Scene
---@param terrain nb.Terrain
---@param width number
---@param height number
---@return fun(x: number, y: number): number?, number?, number?
local function probe_of(scene, terrain, width, height)
  return function(x, y)
    local hit = native.scene.pick(scene, width, height, x, y, { see_through = true })
    if not hit or scene.objects[hit.object].mesh ~= terrain.mesh or hit.normal[2] < 1e-6 then return end
    local column, row = coordinates.sample_at(terrain, hit.mesh_position)
    column, row = math.floor(column + 0.5), math.floor(row + 0.5)
    return terrain.grid:get(column, row), terrain.grid:position(column, row)
  end
end

---@param canvas nb.Image
---@param given nb.Scene
---@param p table
---@return table shown
function scene_view.scene(canvas, given, p)
  local width, height = canvas:size()
  local scene = merged(flat(given, "the scene"))
  if tags.get(given, "is_map") then -- a map pans and zooms, but does not turn
    p = { camera_zoom = p.camera_zoom, camera_pan_x = p.camera_pan_x, camera_pan_y = p.camera_pan_y }
  end
  scene.camera = camera.orbit(framing.fit(given.camera or {}, width / height), p)
  local coarseness = tags.get(canvas, "coarseness") or 1
  if coarseness > 1 then scene.shadow_size = math.floor(COARSE_SHADOW_SIZE / coarseness) end
  canvas:scene(scene)
  local terrain = tags.get(given, "terrain")
  if not terrain then return { scene = scene } end
  return {
    scene = scene,
    terrain = terrain,
    grid = terrain.grid,
    field = terrain.grid:field(),
    level = terrain.level,
    probe = probe_of(scene, terrain, width, height),
  }
end

-- A grid can be changed in place, so its checksum tells whether the scene is still good.
local scene_of_grid = caching.cached(function(grid, _)
  local columns, rows = grid:size()
  local shrink = math.min((MOST_SAMPLES - 1) / (math.max(columns, rows) - 1), 1)
  if shrink < 0.5 or columns < 2 or rows < 2 then
    grid = grid:resample { math.max(math.ceil(columns * shrink), 2), math.max(math.ceil(rows * shrink), 2) }
  end
  local terrain = require("noisebox.scenery.terrain").terrain(grid)
  return require("noisebox.scenery.room").scene { terrain, require("noisebox.scenery.water").water(terrain) }
end)

---@param canvas nb.Image
---@param grid nb.Grid
---@param p table
---@return table shown
function scene_view.grid(canvas, grid, p)
  local shown = scene_view.scene(canvas, scene_of_grid(grid, grid:checksum()), p)
  shown.grid, shown.field = grid, grid:field()
  return shown
end

---@param canvas nb.Image
---@param mesh nb.Mesh
---@param p table
---@return table shown
function scene_view.mesh(canvas, mesh, p)
  local has_colors = mesh:counts() > 0 and mesh:vertex(1).color
  local material = { color = has_colors and "#ffffff" or "#dedad2", gloss = 0.2, two_sided = true }
  local object = { mesh = brought_near(mesh), material = material }
  return scene_view.scene(canvas, require("noisebox.scenery.room").scene { object }, p)
end

return scene_view
