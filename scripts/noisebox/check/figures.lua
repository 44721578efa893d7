-- The labelled figures of one check. Those that share a label, as in a sweep, become one with a range.
local support = require("noisebox.native").support

---@class check.Figure
---@field label string
---@field value any The last one, or the first that failed.
---@field text string
---@field bound? string What it was held to; nil for a plain measurement.
---@field ok? boolean Nil for a plain measurement.
---@field count integer
---@field low? number
---@field high? number
---@field rounding? number How far from 0 it may be and still be 0, if its check says.
---@field zero_to? integer Set if it is 0 but for rounding: to how many decimal places.

---@class check.Figures
---@field list check.Figure[]
---@field by_label table<string, check.Figure>
local Figures = {}
Figures.__index = Figures

-- A looser tolerance allows for chance, and not just for rounding.
local LOOSEST_ROUNDING = 1e-3
-- A few thousand roundings of a number near 1. A plain measurement that is smaller is taken for rounding.
local SURE_ROUNDING = 1e-12
local MOST_DECIMALS = 18

---Writes a value for a reader, not to be read back.
---@param value any
---@return string
function Figures.brief(value)
  if type(value) == "string" then return value end
  if type(value) == "boolean" then return value and "yes" or "no" end
  if type(value) ~= "number" then return support.describe(value) end
  if value ~= value then return "NaN" end
  local whole = math.abs(value + 0.0) < 1e15 and math.tointeger(value)
  return whole and ("%d"):format(whole) or ("%.6g"):format(value)
end

---Writes the numbers in a figure's text for someone who has not met exponents: 0.00000012, and not 1.19209e-07.
---@param text string
---@param digits integer How many significant ones a fraction keeps.
---@return string
function Figures.in_decimals(text, digits)
  return (
    text:gsub("%d[%d.e+-]*", function(written)
      local number = tonumber(written)
      if not number or math.type(number) == "integer" or number == 0 or number >= 1e15 then return nil end
      local first = math.floor(math.log(number, 10) + 1e-9)
      local decimals = math.max(0, (first < -4 and 2 or digits) - 1 - first)
      if decimals > MOST_DECIMALS then return nil end
      local plain = ("%." .. decimals .. "f"):format(number)
      return decimals > 0 and plain:gsub("%.?0*$", "") or plain
    end)
  )
end

---Says in words what a figure such as 9.3e-08 means, after a "0".
---@param decimals integer The figure's `zero_to`.
---@return string
function Figures.rounding(decimals)
  return ("to %d decimals: the rest is rounding"):format(decimals)
end

---@return check.Figures
function Figures.new()
  return setmetatable({ list = {}, by_label = {} }, Figures)
end

---@param label string
---@param value any
---@param ok? boolean
---@param bound? fun(): string
function Figures:add(label, value, ok, bound)
  local figure = self.by_label[label]
  if not figure then
    figure = { label = label, count = 0, text = "" }
    self.by_label[label], self.list[#self.list + 1] = figure, figure
  end
  if figure.ok == false then return end
  figure.value, figure.ok, figure.count, figure.bound = value, ok, figure.count + 1, bound and bound()
  if type(value) == "number" then
    figure.low, figure.high = math.min(figure.low or value, value), math.max(figure.high or value, value)
  end
end

---Notes that a figure was held to 0.
---@param label string
---@param tolerance number
function Figures:expect_zero(label, tolerance)
  if tolerance <= LOOSEST_ROUNDING then self.by_label[label].rounding = tolerance end
end

---@param figure check.Figure
---@return integer? decimals To which it is 0, if it is not exactly that, and yet no more than rounding.
local function zero_to(figure)
  if figure.ok == false or type(figure.value) ~= "number" then return nil end
  local size = math.max(math.abs(figure.low + 0.0), math.abs(figure.high + 0.0))
  if not (size > 0 and size <= (figure.rounding or not figure.bound and SURE_ROUNDING or 0)) then
    return nil
  end
  return math.floor(-math.log(2 * size, 10))
end

---@return check.Figure[]
function Figures:finish()
  for _, figure in ipairs(self.list) do
    local is_range = figure.ok ~= false and figure.count > 1 and figure.low ~= figure.high
    figure.text = is_range and Figures.brief(figure.low) .. " to " .. Figures.brief(figure.high)
      or Figures.brief(figure.value)
    figure.zero_to = zero_to(figure)
  end
  return self.list
end

return Figures
