-- Where an editor's parts and its characters lie on the screen, in logical pixels.

local rich = require "noisebox.text.rich"

local geometry = { BAR_WIDTH = 12 }

---A line that is in sight.
---@class editor.Shown
---@field line integer
---@field y number Of its first row, which may be above the top.
---@field height number
---@field rows editor.Rows
---@field reading editor.Reading

---@class editor.Geometry
---@field box number[] The gutter, the text, the margins and the scroll bar.
---@field left number Where the text starts.
---@field right number Where the margins start.
---@field text_size number
---@field cell number The width of a character.
---@field row_height number
---@field margins table<editor.Addon, number[]>
---@field shown editor.Shown[]

local SIZES, USUAL = { 9, 10, 11, 12, 12.5, 14, 16, 18, 20, 24, 28, 32 }, 5
local TOP_PADDING, GUTTER_PADDING, FEWEST_COLUMNS = 6, 20, 8

local size_index = USUAL -- one for all editors

---@param by -1|0|1 Smaller, the usual size, or larger.
function geometry.change_size(by)
  size_index = by == 0 and USUAL or math.max(1, math.min(#SIZES, size_index + by))
end

---Fits the editor to a box, and finds which lines are in sight.
---@param editor app.Editor
---@param box number[]
function geometry.arrange(editor, box)
  local x, y, width, height = table.unpack(box)
  local size, viewport, lines = SIZES[size_index], editor.viewport, editor.buffer.lines
  local cell, pitch = rich.width("0", size, "mono"), math.floor(size * 1.52)
  local right = x + width - geometry.BAR_WIDTH
  for _, addon in ipairs(editor.addons) do
    local margin = addon.margin and addon.margin(editor) or 0
    right = right - margin
    editor.margins[addon] = { right, y, margin, height }
  end
  editor.box, editor.text_size, editor.cell, editor.row_height = box, size, cell, pitch
  editor.left, editor.right = math.floor(x + GUTTER_PADDING + math.max(2, #tostring(#lines)) * cell), right
  local caret_depth = viewport:depth_of(viewport:caret())
  local had_caret, old_height = caret_depth >= 0 and caret_depth <= viewport.height - 1, viewport.height
  local old_columns, is_at_top = viewport.columns, viewport.line == 1 and viewport.offset == 0
  viewport:resize(
    math.max(FEWEST_COLUMNS, math.floor((right - editor.left) / cell - 0.5)),
    (height - TOP_PADDING) / pitch
  )
  -- Wrapping anew, as when a margin appears, must not move the line that is being typed.
  local has_rewrapped = viewport.columns ~= old_columns and had_caret and not is_at_top
  if has_rewrapped then viewport:hold(viewport:caret(), caret_depth) end
  viewport:scroll(0)
  -- A message that appears at the foot must not cover what is being typed.
  local is_squeezed = had_caret and editor.focused and viewport.height < old_height
  if editor.to_reveal or is_squeezed then
    viewport:reveal(viewport:caret(), editor.to_reveal == "centered")
  end
  editor.to_reveal, editor.shown = nil, {}
  local top = math.floor(y + TOP_PADDING - viewport.offset * pitch + 0.5)
  for line = viewport.line, #lines do
    if top >= y + height then break end
    local rows, reading =
      viewport:rows(line), editor.syntax:read(viewport:text(line), editor.syntax:state(line))
    table.insert(
      editor.shown,
      { line = line, y = top, height = #rows * pitch, rows = rows, reading = reading }
    )
    top = top + #rows * pitch
  end
end

---@param editor app.Editor
---@param place editor.Position
---@return number? x Nil if it is out of sight.
---@return number? y Of the top of its row.
function geometry.locate(editor, place)
  local shown = editor.shown[1] and editor.shown[place.line - editor.shown[1].line + 1]
  if not shown or place.line > #editor.buffer.lines then return nil end
  local row, column = editor.viewport:cell_of(place)
  local y = shown.y + (row - 1) * editor.row_height
  if y + editor.row_height <= editor.box[2] or y >= editor.box[2] + editor.box[4] then return nil end
  return editor.left + column * editor.cell, y
end

---The place in the text that is nearest to a point.
---@param editor app.Editor
---@param x number
---@param y number
---@return editor.Position
---@return boolean is_on_text
function geometry.position_at(editor, x, y)
  local viewport = editor.viewport
  local offset = viewport.offset + (y - editor.box[2] - TOP_PADDING) / editor.row_height
  if y >= editor.box[2] then offset = math.max(0, offset) end
  local place, is_on_text = viewport:place_at(viewport.line, offset, (x - editor.left) / editor.cell)
  return editor.buffer:clamp(place), is_on_text
end

return geometry
