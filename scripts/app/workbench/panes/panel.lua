-- The panel on the right: a folding section for each group of parameters, and for the checks and the science.

local controls = require "app.workbench.panes.controls"
local experiments = require "app.workbench.panes.experiments"
local model_check = require "app.workbench.panes.model_check"
local presets = require "app.workbench.panes.presets"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"
local trimming = require "app.workbench.state.trimming"

local panel = {}

local OPEN_AT_FIRST = 4 -- groups

---In a lesson, only the parameters that this step uses are listed.
---@param session app.Session
---@return { title: string, params: nb.Param[] }[]
local function groups_of(session)
  local groups, named, sketch, count = {}, {}, session.sketch, 0
  for _, param in ipairs(sketch.params) do
    local title = param.group or "Parameters"
    local is_used = not sketch.steps or session.feedback.trouble or session.picture.facts.read[param.name]
    if title == "Camera" then is_used = session.picture:has_camera() or param.name:sub(1, 7) ~= "camera_" end
    if is_used and not param.hidden and count < trimming.LONGEST_LIST then
      count = count + 1
      if not named[title] then
        named[title] = { title = title, params = {} }
        groups[#groups + 1] = named[title]
      end
      table.insert(named[title].params, param)
    end
  end
  local view = tables.map(session.picture.frame.controls or {}, function(control)
    return tables.merged(sketch.param[control.name], control)
  end)
  if view[1] then table.insert(groups, 1, { title = "View", params = view }) end
  return groups
end

---@param ui nb.Ui
---@param session app.Session
---@param title string
---@param open_at_first boolean
---@param body function
---@param note? nb.SectionOptions
local function section(ui, session, title, open_at_first, body, note)
  local open = session.sections[title]
  if open == nil then open = open_at_first end
  if title ~= "Presets" then ui:rule() end
  ui:into_view(open and session.unfolded == title, function()
    local now_open, changed = ui:section(title, open, note)
    if changed then
      session.sections[title], session.unfolded = now_open, title
    end
    if not open then return end
    ui:space(2)
    body(ui, session)
  end)
end

---@param ui nb.Ui
---@param session app.Session
local function camera_positions(ui, session)
  local cameras, titles, current = session.sketch.cameras, {}, nil
  for index, camera in ipairs(cameras) do
    titles[index] = camera.title
    if not current and session.settings:matches(session.settings:camera_at(camera.values)) then
      current = camera.title
    end
  end
  local chosen, picked = ui:choice("position", current, titles)
  for _, camera in ipairs(picked and cameras or {}) do
    if camera.title == chosen then session.settings:set(session.settings:camera_at(camera.values)) end
  end
  if ui:button("Reset", { help = "Put the camera back (0)" }) then
    session.settings:set(session.settings:camera_at {})
  end
  ui:space()
end

---@param ui nb.Ui
---@param parts nb.SciencePart[]
local function science(ui, parts)
  for _, part in ipairs(parts) do
    if part.heading then
      ui:space(4)
      ui:text(part.heading, { size = theme.size, font = "bold", color = theme.bright })
    end
    if part.text then ui:text(part.text, { size = theme.size }) end
    if part.equation then ui:equation(part.equation) end
  end
end

---@param ui nb.Ui
---@param session app.Session
local function contents(ui, session)
  section(ui, session, "Presets", presets.exist(session), presets.describe)
  for number, group in ipairs(groups_of(session)) do
    local is_camera = group.title == "Camera" and session.picture:has_camera()
    section(ui, session, group.title, number <= OPEN_AT_FIRST and not is_camera, function()
      if is_camera then camera_positions(ui, session) end
      controls.list(ui, session, group.params, group.title)
    end)
  end
  local frame = session.picture.frame
  if frame.has_checks then
    section(ui, session, model_check.TITLE, false, model_check.describe, model_check.summary(session))
  end
  if frame.science then
    section(ui, session, "The science", false, function()
      science(ui, frame.science)
    end)
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function panel.describe(ui, session, box)
  local lesson
  ui:panel("controls", box, function()
    lesson = experiments.card(ui, session)
    contents(ui, session)
  end, { padding = 18 })
  ui.canvas:rect(box[1], box[2], 1, box[4], { fill = theme.rule })
  if lesson then session:open(lesson) end
end

return panel
