-- Turns numbers and the user's words into pieces of source code that can mean nothing else.
local text = {}

text.WIDTH = 110

---The fewest digits that read back as the same double, or float. It always has a point or an exponent.
---@param number number A finite one.
---@param is_single? boolean
---@return string
function text.real(number, is_single)
  local written
  for digits = is_single and 6 or 15, 17 do
    written = ("%." .. digits .. "g"):format(number)
    local read = tonumber(written) --[[@as number]]
    if is_single and string.pack("f", read) == string.pack("f", number) or read == number then break end
  end
  written = written:gsub("e%+?(%-?)0*", "e%1")
  return written:find "[.e]" and written or written .. ".0"
end

---Hashes' constants are in hexadecimal, and counts in decimal.
---@param number integer
---@return string
function text.uint(number)
  return number < 0xFFFF and tostring(number) or (number == 0xFFFF and "0x%X" or "0x%08X"):format(number)
end

---@param words string
---@param replace fun(point: integer): string? For each character outside ASCII. A stray byte is U+FFFD.
---@return string
local function beyond_ascii(words, replace)
  return (
    words:gsub("[\128-\255][\128-\191]*", function(bytes)
      return replace(utf8.len(bytes) == 1 and utf8.codepoint(bytes) or 0xFFFD)
    end)
  )
end

---@param words string
---@return string
function text.ascii(words)
  return beyond_ascii(words, function(point)
    return ("<U+%04X>"):format(point)
  end)
end

---Lower-case or mixed ASCII words joined by single underscores, and starting with a letter.
---@param words string
---@param filler string Stands for no words at all, and goes before a leading digit.
---@return string
function text.identifier(words, filler)
  local name = beyond_ascii(words, function(point)
    return ("u%04x"):format(point)
  end)
  name = name:gsub("[^A-Za-z0-9]+", "_"):sub(1, 64):gsub("^_", ""):gsub("_$", "")
  return name == "" and filler or name:find "^%d" and filler .. "_" .. name or name
end

---@param name string
---@return string
function text.camel_case(name)
  return (name:gsub("_(%a)", string.upper):gsub("(%a)_(%d)", "%1%2"))
end

---@param name string
---@return string
function text.pascal_case(name)
  return (text.camel_case(name):gsub("^%l", string.upper))
end

---Makes a line safe after a comment's mark: nothing in it ends the line, joins the next to it, turns the text round,
---or closes a page's script.
---@param line string
---@return string
function text.remark(line)
  line = beyond_ascii(line, function(point)
    local is_control = point < 0xA0
      or point >= 0x2028 and point <= 0x202E
      or point >= 0x2066 and point <= 0x2069
    return (is_control or point == 0xFEFF) and " " or utf8.char(point)
  end)
  line = line
    :gsub("[%z\1-\31\127]", " ")
    :gsub("%?%f[^?]", "?\0")
    :gsub("%?%?%z([=/'()!<>-])", "?? %1")
    :gsub("%z", "")
  return (line:gsub("<([/!])", "< %1"):gsub("%*/", "* /"):gsub(" +$", ""):gsub("\\$", "\\."))
end

---Breaks a paragraph between words. Its later lines are indented as the first is.
---@param paragraph string
---@param width integer
---@return string[]
function text.paragraph(paragraph, width)
  local lines, indent = {}, paragraph:match "^ *"
  if #indent > width // 2 then indent = "" end
  while #paragraph > width do
    local space = paragraph:sub(1, width + 1):match "^.*%S() " or paragraph:match("%S() ", width)
    if not space then break end
    lines[#lines + 1], paragraph = paragraph:sub(1, space - 1), indent .. paragraph:match("^ *(.*)", space)
  end
  lines[#lines + 1] = paragraph
  return lines
end

-- What it costs to break a line after each of these, beside 10 for each bracket that is open.
local BREAKS =
  { [","] = 1, ["?"] = 0, [":"] = 0, ["or"] = 2, ["||"] = 2, ["and"] = 3, ["&&"] = 3, ["+"] = 4, ["-"] = 4 }

---Breaks a line of code where it binds least.
---@param line string
---@param indent string One level.
---@return string[]
function text.wrapped(line, indent)
  local lines, margin, depth = {}, line:match "^%s*" .. indent .. indent, 0
  while #line > text.WIDTH do
    local best, least, depth_there = nil, math.huge, 0
    for word, after in line:sub(1, text.WIDTH + 1):gmatch "(%S+)() " do
      depth = depth + select(2, word:gsub("[(%[]", "")) - select(2, word:gsub("[)%]]", ""))
      local cost = (BREAKS[word] or BREAKS[word:match ",$"] or 50) + 10 * depth
      if after > #margin + 24 and cost <= least and word ~= "return" then
        best, least, depth_there = after, cost, depth
      end
    end
    if not best then break end
    lines[#lines + 1], line, depth = line:sub(1, best - 1), margin .. line:sub(best + 1), depth_there
  end
  lines[#lines + 1] = line
  return lines
end

---@param words string With spaces between.
---@return table<string, true>
function text.set(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---Fills in each `$name` or `$1`.
---@param template string
---@param values table<string|integer, string|number>
---@return string
function text.filled(template, values)
  return (template:gsub("%$(%w+)", function(key)
    return assert(values[tonumber(key) or key], key)
  end))
end

return text
