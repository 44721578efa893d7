-- Text as lines, each with the ending that it came with.

local pieces = {}

---@class editor.Piece
---@field lines string[]
---@field ends string[] "\n", "\r\n" or "\r" for each line but the last, whose is "".
---@field size integer In bytes.

---@param text string
---@param most_lines integer
---@param ending? string Takes the place of each line's own.
---@return editor.Piece? piece Nil if there are too many lines.
function pieces.split(text, most_lines, ending)
  local lines, ends, at, size = {}, {}, 1, 0
  for count = 1, most_lines do
    local line, after = text:match("^([^\r\n]*)()", at)
    local own = text:match("^\r\n", after) or text:sub(after, after)
    lines[count], ends[count] = line, own ~= "" and ending or own
    at, size = after + #own, size + #line + #ends[count]
    if own == "" then return { lines = lines, ends = ends, size = size } end
  end
  return nil
end

---@param piece editor.Piece
---@param from editor.Position
---@param to editor.Position
---@return editor.Piece
function pieces.part(piece, from, to)
  local lines = table.move(piece.lines, from.line, to.line, 1, {})
  local ends, size = table.move(piece.ends, from.line, to.line, 1, {}), 0
  lines[#lines], ends[#lines] = lines[#lines]:sub(1, to.byte), ""
  lines[1] = lines[1]:sub(from.byte + 1)
  for index, line in ipairs(lines) do
    size = size + #line + #ends[index]
  end
  return { lines = lines, ends = ends, size = size }
end

---Puts `items` in the place of a list's entries from `first` to `last`.
---@param list any[]
---@param first integer
---@param last integer
---@param items any[]
local function splice(list, first, last, items)
  local count, growth = #list, #items - (last - first + 1)
  for index = count + 1, count + growth do
    list[index] = false -- filled in order, so that the list stays an array
  end
  if growth ~= 0 then table.move(list, last + 1, count - math.min(0, growth), last + 1 + growth) end
  table.move(items, 1, #items, first, list)
end

---Changes a piece in place.
---@param piece editor.Piece
---@param from editor.Position
---@param to editor.Position
---@param new editor.Piece
---@return editor.Piece old What was there.
---@return editor.Position after The end of the new text.
function pieces.replace(piece, from, to, new)
  local lines, old = piece.lines, pieces.part(piece, from, to)
  local head, tail = lines[from.line]:sub(1, from.byte), lines[to.line]:sub(to.byte + 1)
  local last, last_end = from.line + #new.lines - 1, piece.ends[to.line]
  splice(lines, from.line, to.line, new.lines)
  splice(piece.ends, from.line, to.line, new.ends)
  lines[from.line] = head .. lines[from.line]
  local after = { line = last, byte = #lines[last] }
  lines[last], piece.ends[last], piece.size = lines[last] .. tail, last_end, piece.size + new.size - old.size
  return old, after
end

---@param piece editor.Piece
---@return string
function pieces.join(piece)
  local parts, ends = {}, piece.ends
  for index, line in ipairs(piece.lines) do
    parts[2 * index - 1], parts[2 * index] = line, ends[index]
  end
  return table.concat(parts)
end

---The ending that most lines have.
---@param piece editor.Piece
---@return string
function pieces.usual_ending(piece)
  local counts, usual = { ["\n"] = 0, ["\r\n"] = 0, ["\r"] = 0 }, "\n"
  for index = 1, #piece.lines - 1 do
    local ending = piece.ends[index]
    counts[ending] = counts[ending] + 1
    if counts[ending] > counts[usual] then usual = ending end
  end
  return usual
end

return pieces
