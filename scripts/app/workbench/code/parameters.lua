-- Carries the user's settings from one version of the text to the next. Half-typed code may lack a parameter, or
-- narrow its range, so a value is remembered until the user sets another or the text gives another default.

local parameters = {}

---@class app.SetValue
---@field value any
---@field over any The value that the parameter would otherwise have started with.
---@field is_in_use? boolean The sketch that is running took it.

---@param remembered table<string, app.SetValue>
---@param before app.Settings
---@param after app.Settings Of the new text, at the same step.
function parameters.carry(remembered, before, after)
  local set = before:snapshot().values
  for name, entry in pairs(remembered) do
    if entry.is_in_use and set[name] == nil then remembered[name] = nil end
  end
  for name, value in pairs(set) do
    remembered[name] = { value = value, over = before:starting_value(before.sketch.param[name]) }
  end
  after:reset()
  for name, entry in pairs(remembered) do
    local param = after.sketch.param[name]
    if param and after:starting_value(param) ~= entry.over then
      remembered[name] = nil
    else
      after:set { [name] = entry.value }
      entry.is_in_use = param ~= nil and after:snapshot().values[name] == entry.value
    end
  end
end

return parameters
