-- Shows a field as a map with axes, sampled afresh as the camera pans and zooms.
local caching = require "noisebox.sketch.caching"
local theme = require "noisebox.text.theme"

local map_view = {}

local SPAN = 4 -- units from the map's top to its bottom
local PADDING, SLICES = 16, 12

---The part of the plane that the camera has in view.
---@param p table
---@param columns integer
---@param rows integer
---@return number[] from
---@return number[] to
function map_view.rectangle(p, columns, rows)
  local tall = SPAN / (p.camera_zoom or 1)
  local wide = tall * columns / rows
  local x = SPAN * columns / rows / 2 + (p.camera_pan_x or 0) * tall
  local y = SPAN / 2 - (p.camera_pan_y or 0) * tall
  return { x - wide / 2, y - tall / 2 }, { x + wide / 2, y + tall / 2 }
end

local sample = caching.cached(function(p, field, columns, rows, z)
  local from, to = map_view.rectangle(p, columns, rows)
  return field:sample { size = { columns, rows }, from = from, to = to, z = z }
end)

---Samples the part of a field that a map of these proportions shows.
---@param field nb.Field
---@param p table
---@param columns integer
---@param rows integer
---@return nb.Grid
function map_view.sample(field, p, columns, rows)
  return sample(p, field, columns, rows, field:dimensions() > 2 and p.time or nil)
end

---The extremes of several slices of a 3D field, over the map's rectangle.
local range_over_time = caching.cached(function(field, from, to)
  local low, high = math.huge, -math.huge
  for slice = 0, SLICES - 1 do
    local stats = field:sample({ size = 40, from = from, to = to, z = 0.13 + slice * 0.618 }):stats()
    if stats.count > 0 then
      low, high = math.min(low, stats.min), math.max(high, stats.max)
    end
  end
  return { low, high }
end)

---Keeps a value's colour from changing as time passes, unless the field has drifted far from where it began.
---@param field nb.Field
---@param grid nb.Grid
---@return number[]?
local function steady_range(field, grid)
  local range, stats = range_over_time(field, grid:extent()), grid:stats()
  local slack = (range[2] - range[1]) / 4
  return slack > 0 and stats.min >= range[1] - slack and stats.max <= range[2] + slack and range or nil
end

---@param canvas nb.Image
---@param field nb.Field
---@param p table
---@return table shown
function map_view.draw(canvas, field, p)
  local width, height = canvas:size()
  local _, _, scale = canvas:pixel_size()
  local box = { PADDING, PADDING, math.max(width - 2 * PADDING, 1), math.max(height - 2 * PADDING, 1) }
  local columns, rows =
    math.ceil(scale * math.max(box[3] - 100, 16)), math.ceil(scale * math.max(box[4] - 24, 16))
  local z = field:dimensions() > 2 and p.time or nil
  local grid = map_view.sample(field, p, columns, rows)
  canvas:rect(0, 0, width, height, { fill = theme.panel })
  local axes =
    require("noisebox.plot").heatmap(canvas, grid, { box = box, range = z and steady_range(field, grid) })
  local function probe(x, y)
    if x < axes.left or y < axes.top or x > axes.left + axes.width or y > axes.top + axes.height then
      return
    end
    x, y = axes:from_canvas(x, y)
    return field(x, y, z), x, y
  end
  return { grid = grid, field = field, probe = probe }
end

return map_view
