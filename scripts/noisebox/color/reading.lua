-- What can be asked of a colour field, where the answer comes from its channels.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local operands = require "noisebox.color.operands"
local parts = require "noisebox.color.parts"
local paths = require "noisebox.core.paths"
local spaces = require "noisebox.color.spaces"
local tables = require "noisebox.core.tables"
local host = native.support.color_fields

local reading = { SIDE = 1024 } -- of a picture whose size is not given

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

---@param color nb.ColorField
---@param path string
---@param given any Options for sampling and for saving.
---@return nb.Image
---@return table options Those for saving.
function reading.picture_to_save(color, path, given)
  local options =
    tables.merged(arguments.flat(arguments.expect(given or {}, "save's options", "table"), "save"))
  local sampling =
    { size = reading.SIDE, bits = options.bits or paths.extension(path) == "exr" and 16 or nil }
  for _, name in ipairs { "size", "from", "to", "z", "w", "endpoint", "window" } do
    if options[name] ~= nil then
      sampling[name], options[name] = options[name], nil
    end
  end
  return reading.sample(color, sampling), options
end

return reading
