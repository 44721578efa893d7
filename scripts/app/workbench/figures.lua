-- Shows the figures that a check measured.

local markup = require "noisebox.ui.markup"
local theme = require "noisebox.ui.theme"

local figures = {}

---@param ui nb.Ui
---@param result check.Result
function figures.describe(ui, result)
  local blamed = false
  for _, figure in ipairs(result.figures) do
    local passed = nil
    if figure.bound or figure.ok == false then passed = figure.ok end
    blamed = blamed or passed == false
    local is_plain = math.type(figure.value) == "float"
      and figure.low == figure.high
      and math.abs(figure.value) < 1e4
    ui:figure(figure.label, is_plain and ("%.4g"):format(figure.value) or figure.text, passed)
    if figure.bound then
      ui:space(-theme.gap)
      ui:text(
        markup.escape(figure.bound),
        { size = 11, color = theme.muted, align = "right", line_height = 1.25 }
      )
    end
  end
  if not result.ok and not blamed then
    ui:text(markup.escape(result.message or ""), { size = theme.small, color = theme.bad })
  end
end

return figures
