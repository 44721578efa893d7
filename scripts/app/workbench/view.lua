-- Puts the panes together into the picture that the window shows.

local commands = require "app.workbench.commands"
local crosshair = require "app.workbench.panes.crosshair"
local embedded = require "app.workbench.sharing.embedded"
local host = require "app.host"
local markup = require "noisebox.text.markup"
local notices = require "app.workbench.panes.notices"
local printed = require "app.workbench.panes.printed"
local progress = require "app.workbench.panes.progress"
local strip = require "app.workbench.sharing.strip"
local steps = require "app.workbench.code.steps"
local theme = require "noisebox.text.theme"
local top_bar = require "app.workbench.panes.top_bar"
local unsaved = require "app.workbench.dialogs.unsaved"

local view = { SMALLEST = { 800, 450 } }

-- Each has a module, loaded when it is first shown, and the name of its function unless the module is that function.
local DIALOGS = {
  keys = { "app.workbench.dialogs.keys" },
  unsaved = { "app.workbench.dialogs.unsaved", "describe" },
  rename = { "app.workbench.dialogs.rename" },
  record = { "app.workbench.dialogs.record", "describe" },
  export = { "app.workbench.dialogs.export", "describe" },
  hand_in = { "app.workbench.dialogs.hand_in" },
  share = { "app.workbench.dialogs.share", "describe" },
  bad_link = { "app.workbench.dialogs.share", "describe_bad_link" },
}
local PANES = {
  { "lesson", "app.workbench.panes.lesson" },
  { "experiments", "app.workbench.panes.experiments" },
  { "stage", "app.workbench.panes.stage" },
  { "exercise", "app.workbench.course.pane" },
  { "playback", "app.workbench.panes.playback" },
  { "drawer", "app.workbench.code.drawer" },
  { "charts", "app.workbench.panes.charts" },
  { "panel", "app.workbench.panes.panel" },
}

---Real pixels to a logical one: as the display and --ui-scale ask, or fewer if the panes would not fit.
---@param width integer
---@param height integer
---@param display_scale number
---@param is_embedded? boolean
---@return number
function view.scale(width, height, display_scale, is_embedded)
  local smallest = is_embedded and embedded.SMALLEST or view.SMALLEST
  local wanted = display_scale * (host.options["ui-scale"] or 1)
  local most = math.floor(16 * math.min(width / smallest[1], height / smallest[2])) / 16
  return math.max(1 / 16, math.min(wanted, most, 16))
end

---@param ui nb.Ui
---@param session app.Session
local function overlays(ui, session)
  local over = session.browsing and session.layout.page or session.layout.stage
  if not session.browsing then
    steps.describe(ui, session)
    local editing, trouble = session.editing, session.feedback.trouble
    if editing then trouble = editing:trouble_over_picture(session) end
    if trouble then notices.trouble(ui, session, trouble, over) end
    local lines = editing and editing.printed or session.feedback.printed
    if lines[1] then printed.describe(ui, lines, over) end
    if session.crosshair then crosshair.draw(ui.canvas, session.crosshair) end
  end
  unsaved.warn(ui, session, over)
  local dialog = DIALOGS[session.dialog]
  if dialog then
    local module = require(dialog[1])
    local describe = dialog[2] and module[dialog[2]] or module
    describe(ui, session)
    over = session.layout.page
  end
  if ui.drawing then progress.draw(ui.canvas, session) end
  local message = session.feedback.message
  local is_over_probe_label = session.picture.frame.can_probe and over == session.layout.stage
  local lift = is_over_probe_label and 48 or 14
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
      over[2] + over[4] - lift,
      style
    )
  end
end

---@param session app.Session
---@param only? table<string, boolean> The panes to describe. The others keep the pixels that they have.
---@return fun(ui: nb.Ui)
function view.describer(session, only)
  return function(ui)
    local browsing, unfolded = session.browsing, session.unfolded
    local function describe(name, pane, box)
      if only and not only[name] then return end
      local active = ui.active
      ui.area.panel = name -- F6 goes from one such group to the next
      pane(ui, session, box)
      if ui.active ~= active then session.dragged_pane = ui.active and name end
    end
    if not session.sketch and not browsing then ui.canvas:clear(theme.panel) end
    describe("top bar", session.is_embedded and embedded.bar or top_bar.describe)
    if session.layout.guest then describe("top bar", strip.describe, session.layout.guest) end
    if session.layout.code and session.editing and not browsing then
      describe("code", require("app.workbench.code.pane").describe, session.layout.code)
    end
    for _, pane in ipairs(browsing and {} or PANES) do
      local box = session.layout[pane[1]]
      if box and session.sketch then describe(pane[1], require(pane[2]).describe, box) end
    end
    if unfolded == session.unfolded then session.unfolded = nil end -- it has had a whole pass
    if browsing then require("app.workbench.browser.page").describe(ui, session, session.layout.page) end
    overlays(ui, session)
    if not session.dialog then commands.follow_keys(ui, session) end
  end
end

---@param session app.Session
---@param canvas nb.Image
function view.draw(session, canvas)
  session.ui:draw(canvas, view.describer(session))
end

---In a drag that cannot keep up, draws only the picture and the pane that is being dragged.
---@param session app.Session
---@param canvas nb.Image It holds the last frame.
---@return number[]? box What may have changed. Nil if there is no such drag, and nothing was drawn.
function view.draw_drag(session, canvas)
  local pane = session.ui.active and session.dragged_pane
  if not (pane and session.picture.frame.is_coarse) or session.dialog or session.browsing then return nil end
  session.ui:draw(canvas, view.describer(session, { stage = true, [pane] = true }))
  return pane == "stage" and session.layout.stage or { 0, 0, canvas:size() }
end

return view
