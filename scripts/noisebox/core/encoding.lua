-- Turns Lua values into JSON and CSV text, and makes text safe in XML and on a terminal.
local arguments = require "noisebox.core.arguments"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

local encoding = {}

local DEEPEST = 100
local JSON_ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local XML_ESCAPES = {
  ["&"] = "&amp;",
  ["<"] = "&lt;",
  [">"] = "&gt;",
  ['"'] = "&quot;",
  ["\t"] = "&#9;",
  ["\n"] = "&#10;",
  ["\r"] = "&#13;",
}

---The shortest text that gives a number back exactly.
---@param number number
---@return string
function encoding.number(number)
  if math.type(number) == "integer" then return ("%d"):format(number) end
  local text
  for digits = 15, 17 do
    text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then break end
  end
  return text
end

---Puts U+FFFD in place of each byte that is not valid UTF-8.
---@param text string
---@return string
function encoding.valid_text(text)
  local pieces, from = {}, 1
  while true do
    local _, bad = utf8.len(text, from)
    pieces[#pieces + 1] = text:sub(from, (bad or 0) - 1)
    if not bad then return table.concat(pieces, "\u{FFFD}") end
    from = bad + 1
  end
end

---Valid text with a space in place of each character that would control a terminal. Tabs and line feeds stay.
---@param text string
---@return string
function encoding.plain_text(text)
  return (encoding.valid_text(text):gsub("[\0-\8\11-\31\127]", " "):gsub("\194[\128-\159]", " "))
end

---The same, on one line.
---@param text string
---@return string
function encoding.one_line(text)
  return (encoding.plain_text(text):gsub("%c", " "))
end

---@param text string
---@return string
function encoding.xml(text)
  -- XML 1.0 has no way to write the other controls, U+FFFE or U+FFFF.
  local valid = encoding.valid_text(text):gsub("\239\191[\190\191]", "\u{FFFD}")
  return (valid:gsub('[%c&<>"]', function(character)
    return XML_ESCAPES[character] or "\u{FFFD}"
  end))
end

---@param text string
---@return string
local function json_string(text)
  local escaped = encoding.valid_text(text):gsub('[%c"\\]', function(character)
    return JSON_ESCAPES[character] or ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param value any
---@param indent string
---@return string
local function json_value(value, indent)
  local kind = type(value)
  if kind == "string" then return json_string(value) end
  if kind == "boolean" then return tostring(value) end
  if kind == "number" and math.abs(value + 0.0) < math.huge then return encoding.number(value) end
  if kind == "number" or kind == "nil" then return "null" end
  if kind ~= "table" then support.fail("JSON cannot hold " .. support.describe(value)) end
  if #indent >= 2 * DEEPEST then
    support.fail(("a table holds itself, or tables are nested more than %d deep"):format(DEEPEST))
  end
  local items, inner, is_list, is_flat = {}, indent .. "  ", tables.is_list(value), true
  for key, item in pairs(value) do
    if not is_list and type(key) ~= "string" then
      support.fail("for JSON, a table must be a list with no gaps, or have only strings as keys")
    end
    items[#items + 1] = (is_list and "" or json_string(key) .. ": ") .. json_value(item, inner)
    is_flat = is_flat and type(item) ~= "table"
  end
  if is_list and is_flat then return "[" .. table.concat(items, ", ") .. "]" end
  local body = "\n" .. inner .. table.concat(items, ",\n" .. inner) .. "\n" .. indent
  return is_list and "[" .. body .. "]" or "{" .. body .. "}"
end

---@param value any
---@return string
function encoding.json(value)
  return json_value(value, "") .. "\n"
end

---@param value any
---@return string
local function csv_cell(value)
  if value == nil or value ~= value then return "" end
  if type(value) == "number" then return encoding.number(value) end
  local text = tostring(arguments.expect(value, "a cell of a CSV file", "string|number|boolean"))
  -- A spreadsheet would run these as formulas.
  if text:find "^[=+@\t\r-]" and not tonumber(text) then text = "'" .. text end
  return text:find '[",\r\n]' and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param rows table[]
---@return string[]?
local function named_columns(rows)
  local seen = {}
  for _, row in ipairs(rows) do
    for _, name in ipairs(tables.names(row)) do
      seen[name] = true
    end
  end
  return next(seen) and tables.names(seen) or nil
end

---@param rows table[]
---@param columns? string[]
---@return string
function encoding.csv(rows, columns)
  for i, row in ipairs(arguments.expect(rows, "the rows", arguments.LIST)) do
    arguments.expect(row, "row " .. i, "table")
  end
  columns = columns == nil and named_columns(rows) or columns
  local lines = {}
  if columns ~= nil then
    lines[1] = table.concat(
      tables.map(arguments.expect(columns, "the columns", arguments.LIST), csv_cell),
      ","
    ) .. "\n"
  end
  for _, row in ipairs(rows) do
    local cells, is_named = {}, columns and tables.names(row)[1]
    for i = 1, is_named and #columns or math.max(#row, #(columns or row)) do
      cells[i] = csv_cell(row[is_named and assert(columns)[i] or i])
    end
    lines[#lines + 1] = table.concat(cells, ",") .. "\n"
  end
  return table.concat(lines)
end

return encoding
