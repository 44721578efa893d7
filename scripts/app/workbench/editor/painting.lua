-- Draws the lines that are in sight, with their numbers, their marks, the selection and the caret.

local cells = require "app.workbench.editor.cells"
local characters = require "noisebox.text.characters"
local highlighting = require "noisebox.text.highlighting"
local position = require "app.workbench.editor.position"
local rich = require "noisebox.text.rich"
local structure = require "app.workbench.editor.structure"
local theme = require "noisebox.text.theme"

local painting = { MARK_COLORS = { error = theme.bad, note = theme.accent } }

local FAR = math.maxinteger // 2

---One row of the screen.
---@class editor.Row
---@field line integer
---@field text string Of the whole line.
---@field spans text.Span[]
---@field wrapping editor.Rows
---@field pieces? table[]
---@field from integer
---@field to integer
---@field column integer At which it starts.
---@field y number

---@param editor app.Editor
---@param shown editor.Shown
---@return boolean
local function is_wanted(editor, shown)
  local strip = editor.strip
  return not strip or shown.y + shown.height > strip[2] and shown.y < strip[2] + strip[4]
end

---@param editor app.Editor
---@return editor.Row[]
local function rows_in_sight(editor)
  local list, top, pitch = {}, editor.box[2], editor.row_height
  for _, shown in ipairs(editor.shown) do
    local text, rows = editor.viewport:text(shown.line), shown.rows
    local last = is_wanted(editor, shown)
        and math.min(#rows, math.ceil((top + editor.box[4] - shown.y) / pitch))
      or 0
    for row = math.max(1, math.floor((top - shown.y) / pitch) + 1), last do
      list[#list + 1] = {
        line = shown.line,
        text = text,
        spans = shown.reading.spans,
        wrapping = rows,
        from = rows[row],
        to = rows[row + 1] or #text,
        column = row > 1 and rows.indent or 0,
        y = shown.y + (row - 1) * pitch,
      }
    end
  end
  return list
end

---The part of a row that lies between two places.
---@param editor app.Editor
---@param row editor.Row
---@param from editor.Position
---@param to editor.Position
---@return number? x
---@return number width
local function extent(editor, row, from, to)
  if row.line < from.line or row.line > to.line then return nil, 0 end
  local first = math.max(row.from, row.line == from.line and from.byte or 0)
  local last = math.min(row.to, row.line == to.line and to.byte or FAR)
  local has_break = row.line < to.line and row.to == #row.text
  if first >= last and not has_break then return nil, 0 end
  local _, left = cells.walk(row.text, row.from, row.column, first, FAR)
  local _, right = cells.walk(row.text, first, left, last, FAR)
  local x = math.floor(editor.left + left * editor.cell + 0.5)
  return x, math.floor(editor.left + (right + (has_break and 0.6 or 0)) * editor.cell + 0.5) - x
end

---@param canvas nb.Image
---@param editor app.Editor
---@param rows editor.Row[]
---@param from editor.Position
---@param to editor.Position
---@param style nb.Style
---@param thickness? number Makes it an underline.
local function shade(canvas, editor, rows, from, to, style, thickness)
  local height = thickness or editor.row_height
  for _, row in ipairs(rows) do
    local x, width = extent(editor, row, from, to)
    if x then canvas:rect(x, row.y + editor.row_height - height, width, height, style) end
  end
end

---Shows a character that has no shape as its number, and a byte of broken UTF-8 as its value.
---@param canvas nb.Image
---@param editor app.Editor
---@param character string
---@param x number
---@param y number
---@param color nb.Color
local function draw_box(canvas, editor, character, x, y, color)
  local code, width, height = characters.decode(character, 0), 2 * editor.cell, editor.row_height
  local digits = ((code or 0) > 0xffff and "%06X" or (code or 0) > 0xff and "%04X" or "%02X"):format(
    code or character:byte()
  )
  local ink = (not code or code <= 0xff) and theme.bad or color
  canvas:rect(x + 0.5, y + 0.5, width - 1, height - 1, { fill = ink, opacity = 0.2, radius = 2 })
  local size = editor.text_size * (#digits == 2 and 0.8 or #digits == 4 and 0.68 or 0.56)
  if #digits > 2 then digits = digits:sub(1, #digits // 2) .. "\n" .. digits:sub(#digits // 2 + 1) end
  local style =
    { font = "mono", size = size, fill = ink, align = "center", anchor = "middle", line_height = 0.95 }
  canvas:text(digits, x + width / 2, y + height / 2, style)
end

---Draws a character in the middle of its cells, and those of its accents that the fonts have over it.
---@param canvas nb.Image
---@param editor app.Editor
---@param character string
---@param x number
---@param y number
---@param style nb.TextStyle
local function draw_character(canvas, editor, character, x, y, style)
  local pen = x
  for byte, code in utf8.codes(character) do
    local glyph = utf8.char(code)
    local width = rich.width(glyph, editor.text_size, "mono")
    if byte == 1 then pen = x + (cells.WIDTHS[code] * editor.cell + width) / 2 end
    if cells.WIDTHS[code] then canvas:text(glyph, pen - width, y, style) end
  end
end

---Cuts a row into what is drawn by one call: a run of plain characters in one colour, or any other character.
---@param row editor.Row
---@return { text: string, column: integer, color: nb.Color, is_plain: boolean, is_boxed: boolean? }[]
local function pieces_of(row)
  local pieces, text, byte, column = {}, row.text, row.from, row.column
  local runs = #text > cells.LONG_LINE and { { to = row.to, color = theme.text } }
    or highlighting.runs(text, row.spans, row.from, row.to)
  for _, run in ipairs(runs) do
    while byte < run.to do
      local plain = cells.plain_length(text, byte, run.to - byte)
      local piece = { column = column, color = run.color, is_plain = plain > 0 }
      local after, further = byte + plain, column + plain
      if plain == 0 then
        after, further, piece.is_boxed = cells.step(text, byte, column)
      end
      piece.text, byte, column = text:sub(byte + 1, after), after, further
      if piece.text:find "[^ \t]" then pieces[#pieces + 1] = piece end
    end
  end
  return pieces
end

---Rows that were drawn last time are not cut up again, as long as their line is read and wrapped the same.
---@param canvas nb.Image
---@param editor app.Editor
---@param rows editor.Row[]
local function draw_text(canvas, editor, rows)
  local style, earlier, drawn =
    { font = "mono", size = editor.text_size, anchor = "middle" }, editor.drawn, {}
  for _, row in ipairs(rows) do
    local key = ("%p %p %d"):format(row.spans, row.wrapping, row.from)
    row.pieces, drawn[key] = earlier[key] and earlier[key].pieces or pieces_of(row), row
    local middle = row.y + editor.row_height / 2
    for _, piece in ipairs(row.pieces) do
      local x = editor.left + piece.column * editor.cell
      style.fill = piece.color
      if piece.is_plain then
        canvas:text(piece.text, x, middle, style)
      elseif piece.is_boxed then
        draw_box(canvas, editor, piece.text, x, row.y, piece.color)
      else
        draw_character(canvas, editor, piece.text, x, middle, style)
      end
    end
  end
  if not editor.strip then editor.drawn = drawn end
end

---The line numbers, and the tints of the caret's line and of marked ones.
---@param canvas nb.Image
---@param editor app.Editor
local function draw_lines(canvas, editor)
  local x, _, width = table.unpack(editor.box)
  local marked, buffer = {}, editor.buffer
  for _, mark in ipairs(editor.marks) do
    marked[mark.line] = marked[mark.line] or painting.MARK_COLORS[mark.kind]
  end
  local style = { font = "mono", size = editor.text_size - 1.5, align = "right", anchor = "middle" }
  for _, shown in ipairs(editor.shown) do
    local color, is_current = marked[shown.line], shown.line == buffer.caret.line
    if color then
      canvas:rect(x, shown.y, width, shown.height, { fill = color, opacity = 0.14 })
      canvas:rect(x, shown.y, 3, shown.height, { fill = color })
    elseif is_current and editor.focused and not buffer:has_selection() then
      canvas:rect(x, shown.y, width, shown.height, { fill = theme.panel })
    end
    style.fill = color or is_current and theme.heading or theme.faint
    if is_wanted(editor, shown) then
      canvas:text(shown.line, editor.left - 12, shown.y + editor.row_height / 2, style)
    end
  end
end

---@param canvas nb.Image
---@param editor app.Editor
---@param rows editor.Row[]
local function draw_matches(canvas, editor, rows)
  local search, style = editor.search, { fill = theme.warning, opacity = 0.25, radius = 2 }
  local lines, bytes = search:matches()
  for _, row in ipairs(rows) do
    local index = search:index_from(position.at(row.line, row.from - #search.query + 1))
    while lines[index] == row.line and bytes[index] < row.to do
      local from = position.at(row.line, bytes[index])
      shade(canvas, editor, { row }, from, position.at(row.line, from.byte + #search.query), style)
      index = index + 1
    end
  end
end

---@param canvas nb.Image
---@param editor app.Editor
---@param rows editor.Row[]
local function draw_partners(canvas, editor, rows)
  local token, partner = structure.pair(editor.syntax, editor.buffer.caret)
  for _, each in ipairs(partner and { token, partner } or {}) do
    shade(
      canvas,
      editor,
      rows,
      each,
      position.at(each.line, each.byte + #each.text),
      { fill = theme.track, radius = 2 }
    )
  end
end

---@param canvas nb.Image
---@param editor app.Editor
function painting.draw(canvas, editor)
  local x, y, width, height = table.unpack(editor.box)
  local buffer, composition, rows = editor.buffer, editor.viewport.composition, rows_in_sight(editor)
  local from, to = buffer:selection()
  canvas:rect(x, y, width, height, { fill = theme.backdrop })
  editor.painted = { shown = editor.shown, caret = buffer.caret, version = buffer.version }
  draw_lines(canvas, editor)
  if composition then
    shade(
      canvas,
      editor,
      rows,
      from,
      position.at(from.line, from.byte + #composition.text),
      { fill = theme.accent },
      1
    )
  else
    if editor.bar and editor.bar.mode ~= "line" then draw_matches(canvas, editor, rows) end
    if editor.focused and not buffer:has_selection() then draw_partners(canvas, editor, rows) end
    local opacity = (editor.focused or editor.bar) and 0.32 or 0.16
    shade(canvas, editor, rows, from, to, { fill = theme.accent, opacity = opacity })
  end
  draw_text(canvas, editor, rows)
  -- The caret does not blink, so that an idle window can sleep.
  local caret_x, caret_y = editor:locate(editor.viewport:caret())
  if editor.focused and caret_x and caret_y then
    canvas:rect(math.floor(caret_x - 0.5), caret_y, 2, editor.row_height, { fill = theme.accent })
  end
end

return painting
