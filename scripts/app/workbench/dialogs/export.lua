-- The Export box: writes the sketch's exports into a new folder, as `noisebox export` does, or shows its code.

local controls = require "app.workbench.panes.controls"
local dialog = require "app.workbench.dialogs.box"
local engines = require "noisebox.files.engines"
local markup = require "noisebox.text.markup"
local tables = require "noisebox.core.tables"
local tasks = require "app.workbench.state.tasks"
local theme = require "noisebox.text.theme"

local export = {}

local ENGINES = { false, table.unpack(engines.NAMES) }
local SIDES = { 513, 1025, 2049, 4097 }
local PAPERS = { "a5", "a4", "a3", "letter", "tabloid" }
local HATCHES, HATCH_LABELS = { false, 1, 0.4 }, { "Outlined", "Hatched", "Hatched closely" }
local ENGINE_LABELS = { "Any program" }
for _, name in ipairs(engines.NAMES) do
  table.insert(ENGINE_LABELS, engines.named(name).title)
end

---The sizes to offer, after false for the sketch's own. The chosen one moves to the nearest that the engine takes.
---@param job table
---@return (integer|false)[]
local function sides_for(job)
  local function fitted(side)
    return side and job.engine and not job.sides and engines.nearest_side(engines.named(job.engine), side)
      or side
  end
  job.resolution = fitted(job.resolution)
  local sides = { false, table.unpack(tables.map(job.sides or SIDES, fitted)) }
  if not tables.index_of(sides, job.resolution) then job.resolution = false end
  return sides
end

---@param ui nb.Ui
---@param job table
local function results(ui, job)
  ui:space(6)
  ui:card(function()
    for _, path in ipairs(job.paths) do
      ui:text(markup.escape(path), { size = theme.small, font = "mono" })
    end
    for _, note in ipairs(job.notes) do
      ui:text(markup.escape(note), { size = theme.small, color = theme.muted })
    end
  end)
end

---@param ui nb.Ui
---@param session app.Session
---@param job table
local function choices(ui, session, job)
  local names, heading = session.sketch.exports, { size = theme.small, color = theme.muted }
  if names[2] then
    ui:text("What", heading)
    local labels = { "Everything", table.unpack(tables.map(names, controls.title)) }
    job.only = ui:choice("what", job.only, { false, table.unpack(names) }, { labels = labels })
    ui:space(4)
  end
  ui:text("For", heading)
  job.engine = ui:choice("engine", job.engine, ENGINES, { labels = ENGINE_LABELS })
  local sides = sides_for(job)
  if sides[2] then
    ui:space(4)
    ui:text("Samples along a side", heading)
    job.resolution = ui:choice("resolution", job.resolution, sides, { labels = { "As shown" } })
  end
  ui:space(10)
  local label = job.is_under_way and "Exporting…" or "Export"
  local is_pressed = ui:button(label, { selected = true, disabled = not session:is_ready() })
    or ui:key "return"
  if is_pressed and session:is_ready() and not job.is_under_way then tasks.export(session, job) end
end

---@param ui nb.Ui
---@param session app.Session
---@param job app.Exporting
local function line_art(ui, session, job)
  local heading = { size = theme.small, color = theme.muted }
  ui:text "**Line art** for a pen plotter: an SVG with a layer for each colour."
  ui:space(4)
  ui:text("Paper", heading)
  job.paper = ui:choice("paper", job.paper or "a4", PAPERS, { labels = tables.map(PAPERS, controls.title) })
  ui:space(4)
  ui:text("Filled shapes", heading)
  job.hatch = ui:choice("hatch", job.hatch or false, HATCHES, { labels = HATCH_LABELS })
  ui:space(10)
  local is_alone = job.can_export == false
  local is_pressed = ui:button("Export SVG", { selected = is_alone, disabled = not session:is_ready() })
    or is_alone and ui:key "return"
  if is_pressed and session:is_ready() and not job.is_under_way then
    tasks.export(session, job, { only = "lines", options = { paper = job.paper, hatch = job.hatch or nil } })
  end
end

---Whether there is anything to export depends on what the sketch has drawn at the present settings.
---@param session app.Session
---@param exporting app.Exporting
local function ask_if_possible(session, exporting)
  if session.feedback.trouble or exporting.version == session.settings.version then return end
  exporting.version = session.settings.version
  local function done(result)
    exporting.can_export, exporting.can_plot, exporting.sides =
      result.can_export, result.can_plot, result.sides
  end
  session.client:ask { kind = "can_export", done = done, after_frame = true, overdue = function() end }
end

---@param ui nb.Ui
---@param session app.Session
function export.describe(ui, session)
  session.exporting = session.exporting or { only = false, engine = false, resolution = false }
  local job = assert(session.exporting)
  local function tab(label, help, shows_code)
    local function run()
      job.shows_code = shows_code
    end
    return { label = label, help = help, selected = job.shows_code == shows_code, run = run }
  end
  local tabs = {
    tab("Files", "Heights, meshes, pictures and line art", nil),
    tab("Code", "The field as source code, for a game or a shader (Ctrl+E)", true),
  }
  local page = job.shows_code and require "app.workbench.dialogs.export_code"
  if not page then ask_if_possible(session, job) end
  local function body()
    if ui:key "ctrl+e" then job.shows_code = not job.shows_code or nil end
    if page then return page.describe(ui, session) end
    if job.can_export ~= false then
      choices(ui, session, job)
      if job.can_plot then ui:space(16) end
    elseif not job.can_plot then
      ui:text "This sketch has no heights, mesh or `exports`. **Save picture** and **Record** keep what it draws."
    end
    if job.can_plot then line_art(ui, session, job) end
    if job.result then results(ui, job.result) end
  end
  dialog.describe(
    ui,
    session,
    { title = "Export", width = page and page.WIDTH or 520, body = body, buttons = tabs }
  )
end

return export
