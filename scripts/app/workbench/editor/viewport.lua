-- Which rows of the wrapped text are in sight. It is held as a line and a number of rows into that line, so that only
-- lines near the screen are ever wrapped.

local cells = require "app.workbench.editor.cells"
local characters = require "noisebox.text.characters"
local position = require "app.workbench.editor.position"

---@class editor.Viewport
---@field buffer editor.Buffer
---@field columns integer
---@field height number In rows.
---@field line integer The first in sight.
---@field offset number How many of its rows lie above the top.
---@field composition? { text: string, caret: integer } What an input method is putting together at the caret.
---@field private wrapped table<string, editor.Rows>
local Viewport = {}
Viewport.__index = Viewport

local WEAK = { __mode = "v" }
local MOST_WEIGHED = 1000 -- lines. With more, the scroll bar takes each for one row.
local ROWS_AFTER_END, FAR = 3, math.maxinteger // 2

---@param buffer editor.Buffer
---@return editor.Viewport
function Viewport.new(buffer)
  local self = setmetatable({ buffer = buffer, line = 1, offset = 0 }, Viewport)
  self:resize(80, 25)
  buffer:listen(function(change)
    local is_replaced = self.line <= change.to.line
    self.line = is_replaced and math.min(self.line, change.after.line)
      or self.line + change.after.line - change.to.line
  end)
  return self
end

---@param columns integer
---@param height number
function Viewport:resize(columns, height)
  if columns ~= self.columns then self.wrapped = setmetatable({}, WEAK) end
  self.columns, self.height = columns, height
end

---A line as it is shown.
---@param line integer
---@return string
function Viewport:text(line)
  local text, caret = self.buffer.lines[line], self.buffer.caret
  if not self.composition or line ~= caret.line then return text end
  return text:sub(1, caret.byte) .. self.composition.text .. text:sub(caret.byte + 1)
end

---The caret's place in its line as that is shown.
---@return editor.Position
function Viewport:caret()
  local caret = self.buffer.caret
  return self.composition and position.at(caret.line, caret.byte + self.composition.caret) or caret
end

---@param line integer
---@return editor.Rows
function Viewport:rows(line)
  local text = self:text(line)
  local rows = self.wrapped[text] or cells.wrap(text, self.columns)
  self.wrapped[text] = rows
  return rows
end

---Finds what lies some rows from the start of a line. Past either end of the text, the offset is out of its line.
---@param line integer
---@param offset number
---@return integer line
---@return number offset
function Viewport:normalize(line, offset)
  while offset < 0 and line > 1 do
    line, offset = line - 1, offset + #self:rows(line - 1)
  end
  while line < #self.buffer.lines and offset >= #self:rows(line) do
    line, offset = line + 1, offset - #self:rows(line)
  end
  return line, offset
end

---The furthest that it can be scrolled.
---@return integer line
---@return number offset
function Viewport:lowest()
  local last = #self.buffer.lines
  local spare = math.min(ROWS_AFTER_END, self.height / 4)
  local line, offset =
    self:normalize(last, math.min(#self:rows(last) - 1, #self:rows(last) + spare - self.height))
  return line, math.max(0, offset)
end

---@param rows number Downwards.
function Viewport:scroll(rows)
  local line, offset = self:normalize(self.line, self.offset + rows)
  if line + self.height >= #self.buffer.lines then
    local last, most = self:lowest()
    if line > last or line == last and offset > most then
      line, offset = last, most
    end
  end
  self.line, self.offset = line, math.max(0, offset)
end

---@param place editor.Position
---@return integer row In its line, from 1.
---@return integer column
function Viewport:cell_of(place)
  local rows = self:rows(place.line)
  local row = cells.row_of(rows, place.byte)
  local text = self:text(place.line)
  return row, (select(2, cells.walk(text, rows[row], row > 1 and rows.indent or 0, place.byte, FAR)))
end

---The place nearest to a column, some rows from the start of a line.
---@param line integer
---@param offset number
---@param column number
---@return editor.Position
---@return boolean is_on_text
function Viewport:place_at(line, offset, column)
  line, offset = self:normalize(line, offset)
  local rows, text, row = self:rows(line), self:text(line), math.floor(offset) + 1
  if not rows[row] then return position.at(line, offset < 0 and 0 or #text), false end
  -- The end of a row that wraps is the start of the next, so the caret stops short of it.
  local stop, start =
    rows[row + 1] and characters.before(text, rows[row + 1]) or #text, row > 1 and rows.indent or 0
  local byte, left = cells.walk(text, rows[row], start, stop, math.floor(column))
  if byte == stop then return position.at(line, byte), stop < #text and column < left + 1 end
  local after, right = cells.step(text, byte, left)
  return position.at(line, column > (left + right) / 2 and after or byte), column >= start
end

---How many rows below the top a place's row is, or infinity if that is far.
---@param place editor.Position
---@return number
function Viewport:depth_of(place)
  if place.line < self.line then return -math.huge end
  if place.line > self.line + self.height + 1 then return math.huge end
  local depth = cells.row_of(self:rows(place.line), place.byte) - 1 - self.offset
  for line = self.line, place.line - 1 do
    depth = depth + #self:rows(line)
  end
  return depth
end

---Scrolls so that a place's row is so many below the top, if the text allows.
---@param place editor.Position
---@param depth number
function Viewport:hold(place, depth)
  self.line, self.offset = place.line, cells.row_of(self:rows(place.line), place.byte) - 1
  self:scroll(-depth)
end

---Scrolls just far enough to show a place with a row or two beyond it.
---@param place editor.Position
---@param centered? boolean Puts it in the middle, if it was not in sight.
function Viewport:reveal(place, centered)
  local margin = math.max(0, math.min(2, (self.height - 1) // 3))
  local depth, deepest = self:depth_of(place), math.max(0, self.height - 1 - margin)
  if depth >= margin and depth <= deepest then return end
  local wanted = centered and self.height // 2 or depth < margin and margin or deepest
  self:hold(place, wanted)
end

---Roughly how many rows lie above a point. It goes by the lines' lengths, which is near enough for a scroll bar.
---@private
---@param line integer
---@param offset number
---@return number
function Viewport:rows_above(line, offset)
  local lines, columns, sum = self.buffer.lines, self.columns, line - 1
  if #lines > MOST_WEIGHED then return sum + offset / #self:rows(line) end
  for index = 1, line - 1 do
    sum = sum + #lines[index] // columns
  end
  return sum + offset / #self:rows(line) * (#lines[line] // columns + 1)
end

---@return number scrolled From 0 at the top to 1 at the bottom.
---@return number seen The share of the text that is in sight.
function Viewport:progress()
  local most = self:rows_above(self:lowest())
  return most > 0 and math.min(1, self:rows_above(self.line, self.offset) / most) or 0,
    self.height / (self.height + most)
end

---@param scrolled number From 0 to 1.
function Viewport:set_progress(scrolled)
  local lines, left = self.buffer.lines, math.max(0, scrolled) * self:rows_above(self:lowest())
  for line, text in ipairs(lines) do
    local rows = #lines > MOST_WEIGHED and 1 or #text // self.columns + 1
    if left < rows or line == #lines then
      self.line, self.offset = line, left / rows * #self:rows(line)
      break
    end
    left = left - rows
  end
  self:scroll(0)
end

return Viewport
