-- A sketch's experiments: the strip of buttons over the picture, and the card of the one that is under way.

local catalog = require "noisebox.sketch.catalog"
local controls = require "app.workbench.panes.controls"
local markup = require "noisebox.text.markup"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

local experiments = { HEIGHT = 38 }

local HEADING, MARGIN, PADDING = "What to try", 18, 22

---@param session app.Session
---@return nb.Experiment?
local function under_way(session)
  local running = session.settings.experiment
  return running and session.sketch.experiments[running.number]
end

---@param session app.Session
---@param number integer
local function start(session, number)
  session.settings:start_experiment(number)
  if not session.layout.panel then session.panes.panel = true end
  session.unfolded = HEADING
end

---The strip. With too little room the heading goes, and then the buttons shrink.
---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function experiments.describe(ui, session, box)
  local x, y, width, height = table.unpack(box)
  ui.canvas:rect(x, y, width, height, { fill = theme.panel })
  local list, widths, needed = session.sketch.experiments, {}, 0
  for number, experiment in ipairs(list) do
    widths[number] = math.ceil(rich.width(experiment.title, theme.small, "bold")) + PADDING + theme.gap
    needed = needed + widths[number]
  end
  local left, room = x + MARGIN, width - 2 * MARGIN
  local heading = math.ceil(rich.width(HEADING, theme.size, "bold")) + 14
  if needed + heading <= room then
    local style = { size = theme.size, font = "bold", fill = theme.bright, anchor = "middle" }
    ui.canvas:text(HEADING, left, y + height / 2, style)
    left = left + heading
  end
  for number, experiment in ipairs(list) do
    local is_on, pitch =
      experiment == under_way(session), math.floor(widths[number] * math.min(1, room / needed))
    local style = { box = { left, y + (height - theme.row) // 2, math.max(1, pitch - theme.gap), theme.row } }
    style.selected = is_on
    if ui:button(experiment.title, style) then
      if is_on then
        session.settings:end_experiment()
      else
        start(session, number)
      end
    end
    left = left + pitch
  end
end

---Buttons that set the same parameters are alternatives, and share a row.
---@param ui nb.Ui
---@param settings app.Settings
---@param tries nb.StepTry[]
local function comparisons(ui, settings, tries)
  local row
  for _, try in ipairs(tries) do
    local names = table.concat(tables.names(try.set), " ")
    if names ~= row then ui:space() end
    row = names
    if ui:button(try.label, { selected = settings:matches(try.set) }) then settings:set(try.set) end
  end
  ui:space()
end

---The top of the panel.
---@param ui nb.Ui
---@param session app.Session
---@return string? lesson The path of one that the user has asked for.
function experiments.card(ui, session)
  local experiment = under_way(session)
  if not experiment then return nil end
  if session.unfolded == HEADING then ui:scroll_to(0) end
  ui:text(
    markup.escape(experiment.title),
    { size = 17, font = "bold", color = theme.bright, line_height = 1.2 }
  )
  if experiment.text then ui:text(experiment.text, { size = theme.size }) end
  ui:space(4)
  comparisons(ui, session.settings, experiment.try)
  local params = {}
  for index, name in ipairs(experiment.controls) do
    params[index] = session.sketch.param[name]
  end
  local scope = ui.area.scope
  ui.area.scope = scope .. "/experiment" -- or typing in a slider would also open its twin in the panel
  controls.list(ui, session, params)
  ui.area.scope = scope
  ui:space(10)
  if ui:button("Go back", { help = "To your own settings" }) then session.settings:end_experiment() end
  local wants_lesson = experiment.lesson
    and ui:button("Open the lesson", { help = "It goes through this step by step" })
  ui:space(8)
  ui:rule()
  return wants_lesson and catalog.paths()[experiment.lesson] or nil
end

return experiments
