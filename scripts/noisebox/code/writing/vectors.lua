-- Gives a traced function a shader's vectors. Descriptions have a variable for each axis, named after it. Such
-- parameters, declarations and assignments, where they follow one another, become one.
local e = require "noisebox.code.tracing.expression"
local packing = require "noisebox.code.writing.packing"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local trace = require "noisebox.code.tracing.trace"

---@class code.Vectors
---@field language code.Language
---@field lanes table<code.Expression, code.Expression> What each variable that has joined a vector is now, and each
---lane that is assigned to.
---@field runs table<code.Function, integer[]> How many of the old parameters make each new one.
---@field named table<string, true> The scalars of the function so far.
local Vectors = {}
Vectors.__index = Vectors

-- The operands that must be vectors if any is. In some languages, the rest of these operations' must be too.
local SPREAD = { lerp = { 1, 2 }, blend = { 1, 2 }, choose = { 2, 3 } }
local FIRST_SPREAD =
  text.set "lower higher smaller larger clamp bit_and bit_or bit_xor shift_left shift_right"

local LIMITS = { lower = "higher", no_more = "no_less" } -- the pairs that make a clamp
local MOST_NODES = 24 -- of a statement that is made here

---How many variables, from the first on, are named after the axes in turn.
---@param variables fun(i: integer): code.Expression?
---@return integer count
---@return string? name For their vector.
local function run_of(variables)
  local first = variables(1) --[[@as code.Expression]]
  local stem, ending = (first.name or ""):match "^(.*)x(%d*)$"
  if not stem or first.type == "bool" or first.lanes then return 1 end
  local count = 1
  for axis = 2, 4 do
    local next = variables(axis)
    if not (next and next.type == first.type and next.name == stem .. e.AXES[axis] .. ending) then break end
    count = axis
  end
  return count, (stem == "" and "p" or stem:gsub("%f[%a]d$", "slopes"):gsub("_$", "")) .. ending
end

---@param node code.Expression
---@param wanted fun(node: code.Expression): boolean?
---@return boolean
local function holds(node, wanted)
  return wanted(node) or tables.find(node, function(operand)
    return holds(operand, wanted)
  end) ~= nil
end

---@param name string
---@param variables code.Expression[]
---@return code.Expression
function Vectors:join(name, variables)
  name = self.named[name] and name .. "_" .. table.concat(e.AXES, "", 1, #variables) or name
  local vector = trace.variable(name, variables[1].type, #variables)
  for axis, variable in ipairs(variables) do
    self.lanes[variable] = e.lane(vector, axis)
    vector.is_used, vector.is_mutable = true, vector.is_mutable or variable.is_mutable
  end
  return vector
end

---@param node code.Expression
---@param operands code.Expression[]
---@return code.Expression[]
function Vectors:arguments(node, operands)
  local arguments, at = {}, 1
  for i, count in ipairs(self.runs[node.callee]) do
    arguments[i] = count == 1 and operands[at]
      or packing.vector { table.unpack(operands, at, at + count - 1) }
    at = at + count
  end
  return arguments
end

---@param node code.Expression
---@return code.Expression
function Vectors:packed(node)
  if self.lanes[node] or not (node[1] or node.callee) then return self.lanes[node] or node end
  local op, operands = node.op, tables.map(node, function(operand)
    return self:packed(operand)
  end)
  if op:find "^vector" then return packing.vector(operands) end
  local inner = operands[1]
  if op == "int_to_uint" and inner.op == "uint_to_int" then return inner[1] end
  if
    LIMITS[op]
    and LIMITS[op] == inner.op
    and (inner[2].value or math.huge) <= (operands[2].value or -math.huge)
  then
    op, operands = "clamp", { inner[1], inner[2], operands[2] }
  end
  if op:find "^shift" then operands[2] = self:packed(e.convert(node[2], "uint")) end
  if op == "read" and (self.language.has_int_indices or node.array.place == "caller") then
    operands[1] = e.convert(inner, "int")
  end
  local new = e.new(op, node.type, table.unpack(node.callee and self:arguments(node, operands) or operands))
  new.callee, new.array, new.lanes = node.callee, node.array, node.lanes
  return packing.with_dot(new)
end

---@param node code.Expression
---@return code.Expression
function Vectors:finished(node)
  local spreads_all = self.language.spreads_scalars or node.op == "clamp" and (node[2].lanes or node[3].lanes)
  for i, operand in ipairs(node) do
    local is_spread = FIRST_SPREAD[node.op] and (i == 1 or spreads_all)
      or tables.index_of(SPREAD[node.op] or {}, i)
    node[i] = self:finished(operand)
    if node.lanes and is_spread then node[i] = packing.spread(node[i], node.lanes) end
  end
  return node
end

---Joins the declarations or the assignments that start at a statement, if they make a whole vector.
---@param block code.Statement[]
---@param at integer
---@return code.Statement? joined
---@return integer? count
function Vectors:run(block, at)
  local kind = block[at].kind
  local function target(i)
    local statement = block[at + i - 1]
    return statement
        and statement.kind == kind
        and statement.group == block[at].group
        and statement.targets[1]
      or nil
  end
  if kind ~= "let" and kind ~= "set" then return nil end
  local count, name = run_of(target)
  local targets, lane = e.each(count, target), self.lanes[target(1)]
  if count == 1 or kind == "set" and not (lane and lane[1] and lane[1].lanes == count) then return nil end
  local values = {}
  for axis = 1, count do
    local reads_earlier = holds(block[at + axis - 1][1], function(node)
      return (tables.index_of(targets, node) or axis) < axis
    end)
    if reads_earlier then return nil end
    values[axis] = self:packed(block[at + axis - 1][1])
  end
  local value = packing.vector(values)
  if kind == "let" and value.op:find "^vector" and value.size > MOST_NODES then return nil end
  local vector = kind == "set" and lane[1] or self:join(name --[[@as string]], targets)
  return { kind = kind, targets = { vector }, self:finished(value) }, count
end

---@param statement code.Statement
function Vectors:statement(statement)
  local targets = statement.targets or {}
  if statement.kind == "set" then
    self.lanes[targets[1]] = self:packed(targets[1])
    targets[1] = self.lanes[targets[1]]
  end
  for i, node in ipairs(statement) do
    statement[i] = self:packed(node)
  end
  if statement.kind == "give" and #statement > 2 then
    statement[2] = packing.vector { table.unpack(statement, 2) }
    statement[3], statement[4], statement[5] = nil, nil, nil
  end
  for i, node in ipairs(statement) do
    statement[i] = self:finished(node)
  end
  if statement.kind == "let" then self.named[targets[1].name] = true end
  if statement.kind == "receive" and targets[3] then
    statement.targets = { targets[1], self:join(statement.text, { table.unpack(targets, 2) }) }
  end
  statement.body = statement.body and self:block(statement.body)
  statement.otherwise = statement.otherwise and self:block(statement.otherwise)
end

---Breaks up a long chain of blends of a colour, so that each is a statement.
---@param node code.Expression
---@param before code.Statement[] Gets them.
---@return code.Expression
local function unchained(node, before)
  if not (node.lanes and node.size > MOST_NODES and (node.op == "blend" or node.op == "clamp")) then
    return node
  end
  local chain, color = {}, trace.variable("color", "real", node.lanes)
  while node.lanes and (node.op == "blend" or node.op == "clamp") and node[1].lanes do
    chain[#chain + 1], node = node, node[1]
  end
  color.is_mutable, before[#before + 1] = true, { kind = "let", targets = { color }, node }
  for i = #chain, 2, -1 do
    chain[i][1], before[#before + 1] = color, { kind = "set", targets = { color }, chain[i] }
  end
  chain[1][1] = color
  return chain[1]
end

---@param block code.Statement[]
---@return code.Statement[]
function Vectors:block(block)
  local new, at = {}, 1
  while block[at] do
    local joined, count = self:run(block, at)
    if not joined then self:statement(block[at]) end
    if block[at].kind == "give" then block[at][1] = unchained(block[at][1], new) end
    new[#new + 1], at = joined or block[at], at + (count or 1)
  end
  return new
end

---@param fn code.Function
function Vectors:define(fn)
  local old = tables.filter(fn.inputs, function(input)
    return input.is_used or fn.role
  end) --[=[@as code.Expression[]]=]
  local at = 1
  fn.inputs, self.runs[fn], self.named = {}, {}, {}
  while old[at] do
    local count, name = run_of(function(i)
      return old[at + i - 1]
    end)
    table.insert(
      fn.inputs,
      count == 1 and old[at] or self:join(name --[[@as string]], { table.unpack(old, at, at + count - 1) })
    )
    table.insert(self.runs[fn], count)
    at = at + count
  end
  fn.statements = self:block(fn.statements)
end

---@param file code.File
---@param language code.Language
return function(file, language)
  local vectors = setmetatable({ language = language, lanes = {}, runs = {} }, Vectors)
  for _, fn in ipairs(file.functions) do
    vectors:define(fn)
  end
end
