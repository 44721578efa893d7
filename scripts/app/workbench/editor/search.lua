-- Finds and replaces plain text in a buffer.

local characters = require "noisebox.text.characters"
local position = require "app.workbench.editor.position"

local at = position.at

---@class editor.Search
---@field buffer editor.Buffer
---@field query string
---@field matches_case boolean
---@field whole_words boolean
---@field private found? { key: string, lines: integer[], bytes: integer[] }
local Search = {}
Search.__index = Search

-- The capitals of the Latin, Greek and Cyrillic alphabets: the first, the last, the step between them, and how far on
-- their small letters are. Both take two bytes, so folding the case moves nothing.
-- stylua: ignore
local CAPITALS = {
  { 0xc0, 0xd6, 1, 32 }, { 0xd8, 0xde, 1, 32 }, { 0x100, 0x12e, 2, 1 }, { 0x132, 0x136, 2, 1 }, { 0x139, 0x147, 2, 1 },
  { 0x14a, 0x176, 2, 1 }, { 0x179, 0x17d, 2, 1 }, { 0x386, 0x386, 1, 38 }, { 0x388, 0x38a, 1, 37 },
  { 0x38c, 0x38c, 1, 64 }, { 0x38e, 0x38f, 1, 63 }, { 0x391, 0x3ab, 1, 32 }, { 0x3c2, 0x3c2, 1, 1 },
  { 0x400, 0x40f, 1, 80 }, { 0x410, 0x42f, 1, 32 }, { 0x48a, 0x4be, 2, 1 },
}
local SMALL = {}
for _, range in ipairs(CAPITALS) do
  for code = range[1], range[2], range[3] do
    SMALL[utf8.char(code)] = utf8.char(code + range[4])
  end
end

---@param text string
---@return string
local function folded(text)
  return (text:lower():gsub("[\xc3-\xd2][\x80-\xbf]", SMALL))
end

---@param buffer editor.Buffer
---@return editor.Search
function Search.new(buffer)
  return setmetatable({ buffer = buffer, query = "", matches_case = false, whole_words = false }, Search)
end

---@param text string
---@param byte integer
---@param whole_words boolean
---@return boolean
local function is_edge(text, byte, whole_words)
  if characters.start(text, byte) ~= byte then return false end
  return not (whole_words and characters.is_in_word(text, byte - 1) and characters.is_in_word(text, byte))
end

---Where each match starts, in order.
---@return integer[] lines
---@return integer[] bytes
function Search:matches()
  local key = ("%d %s %s "):format(self.buffer.version, self.matches_case, self.whole_words) .. self.query
  local found = self.found
  if found and found.key == key then return found.lines, found.bytes end
  local lines, bytes, query = {}, {}, self.matches_case and self.query or folded(self.query)
  local fold = query:find "[\x80-\xff]" and folded or string.lower
  for line, text in ipairs(query ~= "" and self.buffer.lines or {}) do
    local searched = self.matches_case and text or fold(text)
    local first, last = searched:find(query, 1, true)
    while first and last do
      local counts = is_edge(text, first - 1, self.whole_words) and is_edge(text, last, self.whole_words)
      if counts then
        lines[#lines + 1], bytes[#bytes + 1] = line, first - 1
      end
      first, last = searched:find(query, (counts and last or first) + 1, true)
    end
  end
  self.found = { key = key, lines = lines, bytes = bytes }
  return lines, bytes
end

---The number of the first match that starts at a place or after it; one more than the last if there is none.
---@param place editor.Position
---@return integer
function Search:index_from(place)
  local lines, bytes = self:matches()
  local low, high = 1, #lines + 1
  while low < high do
    local middle = (low + high) // 2
    if position.is_before(at(lines[middle], bytes[middle]), place) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

---The number of the match that is selected, if one is.
---@return integer?
function Search:current()
  local from, to = self.buffer:selection()
  local index, lines, bytes = self:index_from(from), self:matches()
  local is_match = lines[index] == from.line and bytes[index] == from.byte
  return is_match and position.same(to, at(from.line, from.byte + #self.query)) and index or nil
end

---Selects a match, going round at the ends of the text.
---@param by -1|0|1 The one before the selection, the first from its start, or the one after it.
---@return boolean found
function Search:select(by)
  local from, to = self.buffer:selection()
  local lines, bytes = self:matches()
  if not lines[1] then return false end
  local index = (self:index_from(by > 0 and to or from) + math.min(0, by) - 1) % #lines + 1
  self.buffer:select(at(lines[index], bytes[index] + #self.query), at(lines[index], bytes[index]))
  return true
end

---Replaces the selected match, if one is selected, and selects the next.
---@param text string
---@return string? problem
function Search:replace(text)
  local buffer, problem = self.buffer, nil
  if self:current() then
    local from, to = buffer:selection()
    problem = select(
      2,
      buffer:group(nil, function()
        buffer:select(buffer:replace(from, to, text))
      end)
    )
  end
  self:select(0)
  return problem
end

---Replaces every match, as one step of undo.
---@param text string
---@return integer count
---@return string? problem
function Search:replace_all(text)
  local buffer, lines, bytes = self.buffer, self:matches()
  if not lines[1] then return 0 end
  local problem = buffer:refusal(#lines * (#text - #self.query))
  if problem then return 0, problem end
  local texts, parts, from = table.move(buffer.lines, lines[1], lines[#lines], 1, {}), {}, 0
  for index, line in ipairs(lines) do
    local old = buffer.lines[line]
    parts[#parts + 1], from = old:sub(from + 1, bytes[index]), bytes[index] + #self.query
    if lines[index + 1] ~= line then
      parts[#parts + 1] = old:sub(from + 1)
      texts[line - lines[1] + 1], parts, from = table.concat(parts, text), {}, 0
    end
  end
  local caret = buffer:selection()
  buffer:group(nil, function()
    buffer:rewrite(lines[1], texts)
    buffer:select(caret)
  end)
  return #lines
end

return Search
