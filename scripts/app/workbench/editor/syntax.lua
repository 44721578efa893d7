-- What each line of a buffer is made of. Lines are read only as far down as they are asked for, and a change makes
-- only those from it downwards be read again.

local cells = require "app.workbench.editor.cells"
local lexer = require "noisebox.text.lexer"

---@class editor.Reading
---@field spans text.Span[]
---@field state text.LexerState For the next line.
---@field code? string
---@field tokens? table Kept here by `structure`.

---@class editor.Syntax
---@field buffer editor.Buffer
---@field lines_read integer How often the lexer has been run, for tests.
---@field private states text.LexerState[] At the start of each line.
---@field private known integer How many of them are right.
---@field private readings table<text.LexerState, table<string, editor.Reading>>
local Syntax = {}
Syntax.__index = Syntax

local WEAK = { __mode = "v" }

---@param buffer editor.Buffer
---@return editor.Syntax
function Syntax.new(buffer)
  local self =
    setmetatable({ buffer = buffer, states = { "" }, known = 1, readings = {}, lines_read = 0 }, Syntax)
  buffer:listen(function(change)
    self:forget(change.from.line)
  end)
  return self
end

---@param line integer The first that has changed.
function Syntax:forget(line)
  self.known = math.min(self.known, line)
end

---A long line has no spans and no code. It is lexed only if it may change what the next line starts in.
---@param text string
---@param state text.LexerState
---@return editor.Reading
local function read_afresh(text, state)
  if #text <= cells.LONG_LINE then
    local spans, next_state = lexer.spans(text, state)
    return { spans = spans, state = next_state }
  end
  local may_open = text:find("[[", 1, true) or text:find("[=", 1, true) or text:find("\\", -2, true)
  return {
    spans = {},
    code = "",
    state = (may_open or state ~= "") and select(2, lexer.spans(text, state)) or "",
  }
end

---@param text string
---@param state text.LexerState
---@return editor.Reading
function Syntax:read(text, state)
  self.readings[state] = self.readings[state] or setmetatable({}, WEAK)
  local reading = self.readings[state][text]
  if not reading then
    reading, self.lines_read = read_afresh(text, state), self.lines_read + 1
    self.readings[state][text] = reading
  end
  return reading
end

---@param line integer
---@return text.LexerState
function Syntax:state(line)
  local lines, states = self.buffer.lines, self.states
  for earlier = self.known, line - 1 do
    states[earlier + 1] = self:read(lines[earlier], states[earlier]).state
  end
  self.known = math.max(self.known, line)
  return states[line]
end

---@param line integer
---@return editor.Reading
function Syntax:reading(line)
  return self:read(self.buffer.lines[line], self:state(line))
end

---A line with spaces in the place of its comments and the insides of its strings, which are each left as one `"`.
---@param line integer
---@return string
function Syntax:code(line)
  local reading, text = self:reading(line), self.buffer.lines[line]
  if not reading.code then
    local parts, at = {}, 0
    for _, span in ipairs(reading.spans) do
      local sign = span.kind == "string" and span.to > span.from and '"' or ""
      parts[#parts + 1] = text:sub(at + 1, span.from) .. sign .. (" "):rep(span.to - span.from - #sign)
      at = span.to
    end
    reading.code = table.concat(parts) .. text:sub(at + 1)
  end
  return reading.code
end

---What text typed at a place would be part of.
---@param place editor.Position
---@return "code"|"string"|"comment"
---@return string? closer What would end the string or comment: a quote, a long bracket, or "" for the line's end.
function Syntax:context(place)
  if #self.buffer.lines[place.line] > cells.LONG_LINE then return "comment", "" end
  local spans = lexer.spans(self.buffer.lines[place.line]:sub(1, place.byte), self:state(place.line))
  local last = spans[#spans]
  if last and last.closer then return last.kind, last.closer end
  return "code"
end

return Syntax
