-- The "Presets" section: the sketch's own, and those that the user saves.

local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local user_presets = require "app.user_presets"
local values = require "noisebox.sketch.values"

local presets = {}

local LAYERS = "Layers"

---What the saved presets are kept under. A link may give its sketch the name of any other.
---@param session app.Session
---@return string
local function shelf(session)
  local guest = session.target.guest
  return guest and "shared-" .. guest.id or session.target.name
end

---@param session app.Session
---@return nb.Preset[]
local function saved(session)
  session.saved_presets = session.saved_presets or user_presets.list(shelf(session))
  return session.saved_presets
end

---@param session app.Session
---@return boolean
function presets.exist(session)
  return session.sketch.presets[1] ~= nil or saved(session)[1] ~= nil
end

---A sketch's preset resets each group of parameters that any of its presets touches, but for layers and files.
---@param sketch app.Outline
---@param preset nb.Preset|{ settings: table? } Which remembers the result.
---@return table<string, any>
local function settings_of(sketch, preset)
  if preset.settings then return preset.settings end
  local settings, touched = {}, {}
  for _, other in ipairs(sketch.presets) do
    for name in pairs(other.values) do
      touched[sketch.param[name].group or ""] = true
    end
  end
  for _, param in ipairs(sketch.params) do
    if touched[param.group or ""] and param.group ~= LAYERS and param.kind ~= "file" then
      settings[param.name] = param.default
    end
  end
  preset.settings = tables.merged(settings, preset.values)
  return preset.settings
end

---Layers that are as some preset sets them go with it. Those that the user chose stay.
---@param session app.Session
---@param preset nb.Preset
local function choose(session, preset)
  local sketch = session.sketch
  session.settings:end_experiment()
  for _, other in ipairs(sketch.presets) do
    local layers, defaults = {}, {}
    for name, value in pairs(other.values) do
      if sketch.param[name].group == LAYERS then
        layers[name], defaults[name] = value, sketch.param[name].default
      end
    end
    if session.settings:matches(layers) then session.settings:set(defaults) end
  end
  session.settings:set(settings_of(sketch, preset))
end

---Parts what was saved into the values that differ from today's defaults, and the names of those that no longer fit.
---@param sketch app.Outline
---@param preset { values: table }
---@return table<string, any> changed
---@return string[] unfit
local function sifted(sketch, preset)
  local changed, unfit = {}, {}
  for name, value in pairs(preset.values) do
    local param = sketch.param[name]
    if not param or select(2, values.check(param, value)) then
      unfit[#unfit + 1] = tostring(name)
    elseif value ~= param.default then
      changed[name] = value
    end
  end
  return changed, unfit
end

---Goes to exactly what was saved: every parameter, the step and the time. What no longer fits the sketch is left out.
---@param session app.Session
---@param preset { values: table, step?: integer, time?: number }
function presets.recall(session, preset)
  local defaults = {}
  for _, param in ipairs(session.sketch.params) do
    defaults[param.name] = param.default == nil and "" or param.default
  end
  session.settings:restore {
    step = preset.step or session.settings.step,
    values = tables.merged(defaults, preset.values),
  }
  session.settings:seek(preset.time or 0)
  if preset.time then session.settings.paused = true end
  local _, unfit = sifted(session.sketch, preset)
  if unfit[1] then
    session.feedback:say(
      "These no longer fit the sketch, and were left out: " .. table.concat(unfit, ", "),
      true
    )
  end
end

---@param session app.Session
---@param title string
local function save(session, title)
  local settings = session.settings
  local moment = { step = settings.step, time = session.picture.facts.is_animated and settings.time or nil }
  local path = user_presets.save(shelf(session), title, settings:changed(), moment)
  session.saved_presets = nil
  session.feedback:say("Saved the preset " .. native.support.shown(path))
end

---@param session app.Session
---@param preset nb.Preset
local function delete(session, preset)
  user_presets.delete(shelf(session), preset)
  session.saved_presets = nil
  session.feedback:say(("Deleted the preset %s. Its settings are still on screen."):format(preset.title))
end

---@param session app.Session
---@param preset nb.Preset
---@return boolean
local function is_on_screen(session, preset)
  local wanted = sifted(session.sketch, preset)
  return #tables.names(session.settings:changed()) == #tables.names(wanted)
    and session.settings:matches(wanted)
end

---@param ui nb.Ui
---@param session app.Session
local function saving(ui, session)
  local memory = ui:remember("saving")
  local asked = not memory.naming
    and ui:button("Save…", { quiet = true, help = "Keep what is on screen as a preset" })
  if not (asked or memory.naming) then return end
  local title, accepted = ui:entry("name", "", { focus = asked, hint = "A name, then Enter" })
  memory.naming = ui:remember("name").edit ~= nil
  if accepted and title ~= "" then session.feedback:say_if_fails(save, session, title) end
end

---@param ui nb.Ui
---@param session app.Session
function presets.describe(ui, session)
  local sketch, all, look, current = session.sketch, {}, { labels = {}, help = {} }, nil
  for _, list in ipairs { sketch.presets, saved(session) } do
    for _, preset in ipairs(list) do
      local own = list == sketch.presets
      all[#all + 1] = preset
      look.labels[#all] = preset.title
      look.help[#all] = preset.about or ("`--preset %s`"):format(preset.name)
      if
        own and session.settings:matches(settings_of(sketch, preset))
        or not own and is_on_screen(session, preset)
      then
        current = preset
      end
    end
  end
  local chosen, picked = ui:choice("preset", current, all, look)
  if chosen and picked and tables.index_of(sketch.presets, chosen) then
    choose(session, chosen)
  elseif chosen and picked then
    presets.recall(session, chosen)
  end
  if session.is_embedded then return end -- where nothing is stored
  saving(ui, session)
  -- Only the one on screen, so that Save can always bring it back.
  if current and tables.index_of(saved(session), current) then
    local style = { quiet = true, help = "Delete the saved preset that is lit" }
    if ui:button("Delete", style) then session.feedback:say_if_fails(delete, session, current) end
  end
end

return presets
