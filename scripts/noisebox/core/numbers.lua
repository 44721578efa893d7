-- Blends and rescales numbers, by the same steps as a field's `mix` and `remap`.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local support = native.support

local numbers = {}

---Arithmetic takes fields and grids too, so they are let through.
---@param value any
---@param name string
local function expect_operand(value, name)
  if type(value) == "number" then return end
  if native.color.parse(value) then
    support.fail(name .. " must be a number, not a colour; nb.color.mix(from, to, t) blends colours")
  end
  arguments.expect(value, name, "number|field|grid")
end

---@param from any
---@param to any
---@param t any
---@return any
function numbers.lerp(from, to, t)
  local is_color_field = native.type(from) == "color field" or native.type(to) == "color field"
  if is_color_field or native.type(t) == "field" and native.color.parse(from) then
    return require("noisebox.color.blending").mix(from, to, t)
  end
  expect_operand(from, "lerp's first value")
  expect_operand(to, "lerp's second value")
  expect_operand(t, "lerp's t")
  if native.type(from) == "field" then return from:mix(to, t) end
  return from * (1.0 - t) + to * t
end

---@param value any
---@param from_low number
---@param from_high number
---@param to_low number
---@param to_high number
---@param clamps? any As p5.js's `map` takes.
---@return any
function numbers.remap(value, from_low, from_high, to_low, to_high, clamps)
  expect_operand(value, "remap's value")
  arguments.expect(support.default_of(from_low), "remap's from_low", "number")
  arguments.expect(support.default_of(from_high), "remap's from_high", "number")
  arguments.expect(support.default_of(to_low), "remap's to_low", "number")
  arguments.expect(support.default_of(to_high), "remap's to_high", "number")
  if clamps then support.fail "remap does not clamp; write math.max(low, math.min(high, x)) for that" end
  if from_low == from_high then
    support.fail(("remap's from_low and from_high must differ, but both are %.14g"):format(from_low))
  end
  if native.type(value) == "field" then return value:remap(from_low, from_high, to_low, to_high) end
  return to_low + (value - from_low) / (from_high - from_low) * (to_high - to_low)
end

return numbers
