-- Converts a colour's three channels, each a number or a field, between sRGB, linear light and Oklab.
local operands = require "noisebox.color.operands"
local tables = require "noisebox.core.tables"
local min, max, power = operands.min, operands.max, operands.power

local spaces = { NAMES = { "srgb", "linear", "oklab" } }

-- The curve of IEC 61966-2-1 is a straight line near black and a power beyond. Its own thresholds leave a jump of
-- 3e-8, so these are where the two parts really cross.
local ENCODED_KNEE = 0.0404482362771082
local LINEAR_KNEE = ENCODED_KNEE / 12.92

-- From Björn Ottosson's definition of Oklab: light to the eye's three cones, and their cube roots to L, a and b.
local CONES_OF_LIGHT = {
  { 0.4122214708, 0.5363325363, 0.0514459929 },
  { 0.2119034982, 0.6806995451, 0.1073969566 },
  { 0.0883024619, 0.2817188376, 0.6299787005 },
}
local OKLAB_OF_ROOTS = {
  { 0.2104542553, 0.7936177850, -0.0040720468 },
  { 1.9779984951, -2.4285922050, 0.4505937099 },
  { 0.0259040371, 0.7827717662, -0.8086757660 },
}
local ROOTS_OF_OKLAB = {
  { 1, 0.3963377774, 0.2158037573 },
  { 1, -0.1055613458, -0.0638541728 },
  { 1, -0.0894841775, -1.2914855480 },
}
local LIGHT_OF_CONES = {
  { 4.0767416621, -3.3077115913, 0.2309699292 },
  { -1.2684380046, 2.6097574011, -0.3413193965 },
  { -0.0041960863, -0.7034186147, 1.7076147010 },
}

---@param matrix number[][]
---@param vector any[]
---@return any[]
local function times(matrix, vector)
  return tables.map(matrix, function(row)
    return vector[1] * row[1] + vector[2] * row[2] + vector[3] * row[3]
  end)
end

---@param encoded any
---@return any
local function decoding_curve(encoded)
  return power((max(encoded, ENCODED_KNEE) + 0.055) * (1 / 1.055), 2.4)
end

local CURVE_AT_KNEE = decoding_curve(0) -- with its rounding, so that black has no light at all

---The two parts are added, rather than chosen between, because that keeps the proven range tight.
---@param encoded any
---@return any
local function decode(encoded)
  return min(encoded, ENCODED_KNEE) * (1 / 12.92) + (decoding_curve(encoded) - CURVE_AT_KNEE)
end

---The line lies under the curve up to the knee, and over it beyond.
---@param light any
---@return any # From 0 to 1.
local function encode(light)
  local curved = (power(max(light, LINEAR_KNEE), 1 / 2.4) - 1) * 1.055 + 1
  return min(min(max(light, 0) * 12.92, curved), 1)
end

---@param cone any
---@return any
local function cube_root(cone)
  return power(cone, 1 / 3)
end

---@param root any
---@return any
local function cube(root)
  return root * root * root
end

---@type table<string, fun(channels: any[]): any[]>
local TO_LINEAR = {
  srgb = function(channels)
    return tables.map(channels, decode)
  end,
  oklab = function(channels)
    return times(LIGHT_OF_CONES, tables.map(times(ROOTS_OF_OKLAB, channels), cube))
  end,
}

---@type table<string, fun(light: any[]): any[]>
local FROM_LINEAR = {
  srgb = function(light)
    return tables.map(light, encode)
  end,
  oklab = function(light)
    return times(OKLAB_OF_ROOTS, tables.map(times(CONES_OF_LIGHT, light), cube_root))
  end,
}

---What sRGB cannot show is clamped on the way into it, each channel by itself.
---@param channels any[] Three.
---@param from nb.ColorSpace
---@param to nb.ColorSpace
---@return any[]
function spaces.convert(channels, from, to)
  if from == to then return channels end
  local light = from == "linear" and channels or TO_LINEAR[from](channels)
  return to == "linear" and light or FROM_LINEAR[to](light)
end

return spaces
