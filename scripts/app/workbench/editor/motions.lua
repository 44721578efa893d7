-- Where each key takes the caret. A motion is given the editor and a direction, -1 or 1, and gives a place.

local characters = require "noisebox.text.characters"
local position = require "app.workbench.editor.position"
local structure = require "app.workbench.editor.structure"

local at = position.at

---@alias editor.Motion fun(editor: app.Editor, by: integer): editor.Position

---@type table<string, editor.Motion>
local motions = {}

---A motion along the line, which goes on to the next line from its end.
---@param backwards fun(text: string, byte: integer): integer
---@param forwards fun(text: string, byte: integer): integer
---@return editor.Motion
local function along(backwards, forwards)
  return function(editor, by)
    local buffer, caret = editor.buffer, editor.buffer.caret
    local text, line = buffer.lines[caret.line], caret.line + by
    if caret.byte ~= (by < 0 and 0 or #text) then
      return at(caret.line, (by < 0 and backwards or forwards)(text, caret.byte))
    end
    return not buffer.lines[line] and caret or by < 0 and buffer:end_of(line) or at(line, 0)
  end
end

motions.character = along(characters.before, characters.after)
motions.word = along(characters.word_before, characters.word_after)

---Keeps to the column in which a run of such moves began.
function motions.row(editor, by)
  local buffer, viewport, goal = editor.buffer, editor.viewport, editor.goal
  local row, column = viewport:cell_of(buffer.caret)
  if goal and goal.version == buffer.version and position.same(goal.place, buffer.caret) then
    column = goal.column
  end
  local place = viewport:place_at(buffer.caret.line, row - 1 + by, column)
  editor.goal = { place = place, column = column, version = buffer.version }
  return place
end

function motions.page(editor, by)
  local rows = by * math.max(1, math.floor(editor.viewport.height) - 1)
  editor.viewport:scroll(rows)
  return motions.row(editor, rows)
end

---Home goes to the line's first word, and from there to its very start.
function motions.line(editor, by)
  local caret = editor.buffer.caret
  if by > 0 then return editor.buffer:end_of(caret.line) end
  local indent = #structure.indent_of(editor.buffer.lines[caret.line])
  return at(caret.line, caret.byte == indent and 0 or indent)
end

function motions.file(editor, by)
  return by < 0 and at(1, 0) or editor.buffer:end_of()
end

function motions.partner(editor)
  local _, partner = structure.pair(editor.syntax, editor.buffer.caret, #editor.buffer.lines)
  return partner and at(partner.line, partner.byte + #partner.text) or editor.buffer.caret
end

return motions
