-- Shows whatever a script returns in the natural way.
local deferred = require "noisebox.core.deferred"
local expect = require("noisebox.core.arguments").expect
local map_view = require "noisebox.show.map_view"
local native = require "noisebox.native"
local scene_view = require "noisebox.show.scene_view"
local view_params = require "noisebox.sketch.view_params"
local support = native.support

---@class nb.show
local show = {}

---What was drawn, for the workbench's charts and for drawing over it.
---@class nb.Shown
---@field kind "field"|"color field"|"grid"|"volume"|"cubemap"|"image"|"mesh"|"scene"
---@field samples? nb.Volume|nb.Cubemap
---@field grid? nb.Grid The samples on view.
---@field field? nb.Field What they were sampled from.
---@field color_field? nb.ColorField
---@field sampling? nb.SampleOptions Of the colour field.
---@field level? number Of the water.
---@field terrain? nb.Terrain
---@field scene? nb.Scene With the camera that was used.
---@field controls? { name: string, min: number?, max: number?, step: number? }[] The `view_` parameters that bear on
---it, with the ranges for their sliders.
---@field probe? fun(x: number, y: number): (number|nb.Color)?, number?, number? What is under a point of the canvas,
---then its x and y in the grid's rectangle.

local BACKDROP = "#24262c"
local DRAWERS

---@param thing any
---@return string? kind
local function kind_of(thing)
  if type(thing) == "table" then return (thing.objects or thing.lines or thing.camera) and "scene" or nil end
  local kind = native.type(thing)
  return DRAWERS[kind] and kind or nil
end

---@param canvas nb.Image
---@param image nb.Image
---@param p table
---@return table
local function draw_image(canvas, image, p)
  local width, height = canvas:size()
  local own_width, own_height = image:size()
  local scale = math.min(width / own_width, height / own_height) * (p.camera_zoom or 1)
  local x = (width - scale * own_width) / 2 - (p.camera_pan_x or 0) * height
  local y = (height - scale * own_height) / 2 + (p.camera_pan_y or 0) * height
  canvas:rect(0, 0, width, height, { fill = BACKDROP })
  canvas:image(image, x, y, { width = scale * own_width, height = scale * own_height, smooth = scale < 4 })
  return {}
end

---@param canvas nb.Image
---@param field nb.Field
---@param p table
---@return table
local function draw_field(canvas, field, p)
  if field:dimensions() < 3 then return map_view.draw(canvas, field, p) end
  if view_params.asks_for_solid(p) then return require("noisebox.show.solid_view").draw(canvas, field, p) end
  local shown = map_view.draw(canvas, field, p)
  shown.controls = { { name = "view_as" } }
  return shown
end

DRAWERS = {
  ["color field"] = deferred("noisebox.show.color_view", "draw"),
  volume = deferred("noisebox.show.volume_view", "draw"),
  cubemap = deferred("noisebox.show.cubemap_view", "draw"),
  field = draw_field,
  image = draw_image,
  grid = scene_view.grid,
  mesh = scene_view.mesh,
  scene = scene_view.scene,
}

---Says whether `show.draw` takes this.
---@param thing any
---@return boolean
function show.can_draw(thing)
  if type(thing) == "table" and thing.show then
    return type(thing.show) == "function" or kind_of(thing.show) ~= nil
  end
  return kind_of(thing) ~= nil
end

---Fills the canvas with a field as a map, a grid as terrain on the plinth, or a colour field, image, mesh or scene as
---itself. Any other table is shown by its `show`: one of those, or a function from the table and the parameters to
---one.
---@param canvas nb.Image
---@param thing any
---@param frame? table Its parameters move the camera, and its time is the z of a field that has one.
---@return nb.Shown
function show.draw(canvas, thing, frame)
  expect(canvas, "the canvas", "image")
  local p = frame and expect(expect(frame, "the frame", "table").params, "its params", "table") or {}
  if type(thing) == "table" and thing.show then
    thing = type(thing.show) == "function" and thing:show(p) or thing.show
  end
  local kind = kind_of(thing)
  if not kind then
    support.fail(("cannot show %s: give a field, grid, image, mesh or scene"):format(support.describe(thing)))
  end
  local shown = DRAWERS[kind](canvas, thing, p)
  shown.kind = kind
  return shown
end

return show
