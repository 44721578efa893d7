-- The "Model check" section: opening it runs a model's checks.

local figures = require "app.workbench.panes.figures"
local markup = require "noisebox.text.markup"
local tasks = require "app.workbench.state.tasks"
local theme = require "noisebox.text.theme"

local model_check = { TITLE = tasks.MODEL_CHECK }

---@param session app.Session
---@return boolean
local function is_stale(session)
  return session.model_check.fingerprint ~= session.settings:fingerprint()
end

---@param session app.Session
---@return nb.SectionOptions?
function model_check.summary(session)
  local run, passed = session.model_check, 0
  if not (run and run.names) then return nil end
  for _, result in ipairs(run.results) do
    passed = passed + (result.ok and 1 or 0)
  end
  local color = passed < #run.results and theme.bad or passed == #run.names and theme.good or nil
  return {
    note = ("%d of %d"):format(passed, #run.names),
    note_color = not is_stale(session) and color or nil,
  }
end

---@param ui nb.Ui
---@param session app.Session
function model_check.describe(ui, session)
  if not session.model_check or ui:button("Run again", { selected = is_stale(session) }) then
    session.model_check = { results = {}, fingerprint = session.settings:fingerprint() }
  end
  local run = assert(session.model_check)
  if session.unfolded == model_check.TITLE and not run.names then run.follows = true end
  if ui.event and ui.event.type == "wheel" then run.follows = false end
  if is_stale(session) then
    ui:text("The settings have changed since.", { size = theme.small, color = theme.muted })
  end
  for index, name in ipairs(run.names or {}) do
    local result = run.results[index]
    ui:card(function()
      local color = not result and theme.muted or result.ok and theme.good or theme.bad
      ui:text(markup.escape(name), { size = theme.small, font = "bold", color = color, line_height = 1.35 })
      if result then figures.describe(ui, result, "all") end
    end)
  end
end

return model_check
