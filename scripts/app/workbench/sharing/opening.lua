-- Opens what a link holds, however it came: as the page's address, on the command line, or pasted.

local Editing = require "app.workbench.code.editing"
local guests = require "app.sharing.guest"
local host = require "app.host"
local link = require "app.sharing.link"

---The link that the open sketch came by.
---@class app.Arrival
---@field path string
---@field fragment? string
---@field step? integer

local opening = {}

---@param session app.Session
---@param problem? string
function opening.refuse(session, problem)
  session.link_problem = problem
  session:show_dialog "bad_link"
  host.write_error(("noisebox: This link cannot be opened. %s\n"):format(problem))
end

---@param session app.Session
---@param path string
---@param found sharing.Link
---@param keeps_settings? boolean Those that the visitor has changed since they first followed it.
function opening.show(session, path, found, keeps_settings)
  local bookmark = { snapshot = { step = found.step, values = found.values or {} }, time = found.time or 0 }
  bookmark.is_from_link = true
  if not (session.target and session.target.path == path) then session:open(path) end
  if keeps_settings and (session.settings or session.left[path]) then
    bookmark = nil
  elseif session.settings then
    session:go_to(bookmark)
  end
  session.left[path] = bookmark or session.left[path]
  session.arrival = { path = path, fragment = found.fragment, step = found.step }
  if found.is_mended then session.feedback:say "The link had stray characters in it, which were left out." end
end

---@param session app.Session
---@param text string
function opening.follow(session, text)
  local path, found, problem = guests.follow(text)
  if not (found and path) then
    opening.refuse(session, problem)
    return
  end
  opening.show(session, path, found)
  session:browse(false)
  if found.edit then Editing.show(session) end
end

---A browser gives the clipboard only after asking, and then pastes by itself.
---@param session app.Session
function opening.paste(session)
  session:show_dialog(nil)
  local text = session.ui.clipboard()
  local from = text:find "https?://" or text:find(link.NO_SITE, 1, true)
  if from then
    opening.follow(session, text:sub(from))
  elseif text ~= "" or not host.page then
    session.feedback:say("The clipboard holds no link to a sketch.", true)
  end
end

return opening
