-- The JSON that is stored with heights, so that loading gives them back: in a PNG or EXR, or beside a RAW file.
local encode = require "noisebox.encode"
local support = require("noisebox.native").support
local tables = require "noisebox.tables"

---@class files.Note
---@field version? integer
---@field width? integer Samples.
---@field height? integer
---@field range? number[] The heights of the lowest level and the highest.
---@field from? number[]
---@field to? number[]
---@field first_row? "north"|"south"

local note = {}

local FORMAT_VERSION = 1
note.PNG_KEY = "noisebox heights"

---@param fields table
---@return string
function note.text(fields)
  return encode.json(tables.merged(fields, { version = FORMAT_VERSION }))
end

---Decodes a table of ours, and refuses one that a later version wrote.
---@param text string
---@param where string Names it in a message.
---@return table
function note.decode(text, where)
  local stored, problem = support.from_json((text:gsub("^\u{FEFF}", "")))
  if not stored then support.fail(("%s is not valid JSON: %s"):format(where, problem)) end
  ---@cast stored table
  if type(stored.version) == "number" and stored.version > FORMAT_VERSION then
    support.fail(("%s is in format %s, which needs a newer noisebox"):format(where, stored.version))
  end
  return stored
end

---@param value any
---@return boolean
local function is_pair(value)
  return type(value) == "table" and #value == 2 and math.type(value[1]) ~= nil and math.type(value[2]) ~= nil
end

---@param value any
---@return boolean
local function is_side(value)
  return type(value) == "number" and value % 1 == 0 and value >= 1 and value <= 16385
end

local TESTS = {
  width = { is_side, "a whole number of samples from 1 to 16385" },
  height = { is_side, "a whole number of samples from 1 to 16385" },
  range = { is_pair, "two numbers" },
  from = { is_pair, "two numbers" },
  to = { is_pair, "two numbers" },
  first_row = {
    function(value)
      return value == "north" or value == "south"
    end,
    '"north" or "south"',
  },
}

---@param text? string
---@param where string
---@return files.Note
function note.read(text, where)
  local stored = text and note.decode(text, where) or {}
  for key, test in pairs(TESTS) do
    if stored[key] ~= nil and not test[1](stored[key]) then
      support.fail(
        ("in %s, %s must be %s, not %s"):format(where, key, test[2], support.describe(stored[key]))
      )
    end
  end
  return stored
end

return note
