-- The box that renames one of the user's own sketches.

local dialog = require "app.workbench.dialogs.box"
local markup = require "noisebox.text.markup"
local moving = require "app.workbench.documents.moving"
local own = require "app.workbench.browser.own"
local paths = require "noisebox.core.paths"
local theme = require "noisebox.text.theme"

---@param ui nb.Ui
---@param session app.Session
return function(ui, session)
  local from, memory = assert(session.renaming), ui:remember "rename"
  local is_new = memory.home ~= from or not memory.is_open
  if is_new then
    memory.home, memory.is_open, memory.name, memory.problem = from, true, paths.stem(from.name), nil
  end
  local function finish()
    local to, problem = moving.home_named(memory.name)
    memory.problem = memory.name ~= paths.stem(from.name) and problem or nil
    if memory.problem then return end
    session:show_dialog(nil)
    if not to then return end
    own.move(session, from, function(documents)
      moving.rename(documents, from, to)
      session.feedback:say(("Renamed %s to %s"):format(from.name, to.name))
    end)
  end
  local function body()
    local is_return = ui.event and ui.event.type == "key" and ui.event.key == "return"
    local name, accepted = ui:entry("new name", memory.name, { focus = is_new or memory.is_refused })
    memory.name, memory.is_refused = name, nil
    if memory.problem then
      ui:text(markup.escape(memory.problem), { size = theme.small, color = theme.bad })
    end
    if ui:button("Rename", { selected = true }) or accepted and is_return then
      finish()
      memory.is_refused = memory.problem ~= nil
    end
  end
  dialog.describe(ui, session, { title = "Rename " .. from.name, width = 420, body = body })
  memory.is_open = session.dialog == "rename"
end
