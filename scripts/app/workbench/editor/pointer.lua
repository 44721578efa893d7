-- What the mouse does in an editor: selecting, scrolling, and opening the menu.

local characters = require "noisebox.text.characters"
local geometry = require "app.workbench.editor.geometry"
local menu = require "app.workbench.editor.menu"
local native = require "noisebox.native"
local position = require "app.workbench.editor.position"
local theme = require "noisebox.text.theme"

local at = position.at

local pointer = {}

---A selection that is being dragged out.
---@class editor.Drag
---@field unit "character"|"word"|"line"
---@field from editor.Position What the press selected.
---@field to editor.Position
---@field time number When it last scrolled.

local UNITS = { "character", "word", "line" }
local ROWS_A_NOTCH, SHORTEST_THUMB, SCROLL_INTERVAL = 3, 30, 1 / 60

---The character, word or line at a point.
---@param editor app.Editor
---@param unit string
---@param x number
---@param y number
---@return editor.Position from
---@return editor.Position to
local function unit_at(editor, unit, x, y)
  local buffer, place = editor.buffer, editor:position_at(unit == "word" and x - editor.cell / 2 or x, y)
  local line, text = place.line, buffer.lines[place.line]
  if unit == "line" then return at(line, 0), line < #buffer.lines and at(line + 1, 0) or buffer:end_of() end
  if unit == "character" or text == "" then return place, place end
  local from, to = characters.run_at(text, math.min(place.byte, #text - 1))
  return at(line, from), at(line, to)
end

---@param editor app.Editor
---@param x number
---@param y number
local function extend(editor, x, y)
  local drag, top = assert(editor.drag), editor.box[2]
  local is_at_start = editor.viewport.line == 1 and editor.viewport.offset == 0
  local from, to =
    unit_at(editor, drag.unit, x, math.max(is_at_start and top - 1 or top, math.min(y, top + editor.box[4])))
  if position.is_before(from, drag.from) then
    editor.buffer:select(from, drag.to)
  else
    editor.buffer:select(to, drag.from)
  end
end

---@param editor app.Editor
---@param event table
local function press(editor, event)
  local buffer = editor.buffer
  editor.notice, editor.viewport.composition = nil, nil
  if event.button == "left" then
    local unit = event.x < editor.left - 6 and "line" or UNITS[((event.clicks or 1) - 1) % #UNITS + 1]
    local from, to = unit_at(editor, unit, event.x, event.y)
    editor.drag = { unit = unit, from = from, to = to, time = native.clock() }
    if event.shift then
      editor.drag.from, editor.drag.to = buffer.anchor, buffer.anchor
    end
    extend(editor, event.x, event.y)
  elseif event.button == "right" then
    local place, from, to = editor:position_at(event.x, event.y), buffer:selection()
    if position.is_before(place, from) or position.is_before(to, place) then buffer:select(place) end
    menu.open(editor, event.x, event.y)
  end
  editor.typing:settle()
end

---Scrolls while a drag is held above or below the text, and the faster the further away it is.
---@param ui nb.Ui
---@param editor app.Editor
local function scroll_with_drag(ui, editor)
  local drag, now, y = assert(editor.drag), native.clock(), ui.pointer.y
  local beyond = y - math.max(editor.box[2], math.min(y, editor.box[2] + editor.box[4] - 4))
  if beyond ~= 0 and not ui.drawing then
    local speed = (beyond > 0 and 8 or -8) + beyond * 0.8 -- rows a second
    editor.viewport:scroll(speed * math.min(now - drag.time, 0.1))
    extend(editor, ui.pointer.x, y)
  end
  if beyond ~= 0 then ui.due = now + SCROLL_INTERVAL end
  if not ui.drawing then drag.time = now end
end

---@param ui nb.Ui
---@param editor app.Editor
---@param state nb.Sensed
function pointer.follow(ui, editor, state)
  local passing = state.hovered
    and ui.event
    and (ui.event.type == "move" or ui.event.type == "wheel")
    and ui.event
  local event = state.press or state.drag or state.release or passing or nil
  if state.release or not state.held then editor.drag = nil end
  if event and editor:offer(event, ui) then
    if event.type == "wheel" then ui.event = nil end
  elseif state.press then
    press(editor, state.press)
  elseif state.drag and editor.drag then
    extend(editor, state.drag.x, state.drag.y)
  elseif ui.event and ui.event.type == "wheel" and ui:hovering(table.unpack(editor.box)) then
    local notches = ui.event.dy
    if not ui.event.ctrl then
      editor.viewport:scroll(-notches * ROWS_A_NOTCH)
    elseif notches ~= 0 then
      geometry.change_size(notches > 0 and 1 or -1)
    end
    ui.event = nil
  end
  if editor.drag and ui.pointer then scroll_with_drag(ui, editor) end
end

---@param ui nb.Ui
---@param editor app.Editor
---@return "arrow"|"text"
function pointer.cursor(ui, editor)
  local x = ui.pointer and ui.pointer.x or 0
  return x >= editor.left - 6 and x < editor.right and "text" or "arrow"
end

---@param ui nb.Ui
---@param editor app.Editor
function pointer.scroll_bar(ui, editor)
  local scrolled, seen = editor.viewport:progress()
  if seen == 1 then return end
  local x, y, height =
    editor.box[1] + editor.box[3] - geometry.BAR_WIDTH, editor.box[2] + 3, editor.box[4] - 6
  local length = math.max(SHORTEST_THUMB, height * seen)
  local top = y + (height - length) * scrolled
  local state = ui:sense(editor.name .. " scroll bar", x, y, geometry.BAR_WIDTH, height, { focus = false })
  local event = state.press or state.drag
  if event and state.press then
    editor.grip = event.y >= top and event.y < top + length and event.y - top or length / 2
    editor.wants_focus = editor.focused
  end
  if event then editor.viewport:set_progress((event.y - editor.grip - y) / math.max(1, height - length)) end
  local lit = state.hovered or state.held
  ui.canvas:rect(
    x + (lit and 3 or 5),
    top,
    lit and 7 or 4,
    length,
    { fill = lit and theme.muted or theme.track, radius = 3 }
  )
  for _, mark in ipairs(editor.marks) do
    local color = mark.kind == "error" and theme.bad or theme.accent
    ui.canvas:rect(
      x + 3,
      math.floor(y + height * (mark.line - 0.5) / #editor.buffer.lines),
      8,
      2,
      { fill = color }
    )
  end
end

return pointer
