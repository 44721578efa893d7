-- Splits Lua source into tokens, a line at a time.
local lexer = require "noisebox.text.lexer"

---@class source.Token
---@field kind "name"|"keyword"|"number"|"string"|"symbol"|"comment"
---@field text string
---@field from integer The bytes of its line that come before it.
---@field to integer The same, with its own.
---@field is_open? boolean A string or comment that does not end before its line does.
---@field is_continued? boolean It began on an earlier line.
---@field line integer This and those below are set by the index.
---@field index integer
---@field scope? source.Declaration The latest that is in force after it.
---@field opener? source.Token The bracket that it is inside, in its own block.
---@field closes? source.Token The bracket that it closes.
---@field inside? source.Token The `function` that it belongs to.
---@field declares? source.Declaration
---@field lists_parameters? source.Token The `function` whose parameters this bracket opens.

local tokens = {}

local PAIRS = {}
for symbol in ("== ~= <= >= << >> // :: .."):gmatch "%S+" do
  PAIRS[symbol] = true
end

---@param line string
---@param at integer Outside any string or comment.
---@return string kind
---@return integer after
local function code_token(line, at)
  local word = line:match("^[%a_][%w_]*", at)
  if word then return lexer.KEYWORDS[word] and "keyword" or "name", at + #word end
  local after = lexer.end_of_number(line, at)
  if after then return "number", after end
  return "symbol", at + (line:find("^%.%.%.", at) and 3 or PAIRS[line:sub(at, at + 1)] and 2 or 1)
end

---@param line string
---@param state? text.LexerState What the line before left.
---@return source.Token[]
---@return text.LexerState
function tokens.of_line(line, state)
  local is_continued = state ~= nil and state ~= ""
  local spans, next_state = lexer.spans(line, state or "")
  local list, index, at = {}, 1, is_continued and 1 or line:find "%S"
  while at do
    local token, span = { from = at - 1 }, spans[index]
    local after
    if span and span.from < at then
      token.kind, token.is_open, token.is_continued =
        span.kind, span.closer and true, index == 1 and is_continued or nil
      after, index = span.to + 1, index + 1
    else
      token.kind, after = code_token(line, at)
    end
    token.text, token.to = line:sub(at, after - 1), after - 1
    list[#list + 1], at = token, line:find("%S", after)
  end
  return list, next_state
end

---What lies between a short string's quotes.
---@param token? source.Token
---@return string?
function tokens.contents(token)
  if not (token and token.kind == "string" and token.text:find "^[\"']") then return nil end
  return token.text:sub(2, token.is_open and -1 or -2)
end

return tokens
