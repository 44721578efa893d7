-- Typed expressions, which Lua's operators build. They say what to work out, and a language says how it is spelt.
--
-- A "uint" wraps at 2^32. Lua and JavaScript have no such type, and put off the wrapping until the next operation on
-- bits. So one is compared, converted or used as an index only if it is known to be below 2^31. A "long" holds the
-- floor of any coordinate, and is only ever converted.

---@alias code.Type "real"|"uint"|"int"|"long"|"bool"
---@alias code.Value code.Expression|number A number takes the type of what it is combined with.

---@class code.Expression
---@field op string "constant", "variable", "member", "read", "call", or a key of a language's `spellings`.
---@field type code.Type
---@field [integer] code.Expression The operands.
---@field size integer How many nodes it has.
---@field lanes? integer Of a shader's vector: how many values of the type it holds.
---@field value? number Of a constant.
---@field name? string Of a variable, or of a member of the settings.
---@field is_mutable? boolean
---@field is_used? boolean
---@field declared_type? string Of a parameter, if it is not `type`.
---@field count? integer Of a parameter that is the caller's samples.
---@field array? code.Array What is read.
---@field callee? code.Function
---@operator add(code.Value): code.Expression
---@operator sub(code.Value): code.Expression
---@operator mul(code.Value): code.Expression
---@operator div(code.Value): code.Expression
---@operator unm: code.Expression
---@operator band(code.Value): code.Expression
---@operator bor(code.Value): code.Expression
---@operator bxor(code.Value): code.Expression
---@operator shl(integer): code.Expression
---@operator shr(integer): code.Expression
local Expression = {}
Expression.__index = Expression

local expression = {}

---@param op string
---@param kind code.Type
---@param ... code.Expression
---@return code.Expression
function expression.new(op, kind, ...)
  local node = setmetatable({ op = op, type = kind, size = 1, ... }, Expression)
  for _, operand in ipairs(node) do
    node.size, node.lanes = node.size + operand.size, node.lanes or operand.lanes
  end
  return node
end
local new = expression.new

---Makes a number a constant, and checks the type of anything else.
---@param value code.Value
---@param kind? code.Type By default an expression's own, or "real".
---@return code.Expression
function expression.of(value, kind)
  if type(value) ~= "number" then
    if kind and value.type ~= kind then error(("a %s is used as a %s"):format(value.type, kind), 2) end
    return value
  end
  local node = new("constant", kind or "real")
  node.value = node.type == "real" and value * 1.0 or math.tointeger(value)
  return node
end
local of = expression.of

---@param a code.Value
---@param b code.Value
---@return code.Expression, code.Expression
local function alike(a, b)
  local kind = type(a) == "table" and a.type or type(b) == "table" and b.type or "real"
  return of(a, kind), of(b, kind)
end

---@param op string
---@param a code.Expression
---@param b code.Expression
---@return code.Expression
local function sum(op, a, b)
  local sign, opposite = op == "add" and 1 or -1, op == "add" and "subtract" or "add"
  if a.value and b.value and a.type ~= "uint" then return of(a.value + sign * b.value, a.type) end
  if b.value == 0 then return a end
  if a.value == 0 and op == "add" then return b end
  if b.value and b.value < 0 then return new(opposite, a.type, a, of(-b.value, a.type)) end
  if b.op == "multiply" and b[2].value and b[2].value < 0 then
    return new(opposite, a.type, a, b[1] * -b[2].value)
  end
  if b.op == "multiply" and b[1].value and b[1].value < 0 then
    return new(opposite, a.type, a, -b[1].value * b[2])
  end
  return new(op, a.type, a, b)
end

function Expression.__add(a, b)
  return sum("add", alike(a, b))
end

function Expression.__sub(a, b)
  return sum("subtract", alike(a, b))
end

function Expression.__mul(a, b)
  a, b = alike(a, b)
  if a.value and b.value then
    return of(a.type == "uint" and a.value * b.value & 0xFFFFFFFF or a.value * b.value, a.type)
  end
  if a.value == -1 or b.value == -1 then return -(a.value and b or a) end
  return b.value == 1 and a or a.value == 1 and b or new("multiply", a.type, a, b)
end

function Expression.__div(a, b)
  return of(b, "real").value == 1 and of(a) or new("divide", "real", of(a, "real"), of(b))
end

function Expression.__unm(a)
  return a.value and of(-a.value, a.type) or new("negate", a.type, a)
end

for method, op in pairs { __band = "bit_and", __bor = "bit_or", __bxor = "bit_xor" } do
  Expression[method] = function(a, b)
    return new(op, "uint", of(a, "uint"), of(b, "uint"))
  end
end

for method, op in pairs { __shl = "shift_left", __shr = "shift_right" } do
  Expression[method] = function(a, count)
    return count == 0 and a or new(op, "uint", of(a, "uint"), of(count, "int"))
  end
end

---@param op string
---@return fun(a: code.Value, b: code.Value): code.Expression
local function test(op)
  return function(a, b)
    return new(op, "bool", alike(a, b))
  end
end

expression.less, expression.at_most = test "less", test "at_most"
expression.greater, expression.at_least = test "greater", test "at_least"
expression.equal, expression.unequal = test "equal", test "unequal"
expression.both, expression.either = test "both", test "either"

---Either of the values may be worked out, or both.
---@param condition code.Expression
---@param yes code.Value
---@param no code.Value
---@return code.Expression
function expression.choose(condition, yes, no)
  local first, second = alike(yes, no)
  return new("choose", first.type, of(condition, "bool"), first, second)
end

---@param op string
---@param kind code.Type Of the result.
---@return fun(...: code.Value): code.Expression
local function built_in(op, kind)
  return function(...)
    local operands = { ... }
    for i, operand in ipairs(operands) do
      operands[i] = of(operand)
    end
    return new(op, kind, table.unpack(operands))
  end
end

-- The language's own functions. `nearest` rounds a tie to the even number, and `remainder` is C's fmod.
expression.abs, expression.floor = built_in("abs", "real"), built_in("floor", "real")
expression.sqrt, expression.nearest = built_in("sqrt", "real"), built_in("nearest", "real")
expression.sin, expression.cos = built_in("sin", "real"), built_in("cos", "real")
expression.exp, expression.log = built_in("exp", "real"), built_in("log", "real")
expression.pow, expression.atan2 = built_in("pow", "real"), built_in("atan2", "real")
expression.tanh, expression.remainder = built_in("tanh", "real"), built_in("remainder", "real")
expression.is_nan, expression.is_finite = built_in("is_nan", "bool"), built_in("is_finite", "bool")
expression.unless = built_in("unless", "bool")
-- The floor of a number that is below 2^51 in size.
expression.whole = built_in("whole", "long")

---A real must be whole already, and true is 1.
---@param value code.Expression
---@param kind code.Type
---@return code.Expression
function expression.convert(value, kind)
  if value.type == kind then return value end
  if value.value and (kind ~= "uint" or value.value >= 0) then return of(value.value, kind) end
  if value.type == "bool" and kind == "real" then return expression.choose(value, 1, 0) end
  return new(value.type .. "_to_" .. kind, kind, value)
end

---The condition of a real that is 1 where that holds and 0 elsewhere.
---@param value code.Expression
---@return code.Expression?
function expression.condition_of(value)
  return value.op == "choose" and value[2].value == 1 and value[3].value == 0 and value[1] or nil
end

---Turns -0 into 0, by an addition that is not simplified away.
---@param value code.Expression
---@return code.Expression
function expression.unsigned_zero(value)
  return value.value and of(value.value + 0) or new("add", "real", value, of(0))
end

expression.AXES = { "x", "y", "z", "w" }

---A shader's vector. One part alone stays as it is.
---@param parts code.Value[]
---@param kind? code.Type
---@return code.Expression
function expression.vector(parts, kind)
  local operands = {}
  for i, part in ipairs(parts) do
    operands[i] = of(part, kind)
  end
  if #parts == 1 then return operands[1] end
  local node = new("vector" .. #parts, operands[1].type, table.unpack(operands))
  node.lanes = #parts
  return node
end

---@param vector code.Expression
---@param axis integer
---@return code.Expression
function expression.lane(vector, axis)
  local node = new("lane_" .. expression.AXES[axis], vector.type, vector)
  node.lanes = nil
  return node
end

---A list with an item for each axis.
---@generic T
---@param dimensions integer
---@param item fun(axis: integer): T
---@return T[]
function expression.each(dimensions, item)
  local list = {}
  for axis = 1, dimensions do
    list[axis] = item(axis)
  end
  return list
end

---a * b + c, which a processor may round once in place of twice. Only for a language with this spelling.
---@param a code.Value
---@param b code.Value
---@param c code.Value
---@return code.Expression
function expression.fused(a, b, c)
  a, b, c = of(a, "real"), of(b, "real"), of(c, "real")
  return a.value == 1 and b + c or new("fused", "real", a, b, c)
end

---The sum of each part times its factor, by fused steps.
---@param parts code.Expression[]
---@param factor fun(axis: integer): code.Expression
---@return code.Expression
function expression.fused_dot(parts, factor)
  local total = factor(1) * parts[1]
  for axis = 2, #parts do
    total = expression.fused(factor(axis), parts[axis], total)
  end
  return total
end

---Tells a compiler which way to lay the code out, in a language that can.
---@param condition code.Expression
---@param language code.Language
---@return code.Expression
function expression.likely(condition, language)
  return language.spellings.likely and new("likely", "bool", condition) or condition
end

---Adds from the left, as the host does.
---@param terms code.Expression[]
---@return code.Expression
function expression.total(terms)
  local total = terms[1]
  for i = 2, #terms do
    total = total + terms[i]
  end
  return total
end

return expression
