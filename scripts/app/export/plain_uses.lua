-- Finds in a script's text the uses of a parameter that Lua gives an input no say in: ==, ~=, a key, and text.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local tokens = require "noisebox.source.tokens"

local plain_uses = {}

local MAKES_TEXT = { tostring = true, type = true, format = true }
local MEASURES = { to_field = true, quantile = true, stats = true, range = true, gradient = true, get = true }

---@param path string
---@return string[][] lines The texts of each one's tokens.
local function read_tokens(path)
  local is_read, text = pcall(native.read, path)
  local lines, state = {}, nil
  for line in (is_read and text or ""):gmatch "([^\n]*)\n?" do
    local texts = {}
    local list
    list, state = tokens.of_line(line, state)
    for i, token in ipairs(list) do
      texts[i] = token.text
    end
    lines[#lines + 1] = texts
  end
  return lines
end

---@param line string[]
---@param first integer The tokens from here to `last` give the value.
---@param last integer
---@param is_suspect boolean
---@return boolean
local function is_plain_use(line, first, last, is_suspect)
  local before, after = line[first - 1], line[last + 1]
  if before == "==" or before == "~=" then return line[first - 2] ~= "nil" end
  if after == "==" or after == "~=" then return line[last + 2] ~= "nil" end
  if before == "[" and after == "]" then return true end
  for i = 1, is_suspect and first or 0 do
    if MAKES_TEXT[line[i]] then return true end
  end
  return false
end

---The lines of the files that read a parameter on which a token passes a test.
---@param places string[] Each as "file:line".
---@param test fun(line: string[], index: integer, place: string): any
---@return string[] places
local function search(places, test)
  local found, seen = {}, {}
  for _, place in ipairs(places) do
    local path = place:match "^(.*):%d+$"
    for number, line in ipairs(not seen[path] and read_tokens(path) or {}) do
      local here = path .. ":" .. number
      for index = 1, #line do
        found[#found + 1] = found[#found] ~= here and test(line, index, here) and here or nil
      end
    end
    seen[path] = true
  end
  return found
end

---The lines that compare `p.name` itself, or use it as a key.
---@param places string[] Where the parameter was read.
---@param name string
---@return string[] places
function plain_uses.certain(places, name)
  return search(places, function(line, i, place)
    local is_read = line[i] == name and line[i - 1] == "." and tables.index_of(places, place)
    return is_read and is_plain_use(line, i - 2, i, false)
  end)
end

---For when there is known to be such a use: those that make text of it too, and those of a variable that holds it.
---@param places string[]
---@param name string
---@return string[] places
function plain_uses.suspected(places, name)
  local variables = {}
  return search(places, function(line, i)
    if line[i - 1] ~= "." then return variables[line[i]] and is_plain_use(line, i, i, true) end
    if line[i] == name and line[i - 3] == "=" and line[i - 4] then variables[line[i - 4]] = true end
    return line[i] == name and is_plain_use(line, i - 2, i, true)
  end)
end

---The lines that measure a field, or make one of samples.
---@param places string[]
---@return string[] places
function plain_uses.measuring(places)
  return search(places, function(line, i)
    return line[i - 1] == ":" and MEASURES[line[i]]
  end)
end

return plain_uses
