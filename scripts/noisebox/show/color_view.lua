-- Shows a colour field as a picture that fills the canvas, sampled afresh as the camera pans and zooms.
local caching = require "noisebox.sketch.caching"
local map_view = require "noisebox.show.map_view"
local native = require "noisebox.native"

local color_view = {}

local SQUARE, DARK, LIGHT = 10, "#24262c", "#34373f" -- of the chequerboard that shows through

---The options that sample the middle of each pixel of a picture of this size.
---@param color nb.ColorField
---@param p table
---@param columns integer
---@param rows integer
---@return nb.ColorSampleOptions
function color_view.sampling(color, p, columns, rows)
  local from, to = map_view.rectangle(p, columns, rows)
  local half = (to[2] - from[2]) / rows / 2
  return {
    size = { columns, rows },
    from = { from[1] + half, from[2] + half },
    to = { to[1] - half, to[2] - half },
    z = color:dimensions() > 2 and p.time or nil,
  }
end

local sample = caching.cached(function(p, color, columns, rows)
  local sampling = color_view.sampling(color, p, columns, rows)
  return color:sample(sampling), sampling
end)

---@param canvas nb.Image
local function draw_chequerboard(canvas)
  local width, height = canvas:size()
  local columns, rows = math.ceil(width / SQUARE), math.ceil(height / SQUARE)
  local squares = ((native.field.x + native.field.y + 0.5) % 2):above(1)
  local board = squares:sample { size = { columns, rows }, to = { columns, rows }, endpoint = false }
  local place = { width = columns * SQUARE, height = rows * SQUARE, smooth = false }
  canvas:image(board:image { ramp = { DARK, LIGHT }, range = { 0, 1 } }, 0, 0, place)
end

---@param canvas nb.Image
---@param color nb.ColorField
---@param p table
---@return table shown
function color_view.draw(canvas, color, p)
  local width, height = canvas:size()
  local columns, rows, scale = canvas:pixel_size()
  if columns == 0 or rows == 0 then return { color_field = color } end
  local image, sampling = sample(p, color, columns, rows)
  if not color:is_opaque() then
    draw_chequerboard(canvas)
  else
    canvas:rect(0, 0, width, height, { fill = DARK }) -- for its voids
  end
  canvas:image(image, 0, 0, { width = columns / scale, height = rows / scale })
  local from, to = map_view.rectangle(p, columns, rows)
  local function probe(x, y)
    x, y = from[1] + (to[1] - from[1]) * x / width, from[2] + (to[2] - from[2]) * y / height
    local r, g, b, a = color(x, y, sampling.z)
    if r + g + b + a >= 0 then return native.color.rgb(r, g, b, a), x, y end
  end
  return { color_field = color, sampling = sampling, probe = probe }
end

return color_view
