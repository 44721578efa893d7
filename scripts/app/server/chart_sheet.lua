-- Keeps the image of the two charts while nothing in them changes, and reads them under the pointer.
local SteadyAxes = require "noisebox.plot.steady_axes"
local charts = require "app.server.charts"
local native = require "noisebox.native"
local theme = require "noisebox.text.theme"

local WHILE_PLAYING = 1 / 30 -- seconds between redraws, which leaves more time for the picture
local WHILE_COARSE = 1 / 4 -- the same, in a drag that cannot keep up. A sharp frame always follows.

---A value of the grid, and where it lies.
---@alias app.Probe { value: number, x: number, y: number }

---An upright line across a chart, in the sheet's logical pixels.
---@alias app.ChartLine { x: number, top: number, height: number, text?: nb.Markup }

---@class app.ChartSheet
---@field private image nb.Image
---@field private size? string
---@field private step? integer
---@field private steady plot.SteadyAxes
---@field private readouts table<string, app.Readout>
---@field private stats nb.Stats
---@field private drawn_at? number
---@field private is_outdated? boolean
---@field private place? string|false Of the cross-section's probe; false if that has yet to be drawn.
local ChartSheet = {}
ChartSheet.__index = ChartSheet

---@return app.ChartSheet
function ChartSheet.new()
  return setmetatable({ readouts = {}, steady = SteadyAxes.new() }, ChartSheet)
end

function ChartSheet:outdate()
  self.is_outdated = true
end

---The histogram takes a pass over the whole grid, so only the cross-section is redrawn as the probe moves.
---@private
---@param parts nb.WorkbenchParts
---@param probe? app.Probe
---@return boolean changed
function ChartSheet:draw(parts, probe)
  local canvas, changed = self.image, self.is_outdated or false
  local width, height = canvas:size()
  local split, place = math.floor(width * (width < 700 and 0.54 or 0.59)), probe and probe.x .. " " .. probe.y
  if self.is_outdated then
    self.is_outdated, self.place, self.drawn_at = false, false, native.clock()
    self.readouts, self.stats = {}, parts.grid:stats()
    canvas:clear(theme.backdrop)
    if self.stats.count == 0 then return true end
    local box = { split + 12, 11, width - split - 28, height - 17 }
    self.readouts.histogram = charts.histogram(canvas, parts, self.stats, box, self.steady)
  end
  if self.place == place or self.stats.count == 0 then return changed end
  self.place = place
  canvas:rect(0, 0, split, height, { fill = theme.backdrop })
  local box = { 16, 11, split - 28, height - 20 }
  self.readouts.section = charts.section(canvas, parts, self.stats, probe, box, self.steady)
  return true
end

---@param parts nb.WorkbenchParts
---@param probe? app.Probe
---@param step? integer
---@param request app.ViewRequest
---@param is_coarse? boolean The frame is.
---@return nb.Image? image Nil if it is as it was.
function ChartSheet:refresh(parts, probe, step, request, is_coarse)
  local width, height, scale = request.charts[1], request.charts[2], request.size[3]
  local size = ("%s %s %s"):format(width, height, scale)
  if self.size ~= size then
    self.size, self.is_outdated, self.drawn_at = size, true, nil
    self.image =
      native.image.new(math.max(1, math.ceil(width * scale)), math.ceil(height * scale), { scale = scale })
  end
  if self.step ~= step then
    self.step, self.steady = step, SteadyAxes.new()
  end
  local pause = is_coarse and WHILE_COARSE or request.is_playing and WHILE_PLAYING
  if pause and self.drawn_at and native.clock() < self.drawn_at + pause then return nil end
  return self:draw(parts, probe) and self.image or nil
end

---Where the probed value lies in the histogram.
---@param probe? app.Probe
---@return app.ChartLine?
function ChartSheet:marker(probe)
  if not (probe and self.readouts.histogram) then return nil end
  local axes = self.readouts.histogram.axes
  local x = math.max(axes.left, math.min(axes.left + axes.width, (axes:to_canvas(probe.value, 0))))
  return { x = x, top = axes.top, height = axes.height }
end

---@param pointer? { x: number, y: number }
---@return app.ChartLine?
function ChartSheet:readout(pointer)
  if not pointer then return nil end
  for _, readout in pairs(self.readouts) do
    local axes = readout.axes
    local across, down = pointer.x - axes.left, pointer.y - axes.top
    if across >= 0 and across < axes.width and down >= 0 and down < axes.height then
      local text = readout.text((axes:from_canvas(pointer.x, 0)))
      return { x = pointer.x, top = axes.top, height = axes.height, text = text }
    end
  end
  return nil
end

return ChartSheet
