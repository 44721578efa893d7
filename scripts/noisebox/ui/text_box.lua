-- The box in which text is being typed, for entries and for a slider's value.

local characters = require "noisebox.text.characters"
local editing = require "noisebox.ui.editing"
local keyboard = require "noisebox.ui.keyboard"
local markup = require "noisebox.text.markup"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local text_box = { PADDING = 6 }

local NOTE_SIZE = 11
local LEAVING = { tab = true, ["return"] = true, escape = true }

---@param text string
---@return number
local function width_of(text)
  return rich.width(text, theme.small, "mono")
end

---@param edit ui.Edit
---@param x number From the start of the text.
---@return integer
local function caret_near(edit, x)
  local caret, half = 0, width_of("0") / 2
  while caret < #edit.text do
    local after = characters.after(edit.text, caret)
    if width_of(edit.text:sub(1, after)) - half > x then break end
    caret = after
  end
  return caret
end

---The text with an input method's unfinished part in it.
---@param edit ui.Edit
---@return string
---@return integer caret
---@return integer from Of that part, or else of the selection.
---@return integer to
local function shown(edit)
  local composition, from, to = edit.composition, editing.selection(edit)
  if not composition then return edit.text, edit.caret, from, to end
  local text = edit.text:sub(1, from) .. composition.text .. edit.text:sub(to + 1)
  return text, from + composition.caret, from, from + #composition.text
end

---@param edit ui.Edit
---@param box number[]
---@return number left Where the text starts, so that the caret is in sight.
---@return number caret_x
local function scrolled(edit, box)
  local text, caret = shown(edit)
  local before = width_of(text:sub(1, caret))
  local left = box[1] + text_box.PADDING - math.max(0, before - box[3] + 2 * text_box.PADDING)
  return left, math.floor(left + before)
end

---@param ui nb.Ui
---@param box number[]
---@param edge nb.Color
local function draw_frame(ui, box, edge)
  local x, y, width, height = table.unpack(box)
  ui.canvas:rect(
    x + 0.5,
    y + 0.5,
    width - 1,
    height - 1,
    { fill = theme.backdrop, stroke = edge, radius = 4 }
  )
end

---@param ui nb.Ui
---@param edit ui.Edit
---@param box number[]
---@param focused boolean
local function draw_text(ui, edit, box, focused)
  local canvas, x, y, width, height = ui.canvas, table.unpack(box)
  local left, caret_x = scrolled(edit, box)
  local text, _, from, to = shown(edit)
  local start, stop = width_of(text:sub(1, from)), width_of(text:sub(1, to))
  canvas:push()
  canvas:clip(x + 3, y, width - 6, height)
  if edit.composition then
    canvas:rect(left + start, y + height - 5, stop - start, 1, { fill = theme.accent })
  elseif focused then
    canvas:rect(left + start, y + 3, stop - start, height - 6, { fill = theme.accent, opacity = 0.35 })
  end
  canvas:text(text, left, y + height / 2, { size = theme.small, font = "mono", anchor = "middle" })
  if focused then
    canvas:rect(caret_x, y + 4, 1, height - 8)
    ui.text_area = { caret_x, y, 1, height }
  end
  canvas:pop()
end

---Lets this pass's event act on an edit that has the focus. Tab, Enter and Esc are left for the caller.
---@param ui nb.Ui
---@param edit table
---@param box number[]
---@param state nb.Sensed
local function follow(ui, edit, box, state)
  local pointing, event = state.press or state.drag, ui.event or {}
  if state.press or event.type == "blur" then edit.composition = nil end
  if state.press and state.press.clicks == 2 then
    edit.anchor, edit.caret, edit.dragging = 0, #edit.text, false
  elseif pointing and (state.press or edit.dragging) then
    edit.caret, edit.dragging = caret_near(edit, pointing.x - scrolled(edit, box)), true
    if state.press and not state.press.shift then edit.anchor = edit.caret end
  elseif event.type == "compose" then
    ui.event, edit.composition = nil, keyboard.composition(event)
  elseif event.type == "key" and edit.composition then
    ui.event, edit.composition = nil, event.key ~= "escape" and edit.composition or nil
  elseif event.type == "text" then
    if keyboard.typed(event) then editing.insert(edit, event.text) end
    ui.event, edit.problem, edit.composition = nil, nil, nil
  elseif event.type == "key" and not LEAVING[event.key] and editing.key(edit, event, ui.clipboard) then
    ui.event, edit.problem = nil, nil
  end
end

---A box whose text counts as it is typed. Keys that are not for editing are left for the caller.
---@param ui nb.Ui
---@param edit ui.Edit
---@param box number[]
---@param state nb.Sensed
---@param hint string Shown while it is empty.
---@param note string Shown at its right.
function text_box.live(ui, edit, box, state, hint, note)
  local x, y, width, height = table.unpack(box)
  local inner = { x, y, width - rich.width(note, NOTE_SIZE) - (note ~= "" and text_box.PADDING or 0), height }
  if state.focused then
    follow(ui, edit, inner, state)
  else
    edit.composition = nil
  end
  if not ui.drawing then return end
  draw_frame(ui, box, state.focused and theme.accent or theme.track)
  local style = { size = theme.small, fill = theme.faint, anchor = "middle" }
  if shown(edit) == "" then ui.canvas:text(hint, x + text_box.PADDING + 2, y + height / 2, style) end
  style = { size = NOTE_SIZE, fill = theme.muted, align = "right", anchor = "middle" }
  ui.canvas:text(note, x + width - text_box.PADDING, y + height / 2, style)
  draw_text(ui, edit, inner, state.focused)
end

---Lets this pass's event act on an edit, and draws it.
---@param ui nb.Ui
---@param edit table An ui.Edit, which may hold the `problem` with its text.
---@param box number[]
---@param state nb.Sensed
---@return "accept"|"cancel"|nil
local function run(ui, edit, box, state)
  follow(ui, edit, box, state)
  if ui:key("return") then return "accept" end
  if ui:key("escape") then return "cancel" end
  local event = ui.event or {}
  -- No shortcut may act on a value that is half typed.
  if event.type == "key" and event.key ~= "tab" and event.key ~= "f6" then ui.event = nil end
  if ui.drawing then
    draw_frame(ui, box, edit.problem and theme.bad or theme.accent)
    draw_text(ui, edit, box, true)
  end
  if edit.problem then
    ui.tip = { id = state.id, text = edit.problem, x = box[1], y = box[2], height = box[4], at_once = true }
  end
  return nil
end

---Carries on with `memory.edit`, and removes it when Enter, Esc or a loss of focus ends it.
---@param ui nb.Ui
---@param memory table
---@param box number[]
---@param state nb.Sensed
---@param original string Leaving this text as it is accepts nothing.
---@param parse? fun(text: string): any, string?
---@return any accepted
function text_box.edit(ui, memory, box, state, original, parse)
  local edit = memory.edit
  local outcome = not state.focused and "leave" or run(ui, edit, box, state)
  local value, problem = nil, nil
  if outcome == "accept" or outcome == "leave" and edit.text ~= original then
    value = edit.text
    if parse then
      value, problem = parse(edit.text)
    end
  end
  if outcome == "accept" and value == nil then
    edit.problem = markup.escape(problem or "that is not a valid value")
  elseif outcome then
    memory.edit = nil
  end
  ui.typing = ui.typing or memory.edit ~= nil
  return value
end

return text_box
