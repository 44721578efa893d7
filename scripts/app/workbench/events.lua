-- Hands the window's events to the panes, in order.

local crosshair = require "app.workbench.panes.crosshair"
local dropped = require "app.workbench.dropped"
local arrange = require "app.workbench.panes.arrangement"
local native = require "noisebox.native"
local progress = require "app.workbench.panes.progress"
local unsaved = require "app.workbench.dialogs.unsaved"
local view = require "app.workbench.view"

local events = {}

---Puts events in the inbox, in logical pixels. Successive moves become one, and nothing that takes text has a use
---for the release of a key.
---@param session app.Session
---@param arrived host.Event[]
---@param scale number
function events.receive(session, arrived, scale)
  local inbox = session.inbox
  for _, event in ipairs(arrived) do
    event.x, event.y = event.x / scale, event.y / scale
    local follows_move = event.type == "move" and inbox[1] and inbox[#inbox].type == "move"
    local is_needless = event.type == "key_up" and session.ui.typing
    if not is_needless then inbox[#inbox + (follows_move and 0 or 1)] = event end
  end
end

---Esc closes a box first, unless the late work is that box's own. The notice's button always stops it.
---@param session app.Session
---@param event table
---@return boolean
local function stops_work(session, event)
  local job = session.client.job
  if not (job and session.client:is_late()) or job.in_background then return false end
  if event.type == "press" then return progress.is_on_stop(session, event.x, event.y) end
  if not (event.type == "key" and event.key == "escape") then return false end
  return job.stopped ~= nil or not (session:has_box_open() or session.crosshair)
end

---A drag, or the wheel over the picture, may be drawn coarsely. Anything else wants it sharp.
---@param session app.Session
---@param event table
local function follow_drag(session, event)
  local picture = session.picture
  if event.type == "move" and session.ui.active or event.type == "wheel" and picture.pointer then
    picture.coarseness:move(session.ui.active or "wheel", native.clock())
  elseif event.type ~= "move" then
    picture.coarseness:rest()
  end
end

---Goes through the inbox, as far as an event whose meaning the sketch has yet to decide.
---@param session app.Session
---@param canvas nb.Image
function events.dispatch(session, canvas)
  local width, height = canvas:size()
  while not session.client:awaited_until() and session.inbox[1] and not session.opening_until do
    local event = table.remove(session.inbox, 1)
    if event.type == "quit" then
      unsaved.quit(session)
    elseif stops_work(session, event) then
      session:stop_script "escape"
    else
      if event.type == "drop" then session.feedback:say_if_fails(dropped, session, event.path) end
      session.layout = arrange(session, canvas)
      event = crosshair.translate(session, event)
      session.is_gradual = event.type == "wheel" or event.repeated
      follow_drag(session, event)
      session.ui:input(event)
      session.ui:update(width, height, view.describer(session))
      session:commit()
      session.course:update(session)
    end
  end
end

return events
