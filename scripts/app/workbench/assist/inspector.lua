-- Shows one line's picture large, in the sketch's place, with its range, its histogram and the value under the pointer.

local markup = require "noisebox.text.markup"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local inspector = {}

local HEADER, ROW, FOOTER, PADDING = 36, 30, 42, 12
local MOST_COUNTED = 200 -- passes of one call: MOST_REPORTS in src/bind/trace/trace.c

---@class assist.Inspection
---@field origin integer The line, in the text that was run.
---@field step? integer As chosen; by default the last, as is the next.
---@field pass? integer
---@field size? number[] Of the room for the picture, in logical pixels.
---@field pointer? number[]
---@field asked? string What the last request was for.
---@field key? string
---@field shown? steps.Large
---@field image? nb.Image
---@field reading? string

---@param inspection assist.Inspection
---@param path string
---@param scale number
---@return steps.LargeRequest?
---@return string summary For `asked`, once it has been answered.
function inspector.request(inspection, path, scale)
  local room, pointer = inspection.size, inspection.pointer
  if not room then return nil, "" end
  local size = { math.ceil(room[1] * scale), math.ceil(room[2] * scale), scale }
  local summary = table.concat(
    { inspection.step or 0, inspection.pass or 0, size[1], size[2], table.unpack(pointer or {}) },
    " "
  )
  local request = { path = path, line = inspection.origin, step = inspection.step, pass = inspection.pass }
  request.size, request.known, request.pointer = size, inspection.key, pointer
  return summary ~= inspection.asked and request or nil, summary
end

---@param inspection assist.Inspection
---@param result steps.Large
---@param image? nb.Image
---@param has_failed boolean The run did, so the last picture stays.
function inspector.take(inspection, result, image, has_failed)
  if image or result.problem or not (result.key or has_failed and inspection.shown) then
    inspection.shown, inspection.image = result, image
  end
  inspection.key, inspection.reading = result.key, result.reading
end

---The steps of the line and the passes of its loop, to choose among.
---@param ui nb.Ui
---@param inspection assist.Inspection
---@param box number[]
---@return boolean is_clicked
local function choices(ui, inspection, box)
  local shown, x, y, right = assert(inspection.shown), box[1], box[2], box[1] + box[3]
  local names, numbers, before = shown.names or {}, shown.numbers or {}, { inspection.step, inspection.pass }
  if numbers[2] then
    local label = ("pass %d of %d%s"):format(
      numbers[shown.pass],
      numbers[#numbers],
      numbers[#numbers] >= MOST_COUNTED and "+" or ""
    )
    local style = { size = theme.small, fill = theme.text, align = "center", anchor = "middle" }
    right = right - 2 * theme.row - 104
    ui.canvas:text(label, right + theme.row + 54, y + theme.row / 2, style)
    for by, look in pairs {
      [-1] = { "Earlier pass", "previous", right + 4 },
      [1] = { "Later pass", "next", right + theme.row + 104 },
    } do
      local wanted = shown.pass + by
      local button = {
        icon = look[2],
        help = look[1],
        disabled = not numbers[wanted],
        box = { look[3], y, theme.row, theme.row },
      }
      if ui:button(look[1], button) then inspection.pass = wanted < #numbers and wanted or nil end
    end
  end
  for index, name in ipairs(names) do
    local width = math.min(
      math.max(theme.row, math.ceil(rich.width(name, theme.small, "bold")) + 16),
      (right - box[1]) // #names - 3
    )
    if ui:button(name, { selected = index == shown.step, box = { x, y, width, theme.row } }) then
      inspection.step = index < #names and index or nil
    end
    x = x + width + 3
  end
  return before[1] ~= inspection.step or before[2] ~= inspection.pass
end

---@param ui nb.Ui
---@param inspection assist.Inspection
---@param box number[]
local function picture(ui, inspection, box)
  local shown, x, y, width, height = inspection.shown or {}, table.unpack(box)
  local map, at = shown.picture, ui.pointer
  local is_over = map ~= nil and ui:hovering(x + map[1], y + map[2], map[3], map[4])
  inspection.size = { width, height }
  inspection.pointer = nil
  if is_over and map and at then
    inspection.pointer = { (at.x - x - map[1]) / map[3], (at.y - y - map[2]) / map[4] }
  end
  if not ui.drawing then return end
  if inspection.image then
    ui.canvas:push()
    ui.canvas:clip(x, y, width, height)
    ui.canvas:image(inspection.image, x, y, { opacity = inspection.key and 1 or 0.6 })
    ui.canvas:pop()
  elseif inspection.shown then
    local text = shown.problem and "This cannot be shown: " .. shown.problem
      or "This line made nothing in the last run."
    rich.draw(
      ui.canvas,
      markup.escape(text),
      x,
      y + height / 2 - 20,
      { width = width, align = "center", color = theme.muted }
    )
  end
  local style = { size = theme.small, fill = theme.heading, anchor = "middle" }
  local about = shown.about and shown.range and shown.about:gsub("^%l", string.upper) .. ": " .. shown.range
  ui.canvas:text(rich.fit(about or "", width, theme.small), x, y + height + 13, style)
  style.fill = is_over and theme.bright or theme.faint
  local reading = is_over and inspection.reading or map and "Point at the picture for its value there."
  ui.canvas:text(rich.fit(reading or "", width, theme.small), x, y + height + 30, style)
end

---@param ui nb.Ui
---@param editor app.Editor
---@param margin assist.Margin
---@param box number[]
function inspector.describe(ui, editor, margin, box)
  local inspection = margin.inspected
  local line = inspection and margin:line_of(inspection.origin)
  if not (inspection and line) then return end
  local x, y, width, height = table.unpack(box)
  ui:layer(box, function()
    ui.canvas:rect(x, y, width, height, { fill = theme.panel })
    ui.canvas:rect(x, y + HEADER - 1, width, 1, { fill = theme.rule })
    local title, middle = "Line " .. line, y + HEADER / 2
    local left = x + PADDING + rich.width(title, theme.size, "bold") + 10
    ui.canvas:text(
      title,
      x + PADDING,
      middle,
      { size = theme.size, font = "bold", fill = theme.accent, anchor = "middle" }
    )
    local code = rich.fit(
      editor.buffer.lines[line]:sub(1, 300):match "^%s*(.*)",
      x + width - left - 44,
      theme.small,
      "mono"
    )
    ui.canvas:text(
      code,
      left,
      middle,
      { size = theme.small, font = "mono", fill = theme.text, anchor = "middle" }
    )
    local close = { icon = "cross", quiet = true, help = "Back to the sketch (Esc)" }
    close.box = { x + width - theme.row - 6, y + (HEADER - theme.row) // 2, theme.row, theme.row }
    local closes = ui:button("Close the line's picture", close) or not ui.typing and ui:key "escape"
    local inner = { x + PADDING, y + HEADER + 6, math.max(1, width - 2 * PADDING) }
    local is_chosen = inspection.shown and choices(ui, inspection, inner)
    picture(
      ui,
      inspection,
      { inner[1], inner[2] + ROW, inner[3], math.max(1, height - HEADER - 6 - ROW - FOOTER) }
    )
    local is_pressed = ui:sense("line's picture", x, y, width, height, { focus = false }).press
    if closes then margin.inspected = nil end
    if closes or is_pressed or is_chosen and not ui.focus_visible then editor:focus() end
  end)
end

return inspector
