-- Shows the figures that a check measured.

local markup = require "noisebox.ui.markup"
local theme = require "noisebox.ui.theme"

local figures = {}

---@param ui nb.Ui
---@param result table As `check.run` gives it.
function figures.describe(ui, result)
  local blamed = false
  for _, figure in ipairs(result.figures) do
    local passed = nil
    if figure.bound or figure.ok == false then passed = figure.ok end
    blamed = blamed or passed == false
    ui:figure(figure.label, figure.text or figure.value, passed)
    if figure.bound then
      ui:space(-theme.gap)
      ui:text(markup.escape(figure.bound), { size = 11, color = theme.muted, align = "right", line_height = 1.25 })
    end
  end
  if not result.ok and not blamed then
    ui:text(markup.escape(result.message), { size = theme.small, color = theme.bad })
  end
end

return figures
