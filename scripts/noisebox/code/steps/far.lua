-- Keeps a shader precise far from the origin. Its coordinates are whole numbers and a small offset. A step that only
-- moves, turns or scales them, or adds a warp, is followed as two things: an anchor, which is known now and says what
-- the whole numbers give, and the same step worked out on the offset. Noises, and steps that repeat, take both. Any
-- other step takes their sum as a float.
local anchored = require "noisebox.code.noise.anchored"
local e = require "noisebox.code.tracing.expression"
local floats = require "noisebox.code.steps.floats"
local lattice = require "noisebox.code.noise.lattice"
local primitives = require "noisebox.code.steps.primitives"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"

---@alias code.Anchored { anchor: code.Anchor, rest: code.Expression }

---@class code.Far
---@field origin code.Expression
---@field offset code.Expression[]
---@field point code.Expression[] Their sum.
---@field followed table<code.Step, code.Anchored>
local Far = {}
Far.__index = Far

local MOST_KEPT = 16 -- a larger constant is added to the anchor, since it would round the offset
local MOST_ANCHOR = 1e18 -- beyond this, not even a double has a fraction left

---@param origin code.Expression
---@param offset code.Expression[]
---@return code.Far
function Far.new(origin, offset)
  local limit = anchored.MOST_ORIGIN
  local whole = trace.let(
    "whole",
    e.new("trunc", "real", e.new("clamp", "real", e.vector(offset), e.of(-limit), e.of(limit)))
  )
  local cell = trace.let("anchor", origin + e.convert(whole, "int"))
  local rest = trace.let("rest", e.vector(offset) - whole)
  local point = trace.let("at", e.convert(origin, "real") + e.vector(offset))
  local far = { origin = cell, offset = {}, point = {}, followed = {} }
  for axis = 1, #offset do
    far.offset[axis], far.point[axis] = e.lane(rest, axis), e.lane(point, axis)
  end
  anchored.precision().point = anchored.precision().point or point
  return setmetatable(far, Far)
end

---@param multiple fun(axis: integer): number
---@param shift number
---@return code.Anchor
function Far:anchor(multiple, shift)
  return tables.merged(e.each(#self.offset, multiple), { shift = shift })
end

---@param step code.Step
---@param value code.Expression
---@return code.Anchored
function Far:parts(step, value)
  if self.followed[step] then return self.followed[step] end
  local is_large = value.value and math.abs(value.value) > MOST_KEPT and math.abs(value.value) < MOST_ANCHOR
  local anchor = self:anchor(function()
    return 0
  end, is_large and value.value or 0)
  return { anchor = anchor, rest = is_large and e.of(0) or value }
end

---@param anchor code.Anchor
---@return boolean
local function is_whole(anchor)
  return anchor.shift % 1 == 0
    and not tables.find(anchor, function(multiple)
      return multiple % 1 ~= 0
    end)
end

---A value less some whole number of lengths, which leaves it small.
---@param step code.Step
---@param length number
---@return code.Expression?
function Far:reduced(step, length)
  local own = self.followed[step]
  length = math.abs(length)
  if not (own and length > 2 ^ -20 and length < 2 ^ 20) then return nil end
  if length % 1 == 0 and is_whole(own.anchor) then
    -- Exactly, or the floor of a whole remainder might fall to the number below.
    local whole, total = anchored.scaled(own.anchor, self.origin, 1), 0
    for _, multiple in ipairs(own.anchor) do
      total = total + math.abs(multiple)
    end
    anchored.precision().reach = math.min(anchored.precision().reach, 2.1e9 / total)
    return length == 1 and own.rest
      or e.convert(lattice.wrap_int(e.convert(whole, "int"), length), "real") + own.rest
  end
  return select(2, anchored.scaled(own.anchor, self.origin, 1 / length)) * anchored.constant(length)
    + own.rest
end

---@param step code.Step
---@param inputs code.Expression[]
---@return code.Anchored?
function Far:linear(step, inputs)
  local op, first, second = step.op, self.followed[step.inputs[1]], self.followed[step.inputs[2]]
  if op == "coordinate" and self.offset[step.axis] then
    local anchor = self:anchor(function(axis)
      return axis == step.axis and 1 or 0
    end, 0)
    return { anchor = anchor, rest = self.offset[step.axis] }
  end
  if (op == "add" or op == "subtract") and (first or second) then
    local a, b, sign =
      self:parts(step.inputs[1], inputs[1]), self:parts(step.inputs[2], inputs[2]), op == "add" and 1 or -1
    local anchor = self:anchor(function(axis)
      return a.anchor[axis] + sign * b.anchor[axis]
    end, a.anchor.shift + sign * b.anchor.shift)
    return {
      anchor = anchor,
      rest = sign > 0 and a.rest + b.rest or a.rest.value == 0 and -b.rest or a.rest - b.rest,
    }
  end
  if op == "floor" and first and is_whole(first.anchor) then
    return { anchor = first.anchor, rest = e.floor(first.rest) }
  end
  local number = op == "multiply" and (first and inputs[2].value or second and inputs[1].value)
    or op == "divide" and first and inputs[2].value
  local own = first or second
  if not (number and math.abs(number) > 1e-30 and math.abs(number) < 1e30) then return nil end
  local factor = op == "divide" and 1 / number or number
  local anchor = self:anchor(function(axis)
    return own.anchor[axis] * factor
  end, own.anchor.shift * factor)
  local written = anchored.constant(number)
  return { anchor = anchor, rest = op == "divide" and own.rest / written or own.rest * written }
end

---Takes note of a step.
---@param step code.Step
---@param inputs code.Expression[]
---@param plan code.Plan
---@return code.Value? value If there is a more precise one than the primitive would give.
function Far:follow(step, inputs, plan)
  local op, own = step.op, self:linear(step, inputs)
  if
    own
    and math.max(math.abs(own.anchor.shift), table.unpack(tables.map(own.anchor, math.abs))) < MOST_ANCHOR
  then
    local is_cancelled = not tables.find(own.anchor, function(multiple)
      return multiple ~= 0
    end)
    if is_cancelled then return own.rest + own.anchor.shift end
    local is_named = own.rest.size > (plan.uses[step] > 1 and 2 or 12)
    own.rest = is_named and trace.let("rest_" .. (e.AXES[plan.places[step]] or "part"), own.rest) or own.rest
    self.followed[step] = own
    return nil
  end
  local length = (op == "sin" or op == "cos") and 2 * math.pi or op == "modulo" and inputs[2].value
  local reduced = length and self:reduced(step.inputs[1], length)
  return reduced and (floats[op] or primitives[op])(step, plan, reduced, inputs[2]) or nil
end

---What a source is called with.
---@param step code.Step
---@param plain code.Value[] The arguments as floats.
---@return code.Value[] arguments
---@return code.Anchor[]? anchors Of a noise.
function Far:arguments(step, plain)
  if step.op == "curve" then return plain end
  local arguments, anchors = {}, {}
  for axis, input in ipairs(step.inputs) do
    if step.op == "noise" then
      local own = self:parts(input, e.of(plain[axis]))
      arguments[axis], anchors[axis] = own.rest, own.anchor
    else
      local side = step.data[axis] --[[@as code.Axis]]
      arguments[axis] = self:reduced(input, side.period * side.spacing) or plain[axis]
    end
  end
  if anchors[1] then return { self.origin, table.unpack(arguments) }, anchors end
  return arguments
end

return Far
