-- The exercise under its pictures: a header, the editor, and the verdict.

local banners = require "app.workbench.documents.banners"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"
local verdict_strip = require "app.workbench.course.verdict_strip"

local pane = {}

local BAR, GRIP = 34, 7
local SHORTEST_PICTURES, USUAL_PICTURES, SHORTEST_PANE = 110, 200, 190
local ROW, SPARE_ROWS, CAPTION = 19, 5, 24 -- to judge by how much room the code and the pictures need

---The pictures are three squares side by side, or lower if the starter is long.
---@param session app.Session
---@param box number[] All that lies beside the lesson's text.
---@return number[] stage
---@return number[] pane
function pane.divide(session, box)
  local x, y, width, height = table.unpack(box)
  local _, lines = assert(session.course.exercise).declared.starter:gsub("\n", "")
  local left_by_code = height - BAR - verdict_strip.HEIGHT - (lines + SPARE_ROWS) * ROW
  local wanted = math.min(width / 3 + CAPTION, math.max(left_by_code, USUAL_PICTURES, height / 3))
  local top =
    math.max(SHORTEST_PICTURES, math.min(session.course.picture_height or wanted, height - SHORTEST_PANE))
  top = math.floor(top)
  return { x, y, width, top }, { x, y + top, width, height - top }
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
local function divider(ui, session, box)
  local state =
    ui:sense("pictures' edge", box[1], box[2], box[3], GRIP - 3, { cursor = "move", focus = false })
  if state.drag then session.course.picture_height = state.drag.y - session.layout.stage[2] end
  if state.press and state.press.clicks == 2 then session.course.picture_height = nil end
  if state.release then assert(session.course.exercise).editor:focus() end
  ui.canvas:rect(
    box[1],
    box[2],
    box[3],
    1,
    { fill = (state.hovered or state.held) and theme.accent or theme.rule }
  )
end

---@param ui nb.Ui
---@param session app.Session
---@param exercise course.Exercise
---@param box number[]
local function header(ui, session, exercise, box)
  local x, y, width = table.unpack(box)
  local document, middle = exercise.document, y + BAR / 2
  local function button(label, right, wide, style)
    style.box, style.quiet = { right - wide, y + (BAR - theme.row) // 2 + 1, wide, theme.row }, true
    return ui:button(label, style)
  end
  local is_undo = exercise:has_just_started_again()
  local style = {
    help = is_undo and "Undo starting again (Ctrl+Z)" or "Put the starter back. This can be undone.",
    disabled = not is_undo and document.buffer:text() == exercise.declared.starter,
  }
  local right = x + width - 8
  if button(is_undo and "Bring mine back" or "Start again", right - 68, is_undo and 112 or 84, style) then
    exercise:start_again()
  end
  if button("Hand in", right, 66, { help = "Your answers, as a folder for a teacher" }) then
    session:show_dialog "hand_in"
  end
  local name = rich.fit(document.home.name, width / 3, theme.small, "bold")
  ui.canvas:text(
    name,
    x + 14,
    middle,
    { size = theme.small, font = "bold", fill = theme.bright, anchor = "middle" }
  )
  local left = x + 26 + rich.width(name, theme.small, "bold")
  local note, color = "Click in the code or press Enter to type", theme.accent
  if exercise.editor.focused or exercise.editor.bar or session.dialog then
    note, color = (document.problem or document.outside) and "Not saved" or "Saved as you type", theme.muted
  end
  note = rich.fit(note, right - 186 - left, theme.small)
  ui.canvas:text(note, left, middle, { size = theme.small, fill = color, anchor = "middle" })
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function pane.describe(ui, session, box)
  local exercise = session.course.exercise
  if not (exercise and session.sketch) then return end
  local x, y, width, height = table.unpack(box)
  ui.canvas:rect(x, y, width, BAR, { fill = theme.panel })
  ui.canvas:rect(x, y + BAR - 1, width, 1, { fill = theme.rule })
  divider(ui, session, box)
  header(ui, session, exercise, box)
  local rest = { x, y + BAR, width, height - BAR }
  local used, clicked = banners.describe(ui, session, exercise.document, rest)
  if clicked then exercise.editor:focus() end
  local taken = verdict_strip.height(ui, rest[4] - used)
  verdict_strip.describe(ui, session, exercise, { x, y + height - taken, width, taken })
  -- Last, since its menus and lists may lie over the rest.
  require("app.workbench.editor").describe(
    ui,
    exercise.editor,
    { x, rest[2] + used, width, rest[4] - used - taken }
  )
  if not session.dialog and ui:key "return" then exercise.editor:focus() end
end

return pane
