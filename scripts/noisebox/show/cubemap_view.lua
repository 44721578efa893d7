-- Shows a cube map on a globe, beside its unfolded faces.
local caching = require "noisebox.sketch.caching"
local fields = require "noisebox.volume.fields"
local framing = require "noisebox.scenery.framing"
local halves = require "noisebox.show.halves"
local native = require "noisebox.native"
local scene_view = require "noisebox.show.scene_view"
local sheets = require "noisebox.volume.sheets"
local support = native.support

local cubemap_view = {}

local RAMP = "viridis"
local BACKDROP = { top = "#2c3442", bottom = "#1d2129" }
local LIGHT = { strength = 0.45, ambient = 0.7, color = "#ffffff", sky = "#ffffff", ground = "#b0b0b0" }
local LEAST_SEGMENTS, MOST_SEGMENTS = 64, 256

local pictures_of = caching.cached(function(cube)
  local color = fields.of_cubemap(cube) --[[@as any]]
  local cross = support.volumes.arrange(cube, sheets.CROSS.columns, sheets.CROSS.cells):slice(0)
  if native.type(cross) == "grid" then
    local stats = cube:stats()
    local style = { ramp = RAMP, range = stats.min < stats.max and { stats.min, stats.max } or { 0, 1 } }
    color, cross = color:ramp(RAMP, { range = style.range }), cross:image(style)
  end
  local globe =
    native.mesh.globe { segments = math.min(math.max(cube:size(), LEAST_SEGMENTS), MOST_SEGMENTS) }
  local scene =
    { objects = { { mesh = globe:paint(color) } }, light = LIGHT, backdrop = BACKDROP, shadows = false }
  scene.camera = framing.camera({ { { -0.42, -0.42, -0.42 }, { 0.42, 0.42, 0.42 } } }, 28, 24)
  return scene, cross
end)

---@param canvas nb.Image
---@param cube nb.Cubemap
---@param cross nb.Image
local function draw_faces(canvas, cube, cross)
  local box = halves.titled(canvas, ("Six faces of %d × %d"):format(cube:size(), cube:size()))
  local left, top, width = table.unpack(halves.fit(canvas, cross, box))
  local side = width / sheets.CROSS.columns
  for i, face in ipairs(sheets.CROSS.cells) do
    local x, y = left + (i - 1) % sheets.CROSS.columns * side, top + (i - 1) // sheets.CROSS.columns * side
    if face and side >= 48 then
      canvas:rect(x + 4, y + 4, 24, 17, { fill = "#000000a0", radius = 4 })
      local style = { fill = "#ffffff", size = 11, font = "mono", align = "center", anchor = "middle" }
      canvas:text(sheets.FACES[face + 1], x + 16, y + 12.5, style)
    end
  end
end

---@param canvas nb.Image
---@param cube nb.Cubemap
---@param p table
---@return table shown
function cubemap_view.draw(canvas, cube, p)
  local scene, cross = pictures_of(cube)
  local globe, faces = halves.boxes(canvas, true)
  local shown = globe and canvas:within(globe[1], globe[2], globe[3], globe[4], scene_view.scene, scene, p)
    or {}
  canvas:within(faces[1], faces[2], faces[3], faces[4], draw_faces, cube, cross)
  shown.samples = cube
  return shown
end

return cubemap_view
