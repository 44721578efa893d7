-- How characters fill the editor's grid of equal cells, and where long lines wrap.

local characters = require "noisebox.text.characters"
local joining = require "noisebox.text.joining"
local native = require "noisebox.native"
local rich = require "noisebox.text.rich"

local cells = { LONG_LINE = 10000 } -- bytes. A longer line is plain text, so that a key in it is still quick.

local TAB, HANGING = 4, 4 -- cells
local WIDEST_NARROW = 0.85 -- ems

-- Spaces that are not the space, and what has no shape at all. Lua refuses them in code, so they must show.
local HIDDEN = {
  { 0, 0x1f },
  { 0x7f, 0xa0 },
  { 0xad, 0xad },
  { 0x2000, 0x200f },
  { 0x2028, 0x202f },
  { 0x205f, 0x206f },
  { 0xfeff, 0xfeff },
}

---How many cells a code point's shape takes, or false if the fonts cannot show it.
---@type table<integer, integer|false>
cells.WIDTHS = setmetatable({}, {
  __index = function(known, code)
    local drawable = native.support.has_glyph(code)
    for _, range in ipairs(HIDDEN) do
      drawable = drawable and (code < range[1] or code > range[2])
    end
    known[code] = drawable and (rich.width(utf8.char(code), 1, "mono") > WIDEST_NARROW and 2 or 1)
    return known[code]
  end,
})

---Measures one character. One that cannot be drawn is shown as its number, in a box two cells wide.
---@param text string
---@param byte integer
---@param column integer
---@return integer after
---@return integer column After it.
---@return boolean is_boxed
function cells.step(text, byte, column)
  local code, after = characters.decode(text, byte), characters.after(text, byte)
  if code == 9 then return after, column + TAB - column % TAB, false end
  local width = code and not joining[code] and cells.WIDTHS[code]
  return after, column + (width or 2), not width
end

---How many of the next bytes are each a whole character one cell wide.
---@param text string
---@param byte integer
---@param most integer
---@return integer
function cells.plain_length(text, byte, most)
  local lead = text:byte(byte + 1)
  if not lead or lead > 0x7e then return 0 end
  local length = #text:sub(byte + 1, byte + most + 1):match "^[ -~]*"
  -- The last may have an accent.
  if length > 0 and (text:byte(byte + length + 1) or 0) >= 0x80 then length = length - 1 end
  return math.min(length, most)
end

---Goes along a line as far as the byte `stop`, or the last character that ends by the column `limit`.
---@param text string
---@param byte integer
---@param column integer
---@param stop integer
---@param limit integer
---@return integer byte
---@return integer column
function cells.walk(text, byte, column, stop, limit)
  while byte < stop and column < limit do
    local plain = cells.plain_length(text, byte, math.min(stop - byte, limit - column))
    local after, further = byte + plain, column + plain
    if plain == 0 then
      after, further = cells.step(text, byte, column)
    end
    if further > limit then break end
    byte, column = after, further
  end
  return byte, column
end

---The bytes before each of a line's rows.
---@class editor.Rows
---@field [integer] integer
---@field indent integer The column at which all but the first start.

---Breaks a line every so many bytes, few enough that any row fits. A row is found only when it is asked for.
---@param text string
---@param columns integer
---@return editor.Rows
local function wrap_evenly(text, columns)
  local is_narrow = utf8.len(text) and text:match "^[^\0-\31\127]*()" > #text -- no byte takes more than a cell
  local stride = (columns - 1) // (is_narrow and 1 or TAB)
  local count = (#text - 1) // stride + 1
  return setmetatable({ indent = 0 }, {
    __len = function()
      return count
    end,
    __index = function(_, row)
      return row >= 1 and row <= count and characters.start(text, (row - 1) * stride) or nil
    end,
  })
end

---Breaks a line after a space if there is one in the later part of the row, else after punctuation, else anywhere.
---@param text string
---@param columns integer At least 8.
---@return editor.Rows
function cells.wrap(text, columns)
  if #text > cells.LONG_LINE then return wrap_evenly(text, columns) end
  local _, indent = cells.walk(text, 0, 0, #text:match "^[ \t]*", columns)
  local rows, column = { 0, indent = math.min(indent + HANGING, columns // 2) }, 0
  while true do
    local from = rows[#rows]
    local stop = cells.walk(text, from, column, #text, columns)
    if stop == #text then return rows end
    -- A space may hang past the last column, where there is room for the caret.
    local row, earliest = text:sub(from + 1, stop + 1), (stop - from) // 3 + 1
    local after = row:match("^.*%S +()", earliest) or row:sub(1, -2):match("^.*[,;:%(%[{=]()", earliest)
    local start = after and characters.start(text, from + after - 1) or stop
    if start == #text then return rows end
    rows[#rows + 1], column = start > from and start or stop, rows.indent
  end
end

---The row that a byte is shown in.
---@param rows editor.Rows
---@param byte integer
---@return integer
function cells.row_of(rows, byte)
  local low, high = 1, #rows
  while low < high do
    local middle = (low + high + 1) // 2
    if rows[middle] <= byte then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

return cells
