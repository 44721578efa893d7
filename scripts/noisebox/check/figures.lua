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

---@class check.Figures
---@field list check.Figure[]
---@field by_label table<string, check.Figure>
local Figures = {}
Figures.__index = Figures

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

---@return check.Figure[]
function Figures:finish()
  for _, figure in ipairs(self.list) do
    local is_range = figure.ok ~= false and figure.count > 1 and figure.low ~= figure.high
    figure.text = is_range and Figures.brief(figure.low) .. " to " .. Figures.brief(figure.high)
      or Figures.brief(figure.value)
  end
  return self.list
end

return Figures
