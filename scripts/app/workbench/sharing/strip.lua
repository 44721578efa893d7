-- The strip under the top bar that marks a sketch as someone else's.

local keep = require "app.workbench.sharing.keeping"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local strip = { HEIGHT = 35 }

local HEADING, BUTTON = "Someone else's sketch", "Keep as my own"
local DETAIL = "It came in a link, and can neither read nor replace your work."
local CHANGED = "Your changes come back with this link, or from Lessons."

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function strip.describe(ui, session, box)
  local x, y, width, height = table.unpack(box)
  local editing, middle = session.editing, y + height / 2
  ui.canvas:rect(x, y, width, height, { fill = "#37321f" })
  local style = { size = theme.size, font = "bold", fill = theme.warning, anchor = "middle" }
  local left = x + 18 + math.ceil(rich.width(HEADING, theme.size, "bold")) + 12
  ui.canvas:text(HEADING, x + 18, middle, style)
  local room = math.ceil(rich.width(BUTTON, theme.small, "bold")) + 24
  local detail =
    rich.fit(editing and editing:is_unsaved() and CHANGED or DETAIL, width - left - room - 24, theme.size)
  ui.canvas:text(detail, left, middle, { size = theme.size, fill = theme.text, anchor = "middle" })
  local look = { selected = true, disabled = not editing, help = "As a new one under Your sketches" }
  look.box = { x + width - room - 12, y + (height - theme.row) // 2, room, theme.row }
  if ui:button(BUTTON, look) then keep(session) end
end

return strip
