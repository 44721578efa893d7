-- Edits of whole lines: those that the selection touches.

local position = require "app.workbench.editor.position"
local structure = require "app.workbench.editor.structure"

local at, indent_of = position.at, structure.indent_of

local line_edits = {}

---A selection that ends at the start of a line leaves that line out.
---@param buffer editor.Buffer
---@return integer first
---@return integer last
function line_edits.selected(buffer)
  local from, to = buffer:selection()
  return from.line, to.line > from.line and to.byte == 0 and to.line - 1 or to.line
end

---Replaces the start of each selected line, as one edit.
---@param buffer editor.Buffer
---@param change fun(text: string): integer, integer, string Gives the bytes to replace, and with what.
local function edit_each(buffer, change)
  local first, last = line_edits.selected(buffer)
  local places, texts, keeps_starts = { buffer.caret, buffer.anchor }, {}, buffer:has_selection()
  for line = first, last do
    local text = buffer.lines[line]
    local from, to, new = change(text)
    texts[#texts + 1] = text:sub(1, from) .. new .. text:sub(to + 1)
    for index, place in ipairs(places) do
      if place.line == line and place.byte >= from and not (keeps_starts and place.byte == 0) then
        places[index] = at(line, math.max(place.byte, to) - to + from + #new)
      end
    end
  end
  buffer:rewrite(first, texts)
  buffer:select(places[1], places[2])
end

---@param editor app.Editor
function line_edits.indent(editor)
  local unit, first, last = structure.indent_unit(editor.syntax), line_edits.selected(editor.buffer)
  edit_each(editor.buffer, function(text)
    return 0, 0, (text ~= "" or first == last) and unit or ""
  end)
end

---@param editor app.Editor
function line_edits.outdent(editor)
  local unit = structure.indent_unit(editor.syntax)
  local width = unit == "\t" and 4 or #unit
  edit_each(editor.buffer, function(text)
    local spaces = #text:match "^ *"
    return 0, spaces > 0 and (spaces - 1) % width + 1 or #text:match "^\t?", ""
  end)
end

---Indents the selected lines, or with a selection inside one line, goes to the next tab stop.
---@param editor app.Editor
function line_edits.tab(editor)
  local buffer, unit = editor.buffer, structure.indent_unit(editor.syntax)
  local from, to = buffer:selection()
  local is_whole = from.byte == 0 and to.byte > 0 and to.byte == #buffer.lines[to.line]
  if from.line < to.line or is_whole then
    line_edits.indent(editor)
    return
  end
  local column = utf8.len(buffer.lines[from.line], 1, from.byte) or from.byte
  buffer:select(buffer:replace(from, to, unit:sub(column % #unit + 1)))
end

---Comments the lines out, or back in if they all are comments.
---@param editor app.Editor
function line_edits.toggle_comment(editor)
  local buffer = editor.buffer
  local first, last = line_edits.selected(buffer)
  local margin, has_code = nil, false
  for line = first, last do
    local text = buffer.lines[line]
    if text:find "%S" then
      margin = math.min(margin or #text, #indent_of(text))
      -- Taking the dashes from the start of a long comment would turn it into a string.
      has_code = has_code or not text:find "^%s*%-%-" or text:find "^%s*%-%-%[=*%[" ~= nil
    end
  end
  edit_each(buffer, function(text)
    if not margin then return #text, #text, "-- " end
    if not text:find "%S" then return 0, 0, "" end
    if has_code then return margin, margin, "-- " end
    return #indent_of(text), #text:match "^%s*%-%- ?", ""
  end)
end

---@param buffer editor.Buffer
---@param caret editor.Position
---@param anchor editor.Position
---@param by integer Lines.
local function select_shifted(buffer, caret, anchor, by)
  local function shifted(place)
    return place.line + by > #buffer.lines and buffer:end_of() or at(place.line + by, place.byte)
  end
  buffer:select(shifted(caret), shifted(anchor))
end

---@param editor app.Editor
---@param by 1|-1 Down or up.
function line_edits.move(editor, by)
  local buffer = editor.buffer
  local caret, anchor, first, last = buffer.caret, buffer.anchor, line_edits.selected(buffer)
  local passed = buffer.lines[by > 0 and last + 1 or first - 1]
  if not passed then return end
  local texts = table.move(buffer.lines, first, last, 1, {})
  table.insert(texts, by > 0 and 1 or #texts + 1, passed)
  buffer:rewrite(math.min(first, first + by), texts)
  select_shifted(buffer, caret, anchor, by)
end

---@param editor app.Editor
---@param by 1|-1 Whether the selection goes to the lower copy or stays with the upper.
function line_edits.duplicate(editor, by)
  local buffer = editor.buffer
  local caret, anchor, first, last = buffer.caret, buffer.anchor, line_edits.selected(buffer)
  local bottom = buffer:end_of(last)
  buffer:replace(bottom, bottom, "\n" .. buffer:slice(at(first, 0), bottom))
  select_shifted(buffer, caret, anchor, by > 0 and last - first + 1 or 0)
end

---@param editor app.Editor
function line_edits.delete(editor)
  local buffer = editor.buffer
  local byte, first, last = buffer.caret.byte, line_edits.selected(buffer)
  if last < #buffer.lines then
    buffer:replace(at(first, 0), at(last + 1, 0), "")
  else
    buffer:replace(first > 1 and buffer:end_of(first - 1) or at(1, 0), buffer:end_of(), "")
  end
  buffer:select(at(first, byte))
end

---Selects the whole of the selected lines, or if they are whole, one more.
---@param editor app.Editor
function line_edits.select(editor)
  local buffer = editor.buffer
  local from, to = buffer:selection()
  buffer:select(to.line < #buffer.lines and at(to.line + 1, 0) or buffer:end_of(), at(from.line, 0))
end

return line_edits
