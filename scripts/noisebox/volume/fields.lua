-- Turns volumes and cube maps back into fields.
local arguments = require "noisebox.core.arguments"
local making = require "noisebox.color.making"
local native = require "noisebox.native"
local support = native.support

local fields = {}

---@param samples nb.Volume|nb.Cubemap
---@param read fun(channel: integer): nb.Field
---@return any
local function of_channels(samples, read)
  local count, is_color = samples:channel_count()
  if count == 1 then return read(1) end
  if is_color then return making.rgb(read(1), read(2), read(3), count == 4 and read(4) or nil) end
  local message =
    "this volume has %d channels, and a field has one; take it as in volume:channel(1):to_field()"
  support.fail(message:format(count))
end

---@param volume nb.Volume
---@param options? nb.EdgeOptions
---@return nb.Field
function fields.of_volume(volume, options)
  local wrap = arguments.read(options, "to_field", { wrap = { type = "boolean" } }).wrap
  return of_channels(volume, function(channel)
    return support.volumes.lookup(volume, channel, wrap)
  end)
end

---Where a direction meets the cube, as graphics cards find it: on the face of its longest axis.
---@return nb.Field across From -1 to 1.
---@return nb.Field down
---@return nb.Field face From 0.
local function place_on_cube()
  local x, y, z = native.field.x, native.field.y, native.field.z
  local longest = x:abs():max(y:abs()):max(z:abs())
  local function on(plus_x, minus_x, plus_y, minus_y, plus_z, minus_z)
    local rest = y:abs():below(longest):select(z:select(plus_z, minus_z), y:select(plus_y, minus_y))
    return x:abs():below(longest):select(rest, x:select(plus_x, minus_x)) --[[@as nb.Field]]
  end
  return on(-z, z, x, x, x, -x) / longest, on(-y, -y, z, -z, -y, -y) / longest, on(0, 1, 2, 3, 4, 5)
end

---@param cube nb.Cubemap
---@return nb.Field
function fields.of_cubemap(cube)
  local across, down, face = place_on_cube()
  return of_channels(cube, function(channel)
    return support.volumes.lookup(cube, channel):at(across, down, face)
  end)
end

return fields
