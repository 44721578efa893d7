-- Draws the help of the widget that the pointer or the focus has rested on.
local alarm = require "noisebox.ui.alarm"
local native = require "noisebox.native"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local tooltip = {}

local TIP_DELAY, TIP_WIDTH = 0.55, 260

---@param ui nb.Ui
---@param canvas nb.Image
function tooltip.draw(ui, canvas)
  local tip, now = ui.tip, native.clock()
  if (tip and tip.id) ~= ui.tip_id then
    ui.tip_id, ui.tip_since = tip and tip.id, now
  end
  local due = tip and not ui.active and (tip.at_once and now or ui.tip_since + TIP_DELAY) or math.huge
  local wake_at = math.min(now < due and due or math.huge, ui.due or math.huge)
  ui.wake_at = wake_at < math.huge and wake_at or nil
  alarm.set(ui.wake_at)
  if now < due then return end
  local style = { size = theme.small, width = TIP_WIDTH, line_height = 1.4 }
  local layout = rich.layout(tip.text, style)
  local width, height = math.ceil(layout.width) + 18, math.ceil(layout.height) + 12
  local x, y = math.max(4, math.min(tip.x, ui.width - width - 4)), tip.y + tip.height + 6
  if y + height > ui.height - 4 then y = math.max(4, tip.y - height - 6) end
  x, y = math.floor(x), math.floor(y)
  canvas:rect(x + 0.5, y + 0.5, width, height, { fill = theme.tooltip, stroke = theme.track, radius = 6 })
  rich.draw(canvas, tip.text, x + 9, y + 6, style)
end

return tooltip
