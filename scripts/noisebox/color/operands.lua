-- Arithmetic that takes numbers and fields alike, so that a formula costs nothing for a colour that is constant.
local native = require "noisebox.native"

local operands = {}

---@param value nb.Operand
---@return nb.Field
function operands.field(value)
  return type(value) == "number" and native.field.constant(value) or value --[[@as nb.Field]]
end

---@param value any
---@param bound number
---@return any
function operands.min(value, bound)
  return type(value) == "number" and math.min(value, bound) or value:min(bound)
end

---@param value any
---@param bound number
---@return any
function operands.max(value, bound)
  return type(value) == "number" and math.max(value, bound) or value:max(bound)
end

---@param value any
---@return any # Kept from 0 to 1.
function operands.share(value)
  return type(value) == "number" and math.max(0, math.min(value, 1)) or value:clamp(0, 1)
end

---A field's `^` carries 66 bits, for results near 1e300. Between 0 and 1 this is as good, in half the time.
---@param base any Taken as 0 where it is negative.
---@param exponent number Above 0.
---@return any
function operands.power(base, exponent)
  if type(base) == "number" then return math.exp(math.log(math.max(base, 0)) * exponent) end
  return (base:log() * exponent):exp()
end

---@param from any
---@param to any
---@param t any
---@return any
function operands.mix(from, to, t)
  if from == to or t == 0 then return from end
  if t == 1 then return to end
  if type(from) == "number" and type(to) == "number" and type(t) == "number" then
    return from * (1 - t) + to * t
  end
  return operands.field(from):mix(to, t)
end

---@param test any
---@param yes any Where the test is above 0.
---@param no any
---@return any
function operands.select(test, yes, no)
  if yes == no then return yes end
  if type(test) == "number" then return test > 0 and yes or no end
  return test:select(yes, no)
end

return operands
