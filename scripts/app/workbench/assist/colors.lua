-- Shows each colour in the text as a swatch at the end of its row, which opens a picker.

local cards = require "app.workbench.assist.cards"
local literals = require "noisebox.source.literals"
local picker = require "app.workbench.assist.picker"
local position = require "app.workbench.editor.position"
local theme = require "noisebox.text.theme"

local GAP = 4

---@class assist.Picking
---@field color source.Color Its `to` follows the edits.
---@field line integer
---@field version integer Any other change to the text closes the picker.
---@field choice assist.Choice

---@param editor app.Editor
---@param line integer
---@return source.Color[]
local function colors_on(editor, line)
  return literals.colors(editor.buffer.lines[line], editor.syntax:reading(line).spans)
end

---@param editor app.Editor
---@param picking assist.Picking
---@param text string
local function write(editor, picking, text)
  local buffer, color = editor.buffer, picking.color
  local from, to = position.at(picking.line, color.from), position.at(picking.line, color.to)
  if buffer:slice(from, to) == text then return end
  buffer:group("picking a colour", function()
    color.to = buffer:replace(from, to, text).byte
  end)
  picking.version = buffer.version
end

---Gives each of a line's colours the place of its swatch.
---@param editor app.Editor
---@param shown editor.Shown
---@param colors source.Color[]
---@param side number
local function arrange(editor, shown, colors, side)
  local text, by_row = editor.buffer.lines[shown.line], {}
  for _, color in ipairs(colors) do
    local row = editor.viewport:cell_of(position.at(shown.line, color.from))
    by_row[row] = by_row[row] or {}
    table.insert(by_row[row], color)
  end
  for row, list in pairs(by_row) do
    local last = editor:locate(position.at(shown.line, (shown.rows[row + 1] or #text) - 1))
    -- Where the row is nearly full, they overlap like a hand of cards rather than hide the code.
    local first, room = last and last + editor.cell + 2 * GAP, editor.right + 10 - side - GAP
    local pitch = first and math.max(GAP, math.min(side + GAP, (room - first) // math.max(#list - 1, 1)))
    local x = first and math.min(first, room - (#list - 1) * pitch)
    for index, color in ipairs(x and list or {}) do
      color.x, color.y = math.floor(x + (index - 1) * pitch), shown.y + (row - 1) * editor.row_height
    end
  end
end

---@return editor.Addon
return function()
  local addon = {}
  ---@type assist.Picking?
  local picking = nil

  ---@param editor app.Editor
  ---@param line integer
  ---@param color source.Color
  local function open(editor, line, color)
    editor.buffer:seal()
    editor.buffer:select(position.at(line, color.from))
    editor:focus()
    picking =
      { color = color, line = line, version = editor.buffer.version, choice = picker.choice(color.value) }
  end

  function addon.draw(editor, ui)
    local side = editor.row_height - 6
    for _, shown in ipairs(cards.is_for_pointer(ui) and editor.shown or {}) do
      local text = editor.buffer.lines[shown.line]
      local colors = text and not editor.viewport.composition and literals.colors(text, shown.reading.spans)
        or {}
      if colors[1] then arrange(editor, shown, colors, side) end
      for _, color in ipairs(colors) do
        local x, y = editor:locate(position.at(shown.line, color.from))
        if x and y and color.x then
          local name = ("%s colour %d %d"):format(editor.name, shown.line, color.from)
          local style = {
            focus = false,
            pointer = not editor.read_only,
            cursor = "hand",
            help = not picking and "Pick this colour" or nil,
          }
          local state = ui:sense(name, color.x - GAP / 2, color.y, side + GAP, editor.row_height, style)
          local width = math.min((color.to - color.from) * editor.cell, editor.right - x)
          ui.canvas:rect(x, y + editor.row_height - 2, width, 2, { fill = color.value })
          local outline = state.hovered and theme.bright or theme.faint
          ui.canvas:rect(
            color.x + 0.5,
            color.y + 3.5,
            side - 1,
            side - 1,
            { fill = color.value, stroke = outline, radius = 3 }
          )
          if state.clicked then open(editor, shown.line, color) end
        end
      end
    end
  end

  function addon.event(_, _, event)
    local closes = picking and (event.type == "press" or event.type == "text" or event.key == "escape")
    if closes then picking = nil end
    return closes and event.key == "escape"
  end

  function addon.popups(editor, ui)
    local is_left = not (editor.focused or editor.wants_focus or ui.active or ui.event)
    if picking and (picking.version ~= editor.buffer.version or is_left) then picking = nil end
    local open_one = picking
    if not open_one then return end
    local x, y = editor:locate(position.at(open_one.line, open_one.color.from))
    if not (x and y) then return end
    local box = cards.place(editor, x - 2 * cards.PADDING, y, picker.SIZE)
    ui:layer(box, function()
      cards.frame(ui.canvas, box)
      local text, is_pressed = picker.describe(ui, editor.name .. " picker", open_one.choice, box)
      if is_pressed then
        ui.focus = editor.id
        editor.buffer:seal()
      end
      if text then write(editor, open_one, text) end
    end)
  end

  function addon.menu(editor)
    local caret = editor.buffer.caret
    for _, color in ipairs(editor.read_only and {} or colors_on(editor, caret.line)) do
      local function run()
        open(editor, caret.line, color)
      end
      if caret.byte >= color.from - 1 and caret.byte <= color.to + 1 then
        return { { label = "Pick this colour", run = run } }
      end
    end
    return {}
  end

  return addon
end
