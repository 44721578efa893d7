-- The bars of a line plot, side by side where series share an x.

local expect = require "noisebox.ui.expect"
local tables = require "noisebox.tables"

local bars = {}

---@param series table
---@param run number[]
---@param axes nb.Axes
---@return number pixels From one bar to the next.
local function room_of(series, run, axes)
  return #run > 2 and math.abs(run[3] - run[1]) or axes.width / #series.y
end

---@param lane table<number, boolean> The places on the canvas that have a bar.
---@param places table<number, boolean>
---@return boolean
local function clashes(lane, places)
  for x in pairs(places) do
    if lane[x] then return true end
  end
  return false
end

---Gives each series of bars the first lane in which its places are free, so those that never meet stay centred.
---@param list table[] Series of every kind, with their runs.
---@param axes nb.Axes
function bars.arrange(list, axes)
  local group = { lanes = {}, room = math.huge }
  for _, series in ipairs(list) do
    local places, lane = {}, 1
    for _, run in ipairs(series.kind == "bars" and series.runs or {}) do
      group.room = math.min(group.room, room_of(series, run, axes))
      for at = 1, #run, 2 do
        places[run[at]] = true
      end
    end
    while clashes(group.lanes[lane] or {}, places) do
      lane = lane + 1
    end
    group.lanes[lane] = tables.merged(group.lanes[lane], places)
    series.group, series.lane = group, lane
  end
end

---@param canvas nb.Image
---@param series table One that has been arranged.
---@param run number[]
---@param axes nb.Axes
function bars.draw(canvas, series, run, axes)
  local lanes = #series.group.lanes
  local width = (lanes > 1 and series.group.room or room_of(series, run, axes))
    * (series.width or 0.7)
    / lanes
  local zero = select(2, axes:to_canvas(series.x[1], 0))
  zero = expect.is_finite(zero) and zero or axes.top + axes.height
  for at = 1, #run, 2 do
    local left = run[at] + (series.lane - 1 - lanes / 2) * width
    canvas:rect(left, zero, width, run[at + 1] - zero, { fill = series.color, radius = 1.5 })
  end
end

return bars
