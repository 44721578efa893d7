-- Records statements and functions as a description runs. Lua's own loops and tests happen now, and so unroll over
-- axes and corners; those of this module happen in the exported code.
local expression = require "noisebox.code.tracing.expression"
local prune = require "noisebox.code.tracing.prune"
local tables = require "noisebox.core.tables"
local of = expression.of

---@class code.Statement
---@field kind "let"|"set"|"receive"|"array"|"if"|"for"|"while"|"leave"|"give"|"comment"
---@field [integer] code.Expression What it reads.
---@field targets? code.Expression[] What it declares or sets.
---@field body? code.Statement[]
---@field otherwise? code.Statement[]
---@field counter? code.Expression
---@field text? string
---@field group? table Declarations that have the same one may share a line.
---@field array? code.Array
---@field is_vector? boolean
---@field is_live? boolean

---@class code.Array
---@field name string
---@field type "real"|"single"|"int"|"uint"|"byte" A single is a float, read as a real; a byte is read as a uint.
---@field place "constant"|"settings"|"caller"|"local"|"parameter" The caller's is named in the settings.
---@field about? string
---@field values? number[] Of a constant one.
---@field count? integer Of any other.
---@field lanes? integer Of a shader's table of vectors: how many values make one.
---@field columns? integer How many values belong together.
---@field size? code.Axis[] Of a grid's or a volume's samples.
---@field is_used? boolean
---@field is_read_only? boolean Of a parameter.
---@field uses_settings? boolean

---@class code.Definition
---@field name string
---@field key? any Definitions with the same key are one function. By default, the name.
---@field about? string
---@field parameters string[] Such as "x" for a real, "cell:uint", "origin:int2", or "values:array" (ARRAYS).
---@field outs? string[] The names of the results after the first, which are all of one type.
---@field outs_name? string What they are called together.
---@field role? "value"|"gradient"|"fill"|"setup"|"far"|"far_gradient" Of a public function.
---@field changes_settings? boolean
---@field body fun(...: any): ... Gives the result, or false if there is none, and then the outs.

---@class code.Function: code.Definition
---@field inputs (code.Expression|code.Array)[]
---@field statements code.Statement[]
---@field result? code.Type
---@field lanes? integer Of the result.
---@field out_type? code.Type
---@field needs (code.Function|code.Array)[]
---@field uses_settings? boolean

---All that belongs to one exported file.
---@class code.Unit
---@field language code.Language
---@field made table<any, any> By key.

local trace = {}

-- The arrays that a parameter can be.
local ARRAYS =
  { array = { type = "real" }, list = { type = "real", is_read_only = true }, uints = { type = "uint" } }

local unit ---@type code.Unit
local open ---@type code.Function
local block ---@type code.Statement[]

---@param language code.Language
function trace.start(language)
  unit = { language = language, made = {} }
end

---@return code.Language
function trace.language()
  return unit.language
end

---What `make` gives, made once for each file.
---@generic T
---@param key any
---@param make fun(): T
---@return T
function trace.once(key, make)
  unit.made[key] = unit.made[key] or make()
  return unit.made[key]
end

---@param statement code.Statement
---@return code.Statement
local function add(statement)
  block[#block + 1] = statement
  return statement
end

---@param body function
---@param ... any
---@return code.Statement[]
local function record(body, ...)
  local outer, inner = block, {}
  block = inner
  body(...)
  block = outer
  return inner
end

---@param name string
---@param kind code.Type
---@param lanes? integer
---@return code.Expression
local function variable(name, kind, lanes)
  local node = expression.new("variable", kind)
  node.name, node.lanes = name, lanes
  return node
end
trace.variable = variable

---Names a value, unless it is a constant or has a name that it will keep.
---@param name string
---@param value code.Value
---@param group? table
---@return code.Expression
function trace.let(name, value, group)
  value = of(value)
  if value.value or value.op == "variable" and not value.is_mutable then return value end
  return add({ kind = "let", targets = { variable(name, value.type, value.lanes) }, group = group, value }).targets[1]
end

---A variable that `trace.set` can change.
---@param name string
---@param value code.Value
---@param group? table
---@return code.Expression
function trace.var(name, value, group)
  local target = variable(name, of(value).type, of(value).lanes)
  target.is_mutable = true
  add { kind = "let", targets = { target }, group = group, of(value) }
  return target
end

---Declares one for each axis, whose letter takes the place of the pattern's "%s".
---@param pattern string
---@param dimensions integer
---@param value fun(axis: integer): code.Value
---@param declare? function By default `trace.let`.
---@return code.Expression[]
function trace.each(pattern, dimensions, value, declare)
  local values, group = expression.each(dimensions, value), {}
  return expression.each(dimensions, function(axis)
    return (declare or trace.let)(pattern:format(expression.AXES[axis]), values[axis], group)
  end)
end

---@param target code.Expression A variable, a member of the settings, or what `trace.read` gives.
---@param value code.Value
function trace.set(target, value)
  if rawequal(target, value) then return end
  target.is_mutable = true
  add { kind = "set", targets = { target }, of(value, target.type) }
end

---@param text string
function trace.comment(text)
  add { kind = "comment", text = text }
end

---@param condition code.Expression
---@param body function
---@param otherwise? function
function trace.when(condition, body, otherwise)
  add { kind = "if", body = record(body), otherwise = otherwise and record(otherwise), condition }
end

---Counts up from `first`, and stops before `limit`.
---@param name string
---@param first code.Value
---@param limit code.Value
---@param body fun(counter: code.Expression)
function trace.count(name, first, limit, body)
  local counter = variable(name, "int")
  add { kind = "for", counter = counter, body = record(body, counter), of(first, "int"), of(limit, "int") }
end

---Counts from 0, in a loop that a compiler should vectorize. Only for a language with `vectorizes`.
---@param name string
---@param limit integer
---@param body fun(counter: code.Expression)
function trace.lanes(name, limit, body)
  trace.count(name, 0, limit, body)
  block[#block].is_vector = true
end

---@param condition code.Expression
---@param body function
function trace.repeat_while(condition, body)
  add { kind = "while", body = record(body), condition }
end

---Returns from the function.
---@param result code.Value|false|nil
---@param ... code.Value The outs. Those that the function does not declare are dropped.
function trace.give(result, ...)
  local statement, outs = { kind = "give" }, { ... }
  if result then
    statement[1] = of(result, open.result)
    open.result, open.lanes = statement[1].type, statement[1].lanes
  end
  for i = 1, #(open.outs or {}) do
    statement[#statement + 1] = of(outs[i], open.out_type)
    open.out_type = statement[#statement].type
  end
  if statement[1] then add(statement) end
end

---Returns from a function that has no results.
function trace.leave()
  add { kind = "leave" }
end

---@param array code.Array
---@param index code.Value
---@return code.Expression
function trace.read(array, index)
  local kind = array.type == "byte" and "uint" or array.type == "single" and "real" or array.type --[[@as code.Type]]
  local node =
    expression.new("read", kind, type(index) == "number" and of(index, "int") or index --[[@as any]])
  node.array, node.lanes = array, array.lanes
  return node
end

---An array on the stack, not yet set. Only for a language with `vectorizes`.
---@param name string
---@param count integer
---@param kind? code.Type By default "real".
---@return code.Array
function trace.array(name, count, kind)
  local array = { name = name, type = kind or "real", place = "local", count = count }
  add { kind = "array", array = array }
  return array
end

---@param definition code.Definition
---@return code.Function
function trace.define(definition)
  return trace.once(definition.key or definition.name, function()
    local outer, fn = open, setmetatable({ inputs = {}, needs = {} }, { __index = definition }) --[[@as code.Function]]
    for i, parameter in ipairs(definition.parameters) do
      local name, kind, lanes = parameter:match "^([^:]*):?(%a*)(%d?)$"
      fn.inputs[i] = ARRAYS[kind]
          and tables.merged(ARRAYS[kind], { name = name, place = "parameter", is_used = true })
        or variable(name, kind == "" and "real" or kind, math.tointeger(tonumber(lanes)))
    end
    open = fn
    fn.statements = record(function()
      trace.give(definition.body(table.unpack(fn.inputs)))
    end)
    open = outer
    prune(fn)
    return fn
  end)
end

---Calls a function. One with outs, or with no result, is called here and now, and its results are named.
---@param fn code.Function
---@param arguments (code.Value|code.Array)[]
---@param names? string[] For the result, if it has one, and the outs; and at `together`, for the outs as one.
---@return code.Expression ...
function trace.call(fn, arguments, names)
  local operands = {}
  for i, input in ipairs(fn.inputs) do
    local argument = arguments[i]
    if input.place then
      operands[#operands + 1] = expression.new("array", "real")
      operands[#operands].array = argument --[[@as code.Array]]
    elseif input.is_used or fn.role then
      operands[#operands + 1] = of(argument --[[@as code.Value]], input.type --[[@as code.Type]])
    end
  end
  local call = expression.new("call", fn.result or "real", table.unpack(operands))
  call.callee, call.lanes = fn, fn.lanes
  if fn.result and not fn.outs then return call end
  if not fn.outs then
    add { kind = "receive", call }
    return call
  end
  names = names or {}
  local targets = { fn.result and variable(names[1] or "value", fn.result) or nil }
  for _, out in ipairs(fn.outs) do
    targets[#targets + 1] = variable(names[#targets + 1] or out, fn.out_type)
  end
  add {
    kind = "receive",
    targets = targets,
    text = (names --[[@as table]]).together or fn.outs_name,
    call,
  }
  return table.unpack(targets --[=[@as code.Expression[]]=])
end

---A function that is the same in every file, and is written into those that call it. A language that has one of its
---own lists the name among its spellings.
---@param name string
---@param about string?
---@param parameters string With spaces between.
---@param body fun(...: code.Expression): code.Value
---@return fun(...: code.Value): code.Expression
function trace.helper(name, about, parameters, body)
  local definition = { name = name, about = about, parameters = {}, body = body }
  for parameter in parameters:gmatch "%S+" do
    table.insert(definition.parameters, parameter)
  end
  return function(...)
    local call = trace.call(trace.define(definition), { ... })
    return unit.language.spellings[name] and expression.new(name, call.type, table.unpack(call)) or call
  end
end

return trace
