-- A plot's two scales: from values to places on the canvas, and where their ticks fall.

local arguments = require "noisebox.core.arguments"
local expect = require "noisebox.ui.expect"
local methods = require "noisebox.core.methods"
local ticks = require "noisebox.plot.ticks"

local scales = {}

---@class plot.Scales
---@field x table An nb.AxisOptions that has been read.
---@field y table

---Where a plot's data lies on the canvas, for drawing more on it.
---@class nb.Axes: plot.Scales
---@field left number
---@field top number
---@field width number
---@field height number
local Axes = {}
methods(Axes, "a pair of axes")

---How far along an axis a value lies, from 0 to 1.
---@param axis table
---@param value number
---@return number
function scales.share(axis, value)
  local low, high = axis.range[1], axis.range[2]
  if axis.log then return math.log(value / low) / math.log(high / low) end
  return (value - low) / (high - low)
end

---The value that lies a share of the way along an axis.
---@param axis table
---@param part number
---@return number
function scales.value_at(axis, part)
  local low, high = axis.range[1], axis.range[2]
  return axis.log and low * math.exp(part * math.log(high / low)) or low + part * (high - low)
end

---Gives the place on the canvas of a point of the data.
---@param x number
---@param y number
---@return number x
---@return number y
function Axes:to_canvas(x, y)
  return self.left + scales.share(self.x, x) * self.width,
    self.top + (1 - scales.share(self.y, y)) * self.height
end

---Gives the point of the data at a place on the canvas.
---@param x number
---@param y number
---@return number x
---@return number y
function Axes:from_canvas(x, y)
  return scales.value_at(self.x, (x - self.left) / self.width),
    scales.value_at(self.y, 1 - (y - self.top) / self.height)
end

---Gives one half of `to_canvas` as a function that is quick enough for every point of a curve.
---@param axes nb.Axes
---@param name "x"|"y"
---@return fun(value: number): number
function scales.placer(axes, name)
  local axis, start, length = axes[name], axes.left, axes.width
  if name == "y" then
    start, length = axes.top + axes.height, -axes.height
  end
  local low, span, log = axis.range[1], axis.range[2] - axis.range[1], axis.log
  return function(value)
    return start + (log and scales.share(axis, value) or (value - low) / span) * length
  end
end

---@param given nb.AxisOptions?
---@param name string
---@param range [number, number] Used when none is given.
---@return table
local function read_axis(given, name, range)
  local axis = arguments.read(given, "a plot's " .. name, {
    range = { type = "table", default = range },
    label = { type = "string" },
    ticks = { list = true },
    log = { type = "boolean" },
  })
  local low, high = table.unpack(expect.numbers(axis.range, "a plot's " .. name .. " range", 2))
  if low == high then expect.fail("the ends of a plot's %s range must differ, but both are %g", name, low) end
  if axis.log and math.min(low, high) <= 0 then
    expect.fail("a logarithmic %s axis must lie above 0", name)
  end
  return axis
end

---@param axis table
---@param most number
---@return [number, string][]
function scales.ticks(axis, most)
  local values, low, high = axis.ticks, axis.range[1], axis.range[2]
  if values == nil and axis.log then
    values = {}
    local from, to = math.log(low, 10), math.log(high, 10)
    for _, power in ipairs(ticks.readable(from, to, math.min(most, math.abs(to - from)))) do
      if power % 1 == 0 then values[#values + 1] = 10 ^ power end
    end
    if #values < 2 then values = nil end
  end
  if values == nil then values = ticks.readable(low, high, most) end
  local labelled = {}
  for _, tick in ipairs(values or {}) do
    local pair = type(tick) == "table" and tick
      or { tick, ticks.format(arguments.expect(tick, "a tick", "number"), high - low) }
    if math.abs(scales.share(axis, pair[1]) - 0.5) <= 0.5001 then labelled[#labelled + 1] = pair end
  end
  return labelled
end

---@param plot table Options that have been read.
---@param content plot.Content
---@return nb.Axes axes They have no place on the canvas yet.
function scales.new(plot, content)
  return setmetatable({ x = read_axis(plot.x, "x", content.x), y = read_axis(plot.y, "y", content.y) }, Axes)
end

return scales
