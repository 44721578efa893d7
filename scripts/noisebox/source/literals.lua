-- Finds the numbers and colours that are written in source, and says how a dragged number is written.
local native = require "noisebox.native"
local tokens = require "noisebox.source.tokens"

local literals = {}

local LONGEST_LINE, MOST_LINES_BACK = 2000, 20
local DOUBLING = 200 -- pixels of dragging
local PIXELS_A_STEP = { integer = 10, float = 4 } -- at most
local VALUE_WORDS = { ["end"] = true, ["true"] = true, ["false"] = true, ["nil"] = true }
-- A colour's name after one of these is the name of something else.
local NAMING = {
  "ramp%s*=%s*$",
  "ramp%s*%(%s*$",
  "name%s*=%s*$",
  "label%s*=%s*$",
  "title%s*=%s*$",
  "param%.%a+[ (]*$",
  "%w%[$",
}

---@class source.Number
---@field line integer
---@field from integer Bytes before it, and its sign if it has one.
---@field to integer
---@field text string
---@field digits string Without the sign.
---@field value number
---@field follows_minus boolean A minus sign before it would start a comment.
---@field is_raised boolean A minus sign before it would apply to a whole power.

---@param token? source.Token
---@return boolean
local function ends_value(token)
  if not token then return false end
  if token.kind == "symbol" then return token.text:find "^[])}]$" ~= nil or token.text == "..." end
  return token.kind ~= "keyword" or VALUE_WORDS[token.text] == true
end

---@param lines string[]
---@param line integer
---@return source.Token?
local function last_before(lines, line)
  for earlier = line - 1, math.max(1, line - MOST_LINES_BACK), -1 do
    local list = tokens.of_line(lines[earlier]:sub(1, LONGEST_LINE))
    local last = list[#list] and list[#list].kind == "comment" and list[#list - 1] or list[#list]
    if last and last.kind ~= "comment" then return last end
  end
  return nil
end

---The number that a place is in, or at an end of.
---@param lines string[]
---@param place { line: integer, byte: integer }
---@return source.Number?
function literals.number_at(lines, place)
  local line = lines[place.line]
  local list = #line <= LONGEST_LINE and tokens.of_line(line) or {}
  for index, token in ipairs(list) do
    if
      token.kind == "number"
      and place.byte >= token.from - 1
      and place.byte <= token.to
      and tonumber(token.text)
    then
      local before, is_raised = list[index - 1], (list[index + 1] or token).text == "^"
      local is_signed = before and before.text == "-" and before.to == token.from and not is_raised
      is_signed = is_signed and not ends_value(list[index - 2] or last_before(lines, place.line))
      local from = is_signed and before.from or token.from
      local number = { line = place.line, from = from, to = token.to, text = line:sub(from + 1, token.to) }
      number.digits, number.value = token.text, tonumber(token.text) * (is_signed and -1 or 1)
      number.follows_minus, number.is_raised = line:sub(from, from) == "-", is_raised
      if place.byte >= from then return number end
    end
  end
  return nil
end

---@param number source.Number
---@param pixels number
---@param is_fine? boolean
---@return string? # With no brackets or space round it; nil if it has not changed.
local function stepped(number, pixels, is_fine)
  local mantissa, exponent = number.digits:match "^([%d.]+)(.*)$"
  local is_hex = exponent:find "^[xX]"
  local size = math.abs(is_hex and number.value + 0.0 or tonumber(mantissa) + 0.0)
  local is_whole = math.type(number.value) == "integer"
  local decimals = #(mantissa:match "%.(%d*)" or "")
  if not is_whole then -- at least two digits that count
    decimals = math.max(decimals, size > 0 and 1 - math.floor(math.log(size, 10) + 1e-9) or 2)
  end
  local speed = math.max(10 ^ -decimals / PIXELS_A_STEP[math.type(number.value)], size / DOUBLING)
  decimals = math.min(decimals + (is_fine and not is_hex and 1 or 0), 17)
  local steps = math.modf(pixels * speed * 10 ^ decimals + (pixels < 0 and -0.5 or 0.5))
  if steps == 0 or is_hex and not is_whole then return nil end
  if is_whole and decimals == 0 then
    local value = number.value + (math.tointeger(steps) or 0)
    return is_hex and ("0x%x"):format(math.max(0, value)) or tostring(value)
  end
  local text = ("%." .. decimals .. "f"):format((number.value < 0 and -size or size) + steps / 10 ^ decimals)
  return text:gsub("^%-([0.]+)$", "%1") .. (decimals == 0 and exponent == "" and ".0" or exponent)
end

---What stands in a number's place after a drag. A whole number stays whole, unless the drag is a fine one.
---@param number source.Number
---@param pixels number To the right.
---@param is_fine? boolean Gives it another decimal.
---@return string
function literals.dragged(number, pixels, is_fine)
  local text = stepped(number, pixels, is_fine)
  if not (text and text:find "^%-") then return text or number.text end
  return number.is_raised and "(" .. text .. ")" or number.follows_minus and " " .. text or text
end

---@class source.Color
---@field from integer Bytes before it, with its opening quote.
---@field to integer
---@field value nb.Color
---@field x? number Where an editor has put its swatch.
---@field y? number

---@param before string
---@return boolean
local function is_naming(before)
  for _, pattern in ipairs(NAMING) do
    if before:find(pattern) then return true end
  end
  return false
end

---The strings of a line that are colours.
---@param line string
---@param spans text.Span[] Its strings and comments.
---@return source.Color[]
function literals.colors(line, spans)
  local found = {}
  for _, span in ipairs(#line <= LONGEST_LINE and spans or {}) do
    local text = span.kind == "string"
      and select(2, line:sub(span.from + 1, span.to):match "^([\"'])(#?%w+)%1$")
    local value = text and native.color.parse(text)
    if value and (text:find "^#" or not is_naming(line:sub(math.max(1, span.from - 24), span.from))) then
      found[#found + 1] = { from = span.from + 1, to = span.to - 1, value = value }
    end
  end
  return found
end

return literals
