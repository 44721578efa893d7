-- How Lua's brackets and blocks nest, and what that means for indentation.

local position = require "app.workbench.editor.position"

local structure = {}

---A bracket, or a word that opens or closes a block.
---@class editor.Token: editor.Position
---@field text string

local CLOSER_OF = {
  ["("] = ")",
  ["["] = "]",
  ["{"] = "}",
  ["function"] = "end",
  ["do"] = "end",
  ["if"] = "end",
  ["repeat"] = "until",
}
structure.CLOSER_OF = CLOSER_OF

local DEPTHS = {}
for opener, closer in pairs(CLOSER_OF) do
  DEPTHS[opener], DEPTHS[closer] = 1, -1
end

local NEAR = 300 -- lines: how far a search goes that is made for every key

---@param syntax editor.Syntax
---@param line integer
---@return string[] texts
---@return integer[] bytes
local function tokens_of(syntax, line)
  local reading = syntax:reading(line)
  if not reading.tokens then
    local texts, bytes = {}, {}
    for start, word, mark in syntax:code(line):gmatch "()([%w_]*)([%(%)%[%]{}]?)[^%w_%(%)%[%]{}]*" do
      if DEPTHS[word] then
        texts[#texts + 1], bytes[#bytes + 1] = word, start - 1
      end
      if mark ~= "" then
        texts[#texts + 1], bytes[#bytes + 1] = mark, start - 1 + #word
      end
    end
    reading.tokens = { texts, bytes }
  end
  return reading.tokens[1], reading.tokens[2]
end

---The first token, backwards or forwards from a place, whose partner is not on the way there.
---@param syntax editor.Syntax
---@param place editor.Position
---@param step 1|-1
---@param reach integer In lines.
---@return editor.Token?
local function unmatched(syntax, place, step, reach)
  local depth = 0
  for line = place.line, math.max(1, math.min(#syntax.buffer.lines, place.line + step * reach)), step do
    local texts, bytes = tokens_of(syntax, line)
    for index = step > 0 and 1 or #texts, step > 0 and #texts or 1, step do
      if line ~= place.line or (bytes[index] >= place.byte) == (step > 0) then
        depth = depth + step * DEPTHS[texts[index]]
        if depth < 0 then return { line = line, byte = bytes[index], text = texts[index] } end
      end
    end
  end
  return nil
end

---The innermost bracket or block that is open at a place.
---@param syntax editor.Syntax
---@param place editor.Position
---@param reach? integer How many lines back to look.
---@return editor.Token?
function structure.opener(syntax, place, reach)
  return unmatched(syntax, place, -1, reach or NEAR)
end

---The bracket or block word that touches a place, and its partner.
---@param syntax editor.Syntax
---@param place editor.Position
---@param reach? integer In lines.
---@return editor.Token?
---@return editor.Token? partner Nil if it has none within reach.
function structure.pair(syntax, place, reach)
  local near = syntax.buffer.lines[place.line]:sub(math.max(1, place.byte - 8), place.byte + 8)
  if not near:find "[%(%)%[%]{}dfu]" and not near:find "repeat" then return nil end
  local texts, bytes = tokens_of(syntax, place.line)
  local token
  for index, byte in ipairs(bytes) do
    if byte > place.byte then break end
    if byte + #texts[index] >= place.byte and not (token and DEPTHS[token.text] < 0) then
      token = { line = place.line, byte = byte, text = texts[index] }
    end
  end
  if not token then return nil end
  local step = DEPTHS[token.text]
  local partner =
    unmatched(syntax, position.at(token.line, token.byte + math.max(0, step)), step, reach or NEAR)
  local fits = partner and (CLOSER_OF[token.text] == partner.text or CLOSER_OF[partner.text] == token.text)
  return token, fits and partner or nil
end

---@param text string
---@return string
function structure.indent_of(text)
  return text:match "^[ \t]*"
end

---One level of indentation, as the text has it: a tab, four spaces or two.
---@param syntax editor.Syntax
---@return string
function structure.indent_unit(syntax)
  local lines = syntax.buffer.lines
  for line = 1, math.min(#lines, NEAR) do
    local indent = lines[line]:match "^([ \t]+)[%a_]"
    if indent and syntax:state(line) == "" then
      return indent:match "^\t" or indent == "    " and indent or "  "
    end
  end
  return "  "
end

---Whether a line carries on the expression of the one above.
---@param syntax editor.Syntax
---@param line integer
---@return boolean
local function continues(syntax, line)
  local code, above = syntax:code(line), syntax:code(line - 1):reverse()
  local first, last = code:match "^%s*([%w_]*)", above:match("^%s*([%w_]*)"):reverse()
  return syntax:state(line) ~= ""
    or first == "and"
    or first == "or"
    or last == "and"
    or last == "or"
    or code:find "^%s*[-+*/%%^<>=~&|.:][^:]" ~= nil
    or above:find "^%s*[-+*/%%^<=~&|]" ~= nil
end

---The first line of the statement that reaches a place.
---@param syntax editor.Syntax
---@param place editor.Position
---@return integer
function structure.statement_start(syntax, place)
  local depth = 0
  for line = place.line, math.max(1, place.line - NEAR), -1 do
    local texts, bytes = tokens_of(syntax, line)
    for index = #texts, 1, -1 do
      if line < place.line or bytes[index] < place.byte then
        depth = math.max(0, depth - DEPTHS[texts[index]])
      end
    end
    if depth == 0 and (line == 1 or not continues(syntax, line)) then return line end
  end
  return place.line
end

---Whether a block that is open at a place has an `end`. One that is indented less belongs to a block round it.
---@param syntax editor.Syntax
---@param opener editor.Token
---@param place editor.Position
---@return boolean
function structure.has_end(syntax, opener, place)
  local lines = syntax.buffer.lines
  local indent = #structure.indent_of(lines[opener.line])
  local closer = unmatched(syntax, place, 1, NEAR)
  if closer then return closer.text == "end" and #structure.indent_of(lines[closer.line]) >= indent end
  -- The block may be longer than the search, and then what follows is indented as its body.
  for line = place.line + 1, math.min(#lines, place.line + NEAR) do
    if syntax:code(line):find "%S" then
      return #lines > place.line + NEAR and #structure.indent_of(lines[line]) > indent
    end
  end
  return false
end

return structure
