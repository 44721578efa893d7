-- The links whose sketches the user has changed and not kept. The changes are in drafts, which only the link opens, so
-- the link is stored too, and the browser lists it.

local Document = require "app.workbench.documents.document"
local guests = require "app.sharing.guest"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local link = require "app.sharing.link"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

local edited = {}

local FOLDER = "links"

---The guest whose link has been stored since it last had no changes.
---@type sharing.Guest?
local stored = nil

---@param guest? sharing.Guest The open one, if it has changes.
function edited.note(guest)
  if guest and guest ~= stored then
    local text = link.make(link.NO_SITE, { files = guest.files, edit = true })
    -- If this fails so does the draft, and that is reported.
    if text then host.user_files.write(("%s/%s.txt"):format(FOLDER, guest.id), text, true) end
  end
  stored = guest
end

---@param path string
---@return app.Draft?
local function draft_of(path)
  return Document.latest_draft(homes.file(path))
end

---The cards have no thumbnails, since that would run someone else's code unasked. A link whose changes have been kept
---or undone is forgotten.
---@return app.CardSection
function edited.section()
  local section = { title = "Sketches from links", kind = "example" }
  for _, name in ipairs(host.user_files and host.user_files.list(FOLDER) or {}) do
    local text = host.user_files.read(FOLDER .. "/" .. name) or ""
    local guest = guests.at((guests.follow(text)))
    if guest and (guest == stored or tables.find(guest.paths, draft_of)) then
      local card = { name = paths.stem(guest.path), path = guest.path, link = text }
      card.about = "Someone else's sketch, with changes of yours that you have yet to keep."
      card.is_known, card.tried, card.is_skipped = true, true, true
      section[#section + 1] = card
    elseif guest then
      host.user_files.remove(FOLDER .. "/" .. name)
    end
  end
  return section
end

return edited
