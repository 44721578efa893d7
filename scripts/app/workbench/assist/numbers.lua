-- Lets a number in the text be dragged, and be made into a slider.

local cards = require "app.workbench.assist.cards"
local keyboard = require "noisebox.ui.keyboard"
local lazy = require "noisebox.core.lazy"
local literals = require "noisebox.source.literals"
local position = require "app.workbench.editor.position"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

---@module "noisebox.source.slider"
local slider = lazy "noisebox.source.slider"

local EDGE = 1.5 -- pixels at each end of a number, from which a drag selects as usual
local SLACK = 4 -- pixels that a press may move and still be a click
local HANDLE, BAR_HEIGHT, SLIDER_LABEL = 74, 30, "Make a slider"

---A press on a number, which becomes a drag of it by moving sideways.
---@class assist.Scrub
---@field original source.Number
---@field to integer Where its text ends now.
---@field x number
---@field y number
---@field steps? number How far it has gone, once it is a drag.
---@field is_fine? boolean Shift has been held, so it has another decimal.

---@param editor app.Editor
---@param place editor.Position
---@return source.Number?
local function number_at(editor, place)
  local number = literals.number_at(editor.buffer.lines, place)
  return number and editor.syntax:context(position.at(place.line, number.from)) == "code" and number or nil
end

---The number under a point, if a drag from there is to change it.
---@param editor app.Editor
---@param point { x: number, y: number }
---@return source.Number?
local function number_under(editor, point)
  local number = point.x < editor.right and number_at(editor, (editor:position_at(point.x, point.y)))
  if not number then return nil end
  local x, y = editor:locate(position.at(number.line, number.from))
  local is_on = x and y and point.y >= y and point.y < y + editor.row_height
  return is_on
      and point.x >= x + EDGE
      and point.x <= x + (number.to - number.from) * editor.cell - EDGE
      and number
    or nil
end

---@param editor app.Editor
---@param scrub assist.Scrub
---@param text string
local function write(editor, scrub, text)
  local buffer, line = editor.buffer, scrub.original.line
  local from, to = position.at(line, scrub.original.from), position.at(line, scrub.to)
  if buffer:slice(from, to) == text then return end
  buffer:group("dragging a number", function()
    local after = buffer:replace(from, to, text)
    scrub.to = after.byte
    buffer:select(after)
  end)
end

---@param editor app.Editor
---@param scrub assist.Scrub
---@param event table
local function drag(editor, scrub, event)
  if not scrub.steps then editor.buffer:seal() end
  scrub.steps = (scrub.steps or 0) + (event.x - scrub.x) * (event.shift and 0.1 or 1)
  scrub.x, scrub.is_fine = event.x, scrub.is_fine or event.shift
  write(editor, scrub, literals.dragged(scrub.original, scrub.steps, scrub.is_fine))
end

---@param editor app.Editor
---@param analysis assist.Analysis
local function make_slider(editor, analysis)
  local buffer = editor.buffer
  local number, edits, outcome =
    number_at(editor, (buffer:selection())), nil, "put the caret in a number first"
  if number and analysis.context.is_sketch then
    edits, outcome = slider.plan(analysis:finish(editor, #buffer.lines), number, analysis:params())
  elseif number then
    outcome = "only a sketch's own file can declare parameters"
  end
  buffer:seal()
  local is_made, problem = buffer:group(nil, function()
    for _, edit in ipairs(edits or {}) do
      buffer:replace(edit.from, edit.to, edit.text)
    end
    for line, text in ipairs(edits and buffer.lines or {}) do
      local after = text:match("%f[%w_]p[%w_]*%." .. outcome .. "()%f[^%w_]")
        or text:match("settings_*%." .. outcome .. "()%f[^%w_]")
      if after then return buffer:select(position.at(line, after - 1)) end
    end
  end)
  if not (edits and is_made) then
    editor.notice = "No slider was made: " .. (problem or outcome) .. "."
    return
  end
  editor.notice = ("The parameter '%s' now has a slider among the controls. Ctrl+Z takes it back."):format(
    outcome
  )
  editor:reveal()
end

---@param canvas nb.Image
---@param editor app.Editor
---@param number { line: integer, from: integer, to: integer }
local function highlight(canvas, editor, number)
  local x, y = editor:locate(position.at(number.line, number.from))
  if not (x and y) then return end
  local width = math.min((number.to - number.from) * editor.cell, editor.right - x)
  canvas:rect(
    x - 2,
    y + 1,
    width + 4,
    editor.row_height - 2,
    { fill = theme.accent, opacity = 0.22, radius = 3 }
  )
end

---@param canvas nb.Image
---@param box number[]
---@param is_lit boolean
local function draw_handle(canvas, box, is_lit)
  local x, y, ink = box[1] + box[3] / 2, box[2] + box[4] / 2, is_lit and theme.bright or theme.text
  canvas:rect(box[1], box[2], box[3], box[4], { fill = is_lit and theme.hover or theme.control, radius = 4 })
  canvas:text("drag", x, y - 0.5, { size = theme.small, fill = ink, align = "center", anchor = "middle" })
  for side = -1, 1, 2 do
    canvas:polygon({ x + side * 22, y - 4, x + side * 28, y, x + side * 22, y + 4 }, { fill = theme.accent })
  end
end

---@param analysis assist.Analysis
---@return editor.Addon
return function(analysis)
  local addon = {}
  ---@type assist.Scrub?
  local scrub = nil
  ---The number that was clicked, which has a bar of buttons over it, since a finger can neither hover nor aim.
  ---@type { number: source.Number, version: integer }?
  local clicked = nil

  ---@param editor app.Editor
  local function finish(editor)
    editor.buffer:seal()
    scrub, clicked = nil, nil
  end

  ---@param editor app.Editor
  ---@param event table
  ---@return boolean taken
  local function follow_pointer(editor, event)
    if event.type == "press" then
      local is_plain = event.button == "left" and (event.clicks or 1) == 1 and not event.shift
      local number = is_plain and number_under(editor, event)
      scrub, clicked = number and { original = number, to = number.to, x = event.x, y = event.y } or nil, nil
    elseif event.type == "release" then
      local was_dragged, buffer = scrub and scrub.steps, editor.buffer
      if scrub then finish(editor) end
      local number = not (was_dragged or buffer:has_selection() or editor.menu)
        and number_at(editor, buffer.caret)
      local is_near = number and math.abs((editor:locate(buffer.caret) or 0) - event.x) <= editor.cell
      clicked = is_near and { number = number, version = buffer.version } or nil
    elseif event.type == "move" and scrub then
      local across, down = math.abs(event.x - scrub.x), math.abs(event.y - scrub.y)
      if not scrub.steps and down > math.max(across, SLACK) then
        scrub = nil
        return false
      end
      if scrub.steps or across >= SLACK then
        editor.drag = nil
        drag(editor, scrub, event)
      end
      return true
    end
    return false
  end

  function addon.event(editor, _, event)
    if editor.read_only then return false end
    if event.type ~= "key" and event.type ~= "text" then return follow_pointer(editor, event) end
    local chord, had_bar = event.type == "key" and keyboard.chord(event), clicked ~= nil
    if scrub and scrub.steps then
      if chord ~= "escape" then return true end
      write(editor, scrub, scrub.original.text)
      finish(editor)
      return true
    end
    scrub, clicked = nil, nil
    if chord == "ctrl+m" then make_slider(editor, analysis) end
    return chord == "ctrl+m" or chord == "escape" and had_bar
  end

  function addon.draw(editor, ui)
    if scrub and not (ui.active or ui.event) then finish(editor) end -- the window lost the pointer
    if editor.read_only or not ui.drawing then return end
    local is_free = not ui.active and ui:hovering(table.unpack(editor.box))
    local hovered = is_free and number_under(editor, assert(ui.pointer))
    local number = scrub and { line = scrub.original.line, from = scrub.original.from, to = scrub.to }
    number = number or hovered or clicked and clicked.number
    if number then highlight(ui.canvas, editor, number) end
    if scrub or hovered then ui.cursor = "sideways" end
    if hovered and not (clicked or ui.tip) then
      local x, y = editor:locate(position.at(hovered.line, hovered.from))
      local text = "Drag sideways to change it; Shift goes finer."
      text = text .. (analysis.context.is_sketch and " Click it to make a slider." or "")
      ui.tip =
        { id = hovered.line .. " " .. hovered.from, text = text, x = x, y = y, height = editor.row_height }
    end
  end

  ---@param editor app.Editor
  ---@param ui nb.Ui
  ---@param box number[]
  local function describe_bar(editor, ui, box)
    local number, handle = assert(clicked).number, { box[1] + 4, box[2] + 4, HANDLE, BAR_HEIGHT - 7 }
    cards.frame(ui.canvas, box)
    local state = ui:sense(
      editor.name .. " number",
      box[1],
      box[2],
      HANDLE + 6,
      BAR_HEIGHT,
      { focus = false, cursor = "sideways" }
    )
    draw_handle(ui.canvas, handle, state.hovered or state.held)
    if state.press then
      scrub, ui.focus = { original = number, to = number.to, x = state.press.x, y = state.press.y }, editor.id
    elseif state.drag and scrub then
      drag(editor, scrub, state.drag)
    elseif state.release then
      finish(editor)
      local changed = number_at(editor, editor.buffer.caret)
      clicked = changed and { number = changed, version = editor.buffer.version }
    end
    if not analysis.context.is_sketch then return end
    local button = { box[1] + HANDLE + 8, handle[2], box[3] - HANDLE - 11, handle[4] }
    if ui:button(SLIDER_LABEL, { box = button, help = "Declare a parameter, and use it here (Ctrl+M)" }) then
      make_slider(editor, analysis)
      clicked = nil
      editor:focus()
    end
  end

  function addon.popups(editor, ui)
    local is_left = not (editor.focused or ui.active or ui.event)
    if clicked and not scrub and (clicked.version ~= editor.buffer.version or is_left) then clicked = nil end
    if not clicked then return end
    local x, y = editor:locate(position.at(clicked.number.line, clicked.number.from))
    if not (x and y) then return end
    local extra = analysis.context.is_sketch and math.ceil(rich.width(SLIDER_LABEL, theme.small)) + 22 or 0
    local box = cards.place(editor, x - HANDLE / 2, y, { HANDLE + 7 + extra, BAR_HEIGHT }, true)
    ui:layer(box, function()
      describe_bar(editor, ui, box)
    end)
  end

  function addon.menu(editor)
    local function run()
      make_slider(editor, analysis)
    end
    local applies = analysis.context.is_sketch
      and not editor.read_only
      and number_at(editor, (editor.buffer:selection()))
    return { applies and { label = SLIDER_LABEL, keys = "Ctrl+M", run = run } or nil }
  end

  return addon
end
