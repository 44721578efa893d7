-- Draws a step: small for the margin, or large beside its histogram.
local lazy = require "noisebox.core.lazy"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"
local trace = require("app.host").trace

---@module "noisebox.plot"
local plot = lazy "noisebox.plot"

local drawing = {}

local GAP, HISTOGRAM = 14, { 190, 110 }
local LABELS = 70 -- pixels beside a map, for its axis and its colour bar
local CHANNELS = { { "red", "#ff7b72" }, { "green", "#7fd48a" }, { "blue", "#6cb4ff" } }

---Draws an image as large as fits in the middle of a box.
---@param canvas nb.Image
---@param image nb.Image
---@param box number[]
---@return number[] taken
local function fit(canvas, image, box)
  local width, height = image:size()
  local scale = math.min(box[3] / width, box[4] / height)
  width, height = math.max(scale * width, 4), math.max(scale * height, 4)
  local x, y = box[1] + (box[3] - width) // 2, box[2] + (box[4] - height) // 2
  canvas:rect(x, y, width, height, { fill = theme.control })
  canvas:image(image, x, y, { width = width, height = height, smooth = scale < 3 })
  return { x, y, width, height }
end

---@param canvas nb.Image
---@param look steps.Look
---@param box number[]
function drawing.small(canvas, look, box)
  fit(canvas, look.image or assert(look.grid):image { ramp = "viridis" }, box)
end

---@param canvas nb.Image
---@param grid nb.Grid
---@param map number[]
---@param bars number[]
---@return number[] picture
---@return string range
local function draw_numbers(canvas, grid, map, bars)
  local stats, width, height = grid:stats(), grid:size()
  local from, to = grid:extent()
  if stats.count == 0 then return fit(canvas, grid:image(), map), "no finite values" end
  local shown = math.max(width, height) > 1025 and trace.thin(grid, 1025) or grid
  local range = stats.min < stats.max and { stats.min, stats.max } or { stats.min - 1, stats.max + 1 }
  local picture
  if from[1] ~= to[1] and from[2] ~= to[2] and width > 1 and height > 1 then
    local aspect = math.abs((to[1] - from[1]) / (to[2] - from[2]))
    local spare = math.max(0, map[3] - math.max(1, aspect) * map[4] - LABELS) // 2
    local box = { map[1] + spare, map[2], map[3] - 2 * spare, map[4] }
    local axes = plot.heatmap(canvas, shown, { box = box, range = range, smooth = width > 64 })
    picture = { axes.left, axes.top, axes.width, axes.height }
  else
    picture = fit(canvas, shown:image { ramp = "viridis", range = range }, map)
  end
  local function color(value)
    return native.color.ramp("viridis", (value - range[1]) / (range[2] - range[1]))
  end
  plot.histogram(canvas, grid, { box = bars, title = "Histogram", color = color, x = { range = range } })
  local text = ("from %.4g to %.4g, mean %.4g"):format(stats.min, stats.max, stats.mean)
  return picture, text .. (stats.voids > 0 and (", %d voids"):format(stats.voids) or "")
end

---@param canvas nb.Image
---@param image nb.Image
---@param map number[]
---@param bars number[]
---@return number[] picture
---@return string range
local function draw_colors(canvas, image, map, bars)
  local grids, samples = { trace.split_channels(image) }, {}
  for index, channel in ipairs(CHANNELS) do
    samples[index] = { values = grids[index], label = channel[1], color = channel[2], outline = true }
  end
  plot.histogram(canvas, samples, { box = bars, x = { range = { 0, 1 } } })
  local ranges = tables.map(samples, function(sample)
    local stats = sample.values:stats()
    return ("%s %.2f to %.2f"):format(sample.label, stats.min, stats.max)
  end)
  return fit(canvas, image, map), table.concat(ranges, ", ")
end

---Fills the canvas with the picture and, beside it or below, whichever leaves it larger, the histogram.
---@param canvas nb.Image
---@param look steps.Look
---@return number[] picture Its box.
---@return string range
function drawing.large(canvas, look)
  local width, height = canvas:size()
  local wide, tall = math.max(HISTOGRAM[1], width // 4), math.max(HISTOGRAM[2], height // 4)
  local map, bars = { 0, 0, width, height - tall - GAP }, { 0, height - tall, width, tall }
  if width - wide - 100 > height - tall then
    tall = math.min(height, wide)
    map, bars = { 0, 0, width - wide - GAP, height }, { width - wide, (height - tall) // 2, wide, tall }
  end
  if look.image then return draw_colors(canvas, look.image, map, bars) end
  return draw_numbers(canvas, assert(look.grid), map, bars)
end

return drawing
