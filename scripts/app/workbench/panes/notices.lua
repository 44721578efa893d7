-- What is shown over the picture: an error or a stop, and small labels.

local excerpt = require "app.workbench.panes.excerpt"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local notices = {}

local MARGIN, LONGEST = 12, 600

---@param trouble app.Trouble
local function find_source(trouble)
  local file, line = trouble.message:match("^(.-):(%d+)")
  local found, text = false, nil
  if file then
    found, text = pcall(function()
      return native.read(native.support.absolute(file))
    end)
  end
  trouble.line, trouble.source = math.tointeger(tonumber(line) or 0), found and text
end

---@param ui nb.Ui
---@param session app.Session
---@param trouble app.Trouble
local function trouble_card(ui, session, trouble)
  local color = trouble.stopped and theme.warning or theme.bad
  ui:text(trouble.stopped and "Stopped" or "Error", { size = 15, font = "bold", color = color })
  local guest, message = session.target.guest, trouble.message
  -- Its folder is on no disk, and has a long name that means nothing.
  if guest then
    message = message:gsub(native.support.shown(paths.folder(guest.path)):gsub("%p", "%%%0") .. "/", "")
  end
  for line in message:sub(1, LONGEST):gmatch("[^\n]+") do
    ui:text(markup.escape(line), { size = theme.size, color = theme.bright })
  end
  if trouble.source == nil then find_source(trouble) end
  if trouble.source then
    ui:space(3)
    excerpt(ui, trouble.source, trouble.line)
  end
  ui:space(3)
  local is_loaded = session.loading == "done"
  local advice = "Save the file to try again" .. (is_loaded and ", or change a parameter." or ".")
  if is_loaded and not session.sketch.is_script then advice = "Change a parameter to try again." end
  if session.layout.code then advice = "It runs again as you type." end
  if trouble.stopped then
    local change = session.layout.code and "Typing" or "Saving the file"
    advice = ("The parameters are as you left them. %s runs it again too."):format(change)
    if ui:button("Run again", { selected = true, help = "(Space)" }) then session:resume() end
  end
  if guest and not session.layout.code then advice = "This comes from the code in the link." end
  ui:text(advice, { size = theme.small, color = theme.muted })
end

---@param ui nb.Ui
---@param session app.Session
---@param trouble app.Trouble
---@param stage number[]
function notices.trouble(ui, session, trouble, stage)
  local memory = ui:remember("trouble size")
  local width, height =
    math.min(820, stage[3] - 2 * MARGIN), math.min(memory.height or 0, stage[4] - 2 * MARGIN)
  local box = { stage[1] + (stage[3] - width) // 2, stage[2] + stage[4] - MARGIN - height, width, height }
  ui.canvas:rect(stage[1], stage[2], stage[3], stage[4], { fill = "#00000060" })
  ui:layer(box, function()
    memory.height = ui:panel("trouble", box, function()
      trouble_card(ui, session, trouble)
    end, { color = theme.backdrop, radius = 8 })
    local edge = trouble.stopped and theme.warning or theme.bad
    ui.canvas:rect(box[1] + 0.5, box[2] + 0.5, width - 1, height - 1, { stroke = edge, radius = 8 })
  end)
end

---Draws a small label on a dark ground.
---@param canvas nb.Image
---@param text nb.Markup
---@param x number
---@param bottom number
---@param style nb.RichOptions With `align`, `x` is its middle.
function notices.label(canvas, text, x, bottom, style)
  local centered = style.align
  style.align = nil
  local layout = rich.layout(text, style)
  local width, height = math.ceil(layout.width) + 24, math.ceil(layout.height) + 12
  x = math.floor(centered and x - width / 2 or x)
  canvas:rect(
    x + 0.5,
    bottom - height + 0.5,
    width,
    height,
    { fill = "#0f1114e8", stroke = theme.track, radius = 6 }
  )
  rich.draw(canvas, text, x + 12, bottom - height + 6, style)
end

return notices
