-- Shows the figures that a check measured.

local Figures = require "noisebox.check.figures"
local markup = require "noisebox.text.markup"
local theme = require "noisebox.text.theme"

local figures = {}

---@param figure app.Figure
---@param bounds "none"|"telling"|"all"
---@return string value
---@return string? note
local function worded(figure, bounds)
  if figure.zero_to then return "0", Figures.rounding(figure.zero_to) end
  local digits = figure.ok ~= false and 4 or 6
  local value = figure.is_number and Figures.in_decimals(figure.text, digits) or figure.text
  local bound = figure.bound
    and (figure.is_number and Figures.in_decimals(figure.bound, digits) or figure.bound)
  bound = bound and bound:gsub("^= ", "")
  -- "1, expected 1 ± 0.000000001" says nothing that its tick does not.
  local repeats = bound and (bound == value or bound:sub(1, #value + 8) == value .. " ± 0.00")
  local is_shown = figure.ok == false or bounds == "all" or bounds == "telling" and not repeats
  return value, bound and is_shown and "expected " .. bound or nil
end

---@param ui nb.Ui
---@param result app.CheckResult
---@param bounds "none"|"telling"|"all" Which of the figures that pass show what they were held to.
function figures.describe(ui, result, bounds)
  local blamed = false
  for _, figure in ipairs(result.figures) do
    local passed = nil
    if figure.bound or figure.ok == false then passed = figure.ok end
    blamed = blamed or passed == false
    local value, note = worded(figure, bounds)
    ui:figure(figure.label, value, passed, note)
  end
  if not result.ok and not blamed then
    ui:text(markup.escape(result.message or ""), { size = theme.small, color = theme.bad })
  end
end

return figures
