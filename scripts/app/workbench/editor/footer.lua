-- The strip at an editor's foot, which holds a mark's message, or says why something was refused. Being below the
-- text, it can come and go while one types without moving the lines.

local markup = require "noisebox.text.markup"
local painting = require "app.workbench.editor.painting"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local footer = {}

local PADDING, LONGEST, TALLEST = 8, 600, 120

---The mark on the caret's line, or else the first with a message.
---@param editor app.Editor
---@return editor.Mark?
local function mark_to_show(editor)
  local chosen
  for _, mark in ipairs(editor.marks) do
    if mark.message and (not chosen or mark.line == editor.buffer.caret.line) then chosen = mark end
  end
  return chosen
end

---@param ui nb.Ui
---@param editor app.Editor
---@param x number
---@param bottom number
---@param width number
---@return number top
function footer.describe(ui, editor, x, bottom, width)
  local mark = not editor.notice and mark_to_show(editor) or nil
  local message = editor.notice or mark and mark.message
  if not message then return bottom end
  local color = mark and painting.MARK_COLORS[mark.kind] or theme.warning
  local text = (mark and ("**Line %d:** "):format(mark.line) or "")
    .. markup.escape_but_code(message:sub(1, LONGEST))
  local style =
    { size = theme.small, width = math.max(1, width - 3 * PADDING), line_height = 1.4, color = theme.text }
  local height = math.min(TALLEST, math.ceil(rich.layout(text, style).height) + 2 * PADDING)
  local top, canvas = bottom - height, ui.canvas
  local state =
    ui:sense(editor.name .. " message", x, top, width, height, { focus = false, cursor = mark and "hand" })
  if state.press then editor:focus() end
  if state.press and mark then editor:go_to(mark.line) end
  if ui.drawing then
    canvas:rect(x, top, width, height, { fill = theme.backdrop })
    canvas:rect(x, top, width, height, { fill = color, opacity = state.hovered and mark and 0.22 or 0.16 })
    canvas:rect(x, top, 3, height, { fill = color })
    canvas:push()
    canvas:clip(x, top, width, height)
    rich.draw(canvas, text, x + 1.5 * PADDING, top + PADDING, style)
    canvas:pop()
  end
  return top
end

return footer
