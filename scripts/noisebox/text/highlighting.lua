-- Colours source, and wraps and draws its lines in the monospaced font.

local lexer = require "noisebox.text.lexer"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local highlighting = {}

---@param line string
---@param at integer
---@return integer after
---@return nb.Color
local function code_token(line, at)
  local after = lexer.end_of_number(line, at)
  if after then return after, theme.warning end
  local word = line:match("^[%a_][%w_]*", at)
  if not word then return line:match("^%.%.+()", at) or line:match("^.[^%w_.]*()", at), theme.text end
  after = at + #word
  return after,
    lexer.KEYWORDS[word] and theme.keyword or line:find('^ ?[({"]', after) and theme.code or theme.text
end

local LONGEST_TOKEN = 64

---Colours the bytes of a line after `from`, up to `to`. The cost does not depend on the rest of the line.
---@param line string
---@param spans text.Span[]
---@param from integer
---@param to integer
---@return { from: integer, to: integer, color: nb.Color }[]
function highlighting.runs(line, spans, from, to)
  local index, last = 1, #spans + 1
  while index < last do
    local middle = (index + last) // 2
    if spans[middle].to <= from then
      index = middle + 1
    else
      last = middle
    end
  end
  local earliest = math.max(from - LONGEST_TOKEN, index > 1 and spans[index - 1].to or 0)
  local runs, at = {}, from - #line:sub(earliest + 1, from):reverse():match "^[%w_.]*"
  local near = line:sub(earliest + 1, to + LONGEST_TOKEN)
  while at < to do
    local span = spans[index]
    local stop, color
    if span and span.from <= at then
      stop, color, index = span.to, span.kind == "string" and theme.string or theme.muted, index + 1
    else
      stop, color = code_token(near, at - earliest + 1)
      stop = math.min(earliest + stop - 1, span and span.from or to)
    end
    if runs[1] and runs[#runs].color == color then
      runs[#runs].to = math.min(stop, to)
    elseif stop > from then
      runs[#runs + 1] = { from = math.max(at, from), to = math.min(stop, to), color = color }
    end
    at = stop
  end
  return runs
end

---@param text string
---@return integer
local function length_of(text)
  return select(2, text:gsub("[^\x80-\xbf]", ""))
end

---The first `count` characters, and any spaces after them.
---@param text string
---@param count integer
---@return string
local function head_of(text, count)
  for after in text:gmatch(".[\x80-\xbf]* *()") do
    count = count - 1
    if count <= 0 then return text:sub(1, after - 1) end
  end
  return text
end

local remembered = setmetatable({}, { __mode = "v" })

---Splits source into lines, each a list of `{ text, color }`; the list's `longest` is in characters.
---@param source string
---@return table
function highlighting.lines(source)
  local lines = remembered[source]
  if lines then return lines end
  local text = source:gsub("^\xef\xbb\xbf", ""):gsub("[\r\0]", ""):gsub("\t", "  ")
  text = text:sub(1, (text:find("%f[%s]%s*$") or #text + 1) - 1)
  local state = ""
  local spans
  lines = { longest = 0, wrapped = {} }
  for line in text:gmatch "[^\n]*" do
    local pieces = {}
    spans, state = lexer.spans(line, state)
    for index, run in ipairs(highlighting.runs(line, spans, 0, #line)) do
      pieces[index] = { line:sub(run.from + 1, run.to), run.color }
    end
    lines[#lines + 1], lines.longest = pieces, math.max(lines.longest, length_of(line))
  end
  remembered[source] = lines
  return lines
end

---Breaks lines into rows of `{ text, color, column }`. The first row of each line has its `number`.
---@param lines table
---@param columns integer
---@return table[]
function highlighting.wrap(lines, columns)
  columns = math.max(8, columns)
  if lines.wrapped.columns == columns then return lines.wrapped end
  local rows = { columns = columns }
  for number, line in ipairs(lines) do
    local column = 0
    rows[#rows + 1] = { number = number }
    for _, piece in ipairs(line) do
      for word in piece[1]:gmatch("[^ ]* *") do
        while word ~= "" do
          if column > 4 and column + length_of((word:gsub(" +$", ""))) > columns then
            rows[#rows + 1], column = {}, 4
          end
          local part = word:find("^ ") and word or head_of(word, columns - column)
          table.insert(rows[#rows], { part, piece[2], column })
          word, column = word:sub(#part + 1), column + length_of(part)
        end
      end
    end
  end
  lines.wrapped = rows
  return rows
end

---Cuts source into rows of at most so many characters, for `in_any_language`.
---@param source string
---@param columns integer
---@return { text: string, column: integer, is_comment: boolean }[]
function highlighting.cut(source, columns)
  local rows = {}
  for line in source:gmatch "([^\n]*)\n" do
    local column, is_comment =
      0, line:find "^%s*//" or line:find "^%s*%-%-" or line:find "^%s*# " or line == "#"
    repeat
      local room = math.max(8, columns - column)
      local text = #line > room and (line:sub(1, room + 1):match "^(%s*%S.* )" or head_of(line, room)) or line
      rows[#rows + 1], line = { text = text, column = column, is_comment = is_comment }, line:sub(#text + 1)
      column = 8
    until line == ""
  end
  return rows
end

local ANY_KEYWORDS = {}
for word in
  ([[and bool break class const define do double else elseif end endif export false float fn for func function if ifndef
  include inline int let local not or out private public readonly return static struct then true typedef uint uint32_t
  uniform using var void while]]):gmatch "%S+"
do
  ANY_KEYWORDS[word] = true
end

---Colours a row by what the languages of exported code have in common, for `draw`.
---@param row { text: string, column: integer, is_comment: boolean }
---@return table
function highlighting.in_any_language(row)
  local text, pieces, at = row.text, {}, 1
  if row.is_comment then return { { text, theme.muted, row.column } } end
  while at <= #text do
    local after, color = code_token(text, at)
    local token = text:sub(at, after - 1)
    color = ANY_KEYWORDS[token] and theme.keyword or color == theme.keyword and theme.text or color
    pieces[#pieces + 1], at = { token, color, row.column + at - 1 }, after
  end
  return pieces
end

---@param canvas nb.Image
---@param row table
---@param x number
---@param middle number
---@param size number
function highlighting.draw(canvas, row, x, middle, size)
  local pitch, style = rich.width("0", size, "mono"), { size = size, font = "mono", anchor = "middle" }
  for _, piece in ipairs(row) do
    style.fill = piece[2]
    canvas:text(piece[1], x + piece[3] * pitch, middle, style)
  end
end

return highlighting
