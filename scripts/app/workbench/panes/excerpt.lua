-- Shows the line of an error between its neighbours.

local highlighting = require "noisebox.text.highlighting"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local SIZE, PITCH, GUTTER, MOST_ROWS = 12.5, 19, 46, 12

---@param ui nb.Ui
---@param text string
---@param line integer
return function(ui, text, line)
  local columns = math.floor((ui:room() - GUTTER) / rich.width("0", SIZE, "mono"))
  local rows, number = {}, 0
  for _, row in ipairs(highlighting.wrap(highlighting.lines(text), columns)) do
    number = row.number or number
    if math.abs(number - line) <= 2 and #rows < MOST_ROWS then rows[#rows + 1] = row end
  end
  local x, y = ui:place(#rows * PITCH)
  local style = { size = 11, font = "mono", fill = theme.faint, align = "right", anchor = "middle" }
  for index, row in ipairs(ui.drawing and rows or {}) do
    local top = y + (index - 1) * PITCH
    number = row.number or number
    if number == line then
      ui.canvas:rect(x, top, ui:room(), PITCH, { fill = theme.bad, opacity = 0.2, radius = 3 })
    end
    if row.number then ui.canvas:text(number, x + GUTTER - 14, top + PITCH / 2, style) end
    highlighting.draw(ui.canvas, row, x + GUTTER, top + PITCH / 2, SIZE)
  end
end
