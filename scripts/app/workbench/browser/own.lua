-- The browser's cards for the user's own sketches and their copies of bundled ones, with the buttons that go with them.

local Document = require "app.workbench.documents.document"
local code = require "app.sharing.code"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local markup = require "noisebox.text.markup"
local moving = require "app.workbench.documents.moving"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

---@class app.OwnCard
---@field home app.Home
---@field text string As it was last typed.
---@field is_copy boolean
---@field is_unsaved boolean

local own = {}

local DELETED, BUTTON, LONGEST_PREVIEWED = "Deleted sketches", 62, 1 << 19

---@param home app.Home
---@param original? string The path of the bundled script that it is a copy of.
---@return app.Card?
local function card_for(home, original)
  local saved, drafted = home.read(), Document.latest_draft(home)
  local text, name = drafted and drafted.text or saved, paths.stem(home.name)
  if not text or original and text == host.scripts.read(original) and not (drafted and saved) then
    return nil
  end
  local about = original and "Your own copy of " .. home.name or home.name
  local card = { name = name, path = original or home.path, about = markup.escape(about), is_known = true }
  card.own = { home = home, text = text, is_copy = original ~= nil, is_unsaved = drafted ~= nil }
  card.tried = drafted and drafted.running ~= nil or #text > LONGEST_PREVIEWED
  card.is_skipped = card.tried
  return card
end

---@param card app.Card
---@return table<string, string> texts By path.
function own.modules_of(card)
  local folder, texts = paths.folder(card.path), {}
  code.with_modules({ name = "", text = card.own.text }, function(name)
    local path = folder .. "/" .. name
    texts[path] = texts[path] or own_sketches.module_at(path, folder)
    return texts[path]
  end)
  return texts
end

---@return app.CardSection
function own.section()
  local section = { title = "Your sketches", kind = "example" }
  if not host.user_files then return section end -- as under render --workbench
  for _, name in ipairs(host.user_files.list(own_sketches.FOLDER)) do
    local home = paths.extension(name) == "lua" and homes.own(own_sketches.FOLDER .. "/" .. name)
    section[#section + 1] = home and card_for(home) or nil
  end
  local bundled = published.paths()
  for _, name in ipairs(tables.names(bundled)) do
    section[#section + 1] = card_for(homes.file(bundled[name]), bundled[name])
  end
  return section
end

---Makes a sketch among the user's own, and opens it in the editor.
---@param session app.Session
function own.start_sketch(session)
  if host.user_folder then
    session:edit(homes.unused("sketch").path)
  else
    session.feedback:say("There is no folder for your sketches, since HOME is not set.", true)
  end
end

---Moves a sketch's file, after closing it if it is in the editor.
---@param session app.Session
---@param home app.Home
---@param move fun(documents: app.Documents, home: app.Home, ...: any)
---@param ... any
function own.move(session, home, move, ...)
  if session.editing and session.editing.tabs[1].document.home.key == home.key then session:open(nil) end
  session.cards = nil
  session.feedback:say_if_fails(move, session.documents, home, ...)
end

---Call it before describing the card, which would otherwise take the clicks, and `draw_buttons` after.
---@param ui nb.Ui
---@param session app.Session
---@param card app.Card
---@param box number[] The card's.
---@return table[]
function own.buttons(ui, session, card, box)
  local home, x, y = card.own.home, box[1] + box[3] - BUTTON - 8, box[2] + box[4] - theme.row - 8
  local function button(label, place, help)
    local left = x - place * (BUTTON + 5)
    local state = ui:clickable(label .. " " .. home.key, left, y, BUTTON, theme.row, help)
    return { label = label, x = left, y = y, state = state }
  end
  local rename = not card.own.is_copy and button("Rename", 1)
  local delete = button("Delete", 0, "It can be restored, at the foot of this page")
  if rename and rename.state.clicked then
    session.renaming = home
    session:show_dialog "rename"
  elseif delete.state.clicked then
    own.move(session, home, function(documents)
      moving.delete(documents, home)
      session.sections[DELETED] = true
      session.feedback:say(("Deleted %s. It can be restored, at the foot of the browser."):format(home.name))
    end)
  end
  return { delete, rename or nil }
end

---@param canvas nb.Image
---@param buttons table[] From `own.buttons`.
function own.draw_buttons(canvas, buttons)
  for _, button in ipairs(buttons) do
    local is_lit = button.state.hovered or button.state.focused
    canvas:rect(
      button.x,
      button.y,
      BUTTON,
      theme.row,
      { fill = is_lit and theme.accent or theme.track, radius = 4 }
    )
    local style = {
      size = theme.small,
      fill = is_lit and theme.backdrop or theme.text,
      align = "center",
      anchor = "middle",
    }
    canvas:text(button.label, button.x + BUTTON / 2, button.y + theme.row / 2, style)
  end
end

---The section from which deleted sketches are restored.
---@param ui nb.Ui
---@param session app.Session
function own.deleted(ui, session)
  local memory = ui:remember "deleted sketches"
  if memory.cards ~= session.cards then
    memory.cards, memory.names = session.cards, moving.deleted()
  end
  if not (memory.names and memory.names[1]) then return end
  session.sections[DELETED] =
    ui:section(DELETED, session.sections[DELETED] or false, { note = tostring(#memory.names) })
  for _, name in ipairs(session.sections[DELETED] and memory.names or {}) do
    if ui:button("Restore " .. name) then
      session.cards = nil
      session.feedback:say_if_fails(function()
        session.feedback:say("Restored " .. moving.restore(session.documents, name).name)
      end)
    end
  end
end

return own
