-- Rewrites expressions for a shader: several that differ only in their axis become one of vectors, and a sum of
-- products along the axes becomes a dot product.
local e = require "noisebox.code.tracing.expression"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

local packing = {}

local BY_LANE = text.set [[
  add subtract multiply divide negate abs floor fract sqrt sin cos lower higher smaller larger lerp blend choose clamp
  int_to_real uint_to_real int_to_uint uint_to_int
]]

---@param a code.Expression
---@param b code.Expression
---@return boolean
local function are_same(a, b)
  if a.op ~= b.op or a.op == "variable" then return rawequal(a, b) end
  if a.value ~= b.value or a.array ~= b.array or a.callee ~= b.callee or #a ~= #b then return false end
  for i, operand in ipairs(a) do
    if not are_same(operand, b[i]) then return false end
  end
  return true
end

---@param nodes code.Expression[]
---@param test fun(node: code.Expression, axis: integer): any
---@return boolean
local function all(nodes, test)
  for axis, node in ipairs(nodes) do
    if not test(node, axis) then return false end
  end
  return true
end

---A scalar as a vector with it in every lane.
---@param node code.Expression
---@param lanes integer
---@return code.Expression
function packing.spread(node, lanes)
  if node.lanes then return node end
  local spread = e.new("spread", node.type, node)
  spread.lanes = lanes
  return spread
end

local pack

---@param nodes code.Expression[]
---@param op string
---@return code.Expression? packed
---@return integer? cost
local function by_lane(nodes, op)
  local is_sum = op == "add" or op == "subtract"
  local alike = tables.map(nodes, function(node)
    return node.op == op and node or is_sum and e.new(op, node.type, node, e.of(0, node.type))
  end)
  if tables.index_of(alike, false) then return nil end
  local operands, cost = {}, 0
  for i = 1, #alike[1] do
    local operand, own = pack(tables.map(alike, function(node)
      return assert(node)[i]
    end))
    operands[i], cost = operand, cost + own
    if cost > 1 or operand.type == "bool" and operand.lanes then return nil end
  end
  return e.new(op, nodes[1].type, table.unpack(operands)), cost
end

---@param nodes code.Expression[] One for each axis.
---@return code.Expression packed A scalar, if they are all the same.
---@return integer cost How many vectors it has to put together from parts.
function pack(nodes)
  local first = nodes[1]
  local is_one = all(nodes, function(node)
    return are_same(node, first)
  end)
  if is_one then return first, 0 end
  local are_lanes = all(nodes, function(node, axis)
    return node.op == "lane_" .. e.AXES[axis] and are_same(node[1], first[1])
  end)
  if are_lanes and first[1].lanes == #nodes then return first[1], 0 end
  if are_lanes then
    local front = e.new("front" .. #nodes, first.type, first[1])
    front.lanes = #nodes
    return front, 0
  end
  local largest = first
  for _, node in ipairs(nodes) do
    largest = node.size > largest.size and node or largest
  end
  local packed, cost = nil, nil
  if BY_LANE[largest.op] then
    packed, cost = by_lane(nodes, largest.op)
  end
  if packed and cost then return packed, cost end
  return e.vector(nodes), all(nodes, function(node)
    return node.value
  end) and 0 or 1
end

---@param nodes code.Expression[] One for each axis.
---@return code.Expression
function packing.vector(nodes)
  return packing.spread(pack(nodes), #nodes)
end

---Finds a dot product in the last terms of a sum or a difference.
---@param node code.Expression
---@return code.Expression
function packing.with_dot(node)
  local terms, before, op = {}, node, node.op
  if op ~= "add" and op ~= "subtract" or node.type ~= "real" or node.lanes then return node end
  while before.op == op and before[2].op == "multiply" and #terms < 4 do
    table.insert(terms, 1, before[2])
    before = before[1]
  end
  local is_whole = op == "add" and before.op == "multiply" and #terms < 4
  if is_whole then table.insert(terms, 1, before) end
  if #terms < 2 then return node end
  local sides = {}
  for side = 1, 2 do
    local packed, cost = pack(tables.map(terms, function(term)
      return term[side]
    end))
    if cost > 0 or packed.lanes ~= #terms then return node end
    sides[side] = packed
  end
  local dot = e.new("dot", "real", sides[1], sides[2])
  dot.lanes = nil
  return is_whole and dot or e.new(op, "real", before, dot)
end

return packing
