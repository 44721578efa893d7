-- What can be asked of a colour field, where the answer comes from its channels.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local operands = require "noisebox.color.operands"
local parts = require "noisebox.color.parts"
local spaces = require "noisebox.color.spaces"
local tables = require "noisebox.core.tables"
local host = native.support.color_fields

local reading = {}

local SPACE, BITS = { choices = spaces.NAMES, default = "srgb" }, { choices = { 8, 16 }, default = 8 }

---@param color nb.ColorField
---@param space? nb.ColorSpace
---@return nb.Field ...
function reading.channels(color, space)
  local channels, alpha = parts.split(color, arguments.expect(space, "the space", SPACE))
  return table.unpack(tables.map({ channels[1], channels[2], channels[3], alpha }, operands.field))
end

---@param color nb.ColorField
---@param ... number The point.
---@return number[] ...
function reading.gradient(color, ...)
  local count, point = select("#", parts.whole(color):gradient(...)), { ... }
  return table.unpack(tables.map({ reading.channels(color) }, function(channel)
    local slopes = { channel:gradient(table.unpack(point, 1, channel:dimensions())) }
    slopes[count] = slopes[count] or 0.0
    return slopes
  end))
end

---@param color nb.ColorField
---@param box? table
---@return number[] lows
---@return number[] highs
function reading.range(color, box)
  local lows, highs = {}, {}
  for k, channel in ipairs { reading.channels(color) } do
    lows[k], highs[k] = channel:range(box)
  end
  return lows, highs
end

---@param color nb.ColorField
---@param given any
---@return nb.Image
function reading.sample(color, given)
  if type(given) ~= "table" then return host.sample(color, given, 8) end
  local options = tables.merged(arguments.flat(given, "sample"))
  local bits = arguments.expect(options.bits, "bits", BITS)
  options.bits = nil
  return host.sample(color, options, math.tointeger(bits) --[[@as integer]])
end

return reading
