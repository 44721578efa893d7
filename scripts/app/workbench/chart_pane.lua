-- The pane under the picture: keeps the charts' image while nothing in them changes, and reads them under the pointer.

local charts = require "app.workbench.charts"
local native = require "noisebox.native"
local notices = require "app.workbench.notices"
local playback = require "app.workbench.playback"
local theme = require "noisebox.ui.theme"

local chart_pane = {}

local WHILE_PLAYING = 1 / 30 -- seconds between redraws, which leaves more time for the picture

---@param ui nb.Ui
---@param readout app.Readout
---@param box number[]
local function read_under_pointer(ui, readout, box)
  local axes = readout.axes
  local left, top = box[1] + axes.left, box[2] + axes.top
  if ui.active or not ui:hovering(left, top, axes.width, axes.height) then return end
  local text = readout.text((axes:from_canvas(ui.pointer.x - box[1], 0)))
  ui.canvas:rect(math.floor(ui.pointer.x), top, 1, axes.height, { fill = theme.muted })
  local middle = math.max(box[1] + 100, math.min(ui.pointer.x, box[1] + box[3] - 100))
  notices.label(
    ui.canvas,
    text,
    middle,
    top - 2,
    { size = theme.small, color = theme.muted, align = "center" }
  )
end

---@param ui nb.Ui
---@param bench app.Bench
---@param box number[]
function chart_pane.describe(ui, bench, box)
  if not ui.drawing then return end
  local memory, picture, probe = ui:remember "charts", bench.picture, bench.picture.probe
  local x, y, width, height = table.unpack(box)
  local scale = select(3, ui.canvas:pixel_size())
  local size = ("%s %s %s"):format(width, height, scale)
  if memory.size ~= size then
    memory.size, memory.key = size, nil
    memory.image =
      native.image.new(math.max(1, math.ceil(width * scale)), math.ceil(height * scale), { scale = scale })
  end
  local key = ("%s %s %s"):format(picture.version, probe and probe.x, probe and probe.y)
  local can_wait = memory.key and playback.is_running(bench) and native.clock() < memory.drawn + WHILE_PLAYING
  if memory.key ~= key and not can_wait then
    memory.key, memory.readouts, memory.drawn = key, {}, native.clock()
    bench:attempt(function()
      memory.readouts = charts.draw(memory.image, picture.parts, probe)
    end)
  end
  ui.canvas:within(x, y, width, height, ui.canvas.image, memory.image, 0, 0)
  ui.canvas:rect(x, y, width, 1, { fill = theme.rule })
  for _, readout in ipairs(memory.readouts) do
    read_under_pointer(ui, readout, box)
  end
end

return chart_pane
