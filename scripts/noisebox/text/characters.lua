-- Steps through UTF-8 by what a reader takes for one character, and by words. A place in a text is the number of bytes
-- before it. Each byte of broken UTF-8 is a character of its own.

local joining = require "noisebox.text.joining"

local characters = {}

local JOINER = 0x200d
local MOST_MARKS = 30 -- on one letter, as in Unicode's stream-safe text. Any more stand alone.
local WORD, PUNCTUATION = "[%w_\x80-\xff]", "[^%w_\x80-\xff \t]"

---The code point that starts at a place.
---@param text string
---@param place integer
---@return integer? code Nil for broken UTF-8, and at the end.
---@return integer after
function characters.decode(text, place)
  local lead = text:byte(place + 1)
  if not lead or lead < 0x80 then return lead, math.min(place + 1, #text) end
  if not utf8.len(text, place + 1, place + 1) then return nil, place + 1 end
  return utf8.codepoint(text, place + 1), place + (lead >= 0xf0 and 4 or lead >= 0xe0 and 3 or 2)
end
local decode = characters.decode

---@param code? integer
---@return boolean
local function is_half_a_flag(code)
  return code ~= nil and code >= 0x1f1e6 and code <= 0x1f1ff
end

---The end of the character that starts at a place, with its accents and whatever else joins it.
---@param text string
---@param place integer
---@return integer
function characters.after(text, place)
  local last, after = decode(text, place)
  if not last or last < 0x20 or joining[last] then return after end
  local wants_half, marks = is_half_a_flag(last), 0
  while (text:byte(after + 1) or 0) >= 0x80 do
    local code, further = decode(text, after)
    marks = joining[code] and marks + 1 or 0
    if not code or marks > MOST_MARKS then break end
    if not (joining[code] or last == JOINER and code >= 0x2000 or wants_half and is_half_a_flag(code)) then
      break
    end
    last, after, wants_half = code, further, false
  end
  return after
end

---The start of the code point that holds the byte after a place.
---@param text string
---@param place integer
---@return integer
local function code_start(text, place)
  for start = place, math.max(0, place - 3), -1 do
    if text:byte(start + 1) & 0xc0 ~= 0x80 then
      return select(2, decode(text, start)) > place and start or place
    end
  end
  return place
end

---The start of the character that a place is in, or the place itself if it is between two.
---@param text string
---@param place integer
---@return integer
function characters.start(text, place)
  if (text:byte(place + 1) or 0) < 0x80 then return place end
  -- Back to a code point that cannot be part of the character before it, and then forwards.
  local start, marks = code_start(text, place), 0
  while start > 0 do
    local code, earlier = decode(text, start), code_start(text, start - 1)
    marks = joining[code] and marks + 1 or -math.huge
    if marks > MOST_MARKS then return code_start(text, place) end
    if not (joining[code] or is_half_a_flag(code) or decode(text, earlier) == JOINER) then break end
    start = earlier
  end
  while true do
    local after = characters.after(text, start)
    if after > place then return start end
    start = after
  end
end

---The start of the character that ends at a place.
---@param text string
---@param place integer
---@return integer
function characters.before(text, place)
  return place > 0 and characters.start(text, place - 1) or 0
end

---Whether the byte after a place belongs to a word. All that is not ASCII does.
---@param text string
---@param place integer
---@return boolean
function characters.is_in_word(text, place)
  return place >= 0 and text:find("^" .. WORD, place + 1) ~= nil
end

---The word, run of punctuation or run of spaces that holds the byte after a place.
---@param text string
---@param place integer
---@return integer from
---@return integer to
function characters.run_at(text, place)
  if place >= #text then return #text, #text end
  local class = characters.is_in_word(text, place) and WORD
    or text:find("^[ \t]", place + 1) and "[ \t]"
    or PUNCTUATION
  local from = place - #text:sub(1, place):reverse():match("^" .. class .. "*")
  local to = text:match("^" .. class .. "*()", place + 1) - 1
  return characters.start(text, from), characters.after(text, characters.before(text, to))
end

---The end of the next word or run of punctuation.
---@param text string
---@param place integer
---@return integer
function characters.word_after(text, place)
  return (select(2, characters.run_at(text, text:match("^[ \t]*()", place + 1) - 1)))
end

---The start of the last word or run of punctuation.
---@param text string
---@param place integer
---@return integer
function characters.word_before(text, place)
  if place > 0 and text:find("^[ \t]", place) then place = characters.run_at(text, place - 1) end
  return place > 0 and (characters.run_at(text, place - 1)) or 0
end

---Puts the replacement mark for each zero and each byte of broken UTF-8.
---@param text string
---@return string
function characters.well_formed(text)
  local parts, at = {}, 1
  while true do
    local _, broken = utf8.len(text, at)
    parts[#parts + 1] = text:sub(at, broken and broken - 1 or -1)
    if not broken then return (table.concat(parts, "\u{fffd}"):gsub("\0", "\u{fffd}")) end
    at = broken + 1
  end
end

return characters
