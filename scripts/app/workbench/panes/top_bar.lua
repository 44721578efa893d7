-- The bar along the top: where the user is, and the commands that have buttons.

local commands = require "app.workbench.commands"
local native = require "noisebox.native"
local own = require "app.workbench.browser.own"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local rich = require "noisebox.text.rich"
local route = require "app.workbench.course.route"
local theme = require "noisebox.text.theme"

local top_bar = { HEIGHT = 44 }

local TITLE_ROOM, HISTORY_WIDTH, EDIT_WIDTH = 150, 160, 46
local BUTTONS = { -- from the right; those at the end are dropped when the window is narrow
  { "keys", "Keys ?" },
  { "share", "Share" },
  { "panel", "Controls" },
  { "charts", "Charts" },
  { "export", "Export" },
  { "record", "Record" },
  { "save", "Save picture" },
  { "copy", "Copy command" },
}
local WHILE_BROWSING = { BUTTONS[1], { "download_work", "Download my work" }, { "open_file", "Open a file" } }

---@param ui nb.Ui
---@param session app.Session
---@param label string
---@param command app.Command
---@param box number[]
local function command_button(ui, session, label, command, box)
  local help = command.keys and ("%s (%s)"):format(command.about, command.keys) or command.about
  if
    ui:button(
      label,
      { quiet = true, help = help, box = box, disabled = not commands.is_available(session, command) }
    )
  then
    command.run(session, 1)
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param x number
---@param y number
local function history_buttons(ui, session, x, y)
  local history = session.history
  local function button(label, place, help, enabled)
    return ui:button(
      label,
      { quiet = true, box = { x + 48 * place, y, 46, theme.row }, help = help, disabled = not enabled }
    )
  end
  if button("Undo", 0, "Take the last change back (Ctrl+Z)", history[history.at - 1]) then
    session:undo_or_redo(-1)
  end
  if button("Redo", 1, "Make it again (Ctrl+Y)", history[history.at + 1]) then session:undo_or_redo(1) end
  local changed = next(session.settings:snapshot().values)
  if button("Reset", 2, "Put every parameter back (Ctrl+0)", changed) then session.settings:reset() end
end

---@param ui nb.Ui
---@param session app.Session
---@param x number
---@param y number
local function edit_button(ui, session, x, y)
  local command = commands.NAMED.edit
  local help = ("%s (%s)"):format(command.about, command.keys)
  local style = { box = { x, y, EDIT_WIDTH, theme.row }, help = help, selected = session.layout.code ~= nil }
  if ui:button("Edit", style) then command.run(session, 1) end
end

---The gallery is where a newcomer lands, so it has a way into the course.
---@param session app.Session
---@return string? label
local function course_label(session)
  local is_gallery = session.target and session.target.path == native.support.scripts .. "/gallery.lua"
  if session.browsing or session.folder or session.layout.code or not is_gallery then return nil end
  return session.course:has_begun() and "Continue the course" or "Start the course"
end

---The panes have buttons only where they may be folded away.
---@param session app.Session
---@param name string
---@return any
local function is_wanted(session, name)
  if session.browsing then return commands.NAMED[name] end
  if session.layout.exercise then return name == "keys" or name == "share" or name == "save" end
  if name == "panel" and session.layout.code and session.layout.tight then return false end -- it is in the drawer
  if name == "panel" then return session.sketch and (session.layout.tight or not session.layout.panel) end
  return name ~= "charts" or session.layout.charts_fold
end

---Lays the buttons out from the right, but describes them from the left, which is the order that Tab follows.
---@param ui nb.Ui
---@param session app.Session
---@param least number Where they may begin.
---@param y number
---@return number left
local function buttons(ui, session, least, y)
  local right, placed = ui.width - 10, {}
  for _, button in ipairs(session.browsing and WHILE_BROWSING or BUTTONS) do
    local width = math.ceil(rich.width(button[2], theme.small)) + 16
    if is_wanted(session, button[1]) and right - width >= least then
      right = right - width - 2
      table.insert(placed, 1, { button[2], commands.NAMED[button[1]], { right, y, width, theme.row } })
    end
  end
  if
    session.sketch
    and not (session.browsing or session.layout.exercise)
    and right - HISTORY_WIDTH >= least
  then
    right = right - HISTORY_WIDTH
    history_buttons(ui, session, right, y)
  end
  for _, button in ipairs(placed) do
    command_button(ui, session, table.unpack(button))
  end
  return right
end

---@param ui nb.Ui
---@param session app.Session
function top_bar.describe(ui, session)
  local canvas, middle, y = ui.canvas, top_bar.HEIGHT / 2, (top_bar.HEIGHT - theme.row) // 2
  canvas:rect(0, 0, ui.width, top_bar.HEIGHT, { fill = theme.backdrop })
  canvas:rect(0, top_bar.HEIGHT - 1, ui.width, 1, { fill = theme.rule })
  canvas:text("noisebox", 18, middle, { size = 15, font = "bold", anchor = "middle" })
  local home, path = session.folder or native.support.scripts, session.target and session.target.path or ""
  local is_inside = not session.browsing and path:sub(1, #home + 1) == home .. "/"
  local crumb = rich.fit(session.folder and paths.stem(home) or "Lessons", 140, theme.small)
    .. (is_inside and " /" or "")
  if not session.browsing and own_sketches.name_of(path) then crumb = "Your sketches /" end
  local width = math.ceil(rich.width(crumb, theme.small)) + 16
  command_button(ui, session, crumb, commands.NAMED.browse, { 96, y, width, theme.row })
  local left = 96 + width + 6
  local title = session.sketch and session.sketch.title or session.target and session.target.name or ""
  title = session.editing and session.editing:title(title) or title
  -- Beside an exercise it would be taken for the way to answer, and would open on the solution.
  local has_edit = commands.is_available(session, commands.NAMED.edit) and not session.layout.exercise
  local edit_room = has_edit and EDIT_WIDTH + 12 or 0
  local course = course_label(session)
  local course_width = course and math.ceil(rich.width(course, theme.small, "bold")) + 24 or 0
  edit_room = edit_room + (course and course_width + 8 or 0)
  local least = left + math.min(TITLE_ROOM, rich.width(title, theme.size)) + edit_room + 12
  local right = buttons(ui, session, least, y)
  if session.browsing then
    local style = { box = { left + 6, y, 92, theme.row }, help = "Write a sketch of your own" }
    if ui:button("New sketch", style) then own.start_sketch(session) end
  end
  if not session.browsing then
    local style = { size = theme.size, fill = theme.bright, anchor = "middle" }
    title = rich.fit(title, right - left - edit_room - 12, theme.size)
    canvas:text(title, left, middle, style)
    local x = math.ceil(left + rich.width(title, theme.size)) + 12
    if edit_room > 0 then edit_button(ui, session, x, y) end
    local box = { x + EDIT_WIDTH + 8, y, course_width, theme.row }
    if course and ui:button(course, { box = box, selected = true }) then route.go_on(session) end
  elseif session.target then
    local label = "Back to " .. rich.fit(title, 200, theme.small)
    local room = math.ceil(rich.width(label, theme.small)) + 18
    if ui:button(label, { box = { right - 8 - room, y, room, theme.row }, help = "(Esc)" }) then
      session:browse(false)
    end
  end
end

return top_bar
