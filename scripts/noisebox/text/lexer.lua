-- Lua's keywords, numbers, strings and comments, read a line at a time. The text need not be valid: it is usually half
-- typed.

local lexer = { KEYWORDS = {} }

for word in
  ([[and break do else elseif end false for function goto if in local nil not or repeat return then
  true until while]]):gmatch("%a+")
do
  lexer.KEYWORDS[word] = true
end

---A string or a comment, or the part of one that lies in a line.
---@class text.Span
---@field from integer How many bytes lie before it.
---@field to integer
---@field kind "string"|"comment"
---@field closer? string What would end it, if the line ends first.

---What a line starts in: "" for code, or else what ends the string or comment. A long comment's has "--" before it,
---and a quote has "z" after it while `\z` is skipping blank lines.
---@alias text.LexerState string

---@param line string
---@param at integer
---@param quote string
---@return integer? to Nil if the line ends first.
---@return text.LexerState
local function end_of_quote(line, at, quote)
  while true do
    local stop, mark = line:match("()([\\" .. quote .. "])", at)
    if mark ~= "\\" then return stop, "" end
    if stop == #line then return nil, quote end
    if line:find("^z%s*$", stop + 1) then return nil, quote .. "z" end
    at = stop + 2
  end
end

---Reads on through the string or comment that `state` stands for.
---@param line string
---@param from integer
---@param at integer The first byte after its opening.
---@param state text.LexerState
---@return text.Span
---@return text.LexerState
local function read_span(line, from, at, state)
  local dashes, closer = state:match "^(%-*)([^z]*)"
  local to
  if closer == "" then
    state = ""
  elseif #closer > 1 then
    to = select(2, line:find(closer, at, true))
    state = to and "" or state
  elseif state == closer or line:find "%S" then
    to, state = end_of_quote(line, at, closer)
  end
  local kind = dashes == "" and "string" or "comment"
  return { from = from, to = to or #line, kind = kind, closer = not to and closer or nil }, state
end

---Finds the strings and comments of one line.
---@param line string
---@param state text.LexerState
---@return text.Span[]
---@return text.LexerState state For the next line.
function lexer.spans(line, state)
  local spans, at = {}, 1
  if state ~= "" then
    spans[1], state = read_span(line, 0, 1, state)
    at = spans[1].to + 1
  end
  while true do
    local start, mark = line:match("()([\"'%[-])", at)
    if not start then return spans, state end
    local dashes = line:match("^%-%-", start) or ""
    local level, inside = line:match("^%[(=*)%[()", start + #dashes)
    local opened = level and dashes .. "]" .. level .. "]" or dashes ~= "" and dashes or mark:match "[\"']"
    at = start + 1
    if opened then
      spans[#spans + 1], state = read_span(line, start - 1, inside or at, opened)
      at = spans[#spans].to + 1
    end
  end
end

---@param line string
---@param at integer
---@return integer? after Nil if no number starts there. As in Lua, letters that touch it are part of it.
function lexer.end_of_number(line, at)
  if not line:find("^%.?%d", at) then return nil end
  local exponent = line:find("^0[xX]", at) and "^[pP][+-]" or "^[eE][+-]"
  local after = line:match("^[%w_.]*()", at)
  return line:find(exponent, after - 1) and line:match("^[%w_.]*()", after + 1) or after
end

return lexer
