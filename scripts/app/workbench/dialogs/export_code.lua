-- The Export box's page for code: the choices on the left, and the code beside them.

local ExportedCode = require "app.workbench.state.exported_code"
local controls = require "app.workbench.panes.controls"
local highlighting = require "noisebox.text.highlighting"
local languages = require "noisebox.code.languages"
local markup = require "noisebox.text.markup"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

local page = { WIDTH = 1200 }

local COLUMN, GAP, TALLEST, AROUND, FOOT = 232, 14, 760, 140, 110
local PADDING, PITCH, LARGEST, SMALLEST, COLUMNS = 12, 16, 12, 10, 110
local HEADING = { size = theme.small, color = theme.muted }
local TITLES = tables.map(languages.ALL, function(language)
  return language.title
end)

---@param text string
---@return string?
---@return string?
local function parse_name(text)
  local name = text:match "^%s*(.-)%s*$"
  if name == "" or #name > 60 then return nil, "A name has 1 to 60 letters." end
  return name
end

---@param ui nb.Ui
---@param code app.ExportedCode
local function choices(ui, code)
  local chosen, offered = code.choices, code.offered or { fields = {}, params = {} }
  ui:text("Language", HEADING)
  chosen.language = ui:choice("language", chosen.language, languages.NAMES, { labels = TITLES })
  ui:space(4)
  ui:text("Name", HEADING)
  local name, accepted = ui:entry("name", chosen.name, { parse = parse_name })
  if accepted then chosen.name = name end
  if offered.fields[2] then
    ui:space(4)
    ui:text("Field", HEADING)
    local labels = tables.map(offered.fields, controls.title)
    chosen.field = ui:choice("field", chosen.field, offered.fields, { labels = labels })
  end
  if not offered.params[1] then return end
  ui:space(4)
  ui:text("Set at run time", HEADING)
  for _, param in ipairs(offered.params) do
    local is_input, changed = ui:toggle(controls.title(param), tables.index_of(chosen.inputs, param) ~= nil)
    if changed then code:set_input(param, is_input) end
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param code app.ExportedCode
local function actions(ui, session, code)
  local is_ready = code.text ~= nil and code:is_current(session)
  local copying = { selected = true, disabled = not is_ready }
  if (ui:button("Copy", copying) or ui:key "ctrl+c") and is_ready then code:copy(session) end
  local saving = { disabled = not is_ready or code.is_saving }
  if (ui:button("Save", saving) or ui:key "ctrl+s") and not saving.disabled then code:save(session) end
  ui:space(2)
  local outcome = code.outcome or not code:is_current(session) and "Making the code…"
  if outcome then
    ui:text(
      markup.escape(outcome),
      { size = theme.small, color = code.outcome and theme.good or theme.muted }
    )
  end
  for _, note in ipairs(is_ready and code.notes or {}) do
    ui:text(markup.escape(note), { size = theme.small, color = theme.warning })
  end
end

---Only the rows that are in sight are coloured and drawn, so a long file costs no more than a short one.
---@param ui nb.Ui
---@param text string
---@param box number[]
local function listing(ui, text, box)
  local size = math.max(SMALLEST, math.min(LARGEST, ui:room() / COLUMNS / rich.width("0", 1, "mono")))
  local columns, memory = math.floor(ui:room() / rich.width("0", size, "mono") + 0.01), ui:remember "rows"
  if memory.text ~= text or memory.columns ~= columns then
    memory.text, memory.columns, memory.rows = text, columns, highlighting.cut(text, columns)
  end
  local rows = memory.rows
  local x, y = ui:place(#rows * PITCH)
  local first = math.max(1, math.floor((box[2] - y) / PITCH))
  for number = first, math.min(#rows, first + math.floor(box[4] / PITCH) + 2) do
    highlighting.draw(
      ui.canvas,
      highlighting.in_any_language(rows[number]),
      x,
      y + (number - 0.5) * PITCH,
      size
    )
  end
end

---@param ui nb.Ui
---@param session app.Session
function page.describe(ui, session)
  local exporting = assert(session.exporting)
  local code = exporting.code or ExportedCode.new(session.target.name)
  exporting.code = code
  local x, y, width, height = ui:place(math.max(2 * FOOT, math.min(TALLEST, ui.height - AROUND)))
  local box = { x + COLUMN + GAP, y, math.max(1, width - COLUMN - GAP), height }
  ui:panel("source", box, function()
    if code.problem then
      for line in code.problem:gmatch "[^\n]+" do
        ui:text(markup.escape(line), { color = theme.bad })
      end
    elseif code.text then
      listing(ui, code.text, box)
    end
  end, { color = theme.backdrop, padding = PADDING, radius = theme.radius, keys = not ui.focus })
  ui:panel("choices", { x - 4, y - 4, COLUMN + 8, height - FOOT }, function()
    choices(ui, code)
  end, { padding = 4 })
  ui:panel("actions", { x - 4, y + height - FOOT + 4, COLUMN + 8, FOOT }, function()
    actions(ui, session, code)
  end, { padding = 4 })
  code:update(session)
end

return page
