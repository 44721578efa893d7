-- Argument checks that widgets and plots share.

local native = require "noisebox.native"

local expect = {}

---Raises an error at the user's line.
---@param format string
---@param ... any
function expect.fail(format, ...)
  native.support.fail(format:format(...))
end

---@param value any
---@return boolean
function expect.is_finite(value)
  return type(value) == "number" and math.abs(value) < math.huge
end

---@param list any
---@param name string
---@param count integer
---@return number[]
function expect.numbers(list, name, count)
  for index = 1, count do
    if type(list) ~= "table" or not expect.is_finite(list[index]) then
      expect.fail("%s must hold %d finite numbers", name, count)
    end
  end
  return list
end

---The area that widgets are being laid out in.
---@param ui any
---@return table
function expect.area(ui)
  local area = type(ui) == "table" and ui.area
  if not area then
    expect.fail("call a widget as ui:name(...), inside the function that is given to ui:draw")
  end
  return area --[[@as table]]
end

return expect
