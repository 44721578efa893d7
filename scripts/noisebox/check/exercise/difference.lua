-- Finds where an answer's value differs from the wanted one, and says so.
local inputs = require "noisebox.check.exercise.inputs"
local native = require "noisebox.native"
local phrases = require "noisebox.check.exercise.phrases"

---@class exercise.Difference
---@field actual any
---@field wanted any
---@field part? string Such as "item 2" or "its value at (0.5, 1)"; nil for the whole.
---@field point? number[] Where it lies on a field, grid or image.

---How far a number may be from the wanted one, and a sample, which has fewer digits.
---@alias exercise.Tolerance fun(wanted: number, is_sample: boolean): number

local difference = {}

local FIELD_POINTS, FIELD_SPAN, DEEPEST, LONGEST_KEY = 200, { -4, 4 }, 20, 40
local PLAIN = { string = true, boolean = true }

---@param actual any
---@param wanted number
---@param allowed number
---@return boolean
local function is_near(actual, wanted, allowed)
  if actual == wanted or actual ~= actual and wanted ~= wanted then return true end
  return type(actual) == "number" and allowed > 0 and math.abs(actual + 0.0 - wanted) <= allowed
end

---By the type of the wanted value. The two are of the same type.
---@type table<string, function>
local FINDERS = {}

---A field hints when it is given a z or a w that it does not read.
---@param field nb.Field
---@param ... number
---@return number
local function value_at(field, ...)
  return field(table.unpack({ ... }, 1, field:dimensions()))
end

function FINDERS.field(actual, wanted, tolerance)
  local spans = {}
  for axis = 1, math.max(actual:dimensions(), wanted:dimensions()) do
    spans[axis] = FIELD_SPAN
  end
  return inputs.search(spans, FIELD_POINTS, function(make)
    local given, right = value_at(actual, make()), value_at(wanted, make())
    if is_near(given, right, tolerance(right, true)) then return nil end
    local part = ("its value at (%s)"):format(phrases.values(table.pack(make())))
    return { actual = given, wanted = right, part = part, point = { make() } }
  end)
end

FINDERS["color field"] = function(actual, wanted, tolerance)
  local given, right = { actual:channels() }, { wanted:channels() }
  for k, name in ipairs { "red", "green", "blue", "alpha" } do
    local found = FINDERS.field(given[k], right[k], tolerance)
    if found then
      found.part = found.part:gsub("value", name)
      return found
    end
  end
end

function FINDERS.grid(actual, wanted, tolerance)
  if phrases.value(actual) ~= phrases.value(wanted) then return { actual = actual, wanted = wanted } end
  local columns, rows = wanted:size()
  for j = 0, actual:checksum() == wanted:checksum() and -1 or rows - 1 do
    for i = 0, columns - 1 do
      local given, right = actual:get(i, j), wanted:get(i, j)
      if not is_near(given, right, tolerance(right, true)) then
        local part = ("the sample in column %d, row %d"):format(i, j)
        return { actual = given, wanted = right, part = part, point = { wanted:position(i, j) } }
      end
    end
  end
end

---Compares volumes or cube maps, one channel of one slice at a time.
---@param actual any
---@param wanted any
---@param tolerance function
---@param method "slice"|"face"
---@param keys any[] What that method takes.
---@return exercise.Difference?
local function find_in_slices(actual, wanted, tolerance, method, keys)
  if tostring(actual) ~= tostring(wanted) or actual:channel_count() ~= wanted:channel_count() then
    return { actual = actual, wanted = wanted }
  end
  for channel = 1, wanted:channel_count() do
    local given, right = actual:channel(channel), wanted:channel(channel)
    for _, key in ipairs(keys) do
      local found = FINDERS.grid(given[method](given, key), right[method](right, key), tolerance)
      if found then
        local part = ("%s of %s %s"):format(found.part, method, key)
        found.part, found.point =
          wanted:channel_count() > 1 and ("%s, channel %d"):format(part, channel) or part, nil
        return found
      end
    end
  end
end

function FINDERS.volume(actual, wanted, tolerance)
  local slices = {}
  for k = 1, select(3, wanted:size()) do
    slices[k] = k - 1
  end
  return find_in_slices(actual, wanted, tolerance, "slice", slices)
end

function FINDERS.cubemap(actual, wanted, tolerance)
  return find_in_slices(actual, wanted, tolerance, "face", require("noisebox.volume.sheets").FACES)
end

function FINDERS.image(actual, wanted, tolerance)
  if phrases.value(actual) ~= phrases.value(wanted) then return { actual = actual, wanted = wanted } end
  local allowed, columns, rows = tolerance(1, true), wanted:pixel_size()
  for j = 0, actual:difference(wanted) <= 255 * allowed and -1 or rows - 1 do
    for i = 0, columns - 1 do
      local given, right = actual:get(i, j), wanted:get(i, j)
      local channels = given ~= right and { native.color.channels(given) } or {}
      for k, channel in ipairs(channels[1] and { native.color.channels(right) } or {}) do
        if math.abs(channel - channels[k]) > allowed then
          local part = ("the pixel in column %d, row %d"):format(i, j)
          return { actual = given, wanted = right, part = part, point = { i + 0.5, j + 0.5 } }
        end
      end
    end
  end
end

---Whether a table is a set, or empty: one in which a further member changes the meaning.
---@param wanted table
---@return boolean
local function is_set(wanted)
  for _, item in pairs(wanted) do
    if item ~= true then return false end
  end
  return true
end

---@param key any
---@return string
local function part_named(key)
  return type(key) == "string" and ("`%s`"):format(phrases.excerpt(key, LONGEST_KEY))
    or "item " .. phrases.value(key)
end

function FINDERS.table(actual, wanted, tolerance, depth)
  if #actual ~= #wanted then return { actual = #actual, wanted = #wanted, part = "the number of items" } end
  for key, item in pairs(depth < DEEPEST and wanted or {}) do
    local found = difference.find(actual[key], item, tolerance, depth + 1)
    if found then
      local part = part_named(key)
      found.part = found.part and found.part:gsub("^its", "the") .. " of " .. part or part
      return found
    end
  end
  local allows_names = not is_set(wanted)
  for key, item in pairs(actual) do
    if wanted[key] == nil and not (allows_names and type(key) == "string") then
      return { actual = item, part = part_named(key) }
    end
  end
end

-- Nothing says at which inputs to compare them.
FINDERS["function"] = function() end

---A table that is not a set may have named members beyond the wanted ones.
---@param actual any
---@param wanted any
---@param tolerance exercise.Tolerance
---@param depth? integer
---@return exercise.Difference?
function difference.find(actual, wanted, tolerance, depth)
  local kind = native.type(wanted)
  if kind == native.type(actual) and FINDERS[kind] then
    return FINDERS[kind](actual, wanted, tolerance, depth or 0)
  end
  if actual == wanted or kind == "number" and is_near(actual, wanted, tolerance(wanted, false)) then
    return nil
  end
  return { actual = actual, wanted = wanted }
end

---Finds only what is of another kind, such as nil for a number, however far apart numbers are.
---@param actual any
---@param wanted any
---@return exercise.Difference?
function difference.of_kind(actual, wanted)
  local found = difference.find(actual, wanted, function()
    return math.huge
  end)
  local is_alike = found and not found.part and PLAIN[type(wanted)] and type(actual) == type(wanted)
  return not is_alike and found or nil
end

---@param subject string Such as "fade(0.25)".
---@param verb "gives"|"is"
---@param found exercise.Difference
---@param wanted_text? string
---@return string
function difference.sentence(subject, verb, found, wanted_text)
  if not found.part then
    return subject .. " " .. phrases.mismatch(verb, found.actual, found.wanted, wanted_text)
  end
  if found.part:find "^result %d+$" then
    local mismatch = phrases.mismatch("is", found.actual, found.wanted, wanted_text)
    return ("%s of %s %s"):format(found.part:gsub("^r", "R"), subject, mismatch)
  end
  local opening = verb == "gives" and "In what " .. subject .. " gives, "
    or "In " .. subject:gsub("^Your ", "your "):gsub("^A ", "a ") .. ", "
  return opening
    .. found.part:gsub("^its", "the")
    .. " "
    .. phrases.mismatch("is", found.actual, found.wanted, wanted_text)
end

return difference
