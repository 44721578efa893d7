-- The box that stands in the way of losing text which could not be written anywhere.

local banners = require "app.workbench.documents.banners"
local dialog = require "app.workbench.dialogs.box"
local host = require "app.host"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local own_sketches = require "app.own_sketches"
local theme = require "noisebox.text.theme"

local unsaved = {}

---@param document app.Document
---@return boolean
local function is_at_risk(document)
  return document:is_at_risk()
end

---Ends the program, unless that would lose text. Unsaved changes wait in their drafts for the next time.
---@param session app.Session
function unsaved.quit(session)
  session.documents:finish()
  if session.documents:those(is_at_risk)[1] then
    session:show_dialog "unsaved"
    return
  end
  for _, document in
    ipairs(session.documents:those(function(document)
      return document:is_unsaved()
    end))
  do
    local home = document.home
    local shown = own_sketches.name_of(home.path) and home.name or native.support.shown(home.path)
    -- Standard output may be what cannot be written, and that must not keep the window open.
    pcall(host.write, ("The unsaved changes to %s are kept, and come back when you edit it.\n"):format(shown))
  end
  host.quit()
end

---@param ui nb.Ui
---@param session app.Session
function unsaved.describe(ui, session)
  local documents = session.documents:those(is_at_risk)
  local function body()
    for _, document in ipairs(documents) do
      banners.failure(ui, session, document)
      if document.notice then
        ui:text(markup.escape(document.notice), { size = theme.size, color = theme.good })
      end
      ui:space(14)
    end
    if not documents[1] then ui:text "Everything has now been written." end
    if ui:button "Go back" then session:show_dialog(nil) end
    if ui:button(documents[1] and "Quit all the same" or "Quit") then host.quit() end
  end
  dialog.describe(ui, session, { title = "Text that is not saved", width = 560, body = body })
end

---Keeps warning of text that is at risk while its editor is out of sight.
---@param ui nb.Ui
---@param session app.Session
---@param over number[]
function unsaved.warn(ui, session, over)
  local editing = session.editing
  local shown = editing and editing.is_open and editing.tab or session.course.exercise
  local in_sight = shown and not session.browsing and shown.document
  local document = session.documents:those(function(document)
    return document ~= in_sight and document:is_at_risk()
  end)[1]
  if not document or session.dialog then return end
  local box = { over[1], over[2], over[3], over[4] }
  local memory = ui:remember "at risk"
  ui:layer({ over[1], over[2], over[3], memory.height or 0 }, function()
    banners.strip(ui, "at risk strip", box, theme.bad, function()
      banners.failure(ui, session, document)
    end)
    memory.height = over[4] - box[4]
  end)
end

return unsaved
