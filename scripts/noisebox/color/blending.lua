-- Makes a colour field of two others: blends, layers, masks and arithmetic.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local operands = require "noisebox.color.operands"
local parts = require "noisebox.color.parts"
local spaces = require "noisebox.color.spaces"
local support = native.support

local blending = {}

local RULES = { space = { choices = spaces.NAMES, default = "linear" } }

---@param given any
---@param call string
---@return nb.ColorSpace
local function read_space(given, call)
  if type(given) == "string" then
    support.fail(('%s takes a table of options, such as { space = "oklab" }'):format(call))
  end
  return arguments.read(given, call, RULES).space
end

---@param space nb.ColorSpace
---@param from any[]
---@param to any[]
---@param weight any The share of `to`.
---@param alpha any
---@return nb.ColorField
local function blend(space, from, to, weight, alpha)
  local channels = {}
  for k = 1, 3 do
    channels[k] = operands.mix(from[k], to[k], weight)
    if space == "srgb" then channels[k] = operands.share(channels[k]) end
  end
  return parts.join(space, channels, alpha)
end

---How much of a blend's colour comes from one part. A transparent part has no colour to give.
---@param cover any That part's alpha, times its share.
---@param alpha any Of the blend.
---@param fallback any Where nothing is to be seen.
---@return any
local function weight_of(cover, alpha, fallback)
  return operands.select(alpha, operands.share(cover / alpha), fallback)
end

---@param first any
---@param second any
---@param t any
---@param options? nb.BlendOptions
---@return nb.ColorField
function blending.mix(first, second, t, options)
  local space = read_space(options, "mix")
  local from, from_alpha = parts.split(parts.expect_color(first, "what is mixed with a colour"), space)
  local to, to_alpha = parts.split(parts.expect_color(second, "mix: other"), space)
  t = operands.share(parts.expect_number(t, "mix: t"))
  if from_alpha == to_alpha then return blend(space, from, to, t, to_alpha) end
  local alpha = operands.share(operands.mix(from_alpha, to_alpha, t))
  return blend(space, from, to, weight_of(to_alpha * t, alpha, t), alpha)
end

---@param upper nb.ColorField
---@param lower any
---@param options? nb.BlendOptions
---@return nb.ColorField
function blending.over(upper, lower, options)
  local space = read_space(options, "over")
  local top, cover = parts.split(upper, space)
  local under, under_alpha = parts.split(parts.expect_color(lower, "over: under"), space)
  if under_alpha == 1 then return blend(space, under, top, cover, 1) end
  local alpha = operands.share(operands.mix(under_alpha, 1, cover))
  return blend(space, under, top, weight_of(cover, alpha, 1), alpha)
end

---@param mask nb.Field
---@param yes any
---@param no any
---@return nb.ColorField
function blending.select(mask, yes, no)
  local _, _, yes_space = parts.split(parts.expect_color(yes, "select: yes"))
  local _, _, no_space = parts.split(parts.expect_color(no, "select: no"))
  local space = (yes_space == no_space or type(no) == "string") and yes_space
    or type(yes) == "string" and no_space
    or "linear"
  local first, first_alpha = parts.split(yes, space)
  local second, second_alpha = parts.split(no, space)
  local channels = {}
  for k = 1, 3 do
    channels[k] = mask:select(first[k], second[k])
  end
  return parts.join(space, channels, operands.select(mask, first_alpha, second_alpha))
end

---@param value any
---@return any[] light
---@return any alpha
local function as_light(value)
  if type(value) == "string" or native.type(value) == "color field" then
    local light, alpha = parts.split(parts.expect_color(value, "what is combined with a colour"), "linear")
    return light, alpha
  end
  parts.expect_number(value, "what is combined with a colour")
  return { value, value, value }, 1
end

---@param combine fun(left: any, right: any): any
---@return fun(left: any, right: any): nb.ColorField
local function on_light(combine)
  return function(left, right)
    local first, first_alpha = as_light(left)
    local second, second_alpha = as_light(right)
    local light = {}
    for k = 1, 3 do
      light[k] = combine(operands.field(first[k]), second[k])
    end
    return parts.join("linear", light, first_alpha * second_alpha)
  end
end

blending.__add = on_light(function(left, right)
  return left + right
end)
blending.__sub = on_light(function(left, right)
  return left - right
end)
blending.__mul = on_light(function(left, right)
  return left * right
end)
blending.__div = on_light(function(left, right)
  return left / right
end)
blending.__pow = on_light(function(left, right)
  return left ^ right
end)

function blending.__unm()
  support.fail "a colour cannot be negated; 1 - c gives its opposite in light"
end

function blending.__mod()
  support.fail "% is for a field of numbers, not a colour; use it before colouring, or on one of c:channels()"
end

return blending
