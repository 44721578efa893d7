-- What typing does besides adding the character: closing brackets, quotes and blocks, and indenting.
--
-- Whatever is added unasked is provisional, and typing the same thing takes its place. So a program that is typed out
-- in full, with its own closers and indentation, comes out as it was typed.

local characters = require "noisebox.text.characters"
local position = require "app.workbench.editor.position"
local structure = require "app.workbench.editor.structure"

local at, indent_of = position.at, structure.indent_of

---A closer that was added for the user.
---@class editor.Closer
---@field text string
---@field opener editor.Position
---@field place editor.Position

---@class editor.Typing
---@field buffer editor.Buffer
---@field syntax editor.Syntax
---@field private closers editor.Closer[] Those round the caret, innermost last.
---@field private last table What the last key left for the next, if nothing has happened since.
local Typing = {}
Typing.__index = Typing

local PAIRS = { ["("] = ")", ["["] = "]", ["{"] = "}", ['"'] = '"', ["'"] = "'" }
local FAR_IN = 1000 -- bytes into a line, past any indentation
local OUTDENTED = {}
for word in ("end else elsei elseif until ) ] }"):gmatch "%S+" do
  OUTDENTED[word] = true
end

---@param place editor.Position
---@param change editor.Change
---@return boolean
local function is_removed(place, change)
  return not position.is_before(place, change.from) and position.is_before(place, change.to)
end

---@param buffer editor.Buffer
---@param syntax editor.Syntax
---@return editor.Typing
function Typing.new(buffer, syntax)
  local closers = {}
  buffer:listen(function(change)
    for index = #closers, 1, -1 do
      local closer = closers[index]
      local last = at(closer.place.line, closer.place.byte + #closer.text - 1)
      local is_split = position.is_before(closer.place, change.from)
        and not position.is_before(last, change.from)
      if is_split or is_removed(closer.opener, change) or is_removed(closer.place, change) then
        table.remove(closers, index)
      else
        closer.opener, closer.place =
          position.moved(closer.opener, change), position.moved(closer.place, change)
      end
    end
  end)
  return setmetatable({ buffer = buffer, syntax = syntax, closers = closers, last = {} }, Typing)
end

---Makes the closers that the caret has left into ordinary text.
function Typing:settle()
  local closers, caret = self.closers, self.buffer.caret
  for index = #closers, 1, -1 do
    local closer = closers[index]
    if position.is_before(closer.opener, caret) and not position.is_before(closer.place, caret) then
      return
    end
    closers[index] = nil
  end
end

---Runs one key's edits as a group. `body` is given what the last key left, and a table to fill for the next.
---@private
---@param kind? string
---@param body fun(last: table, left: table)
---@return string? problem
function Typing:key(kind, body)
  local buffer, last, left = self.buffer, self.last, {}
  local follows = last.version == buffer.version and position.same(last.caret, buffer.caret)
  self:settle()
  local _, problem = buffer:group(kind, function()
    body(follows and not buffer:has_selection() and last or {}, left)
  end)
  left.version, left.caret, self.last = buffer.version, buffer.caret, problem and {} or left
  return problem
end

---Puts text in the place of the selection.
---@private
---@param text string
function Typing:put(text)
  local from, to = self.buffer:selection()
  local after = self.buffer:replace(from, to, text)
  self.buffer.caret, self.buffer.anchor = after, after
end

---Adds text after the caret, which ends with a provisional closer.
---@private
---@param gap string
---@param text string
---@param opener editor.Position
function Typing:add_closer(gap, text, opener)
  local buffer, caret = self.buffer, self.buffer.caret
  local after = buffer:replace(caret, caret, gap .. text)
  buffer:select(caret)
  table.insert(self.closers, { text = text, opener = opener, place = at(after.line, after.byte - #text) })
end

---@private
---@param indent string
function Typing:set_indent(indent)
  local line = self.buffer.caret.line
  local old = indent_of(self.buffer.lines[line]:sub(1, self.buffer.caret.byte))
  if old ~= indent then self.buffer:replace(at(line, 0), at(line, #old), indent) end
end

---Removes the provisional closer that `text`, which starts at `start`, stands for.
---@private
---@param text string
---@param start editor.Position
---@return table? removed
function Typing:take_closer(text, start)
  local buffer, closer = self.buffer, self.closers[#self.closers]
  if not closer or closer.text ~= text then return nil end
  local gap = buffer:slice(buffer.caret, closer.place)
  local context, awaited = self.syntax:context(start)
  if context == "code" then
    local opener = structure.opener(self.syntax, start, start.line - closer.opener.line)
    if gap:find "%S" or not (opener and position.same(opener, closer.opener)) then return nil end
  else
    local backslashes = buffer.lines[start.line]:sub(1, start.byte):reverse():match "^\\*"
    local is_escaped = #awaited == 1 and #backslashes % 2 == 1
    if gap ~= "" or context ~= "string" or assert(awaited):sub(1, 1) ~= text or is_escaped then return nil end
  end
  buffer:replace(buffer.caret, at(closer.place.line, closer.place.byte + #text), "")
  return { gap = gap, opener = closer.opener }
end

---Lines up a closer that starts its line with what it closes, and takes that back if it turns out to start a name.
---@private
---@param last table
---@param left table
function Typing:outdent(last, left)
  local buffer, caret = self.buffer, self.buffer.caret
  local indent, word = buffer.lines[caret.line]:sub(1, math.min(caret.byte, FAR_IN)):match "^([ \t]*)(.*)"
  if OUTDENTED[word] and self.syntax:state(caret.line) == "" then
    local opener = structure.opener(self.syntax, at(caret.line, 0))
    left.indent_before = last.indent_before or indent
    if opener then self:set_indent(indent_of(buffer.lines[opener.line])) end
  elseif last.indent_before and word:find "^[%w_]+$" then
    self:set_indent(last.indent_before)
  end
end

---@private
---@param opener string
function Typing:surround(opener)
  local buffer = self.buffer
  local from, to = buffer:selection()
  buffer:replace(to, to, PAIRS[opener])
  local inside = buffer:replace(from, from, opener)
  buffer:select(position.moved(to, { from = from, to = from, after = inside }), inside)
end

---@private
---@param text string One character.
---@param last table
---@param left table
function Typing:add(text, last, left)
  local buffer, start = self.buffer, self.buffer:selection()
  local is_free = not buffer.lines[start.line]:find("^[^%s%)%]},;]", start.byte + 1)
  local pairs_up = PAIRS[text] and is_free and self.syntax:context(start) == "code"
  if last.taken and characters.is_in_word(text, 0) then
    self:add_closer(last.taken.gap, "end", last.taken.opener)
  end
  if text:find "^[%)%]}\"']$" and not buffer:has_selection() then self:take_closer(text, start) end
  self:put(text)
  if pairs_up then self:add_closer("", PAIRS[text], start) end
  local caret = buffer.caret
  if
    text == "d" and buffer.lines[caret.line]:sub(math.max(1, caret.byte - 3), caret.byte):find "%f[%w_]end$"
  then
    left.taken = self:take_closer("end", at(caret.line, caret.byte - 3))
  end
end

---Types text. Spaces that are typed straight after Enter count towards the indentation that it gave.
---@param text string
---@return string? problem
function Typing:type(text)
  local buffer, from = self.buffer, self.buffer:selection()
  local after_word = from.byte > 0 and buffer.lines[from.line]:find("^%S", from.byte)
  if text == " " and after_word or buffer:has_selection() then buffer:seal() end
  return self:key("typing", function(last, left)
    if last.spaces and text == " " then
      left.spaces = last.spaces + 1
      if left.spaces > buffer.caret.byte then self:put " " end
      return
    end
    local has_spaces = last.spaces and last.spaces > 0
    if has_spaces then self:set_indent((" "):rep(last.spaces)) end
    left.is_indented_by_hand = has_spaces or last.is_indented_by_hand
    if PAIRS[text] and buffer:has_selection() then return self:surround(text) end
    self:add(text, last, left)
    if not left.is_indented_by_hand then self:outdent(last, left) end
  end)
end

---Puts text in just as it is.
---@param text string
---@return string? problem
function Typing:paste(text)
  return self:key(nil, function(last)
    if last.spaces and text:find "^[ \t]" then self:set_indent "" end
    self:put(text)
  end)
end

---Indents the line that Enter has begun, and gives a block that it has opened a line for its closer.
---@private
---@param above editor.Position Where the line was broken.
function Typing:begin_line(above)
  local buffer, syntax, innermost = self.buffer, self.syntax, self.closers[#self.closers]
  local first = structure.statement_start(syntax, above)
  local rest = syntax:code(above.line + 1)
  local next_token = rest:match "^[%w_]+" or rest:sub(1, 1)
  local has_branch = syntax:code(first):find "^%s*else%f[^%w_]"
    or syntax:code(first):find "^%s*elseif%f[^%w_]"
  local opener =
    structure.opener(syntax, above, not (has_branch or OUTDENTED[next_token]) and above.line - first or nil)
  local outer = indent_of(buffer.lines[opener and opener.line or first])
  local is_provisional = innermost and opener and position.same(innermost.opener, opener)
  if not (opener and (opener.line >= first or has_branch)) then
    local lines_up = opener and OUTDENTED[next_token] and not is_provisional
    self:put(lines_up and outer or indent_of(buffer.lines[first]))
    return
  end
  local closer = structure.CLOSER_OF[opener.text]
  local is_empty = #closer > 1 or not syntax:code(above.line):find("%S", opener.byte + 2)
  if next_token == closer and not (is_empty or is_provisional) then
    self:put(outer)
    return
  end
  self:put(outer .. structure.indent_unit(syntax))
  local caret = buffer.caret
  if next_token == closer and is_empty then
    buffer:replace(caret, caret, "\n" .. outer)
    buffer:select(caret)
  elseif closer == "end" and not is_provisional and rest:find "^[%s%)%]},;]*$" then
    if not structure.has_end(syntax, opener, caret) then self:add_closer("\n" .. outer, "end", opener) end
  end
end

---@return string? problem
function Typing:new_line()
  local buffer = self.buffer
  buffer:seal()
  return self:key("typing", function(last, left)
    local indent = last.spaces and buffer.lines[buffer.caret.line]:sub(1, buffer.caret.byte)
    if indent then self:set_indent "" end
    local above = buffer:selection()
    self:put "\n"
    local line = above.line + 1
    -- In a string or a long comment, spaces are part of the text.
    if self.syntax:state(line) ~= "" then return end
    local head, tail = buffer.lines[above.line], buffer.lines[line]
    if not head:find "%S" then
      self:put(indent or head)
    else
      buffer:replace(at(line, 0), at(line, #indent_of(tail)), "")
      self:begin_line(above)
    end
    left.spaces = 0
  end)
end

---Deletes backwards: both of an empty pair, a level of indentation, or one character.
---@return boolean deleted False if it is only the last of these.
function Typing:delete_more()
  local buffer, caret = self.buffer, self.buffer.caret
  self:settle()
  local closer, head = self.closers[#self.closers], buffer.lines[caret.line]:sub(1, caret.byte)
  local from, to = at(caret.line, caret.byte - 1), caret
  if closer and position.same(closer.place, caret) and position.same(closer.opener, from) then
    to = at(caret.line, caret.byte + 1)
  elseif head:find "^ +$" then
    local unit = #structure.indent_unit(self.syntax)
    from = at(caret.line, (caret.byte - 1) // unit * unit)
  else
    return false
  end
  buffer:replace(from, to, "")
  return true
end

return Typing
