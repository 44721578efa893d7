-- Cut, copy and paste. With nothing selected, they work on the caret's line.

local characters = require "noisebox.text.characters"
local line_edits = require "app.workbench.editor.line_edits"
local position = require "app.workbench.editor.position"

local clipboard = {}

-- The system's clipboard holds only well-formed text, so the exact bytes of the last copy are kept here.
---@type { text: string, shared: string, is_line: boolean }?
local copied = nil

---@param editor app.Editor
function clipboard.copy(editor)
  local buffer = editor.buffer
  local is_line = not buffer:has_selection()
  local text = is_line and buffer.lines[buffer.caret.line] .. "\n" or buffer:slice(buffer:selection())
  copied = { text = text, shared = characters.well_formed(text), is_line = is_line }
  editor.clipboard(copied.shared)
end

---@param editor app.Editor
function clipboard.cut(editor)
  clipboard.copy(editor)
  if editor.buffer:has_selection() then
    editor.typing:paste ""
  else
    line_edits.delete(editor)
  end
end

---A line that was copied whole goes in above the caret's.
---@param editor app.Editor
function clipboard.paste(editor)
  local buffer, text = editor.buffer, editor.clipboard()
  local own = copied and #text <= 2 * #copied.shared and text:gsub("\r\n", "\n") == copied.shared and copied
  if own and own.is_line and not buffer:has_selection() then
    local start = position.at(buffer.caret.line, 0)
    buffer:replace(start, start, own.text)
  elseif text ~= "" then
    editor.typing:paste(own and own.text or text)
  end
end

return clipboard
