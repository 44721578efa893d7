-- Puts a colour field together from its channels, and takes one apart.
--
-- Besides its sRGB channels it keeps those of the space that it was made in. So a chain of blends converts once, at
-- its end, and light above 1 lasts until then.
local native = require "noisebox.native"
local operands = require "noisebox.color.operands"
local spaces = require "noisebox.color.spaces"
local tables = require "noisebox.core.tables"
local support = native.support
local host = support.color_fields

local parts = {}

---@param space nb.ColorSpace
---@param channels any[] Three fields or numbers; in sRGB, from 0 to 1.
---@param alpha any From 0 to 1.
---@return nb.ColorField
function parts.join(space, channels, alpha)
  local field, light = operands.field, space ~= "srgb" and spaces.convert(channels, space, "linear")
  local srgb = light and spaces.convert(light, "linear", "srgb") or channels
  local r, g, b, a = field(srgb[1]), field(srgb[2]), field(srgb[3]), field(alpha)
  local lit = light and tables.map(light, field) or { false, false, false }
  local first, second, third = table.unpack(channels)
  return host.new { r, g, b, a, r + g + b + a, alpha, lit[1], lit[2], lit[3], first, second, third, space }
end

---A field of numbers that reads all that the colour reads, for whatever walks a graph.
---@param color nb.ColorField
---@return nb.Field
function parts.whole(color)
  return host.parts(color)[5]
end

---@param color nb.ColorField|nb.Color
---@param space? nb.ColorSpace By default, the one that it was made in.
---@return any[] channels
---@return any alpha
---@return nb.ColorSpace space
function parts.split(color, space)
  if type(color) == "string" then
    local r, g, b, a = native.color.channels(color)
    return spaces.convert({ r, g, b }, "srgb", space or "srgb"), a, space or "srgb"
  end
  local r, g, b, _, _, alpha, _, _, _, first, second, third, own = table.unpack(host.parts(color))
  ---@cast own nb.ColorSpace
  space = space or own
  if space == "srgb" and own ~= "srgb" then return { r, g, b }, alpha, space end
  return spaces.convert({ first, second, third }, own, space), alpha, space
end

---@param value any
---@param name string
---@return nb.ColorField|nb.Color
function parts.expect_color(value, name)
  local kind = native.type(value)
  if kind == "color field" or native.color.parse(value) then return value end
  if kind == "string" then host.refuse_color(value, name) end
  local advice = kind == "field" and "; f:ramp(...) colours a field"
    or kind == "number" and "; nb.field.rgb(r, g, b) makes one from numbers"
    or ""
  local message = '%s must be a colour field or a colour such as "#ff8800", not %s%s'
  support.fail(message:format(name, support.describe(value), advice))
  return value
end

---@param value any
---@param name string
---@return any # A field or a finite number.
function parts.expect_number(value, name)
  local kind = native.type(value)
  if kind == "field" or kind == "number" and math.abs(value + 0.0) < math.huge then return value end
  local advice = (kind == "grid" or kind == "volume") and ("; use %s:to_field()"):format(kind)
    or kind == "color field" and "; c:channels() gives its red, green, blue and alpha"
    or ""
  return support.fail(
    ("%s must be a field or a number, not %s%s"):format(name, support.describe(value), advice)
  )
end

return parts
