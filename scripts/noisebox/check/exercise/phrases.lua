-- Values and calls, in words that a beginner can read.
local encoding = require "noisebox.core.encoding"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"

local phrases = {}

local MOST_ITEMS, LONGEST_TEXT, DIGITS = 6, 60, 6

---Plain decimals, unless they would be very long.
---@param number number
---@param digits? integer Significant ones.
---@return string
function phrases.number(number, digits)
  if number ~= number then return "NaN" end
  local size = math.abs(number + 0.0)
  if size == math.huge then return number > 0 and "infinity" or "minus infinity" end
  local whole = (size < 1e15 or math.type(number) == "integer") and math.tointeger(number)
  if whole then return ("%d"):format(whole) end
  digits = digits or DIGITS
  if size < 1e-12 or size >= 1e15 then return ("%." .. digits .. "g"):format(number) end
  local decimals = math.max(1, digits - 1 - math.floor(math.log(size, 10)))
  return (("%." .. decimals .. "f"):format(number):gsub("%.?0+$", ""))
end

---Text that someone else wrote, cut short and safe to show.
---@param text string
---@param longest integer In bytes.
---@return string
function phrases.excerpt(text, longest)
  local shown = encoding.one_line(text:sub(1, longest))
  return #text > longest and shown:gsub("\u{FFFD}+$", "") .. "…" or shown
end

---@param list table
---@return string
local function table_text(list)
  local items = {}
  for key, item in pairs(list) do
    if #items == MOST_ITEMS then
      items[#items + 1] = "…"
      break
    end
    local name = type(key) == "string" and phrases.excerpt(key, LONGEST_TEXT) .. " = " or ""
    items[#items + 1] = name .. (type(item) == "table" and "{…}" or phrases.value(item))
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

---"a grid", "an image".
---@param value any
---@return string
function phrases.kind(value)
  local kind = native.type(value)
  if kind == "boolean" then return "true or false" end
  return (kind == "image" and "an " or "a ") .. (kind == "random" and "generator" or kind)
end

---A value as it would be written in Lua, or else what kind of thing it is.
---@param value any
---@param digits? integer
---@return string
function phrases.value(value, digits)
  local kind = native.type(value)
  if kind == "number" then return phrases.number(value, digits) end
  if kind == "string" then return '"' .. phrases.excerpt(value, LONGEST_TEXT) .. '"' end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  if kind == "table" then return table_text(value) end
  if kind == "grid" then return ("a %d × %d grid"):format(value:size()) end
  if kind == "volume" or kind == "cubemap" then return "a " .. tostring(value) end
  if kind == "image" then return ("a %d × %d image"):format(value:pixel_size()) end
  return phrases.kind(value)
end

---Two values, with as many digits as it takes to tell them apart.
---@param first any
---@param second any
---@return string
---@return string
function phrases.apart(first, second)
  local digits = DIGITS
  while digits < 17 and phrases.value(first, digits) == phrases.value(second, digits) do
    digits = digits + 2
  end
  return phrases.value(first, digits), phrases.value(second, digits)
end

---"0.25, 3".
---@param values table As `table.pack` gives them.
---@param digits? integer
---@return string
function phrases.values(values, digits)
  local shown = {}
  for i = 1, math.min(values.n, 2 * MOST_ITEMS) do
    shown[i] = { values[i] }
  end
  return table.concat(
    tables.map(shown, function(boxed)
      return phrases.value(boxed[1], digits)
    end),
    ", "
  )
end

---What is wrong with a result, from the verb on: "gives 0.25, but it should give 0.1."
---@param verb "gives"|"is"
---@param actual any
---@param wanted any
---@param wanted_text? string In place of the wanted value.
---@return string
function phrases.mismatch(verb, actual, wanted, wanted_text)
  local given, right = phrases.apart(actual, wanted)
  local advice = ""
  if actual == nil then
    given, advice = "nothing (nil)", verb == "gives" and " Is a `return` missing?" or ""
  elseif actual ~= actual then
    given, advice = "NaN (not a number)", " NaN comes from 0 / 0, or the square root of a negative number."
  elseif actual == math.huge or actual == -math.huge then
    advice = " Is something divided by 0?"
  elseif native.type(actual) ~= native.type(wanted) and wanted ~= nil then
    given = type(actual) == "string" and "the text " .. given or given
    right = type(wanted) == "number" and "the number " .. right or right
  end
  local should = verb == "gives" and "give" or "be"
  return ("%s %s, but it should %s %s.%s"):format(verb, given, should, wanted_text or right, advice)
end

return phrases
