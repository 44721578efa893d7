-- Shows a field as a map with axes, sampled afresh as the camera pans and zooms.
local nb = require "noisebox"
local theme = require "noisebox.ui.theme"

local map = {}

local SPAN = 4 -- units from the map's top to its bottom
local PADDING = 16

local sample = nb.cached(function(p, field, columns, rows, z)
  local tall = SPAN / (p.camera_zoom or 1)
  local wide = tall * columns / rows
  local x = SPAN * columns / rows / 2 + (p.camera_pan_x or 0) * tall
  local y = SPAN / 2 - (p.camera_pan_y or 0) * tall
  local from, to = { x - wide / 2, y - tall / 2 }, { x + wide / 2, y + tall / 2 }
  return field:sample { size = { columns, rows }, from = from, to = to, z = z }
end)

---Samples the part of a field that a map of these proportions shows.
---@param field nb.Field
---@param p table
---@param columns integer
---@param rows integer
---@return nb.Grid
function map.sample(field, p, columns, rows)
  return sample(p, field, columns, rows, field:dimensions() == 3 and p.time or nil)
end

---@param canvas nb.Image
---@param field nb.Field
---@param p table
---@return table shown
function map.draw(canvas, field, p)
  local width, height = canvas:size()
  local _, _, scale = canvas:pixel_size()
  local box = { PADDING, PADDING, math.max(width - 2 * PADDING, 1), math.max(height - 2 * PADDING, 1) }
  local columns, rows =
    math.ceil(scale * math.max(box[3] - 100, 16)), math.ceil(scale * math.max(box[4] - 24, 16))
  local z = field:dimensions() == 3 and p.time or nil
  local grid = map.sample(field, p, columns, rows)
  canvas:rect(0, 0, width, height, { fill = theme.panel })
  local axes = nb.plot.heatmap(canvas, grid, { box = box })
  local function probe(x, y)
    if x < axes.left or y < axes.top or x > axes.left + axes.width or y > axes.top + axes.height then
      return
    end
    x, y = axes:from_canvas(x, y)
    return field(x, y, z), x, y
  end
  return { grid = grid, field = field, probe = probe }
end

return map
