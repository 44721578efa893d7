-- Shows a key at once by drawing only the lines that it changed, which is a fraction of the work of a whole frame.
-- The whole frame follows a moment later, so whatever else the key has changed is never left out of date.

local native = require "noisebox.native"

local echo = {}

local DELAY = 0.02 -- seconds: long enough for a display to show the echo, and shorter than the time between two keys

---After an edit, the strip of the lines that have changed or moved. Any other key may have changed any part.
---@param editor app.Editor
---@return number[]
local function changed_box(editor)
  local painted, box = editor.painted, editor.whole_box
  if not painted or painted.version == editor.buffer.version or #painted.shown ~= #editor.shown then
    return box
  end
  local top, bottom = math.huge, -math.huge
  for index, new in ipairs(editor.shown) do
    local old = painted.shown[index]
    local has_caret = new.line == editor.buffer.caret.line or old.line == painted.caret.line
    if has_caret or old.line ~= new.line or old.y ~= new.y or old.reading ~= new.reading then
      top, bottom = math.min(top, old.y, new.y), math.max(bottom, old.y + old.height, new.y + new.height)
    end
  end
  top, bottom = math.max(top, box[2]), math.min(bottom, box[2] + box[4])
  return top < bottom and { box[1], top, box[3], bottom - top } or box
end

---Draws the editor that has just taken a key, if one has and the whole frame is not overdue.
---@param ui nb.Ui
---@param canvas nb.Image It holds the last frame.
---@return number[]? box What was drawn.
function echo.draw(ui, canvas)
  local editor, now =
    ui.keyed, --[[@as app.Editor?]]
    native.clock()
  ui.keyed = nil
  if not editor or ui.focus ~= editor.id or now >= (ui.memory.frame_due or math.huge) then return nil end
  local box, scope = changed_box(editor), editor.scope
  editor.strip = box
  ui:draw(canvas, function()
    ui.area.scope = scope
    ui.canvas:clip(table.unpack(box))
    require("app.workbench.editor").describe(ui, editor, editor.whole_box)
  end)
  editor.strip = nil
  ui.memory.frame_due = ui.memory.frame_due or now + DELAY
  return box
end

---@param ui nb.Ui
---@return number time The `nb.clock()` at which the whole frame must follow.
function echo.frame_due(ui)
  return ui.memory.frame_due or math.huge
end

---Call it after drawing a whole frame.
---@param ui nb.Ui
function echo.settle(ui)
  ui.keyed, ui.memory.frame_due = nil, nil
end

return echo
