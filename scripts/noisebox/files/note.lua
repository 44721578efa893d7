-- The JSON that is stored with heights, so that loading gives them back: in a PNG or EXR, or beside a RAW file.
local archives = require "noisebox.files.reading.archives"
local companions = require "noisebox.files.writing.companions"
local encoding = require "noisebox.core.encoding"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---@class files.Note
---@field version? integer
---@field width? integer Samples.
---@field height? integer
---@field depth? integer Of a volume, whose `from`, `to` and `tiling` have three items.
---@field range? number[] The heights of the lowest level and the highest.
---@field from? number[]
---@field to? number[]
---@field extent_units? "unset"|"given"|"metres"
---@field tiling? [files.Tiling, files.Tiling]
---@field first_row? "north"|"south"

local note = {}

local FORMAT_VERSION = 1
note.RAW_VERSION = 2 -- which has a checksum
note.SIDECARS = { "-*.json", ".json" }
note.PNG_KEY = "noisebox heights"
note.ATLAS_KEY = "noisebox texture"

---@param fields table
---@return string
function note.text(fields)
  return encoding.json(tables.merged({ version = FORMAT_VERSION }, fields))
end

---Decodes a table of ours, and refuses one that a later version wrote.
---@param text string
---@param where string Names it in a message.
---@param latest? integer The last version that is known, if that is not the first.
---@return table
function note.decode(text, where, latest)
  local stored, problem = support.from_json((text:gsub("^\u{FEFF}", "")))
  if not stored then support.fail(("%s is not valid JSON: %s"):format(where, problem)) end
  ---@cast stored table
  if type(stored.version) == "number" and stored.version > (latest or FORMAT_VERSION) then
    support.fail(("%s is in format %s, which needs a newer noisebox"):format(where, stored.version))
  end
  return stored
end

---@param count integer
---@param test fun(item: any): any
---@return fun(value: any): boolean
local function is_list_of(count, test)
  return function(value)
    local fits = type(value) == "table" and #value == count
    for i = 1, count do
      fits = fits and test(value[i])
    end
    return fits and true or false
  end
end

---@param value any
---@return boolean
local function is_number(value)
  return type(value) == "number"
end

---@param value any
---@return boolean
local function is_side(value)
  return type(value) == "number" and value % 1 == 0 and value >= 1 and value <= 16385
end

---@param ... string
---@return fun(value: any): boolean
local function is_one_of(...)
  local choices = { ... }
  return function(value)
    return tables.index_of(choices, value) ~= nil
  end
end

local is_tiling = is_one_of("none", "follows", "repeats")

local TESTS = {
  width = { is_side, "a whole number of samples from 1 to 16385" },
  height = { is_side, "a whole number of samples from 1 to 16385" },
  range = { is_list_of(2, is_number), "two numbers" },
  from = { is_list_of(2, is_number), "two numbers" },
  to = { is_list_of(2, is_number), "two numbers" },
  first_row = { is_one_of("north", "south"), '"north" or "south"' },
  extent_units = { is_one_of("unset", "given", "metres"), '"unset", "given" or "metres"' },
  tiling = { is_list_of(2, is_tiling), 'two of "none", "follows" and "repeats"' },
}

local VOLUME_TESTS = tables.merged(TESTS, {
  depth = TESTS.width,
  from = { is_list_of(3, is_number), "three numbers" },
  to = { is_list_of(3, is_number), "three numbers" },
  tiling = { is_list_of(3, is_tiling), 'three of "none", "follows" and "repeats"' },
})

---@param text? string
---@param where string
---@param latest? integer
---@return files.Note
function note.read(text, where, latest)
  local stored = {}
  for key, value in pairs(text and note.decode(text, where, latest) or {}) do
    stored[tostring(key):lower()] = value
  end
  if stored.holds ~= "volume" then stored.depth = nil end -- other programs mean bits by it
  for key, test in pairs(stored.depth and VOLUME_TESTS or TESTS) do
    if stored[key] ~= nil and not test[1](stored[key]) then
      support.fail(
        ("in %s, %s must be %s, not %s"):format(where, key, test[2], support.describe(stored[key]))
      )
    end
  end
  return stored
end

---Where a RAW file's note goes when the usual name is taken: land-r16.json for land.r16.
---@param raw string
---@return string
local function spare_path(raw)
  return paths.sibling(raw, "-" .. paths.extension(raw), "json")
end

---@param raw string An absolute path.
---@return string? path Nil if the RAW file has no note.
function note.path_to_read(raw)
  return archives.sidecar(raw, note.SIDECARS)
end

---The usual name, unless that is somebody's own JSON, or would be read for another RAW file.
---@param raw string An absolute path.
---@return string
function note.path_to_write(raw)
  local usual = paths.sibling(raw, "", "json")
  local twin = paths.sibling(raw, "", paths.extension(raw) == "raw" and "r16" or "raw")
  local is_taken = support.kind(usual) and not support.is_ours(usual)
    or support.kind(twin) and not support.kind(spare_path(twin))
  return (is_taken or support.kind(spare_path(raw))) and companions.guard(spare_path(raw)) or usual
end

return note
