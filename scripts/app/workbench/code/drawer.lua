-- The row of buttons under the picture, which chooses among the panes that the code has left no room for.

local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local drawer = { HEIGHT = 32 }

local LABELS = { lesson = "Lesson", panel = "Controls", charts = "Charts" }

---Shows a pane, or folds the drawer away if that one is shown.
---@param session app.Session
---@param name string
---@return boolean is_in_drawer
function drawer.toggle(session, name)
  for _, held in ipairs(session.layout.in_drawer or {}) do
    if held == name then
      session.drawer = not session.layout[name] and name
      return true
    end
  end
  return false
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function drawer.describe(ui, session, box)
  local x, y, width, height = table.unpack(box)
  ui.canvas:rect(x, y, width, height, { fill = theme.panel })
  ui.canvas:rect(x, y, width, 1, { fill = theme.rule })
  ui.canvas:rect(x, y + height - 1, width, 1, { fill = theme.rule })
  x = x + 8
  for _, name in ipairs(assert(session.layout.in_drawer)) do
    local label, is_shown = LABELS[name], session.layout[name] ~= nil
    local room = math.ceil(rich.width(label, theme.small, "bold")) + 20
    local state = ui:clickable(label, x, y + 3, room, height - 6, is_shown and "Fold it away" or nil)
    local ink = (is_shown or state.hovered) and theme.bright or theme.muted
    local font = is_shown and "bold" or "regular"
    local style = { size = theme.small, font = font, fill = ink, align = "center", anchor = "middle" }
    ui.canvas:text(label, x + room / 2, y + height / 2, style)
    if is_shown then ui.canvas:rect(x + 4, y + height - 2, room - 8, 2, { fill = theme.accent }) end
    if state.clicked then drawer.toggle(session, name) end
    x = x + room
  end
end

return drawer
