-- The primitives that read data of their own, and know their own slopes.
local curve = require "noisebox.code.steps.curve"
local e = require "noisebox.code.tracing.expression"
local kinds = require "noisebox.code.noise.kinds"
local naming = require "noisebox.code.noise.naming"
local samples = require "noisebox.code.steps.samples"
local sum = require "noisebox.code.noise.sum"
local trace = require "noisebox.code.tracing.trace"

---@class code.Source
---@field name fun(data: any): string For its value.
---@field define fun(step: code.Step, has_slopes: boolean, anchors: code.Anchor[]?): code.Function
---@field arguments? fun(data: any): integer[] Those that go before the inputs.
---@field is_flat? fun(data: any): boolean?
---@field slope? fun(step: code.Step, slope: code.Expression, inputs: code.Expression[]): code.Expression

---@type table<string, code.Source>
local sources = { curve = curve, surface = samples.GRID, volume = samples.VOLUME }

sources.noise = {
  name = naming.name,
  define = function(step, has_slopes, anchors)
    return sum.define(step.data, step.number, has_slopes, anchors)
  end,
  is_flat = function(noise)
    local is_flat = kinds[noise.kind].is_flat
    return is_flat and is_flat(noise)
  end,
  -- A coordinate that is not finite is read as 0, and stays so.
  slope = function(step, slope, inputs)
    if trace.language().has_floats then return slope end
    local read = {}
    for axis, input in ipairs(inputs) do
      local matters = axis == step.axis or kinds[step.data.kind].skew
      read[#read + 1] = matters and not step.inputs[axis].is_finite and input or nil
    end
    return read[1] and e.choose(e.is_finite(e.total(read)), slope, 0) or slope
  end,
}

return sources
