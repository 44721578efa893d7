-- Shows a key at once by drawing only the editor that took it, which is a fraction of the work of a whole frame. The
-- whole frame follows a moment later, so whatever else the key has changed is never left out of date.

local Editor = require "app.workbench.editor"
local native = require "noisebox.native"

local echo = {}

local DELAY = 0.02 -- seconds: long enough for a display to show the echo, and shorter than the time between two keys

---Draws the editor that has just taken a key, if one has and the whole frame is not overdue.
---@param ui nb.Ui
---@param canvas nb.Image It holds the last frame.
---@return number[]? box What was drawn.
function echo.draw(ui, canvas)
  local editor, now = ui.keyed --[[@as app.Editor?]], native.clock()
  ui.keyed = nil
  if not editor or ui.focus ~= editor.id or now >= (ui.memory.frame_due or math.huge) then return nil end
  local box, scope = editor.whole_box, editor.scope
  ui:draw(canvas, function()
    ui.area.scope = scope
    ui.canvas:clip(table.unpack(box))
    Editor.describe(ui, editor, box)
  end)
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
