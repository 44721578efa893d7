-- Puts the panes together into the picture that the window shows.

local browser = require "app.workbench.browser"
local chart_pane = require "app.workbench.chart_pane"
local commands = require "app.workbench.commands"
local export = require "app.workbench.export"
local host = require "app.host"
local lay_out = require "app.workbench.layout"
local lesson = require "app.workbench.lesson"
local markup = require "noisebox.ui.markup"
local notices = require "app.workbench.notices"
local panel = require "app.workbench.panel"
local playback = require "app.workbench.playback"
local printed = require "app.workbench.printed"
local record = require "app.workbench.record"
local source = require "app.workbench.source"
local stage = require "app.workbench.stage"
local theme = require "noisebox.ui.theme"
local top_bar = require "app.workbench.top_bar"

local view = { SMALLEST = { 800, 450 } }

local DIALOGS =
  { keys = commands.key_list, source = source.describe, record = record.describe, export = export.describe }
local PANES = {
  { "lesson", lesson },
  { "stage", stage },
  { "playback", playback },
  { "charts", chart_pane },
  { "panel", panel },
}

---Real pixels to a logical one: as the display and --ui-scale ask, or fewer if the panes would not fit.
---@param width integer
---@param height integer
---@param display_scale number
---@return number
function view.scale(width, height, display_scale)
  local wanted = display_scale * (host.options["ui-scale"] or 1)
  local most = math.floor(16 * math.min(width / view.SMALLEST[1], height / view.SMALLEST[2])) / 16
  return math.max(1 / 16, math.min(wanted, most, 16))
end

---With no sketch to describe, the window as it last was stands in for the panes.
---@param ui nb.Ui
---@param bench app.Bench
local function without_sketch(ui, bench)
  ui.canvas:clear(theme.panel)
  if bench.earlier_window then
    ui.canvas:image(bench.earlier_window, 0, 0, { width = ui.width, height = ui.height })
  end
end

---@param ui nb.Ui
---@param bench app.Bench
local function overlays(ui, bench)
  local over = bench.state.browsing and bench.layout.page or bench.layout.stage
  if not bench.state.browsing then
    if ui.drawing and bench.player and not bench.trouble and host.window.is_open() then
      host.window.keep_good(ui.canvas) -- now, while nothing lies over it
      bench.state.stage = bench.layout.stage
    end
    if bench.trouble then notices.trouble(ui, bench, over) end
    if bench.printed[1] then printed.describe(ui, bench.printed, over) end
  end
  local dialog = DIALOGS[bench.state.dialog]
  if dialog then
    dialog(ui, bench)
    over = bench.layout.page
  end
  local message = bench.message
  if message and ui.drawing then
    local style = {
      size = theme.size,
      width = over[3] - 60,
      align = "center",
      color = message.failed and theme.bad or nil,
    }
    notices.label(
      ui.canvas,
      markup.escape(message.text),
      over[1] + over[3] / 2,
      over[2] + over[4] - 14,
      style
    )
  end
end

---@param bench app.Bench
---@return fun(ui: nb.Ui)
function view.describer(bench)
  return function(ui)
    if bench.restarting then return end
    bench.layout = bench.layout or lay_out(bench, ui.width, ui.height)
    local browsing = bench.state.browsing
    if not bench.player and not browsing then without_sketch(ui, bench) end
    ui.area.panel = "top bar" -- F6 goes from one such group to the next
    top_bar.describe(ui, bench)
    for _, pane in ipairs(bench.player and not browsing and PANES or {}) do
      local box = bench.layout[pane[1]]
      ui.area.panel = pane[1]
      if box then pane[2].describe(ui, bench, box) end
    end
    if browsing then browser.describe(ui, bench, bench.layout.page) end
    if bench.restarting then return end
    overlays(ui, bench)
    if not bench.state.dialog and not bench.restarting then commands.follow_keys(ui, bench) end
  end
end

---Lays the panes out and brings the sketch's picture up to date. A frame shows which panes apply, so it can change the
---layout, and is then drawn again.
---@param bench app.Bench
---@param canvas nb.Image
function view.prepare(bench, canvas)
  local width, height = canvas:size()
  for _ = 1, 2 do
    bench.layout = lay_out(bench, width, height)
    if bench.state.browsing or not bench.player then return end
    local x, y, across, down = table.unpack(bench.layout.stage)
    local columns, rows, scale = canvas:within(x, y, across, down, canvas.pixel_size)
    if not bench.picture:refresh(bench, math.max(1, columns), math.max(1, rows), scale) then break end
  end
  stage.probe(bench)
end

---@param bench app.Bench
---@param canvas nb.Image
function view.draw(bench, canvas)
  bench.ui:draw(canvas, view.describer(bench))
end

return view
