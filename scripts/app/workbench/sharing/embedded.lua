-- The workbench inside another page's iframe: the picture, its controls, and a slim bar with a way to open it in full.

local clock = require "app.workbench.state.clock"
local guests = require "app.sharing.guest"
local link = require "app.sharing.link"
local notices = require "app.workbench.page.notices"
local parcel = require "app.workbench.sharing.parcel"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

local embedded = { SMALLEST = { 320, 240 } }

local BAR, PLAYBACK, SIDE, NARROWEST_BESIDE = 35, 36, 280, 600

---@param session app.Session
---@return "lesson"|"panel"|nil
local function side_pane(session)
  local sketch = session.sketch
  if not sketch then return nil end
  return sketch.steps and "lesson"
    or tables.find(sketch.params, function(param)
        return param.group ~= "Camera" and not param.hidden
      end)
      and "panel"
end

---The controls are beside the picture, or in a narrow frame under it.
---@param session app.Session
---@param width number
---@param height number
---@return app.Layout # Lacking `pixels`.
function embedded.arrange(session, width, height)
  local layout = { page = { 0, BAR, width, height - BAR }, tight = false }
  local pane, right, bottom = session.panes.side ~= false and side_pane(session), width, height
  if pane and width >= NARROWEST_BESIDE then
    right = math.floor(width) - SIDE
    layout[pane] = { right, BAR, width - right, height - BAR }
  elseif pane then
    bottom = BAR + math.floor((height - BAR) * 0.55)
    layout[pane] = { 0, bottom, width, height - bottom }
  end
  if clock.applies(session) and session.picture.facts.is_animated then
    local top = math.floor(bottom) - PLAYBACK
    layout.playback, bottom = { 0, top, right, bottom - top }, top
  end
  layout.stage = { 0, BAR, right, bottom - BAR }
  return layout
end

---@param session app.Session
local function open_in_full(session)
  local address = session.target and link.make(session.site, (parcel(session)))
  notices.tell { kind = "open_tab", address = address or session.site }
end

---@param ui nb.Ui
---@param session app.Session
function embedded.bar(ui, session)
  ui.canvas:rect(0, 0, ui.width, BAR, { fill = theme.backdrop })
  ui.canvas:rect(0, BAR - 1, ui.width, 1, { fill = theme.rule })
  local right = ui.width - 6
  local function button(label, look)
    local width = math.ceil(rich.width(label, theme.small)) + 18
    right = right - width - 2
    return ui:button(
      label,
      tables.merged(look, { box = { right, (BAR - theme.row) // 2, width, theme.row } })
    )
  end
  local step = session.sketch and session.sketch.steps and session.sketch.steps[session.settings.step] or {}
  local style = { help = "In a new tab, with the code and everything else", selected = step.exercise ~= nil }
  if button(step.exercise and "Do the exercise" or "Open in noisebox", style) then
    session.feedback:say_if_fails(open_in_full, session)
  end
  local pane = not session.browsing and side_pane(session)
  if pane and button(pane == "lesson" and "Text" or "Controls", { quiet = true, help = "Show or hide" }) then
    session.panes.side = session.panes.side == false
  end
  local target = session.target or { name = "noisebox" }
  local title = (session.sketch and session.sketch.title or target.name)
  local mark = guests.at(target.path) and ui.width >= NARROWEST_BESIDE and "a shared sketch" or ""
  local room = right - 30 - rich.width(mark, theme.small)
  title = rich.fit(title, room, theme.size, "bold")
  local width = rich.width(title, theme.size, "bold")
  ui.canvas:text(title, 12, BAR / 2, { size = theme.size, font = "bold", anchor = "middle" })
  ui.canvas:text(mark, 22 + width, BAR / 2, { size = theme.small, fill = theme.warning, anchor = "middle" })
end

return embedded
