-- Shows a 3D field as the solid where it is below a level. The face of a cut has the colours of the field's values.
local caching = require "noisebox.sketch.caching"
local framing = require "noisebox.scenery.framing"
local get = require("noisebox.sketch.view_params").get
local native = require "noisebox.native"
local room = require "noisebox.scenery.room"
local scene_view = require "noisebox.show.scene_view"
local theme = require "noisebox.text.theme"
local ticks = require "noisebox.plot.ticks"

local solid_view = {}

local AXES = { x = 1, y = 2, z = 3 }
local STONE, RAMP, OUTLINE = "#dedad2", "viridis", "#ffffff30"
local RANGE_SAMPLES = 24
local TURN, TILT = 28, 24
local LIGHT = { direction = { 0.3, 0.7, 0.65 }, ambient = 0.5 } -- from in front, so that it shines into caves

---The least and greatest of a field's samples in the whole box, rounded outwards.
local values_in_box = caching.cached(function(field, side)
  local low, high, half = math.huge, -math.huge, side / 2
  -- Short of the walls by an odd share, so as not to sample a noise only on its lattice.
  local from, to = { -0.993 * half, -0.987 * half }, { 0.991 * half, 0.997 * half }
  for k = 0, RANGE_SAMPLES - 1 do
    local z = from[1] + (to[2] - from[1]) * k / (RANGE_SAMPLES - 1)
    local stats = field:sample({ size = RANGE_SAMPLES, from = from, to = to, z = z }):stats()
    if stats.count > 0 then
      low, high = math.min(low, stats.min), math.max(high, stats.max)
    end
  end
  return math.abs(high - low) < math.huge and ticks.enclose(low, high) or { -1, 1 }
end)

---The options for `nb.mesh.surface`. The cut falls on a plane of samples, so the rest keeps still as it moves.
---@param field nb.Field
---@param p table
---@param samples integer
---@return nb.SurfaceOptions
local function options_for(field, p, samples)
  local style, half = get(p, "view_as"), get(p, "view_box") / 2
  local walls = style == "smooth" and 1 or 0
  local axis, cells = AXES[get(p, "view_across")], samples - walls
  local kept = math.max(math.floor(cells * (1 - get(p, "view_cut")) + 0.5), 1)
  local size, to = { samples, samples, samples }, { half, half, half }
  size[axis], to[axis] = kept + walls, half * (2 * kept / cells - 1)
  return {
    size = size,
    from = { -half, -half, -half },
    to = to,
    style = style,
    level = get(p, "view_level"),
    w = field:dimensions() == 4 and p.time or nil,
  }
end

---The solid as it is shown, without its colours.
---@param field nb.Field
---@param p table
---@param samples? integer In place of `view_samples`.
---@return nb.Mesh
function solid_view.mesh(field, p, samples)
  return native.mesh.surface(field, options_for(field, p, samples or get(p, "view_samples")))
end

---@param half number
---@return nb.SceneLines
local function outline_of(half)
  local points = {}
  for edge = 0, 11 do
    for along = -1, 1, 2 do
      local point, axis = {}, edge // 4
      point[axis + 1] = along * half
      point[(axis + 1) % 3 + 1], point[(axis + 2) % 3 + 1] =
        (edge % 2 * 2 - 1) * half, (edge % 4 // 2 * 2 - 1) * half
      table.move(point, 1, 3, #points + 1, points)
    end
  end
  return { points = points, mode = "segments", color = OUTLINE, width = 1 }
end

local scene_of = caching.cached(function(p, field)
  local samples, side, across = get(p, "view_samples"), get(p, "view_box"), get(p, "view_across")
  local options, range = options_for(field, p, samples), nil
  local lowest = values_in_box(field, side)[1]
  if get(p, "view_cut") > 0 and lowest < options.level then
    range = { lowest, options.level }
    local face = options.to[AXES[across]] - side / samples * (options.style == "smooth" and 1e-4 or 1)
    options.color = (native.field[across] - face):select(field:ramp(RAMP, { range = range }), STONE)
  end
  options.occlusion = true
  local material = { color = range and "#ffffff" or STONE, gloss = 0.2 }
  local mesh, half = native.mesh.surface(field, options), side / 2
  local scene =
    room.scene { { name = "solid", mesh = mesh, material = material }, outline_of(half), light = LIGHT }
  scene.camera = framing.camera({ { { -half, -half, -half }, { half, half, half } } }, TURN, TILT)
  scene.floor, scene.occlusion = { height = -half }, nil
  return scene, range
end)

---@param canvas nb.Image
---@param range number[]
local function draw_key(canvas, range)
  local width, height = canvas:size()
  local box = { left = width - 86, width = 0, top = 26, height = math.min(160, height - 52) }
  canvas:rect(box.left, box.top - 14, 74, box.height + 28, { fill = theme.panel, radius = 6 })
  require("noisebox.plot.map").draw_bar(canvas, box, { ramp = RAMP, range = range })
end

---@param canvas nb.Image
---@param field nb.Field
---@param p table
---@return table shown
function solid_view.draw(canvas, field, p)
  local scene, range = scene_of(p, field)
  local shown = scene_view.scene(canvas, scene, p)
  if range then draw_key(canvas, range) end
  if scene.objects[1].mesh:counts() == 0 then
    local width, height = canvas:size()
    local style = { fill = theme.text, size = 15, align = "center", anchor = "middle" }
    canvas:text("Nothing in the box is below the level", width / 2, height / 2, style)
  end
  local values = values_in_box(field, get(p, "view_box"))
  shown.field = field
  shown.controls = {
    { name = "view_as" },
    { name = "view_level", min = values[1], max = values[2] },
    { name = "view_cut" },
    { name = "view_box", min = 0.5, max = 16, step = 0.5 },
    { name = "view_across" },
    { name = "view_samples" },
  }
  return shown
end

return solid_view
