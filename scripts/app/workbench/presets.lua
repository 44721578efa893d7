-- The "Presets" section: the sketch's own, and those that the user saves.

local native = require "noisebox.native"
local tables = require "noisebox.tables"
local user_presets = require "app.user_presets"

local presets = {}

---@type table<nb.Preset, table<string, any>>
local settings_by_preset = {}

---@param desk app.Desk
---@return nb.Preset[]
local function saved(desk)
  desk.saved_presets = desk.saved_presets or user_presets.list(desk.target.name)
  return desk.saved_presets
end

---@param desk app.Desk
---@return boolean
function presets.exist(desk)
  return desk.player.sketch.presets[1] ~= nil or saved(desk)[1] ~= nil
end

---A sketch's preset sets whatever any of its presets sets, and leaves the rest, such as the camera and the layers.
---@param sketch nb.Sketch
---@param preset nb.Preset
---@return table<string, any>
local function settings_of(sketch, preset)
  if settings_by_preset[preset] then return settings_by_preset[preset] end
  local settings = {}
  for _, other in ipairs(sketch.presets) do
    for name in pairs(other.values) do
      settings[name] = sketch.param[name].default
    end
  end
  settings_by_preset[preset] = tables.merged(settings, preset.values)
  return settings_by_preset[preset]
end

---Goes to exactly what was saved: every parameter, the step and the time. What no longer fits the sketch is left out.
---@param desk app.Desk
---@param preset { values: table, step?: integer, time?: number }
function presets.recall(desk, preset)
  local defaults = {}
  for _, param in ipairs(desk.player.sketch.params) do
    defaults[param.name] = param.default == nil and "" or param.default
  end
  desk:restore { step = preset.step or desk.player.step, values = tables.merged(defaults, preset.values) }
  desk:seek(preset.time or 0)
  if preset.time then desk.state.paused = true end
end

---@param desk app.Desk
---@param title string
local function save(desk, title)
  local player = desk.player
  local moment = { step = player.step, time = player:is_animated() and player.time or nil }
  local path = user_presets.save(desk.target.name, title, player:changed(), moment)
  desk.saved_presets = nil
  desk:say("Saved the preset " .. native.support.shown(path))
end

---@param desk app.Desk
---@param preset nb.Preset
local function delete(desk, preset)
  user_presets.delete(desk.target.name, preset)
  desk.saved_presets = nil
  desk:say(("Deleted the preset %s. Its settings are still on screen."):format(preset.title))
end

---@param desk app.Desk
---@param preset nb.Preset
---@return boolean
local function is_on_screen(desk, preset)
  local changed = tables.names(desk.player:changed())
  return #changed == #tables.names(preset.values) and desk:matches(preset.values)
end

---@param ui nb.Ui
---@param desk app.Desk
local function saving(ui, desk)
  local memory = ui:remember("saving")
  local asked = not memory.naming
    and ui:button("Save…", { quiet = true, help = "Keep what is on screen as a preset" })
  if not (asked or memory.naming) then return end
  local title, accepted = ui:entry("name", "", { focus = asked, hint = "A name, then Enter" })
  memory.naming = ui:remember("name").edit ~= nil
  if accepted and title ~= "" then desk:act(save, desk, title) end
end

---@param ui nb.Ui
---@param desk app.Desk
function presets.describe(ui, desk)
  local sketch, all, look, current = desk.player.sketch, {}, { labels = {}, help = {} }, nil
  for _, list in ipairs { sketch.presets, saved(desk) } do
    for _, preset in ipairs(list) do
      local own = list == sketch.presets
      all[#all + 1] = preset
      look.labels[#all] = preset.title
      look.help[#all] = preset.about or ("`--preset %s`"):format(preset.name)
      if own and desk:matches(settings_of(sketch, preset)) or not own and is_on_screen(desk, preset) then
        current = preset
      end
    end
  end
  local chosen, picked = ui:choice("preset", current, all, look)
  if chosen and picked and tables.index_of(sketch.presets, chosen) then
    desk:set(settings_of(sketch, chosen))
  elseif chosen and picked then
    presets.recall(desk, chosen)
  end
  saving(ui, desk)
  -- Only the one on screen, so that Save can always bring it back.
  if current and tables.index_of(saved(desk), current) then
    local style = { quiet = true, help = "Delete the saved preset that is lit" }
    if ui:button("Delete", style) then desk:act(delete, desk, current) end
  end
end

return presets
