-- Draws a grid's charts: the octave graph along a cross-section, and the histogram with its statistics.

local expect = require "noisebox.ui.expect"
local plot = require "noisebox.plot"
local theme = require "noisebox.text.theme"
local ticks = require "noisebox.plot.ticks"

local charts = {}

---Where a chart's data lies, and what to say of the x that the pointer is at.
---@alias app.Readout { axes: nb.Axes, text: fun(x: number): nb.Markup }

local BELOW, ABOVE = "#4f9fcb", "#91b964"
local NAMED_BOUNDS = { { math.sqrt(2) / 2, "√2/2" }, { math.sqrt(3) / 2, "√3/2" } }

---Three significant digits, and never an exponent for everyday heights.
---@param value number
---@return string
function charts.brief(value)
  local size = math.abs(value)
  if size ~= size or size >= 1e6 or size < 1e-4 then return ("%.3g"):format(value) end
  return (size >= 100 and "%.0f" or size >= 10 and "%.1f" or size >= 1 and "%.2f" or "%.3f"):format(value)
end

---@param probe { value: number, x: number, y: number }
---@return nb.Markup
function charts.probed(probe)
  local value = type(probe.value) == "string" and probe.value or charts.brief(probe.value)
  return ("`%s` at `%s, %s`"):format(value, charts.brief(probe.x), charts.brief(probe.y))
end

---@param bound number
---@return [number, string]
local function bound_tick(bound)
  for _, named in ipairs(NAMED_BOUNDS) do
    if math.abs(math.abs(bound) - named[1]) < 1e-5 then
      return { bound, (bound < 0 and "-" or "") .. named[2] }
    end
  end
  return { bound, charts.brief(bound) }
end

---@param parts nb.WorkbenchParts
---@param y number
---@param samples integer
---@return nb.Series[] series
---@return string? note
local function section_series(parts, y, samples)
  local grid = parts.grid --[[@as nb.Grid]]
  local from, to = grid:extent()
  local columns, rows = grid:size()
  local list, xs, ys, sum, first_too_fine = {}, {}, {}, {}, nil
  local row =
    math.max(0, math.min(rows - 1, math.floor((y - from[2]) / (to[2] - from[2]) * (rows - 1) + 0.5)))
  samples = parts.octaves and samples or math.min(samples, columns)
  for index = 1, samples do
    local share = (index - 1) / (samples - 1)
    xs[index], ys[index] = from[1] + (to[1] - from[1]) * share, y
    sum[index] = parts.octaves and 0 or grid:get(math.floor(share * (columns - 1) + 0.5), row)
  end
  for number, octave in ipairs(parts.octaves and parts.octaves() or {}) do
    local heights = octave.field:sample_points(xs, ys)
    for index, height in ipairs(heights) do
      sum[index] = sum[index] + height
    end
    local too_fine = octave.frequency * math.abs(to[1] - from[1]) / (columns - 1) > 0.5
    first_too_fine = first_too_fine or too_fine and number or nil
    list[number] =
      { x = xs, y = heights, label = tostring(number), width = 1, dash = too_fine and { 2, 2 } or nil }
  end
  list[#list + 1] = { x = xs, y = sum, label = parts.octaves and "sum", color = theme.bright, width = 1.75 }
  return list, first_too_fine and (samples < 240 and "dashed: too fine" or "dashed: too fine for the grid")
end

---@param canvas nb.Image
---@param parts nb.WorkbenchParts
---@param stats nb.Stats
---@param probe table?
---@param box number[]
---@param steady plot.SteadyAxes
---@return app.Readout
function charts.section(canvas, parts, stats, probe, box, steady)
  local from, to = parts.grid:extent()
  local y = probe and probe.y or (from[2] + to[2]) / 2
  local series, note = section_series(parts, y, math.max(2, math.floor(box[3] * 0.6)))
  local low, high = stats.min, stats.max
  if parts.octaves then
    high = math.max(-low, high)
    low = -high
  end
  local range = parts.reach and { -parts.reach, parts.reach }
    or steady:range("section", ticks.enclose(low, high), low, high)
  local axes = plot.line(canvas, series, {
    box = box,
    title = parts.octaves and "Octave graph" or "Cross\\-section",
    note = note or not parts.octaves and "at $y$ = " .. charts.brief(y) or nil,
    x = { range = { from[1], to[1] }, ticks = false },
    y = { range = range },
    marks = probe and { { x = probe.x, color = theme.muted } },
  })
  local function text(x)
    local sum = series[#series].y
    local value = sum[math.floor((x - from[1]) / (to[1] - from[1]) * (#sum - 1) + 1.5)]
    return charts.probed { value = value, x = x, y = y }
  end
  return { axes = axes, text = text }
end

---The histogram's axis spans the given or the proven range, unless the values would be lost in that.
---@param parts nb.WorkbenchParts
---@param stats nb.Stats
---@param proven number[]
---@param steady plot.SteadyAxes
---@return nb.AxisOptions
local function value_axis(parts, stats, proven, steady)
  local low, high =
    table.unpack(parts.range and expect.numbers(parts.range, "a workbench's range", 2) or proven)
  if not (low < high and (parts.range or high - low < 8 * (stats.max - stats.min))) then
    return { range = steady:range("values", ticks.enclose(stats.min, stats.max), stats.min, stats.max) }
  end
  local range = { low - (high - low) * 0.06, high + (high - low) * 0.06 }
  range = parts.range and range or steady:range("values", range, stats.min, stats.max)
  local middle = low < 0 and high > 0 and 0 or (low + high) / 2
  return {
    range = range,
    ticks = low >= range[1] and high <= range[2] and { bound_tick(low), middle, bound_tick(high) } or nil,
  }
end

---@param grid nb.Grid
---@param stats nb.Stats
---@param bins integer
---@param range number[]
---@param steady plot.SteadyAxes
---@return nb.AxisOptions
local function share_axis(grid, stats, bins, range, steady)
  local counts = grid:histogram { bins = bins, range = range }
  local tallest = math.max(1, table.unpack(counts)) / stats.count
  return { range = steady:range("shares", { 0, 1.2 * tallest }, 0, tallest), ticks = false }
end

---@param canvas nb.Image
---@param parts nb.WorkbenchParts
---@param stats nb.Stats
---@param box number[]
---@param steady plot.SteadyAxes
---@return app.Readout
function charts.histogram(canvas, parts, stats, box, steady)
  local marks, brief = {}, charts.brief
  local note = ("%s to %s · mean\u{a0}%s\u{a0}·\u{a0}σ\u{a0}%s"):format(
    brief(stats.min),
    brief(stats.max),
    brief(math.abs(stats.mean) < stats.std / 200 and 0 or stats.mean),
    brief(stats.std)
  )
  if box[3] < 260 then note = note:gsub(" · ", "   "):gsub("\u{a0}·\u{a0}", "   ") end
  local low, high = -math.huge, math.huge
  if parts.field then
    low, high = parts.field:range()
  end
  local x, bins = value_axis(parts, stats, { low, high }, steady), math.max(8, math.floor(box[3] / 14) * 2)
  if low < high and low >= x.range[1] and high <= x.range[2] then
    marks = { { x = low }, { x = high, label = box[3] > 260 and "proven" or nil } }
  elseif high - low < math.huge then
    note = ("%s · proven %s to %s"):format(note, brief(low), brief(high))
  end
  local axes = plot.histogram(canvas, parts.grid, {
    box = box,
    title = "Histogram",
    note = note,
    bins = bins,
    color = function(value)
      return parts.level and value >= parts.level and ABOVE or BELOW
    end,
    x = x,
    y = share_axis(parts.grid, stats, bins, x.range, steady),
    marks = marks,
  })
  local function text(value)
    local below = value > stats.min and parts.grid:histogram({ bins = 1, range = { stats.min, value } })[1]
      or 0
    return ("`%.1f%%` lies below `%s`"):format(100 * below / stats.count, brief(value))
  end
  return { axes = axes, text = text }
end

---@param parts nb.WorkbenchParts
---@return boolean
function charts.apply_to(parts)
  if parts.charts == false or not parts.grid then return false end
  local columns, rows = parts.grid:size()
  local from, to = parts.grid:extent()
  return columns > 1 and rows > 1 and from[1] ~= to[1] and from[2] ~= to[2]
end

return charts
