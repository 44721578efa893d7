-- Arranges parts in the gallery's room: plinths, light, floor and camera.
local LIST = require("noisebox.core.arguments").LIST
local caching = require "noisebox.sketch.caching"
local expect = require("noisebox.core.arguments").expect
local flat = require("noisebox.core.arguments").flat
local framing = require "noisebox.scenery.framing"
local merged = require("noisebox.core.tables").merged
local plinth = require("noisebox.scenery.plinth").plinth
local read = require("noisebox.core.arguments").read
local support = require("noisebox.native").support
local tags = require "noisebox.core.tags"

---@class nb.parts
local parts = {}

---The list holds parts, and your own objects and lines; `false` is passed over.
---@class nb.SceneParts
---@field [integer] nb.Part|nb.SceneObject|nb.SceneLines|false
---@field view? "gallery"|"terrain"|"map"|"vase" What the camera looks at. Default "gallery": everything.
---@field plinth? boolean|nb.Mesh A mesh is scaled to take the place of the terrain's plinth. Default true.
---@field light? nb.Light Replaces these settings of the room's light.
---@field tilt? number Degrees above level from which the camera looks, -89 to 89. Default: one that suits the view.
---@field spin? number Degrees by which a turntable has turned.

local OPTIONS = {
  view = { type = "string", default = "gallery", choices = { "gallery", "terrain", "map", "vase" } },
  plinth = { type = "boolean|mesh", default = true },
  light = { type = "table", default = {} },
  tilt = { type = "number", min = -89, max = 89 },
  spin = { type = "number" },
}

local LIGHT =
  { direction = { -0.66, 0.62, 0.42 }, strength = 0.92, softness = 4, ambient = 0.55, ground = "#8c8884" }
local ANGLES = { gallery = { 20, 27 }, terrain = { 20, 36 }, vase = { 20, 22 } }
local PLINTH_HEIGHT, PLINTH_RIM, PEDESTAL_WIDTH = 0.62, 0.18, 0.86
local BESIDE_TERRAIN = { 2.25, 0, -0.85 }
local HEADROOM, CAP_DEPTH = 0.5, 0.1
local ON_TERRAIN = { terrain = true, trees = true }
local MAP_LIGHT = { direction = { -0.5, 0.75, -0.5 } }
local POLISH = { gloss = 0.25 }

-- The same mesh comes back while its size stays, so the renderer keeps its shadows.
local terrain_plinth, pedestal = caching.cached(plinth), caching.cached(plinth)
local brought_near = caching.cached(framing.brought_near)

---Follows the terrain's range and not its mesh, so that the camera keeps still while the land changes.
---@param terrain nb.Terrain
---@return parts.Box
local function terrain_box(terrain)
  local x, z = terrain.size[1] / 2, terrain.size[2] / 2
  return { { -x, 0, -z }, { x, math.max(terrain.lift + terrain.height * terrain.range[2], HEADROOM), z } }
end

---@param terrain nb.Terrain
---@param mesh nb.Mesh|true
---@return nb.SceneObject plinth With its top at Y = 0.
local function plinth_under(terrain, mesh)
  local width, depth = terrain.size[1] + 2 * PLINTH_RIM, terrain.size[2] + 2 * PLINTH_RIM
  if mesh == true then mesh = terrain_plinth { width = width, depth = depth, height = PLINTH_HEIGHT } end
  mesh = brought_near(mesh)
  local low, high = mesh:bounds()
  local scale = math.max(width / (high[1] - low[1]), depth / (high[3] - low[3]))
  if scale == math.huge then support.fail("a plinth needs some width along X and along Z") end
  local position = { -scale * (low[1] + high[1]) / 2, -scale * high[2], -scale * (low[3] + high[3]) / 2 }
  return { name = "plinth", mesh = mesh, position = position, scale = scale, material = POLISH }
end

---Refuses what would be left out of the picture without a word.
---@param item any
---@param number integer
---@return table
local function checked(item, number)
  local name = ("item %d of the scene"):format(number)
  expect(item, name, "table")
  if item.kind or item.mesh or item.points or item.objects or item.lines or next(item) == nil then
    return item
  end
  local hint = item[1] and "; give a list of objects as { objects = list }" or ""
  support.fail(("%s must be a part, an object with a mesh, or lines with points%s"):format(name, hint))
  return item
end

---@param given nb.SceneParts
---@return table[] items
---@return table options
local function split(given)
  expect(given, "what parts.scene is given", "table")
  local items, named, last = {}, {}, 0
  for key, value in pairs(flat(given, "parts.scene")) do
    if math.type(key) == "integer" then
      last = math.max(last, math.min(key, 1 << 20))
    else
      named[key] = value
    end
  end
  for i = 1, last do
    items[#items + 1] = given[i] and checked(given[i], i) or nil
  end
  return items, read(named, "parts.scene", OPTIONS)
end

---@param items table[]
---@return nb.Scene scene With everything but the vase.
---@return nb.Terrain? terrain
---@return nb.Part? vase
---@return nb.SceneLines[] own_lines Those that are in no part.
local function gather(items)
  local scene, found, own_lines = { objects = {}, lines = {} }, {}, {}
  for _, item in ipairs(items) do
    if item.kind == "vase" and found.vase then
      support.fail("parts.scene has a place for one vase; give the objects of others a position of your own")
    end
    if item.kind then found[item.kind] = item end
    if item.points then
      table.insert(scene.lines, item)
      table.insert(own_lines, item)
    elseif item.mesh and not item.kind then
      table.insert(scene.objects, item)
    elseif item.kind ~= "vase" then
      local objects, lines =
        expect(item.objects or {}, "objects", LIST), expect(item.lines or {}, "lines", LIST)
      table.move(objects, 1, #objects, #scene.objects + 1, scene.objects)
      table.move(lines, 1, #lines, #scene.lines + 1, scene.lines)
    end
  end
  return scene, found.terrain, found.vase, own_lines
end

---@param scene nb.Scene
---@param terrain nb.Terrain
---@param plinth_mesh nb.Mesh|boolean
---@return parts.Box[] boxes What a close-up shows: the terrain, its water, and the top of its plinth.
---@return number height Of the plinth.
local function stand_terrain(scene, terrain, plinth_mesh)
  local boxes = { terrain_box(terrain) }
  for _, object in ipairs(scene.objects) do
    if object.name == "water" then table.insert(boxes, framing.box_of(object)) end
  end
  if not plinth_mesh then return boxes, 0 end
  local object = plinth_under(terrain, plinth_mesh)
  table.insert(scene.objects, object)
  local box = framing.box_of(object)
  table.insert(boxes, { { box[1][1], -CAP_DEPTH, box[1][3] }, box[2] })
  return boxes, -box[1][2]
end

---@param scene nb.Scene
---@param vase nb.Part
---@param at number[]
---@param height? number Of its pedestal.
---@return parts.Box[] boxes What a close-up shows.
local function stand_vase(scene, vase, at, height)
  local boxes = {}
  for i, object in ipairs(vase.objects) do
    table.insert(scene.objects, merged(object, { position = at }))
    boxes[i] = framing.box_of(scene.objects[#scene.objects])
  end
  if not height then return boxes end
  local mesh, half = pedestal { width = PEDESTAL_WIDTH, height = height }, PEDESTAL_WIDTH / 2
  table.insert(
    scene.objects,
    { name = "pedestal", mesh = mesh, position = { at[1], -height, at[3] }, material = POLISH }
  )
  table.insert(boxes, { { at[1] - half, -CAP_DEPTH, at[3] - half }, { at[1] + half, 0, at[3] + half } })
  return boxes
end

---@param scene nb.Scene
---@param terrain? nb.Terrain
---@param own_lines nb.SceneLines[]
---@return parts.Box[] boxes Round everything but the terrain's layers.
---@return number floor
local function extent_of(scene, terrain, own_lines)
  local boxes, floor = { terrain and terrain_box(terrain) }, math.huge
  for _, object in ipairs(scene.objects) do
    if not (terrain and ON_TERRAIN[object.name]) then boxes[#boxes + 1] = framing.box_of(object) end
  end
  for _, lines in ipairs(terrain and own_lines or scene.lines or {}) do
    boxes[#boxes + 1] = framing.box_of_lines(lines)
  end
  for _, box in ipairs(boxes) do
    floor = math.min(floor, box[1][2])
  end
  return boxes, floor
end

---Makes a lit scene of parts, with terrain and vase each on a plinth and a camera that frames them.
---The result is a plain scene, which you may change.
---@param contents nb.SceneParts
---@return nb.Scene
function parts.scene(contents)
  local items, o = split(contents)
  local scene, terrain, vase, own_lines = gather(items)
  local light = flat(o.light, "the light")
  if terrain and o.view == "map" then
    scene.camera = framing.overhead(terrain.size[1], terrain.size[2], terrain_box(terrain)[2][2] + 4)
    scene.light, scene.shadows = merged(LIGHT, MAP_LIGHT, light), false
    return tags.set(scene, { terrain = terrain, is_map = true })
  end

  local close_ups, height = {}, PLINTH_HEIGHT
  if terrain then
    close_ups.terrain, height = stand_terrain(scene, terrain, o.plinth)
  end
  if vase then
    local at = terrain and BESIDE_TERRAIN or { 0, 0, 0 }
    close_ups.vase = stand_vase(scene, vase, at, o.plinth and math.max(height, 0.2) or nil)
  end
  local boxes, floor = extent_of(scene, terrain, own_lines)
  if boxes[1] then
    local turn, tilt = table.unpack(ANGLES[close_ups[o.view] and o.view or "gallery"])
    scene.camera = framing.camera(close_ups[o.view] or boxes, turn, o.tilt or tilt, o.spin)
    scene.floor, scene.occlusion = { height = floor }, {}
  end
  scene.light = merged(LIGHT, light)
  return tags.set(scene, { terrain = terrain })
end

return parts
