-- Traces a program's steps as expressions. A step gets a variable if it is used twice, or would make a line long.
local e = require "noisebox.code.tracing.expression"
local floats = require "noisebox.code.steps.floats"
local primitives = require "noisebox.code.steps.primitives"
local program = require "noisebox.code.steps.program"
local sources = require "noisebox.code.steps.sources"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local trace = require "noisebox.code.tracing.trace"

local MOST_NODES = 12
-- A shader blends a colour's channels as one vector, which it can only see if they have no names of their own.
local BLENDS, MOST_BLENDED = { mix = true, min = true, max = true }, 200
-- stylua: ignore
local NOUNS = {
  abs = "size", add = "sum", above = "mask", below = "mask", atan2 = "angle", chain = "product", cos = "cosine",
  divide = "ratio", ease = "eased", exp = "exponential", floor = "whole", log = "logarithm",
  max = "greater", min = "lesser", mix = "mixed", modulo = "rest", multiply = "product", power = "raised",
  select = "chosen", sin = "sine", sqrt = "root", subtract = "difference", tanh = "squashed",
}

---The steps that read one source at one place, for its value or a slope, are one call.
---@param step code.Step
---@return string
local function reading_of(step)
  return ("%s %a %s"):format(step.data, step.number, table.concat(tables.map(step.inputs, tostring), " "))
end

---@param step code.Step
---@param inputs code.Expression[]
---@param has_slopes boolean
---@param far? code.Far
---@return code.Expression[] results The value, and then the slopes.
local function read_source(step, inputs, has_slopes, far)
  local source = sources[step.op]
  local name = source.name(step.data)
  ---@type table
  local names = e.each(#inputs + 1, function(i)
    return i == 1 and name or name .. (inputs[2] and "_d" .. e.AXES[i - 1] or "_slope")
  end)
  names.together = name .. (inputs[2] and "_slopes" or "_slope")
  local arguments =
    tables.append({ table.unpack(source.arguments and source.arguments(step.data) or {}) }, inputs)
  local anchors
  if far then
    arguments, anchors = far:arguments(step, arguments)
  end
  return { trace.call(source.define(step, has_slopes, anchors), arguments, names) }
end

---@param whole code.Program
---@param results code.Step[]
---@param point code.Expression[]
---@param known? table<code.Step, code.Expression> Steps that have been worked out already.
---@param far? code.Far In a shader.
---@return code.Expression[]
return function(whole, results, point, known, far)
  local plan, values, has_slopes, readings = program.plan(whole, results, known), {}, {}, {}
  local of_value = trace.once(whole, function()
    return program.plan(whole, whole.values).uses
  end)
  local axis_names = {} -- a step of one slope alone is named for that
  for axis, slope in ipairs(results[2] and whole.slopes or {}) do
    for _, step in ipairs(program.plan(whole, { slope }).steps) do
      axis_names[step] = axis_names[step] and "factor" or "d" .. e.AXES[axis]
    end
  end
  plan.is_signed = far and {} or plan.is_signed
  for _, step in ipairs(plan.steps) do
    local source = sources[step.op]
    if step.is_slope and not (source.is_flat and source.is_flat(step.data)) then
      has_slopes[reading_of(step)] = true
    end
  end

  local function value_of(step, inputs)
    local source = sources[step.op]
    if step.op == "coordinate" then return point[step.axis] or 0 end
    if not source then
      local primitive = far and floats[step.op]
        or primitives[step.op]
        or support.fail(("'%s' cannot be exported as code"):format(step.op))
      return primitive(step, plan, table.unpack(inputs))
    end
    local key = reading_of(step)
    if step.is_slope and not has_slopes[key] then return 0 end
    readings[key] = readings[key] or read_source(step, inputs, has_slopes[key] or false, far)
    local value = readings[key][step.is_slope and step.axis + 1 or 1]
    if step.is_slope and source.slope then value = source.slope(step, value, inputs) end
    return plan.is_signed[step] and e.unsigned_zero(value) or value
  end

  local function name_of(step)
    if plan.places[step] then return "moved_" .. e.AXES[plan.places[step]] end
    if step.op == "input" then return text.identifier(step.data.name, "input"):lower() end
    if not of_value[step] then return axis_names[step] or "change" end
    return sources[step.op] and sources[step.op].name(step.data) or NOUNS[step.op] or step.op
  end

  for _, step in ipairs(plan.steps) do
    local inputs = tables.map(step.inputs, function(input)
      return values[input]
    end)
    local value = known and known[step]
      or e.of(far and far:follow(step, inputs, plan) or value_of(step, inputs))
    local is_named = plan.uses[step] > 1 and value.op ~= "member" and value.op ~= "read"
      or value.size > (far and whole.values[2] and BLENDS[step.op] and MOST_BLENDED or MOST_NODES)
    local is_result = plan.uses[step] == 1 and tables.index_of(results, step)
    if is_named and not is_result then
      local condition = e.condition_of(value)
      value = condition and e.convert(trace.let("is_" .. step.op, condition), "real")
        or trace.let(name_of(step), value)
    end
    values[step] = value
  end
  return tables.map(results, function(step)
    return values[step]
  end)
end
