-- Heat maps and contour plots of a grid, and their colour bar.

local arguments = require "noisebox.core.arguments"
local axes = require "noisebox.plot.axes"
local expect = require "noisebox.ui.expect"
local native = require "noisebox.native"
local theme = require "noisebox.text.theme"
local ticks = require "noisebox.plot.ticks"

local map = {}

local BAR_ROOM, BAR_WIDTH = 66, 10

---@class nb.HeatmapOptions: nb.PlotOptions
---@field ramp? nb.Ramp Default "viridis".
---@field range? [number, number] The values at the ramp's ends; by default the grid's least and greatest.
---@field smooth? boolean False shows the samples as squares; default true.
---@field bar? boolean False leaves out the colour bar.
---@field stretch? boolean Fills the box instead of keeping the rectangle's proportions.

---@class nb.ContourPlotOptions: nb.HeatmapOptions
---@field levels? integer|number[] About how many round levels (default 10), or the levels themselves.
---@field fill? boolean Draws the heat map under the lines.
---@field color? nb.Color Of the lines; by default they follow the ramp, or are white over a fill.
---@field width? number Of the lines; default 1.25.

---@param contours boolean
---@return table
function map.options(contours)
  local own = {
    ramp = { default = "viridis" },
    range = { type = "table" },
    smooth = { type = "boolean", default = true },
    bar = { type = "boolean", default = true },
    stretch = { type = "boolean" },
  }
  if contours then
    own.levels, own.fill, own.color = { default = 10 }, { type = "boolean" }, { type = "color" }
    own.width = { type = "number", min = 0, max = 1000, default = 1.25 }
  end
  return own
end

---@param canvas nb.Image
---@param frame { left: number, top: number, width: number, height: number } It stands to the right of this.
---@param chart table Its `ramp` and `range`.
function map.draw_bar(canvas, frame, chart)
  local left, low, high = frame.left + frame.width + 10, chart.range[1], chart.range[2]
  local levels = native.grid.new(1, 128):map(function(_, _, j)
    return 1 - j / 127
  end)
  local place = { width = BAR_WIDTH, height = frame.height, radius = 2 }
  canvas:image(levels:image { ramp = chart.ramp }, left, frame.top, place)
  local style = { size = 11, font = "mono", fill = theme.muted, anchor = "middle" }
  for _, value in ipairs(ticks.readable(low, high, math.max(2, frame.height / 30))) do
    local y = frame.top + frame.height * (high - value) / (high - low)
    canvas:text(ticks.format(value, high - low), left + BAR_WIDTH + 5, y, style)
  end
end

---@param canvas nb.Image
---@param frame nb.Axes
---@param grid nb.Grid
---@param chart table
local function draw_colors(canvas, frame, grid, chart)
  local columns, rows = grid:size()
  local left, top = frame:to_canvas(grid:position(-0.5, -0.5))
  local right, bottom = frame:to_canvas(grid:position(columns - 0.5, rows - 0.5))
  canvas:translate(left, top)
  canvas:scale((right - left) / columns, (bottom - top) / rows)
  canvas:image(grid:image { ramp = chart.ramp, range = chart.range }, 0, 0, { smooth = chart.smooth })
end

---@param canvas nb.Image
---@param frame nb.Axes
---@param grid nb.Grid
---@param chart table
local function draw_contours(canvas, frame, grid, chart)
  local low, high, levels = chart.range[1], chart.range[2], chart.levels
  if type(levels) == "number" then levels = ticks.between(low, high, math.min(levels, 500)) end
  for _, contour in ipairs(grid:contours(levels)) do
    local points = {}
    for at = 1, #contour, 2 do
      points[at], points[at + 1] = frame:to_canvas(contour[at], contour[at + 1])
    end
    local color = chart.color
      or chart.fill and "#ffffffa0"
      or native.color.ramp(chart.ramp, (contour.level - low) / (high - low))
    canvas:polyline(points, { stroke = color, width = chart.width })
  end
end

---@param canvas nb.Image
---@param grid nb.Grid
---@param chart table Options that have been read; with `levels` it is a contour plot.
---@return nb.Axes
function map.draw(canvas, grid, chart)
  local from, to = arguments.expect(grid, "what a map plots", "grid"):extent()
  if not chart.range then
    local stats = grid:stats()
    local level = stats.count > 0 and stats.min or 0
    chart.range = stats.min < stats.max and { stats.min, stats.max } or ticks.enclose(level, level)
  end
  expect.numbers(chart.range, "a plot's range", 2)
  local filled = chart.fill or not chart.levels
  local has_bar = chart.bar and (filled or not chart.color)
  local content = { x = { from[1], to[1] }, y = { to[2], from[2] }, margin = has_bar and BAR_ROOM or 2 }
  content.ruled, content.aspect =
    false, not chart.stretch and math.abs((to[1] - from[1]) / (to[2] - from[2])) or nil
  function content.draw(_, frame)
    canvas:clip(frame.left, frame.top, frame.width, frame.height)
    canvas:push()
    if filled then draw_colors(canvas, frame, grid, chart) end
    canvas:pop()
    if chart.levels then draw_contours(canvas, frame, grid, chart) end
    if not filled then
      canvas:rect(frame.left, frame.top, frame.width, frame.height, { stroke = theme.track, width = 2 })
    end
  end
  local frame = axes.draw(canvas, chart, content)
  if has_bar then map.draw_bar(canvas, frame, chart) end
  return frame
end

return map
