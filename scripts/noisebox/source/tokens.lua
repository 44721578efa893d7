-- Splits Lua source into tokens, a line at a time. The text need not be valid: it is usually half typed.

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

---What a line leaves unfinished for the next.
---@alias source.Unfinished { kind: "string"|"comment", closer: string }

local tokens = { KEYWORDS = {} }

for word in
  ([[and break do else elseif end false for function goto if in local nil not or repeat return then
  true until while]]):gmatch "%a+"
do
  tokens.KEYWORDS[word] = true
end

local PAIRS = {}
for symbol in ("== ~= <= >= << >> // :: .."):gmatch "%S+" do
  PAIRS[symbol] = true
end

---Finds the end of a string or a long comment, whose contents start at `at`.
---@param line string
---@param at integer
---@param closer string
---@return integer? after
---@return boolean? goes_on
local function closing(line, at, closer)
  if #closer > 1 then
    local _, last = line:find(closer, at, true)
    return last and last + 1, not last
  end
  while true do
    local stop, mark = line:match("()([\\" .. closer .. "])", at)
    if mark ~= "\\" then return stop and stop + 1 end
    if stop == #line or line:find("^z%s*$", stop + 1) then return nil, true end
    at = stop + 2
  end
end

---@param line string
---@param at integer
---@return integer after
local function end_of_number(line, at)
  local exponent = line:find("^0[xX]", at) and "^[pP][+-]" or "^[eE][+-]"
  local after = line:match("^[%w_.]*()", at)
  return line:find(exponent, after - 1) and line:match("^[%w_.]*()", after + 1) or after
end

---@param line string
---@param at integer
---@return string kind
---@return integer after Or where the contents start, if there is a closer.
---@return string? closer
local function start_of_token(line, at)
  local word = line:match("^[%a_][%w_]*", at)
  if word then return tokens.KEYWORDS[word] and "keyword" or "name", at + #word end
  if line:find("^%.?%d", at) then return "number", end_of_number(line, at) end
  local two = line:sub(at, at + 1)
  local level, inside = line:match("^%[(=*)%[()", two == "--" and at + 2 or at)
  if level then return two == "--" and "comment" or "string", inside, "]" .. level .. "]" end
  if two == "--" then return "comment", #line + 1 end
  if two:find "^[\"']" then return "string", at + 1, two:sub(1, 1) end
  return "symbol", at + (line:find("^%.%.%.", at) and 3 or PAIRS[two] and 2 or 1)
end

---@param line string
---@param unfinished? source.Unfinished By the line before.
---@return source.Token[]
---@return source.Unfinished?
function tokens.of_line(line, unfinished)
  local list, at = {}, unfinished and 1 or line:find "%S"
  while at do
    local kind, after, closer
    local token = { from = at - 1, is_continued = unfinished and true }
    if unfinished then
      kind, after, closer = unfinished.kind, 1, unfinished.closer
    else
      kind, after, closer = start_of_token(line, at)
    end
    unfinished = nil
    if closer then
      local ends, goes_on = closing(line, after, closer)
      after, unfinished = ends or #line + 1, goes_on and { kind = kind, closer = closer } or nil
      token.is_open = not ends or nil
    elseif kind == "comment" then
      token.is_open = true
    end
    token.kind, token.text, token.to = kind, line:sub(at, after - 1), after - 1
    list[#list + 1], at = token, line:find("%S", after)
  end
  return list, unfinished
end

---What lies between a short string's quotes.
---@param token? source.Token
---@return string?
function tokens.contents(token)
  if not (token and token.kind == "string" and token.text:find "^[\"']") then return nil end
  return token.text:sub(2, token.is_open and -1 or -2)
end

return tokens
