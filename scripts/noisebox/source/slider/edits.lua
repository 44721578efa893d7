-- Changes to a text that are gathered against its tokens, and made together.
local tables = require "noisebox.core.tables"

---@alias source.Place { line: integer, byte: integer }

---@class source.Edit
---@field from source.Place
---@field to source.Place
---@field text string
---@field order integer

---@class source.Edits
---@field index source.Index
---@field private list source.Edit[]
---@field private count integer
local Edits = {}
Edits.__index = Edits

---@param index source.Index
---@return source.Edits
function Edits.new(index)
  return setmetatable({ index = index, list = {}, count = 0 }, Edits)
end

---@param token source.Token
---@return source.Place
function Edits.before(token)
  return { line = token.line, byte = token.from }
end

---@param token source.Token
---@return source.Place
function Edits.after(token)
  return { line = token.line, byte = token.to }
end

---@param line integer
---@return source.Place
function Edits:end_of(line)
  return { line = line, byte = #self.index.lines[line] }
end

---@param line integer
---@return string
function Edits:indent_of(line)
  return self.index.lines[line]:match "^[ \t]*"
end

---One level of the text's own indenting.
---@return string
function Edits:unit()
  for _, token in ipairs(self.index.list) do
    local indent = not token.is_continued and self:indent_of(token.line) or ""
    if indent ~= "" then return indent:find "^\t" and "\t" or indent:sub(1, 4) end
  end
  return "  "
end

---@param from source.Place
---@param to source.Place
---@param text string
function Edits:replace(from, to, text)
  self.count = self.count + 1
  table.insert(self.list, { from = from, to = to, text = text, order = self.count })
end

---@param place source.Place
---@param text string
function Edits:insert(place, text)
  self:replace(place, place, text)
end

---@param a source.Place
---@param b source.Place
---@return boolean
local function is_before(a, b)
  return a.line < b.line or a.line == b.line and a.byte < b.byte
end

---The last comes first, so that making one does not move the rest.
---@return source.Edit[]
function Edits:in_order()
  table.sort(self.list, function(a, b)
    if is_before(a.from, b.from) or is_before(b.from, a.from) then return is_before(b.from, a.from) end
    if is_before(a.to, b.to) or is_before(b.to, a.to) then return is_before(b.to, a.to) end
    return a.order > b.order
  end)
  return self.list
end

---Takes statements out, with the comments that go with them and the changes made inside them so far.
---@param first source.Token
---@param last source.Token
---@param indent string For each of their lines, except inside a long string.
---@return string
function Edits:cut(first, last, indent)
  local lines, list, from, to = self.index.lines, self.index.list, Edits.before(first), Edits.after(last)
  local previous, following = list[first.index - 1], list[last.index + 1]
  local is_whole = not (previous and previous.line == first.line or following and following.line == last.line)
  is_whole = is_whole
    and not lines[last.line]:find("--[", last.to + 1, true)
    and not lines[first.line]:sub(1, first.from):find "%S"
  if is_whole then
    from, to = { line = first.line, byte = 0 }, self:end_of(last.line)
    while from.line > 2 and lines[from.line - 1]:find "^%s*%-%-[^][]*$" do
      from.line = from.line - 1
    end
  end
  local texts = table.move(lines, from.line, to.line, from.line, {})
  self.list = tables.filter(self:in_order(), function(edit)
    local line = edit.from.line
    if is_before(edit.from, from) or is_before(to, edit.to) or line ~= edit.to.line then return true end
    texts[line] = texts[line]:sub(1, edit.from.byte) .. edit.text .. texts[line]:sub(edit.to.byte + 1)
    return false
  end)
  texts[to.line] = texts[to.line]:sub(1, -(#lines[to.line] - to.byte) - 1)
  texts[from.line] = texts[from.line]:sub(from.byte + 1)
  for line = from.line, to.line do
    local token = self.index:on_line(line)[1]
    if token and not (token.is_continued and line > from.line) then texts[line] = indent .. texts[line] end
  end
  self:replace(from, is_whole and lines[to.line + 1] and { line = to.line + 1, byte = 0 } or to, "")
  return table.concat(texts, "\n", from.line, to.line)
end

return Edits
