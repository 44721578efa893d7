-- The presets that the user has saved: a folder for each sketch's name, under their own settings.
local host = require "app.host"
local paths = require "noisebox.core.paths"
local presets = require "noisebox.sketch.presets"
local support = require("noisebox.native").support

local user_presets = {}

local LONGEST_NAME = 60

---@param sketch_name string
---@return string
local function folder_of(sketch_name)
  return host.preset_folder .. "/" .. paths.valid_name(sketch_name)
end

---@param sketch_name string
---@return string[]
local function files_of(sketch_name)
  return host.preset_folder and paths.scripts_in(folder_of(sketch_name)) or {}
end

---One that cannot be read is left out with a warning, so that it does not hide the rest.
---@param sketch_name string
---@return nb.Preset[]
function user_presets.list(sketch_name)
  local list = {}
  for _, path in ipairs(files_of(sketch_name)) do
    local ok, preset = xpcall(presets.load, support.explain, path)
    if ok then
      list[#list + 1] = preset
    else
      host.write_error(("noisebox: a saved preset is left out: %s\n"):format(preset))
    end
  end
  return list
end

---Saves under a file name made from the title. Only a preset with the very same title is replaced.
---@param sketch_name string
---@param title string
---@param settings table<string, any>
---@param moment? { step: integer?, time: number? }
---@return string path
function user_presets.save(sketch_name, title, settings, moment)
  if not host.preset_folder then support.fail "there is nowhere to save presets, since HOME is not set" end
  local words = title:lower():gsub("[^%w\128-\255]+", "-"):gsub("^-", ""):gsub("-$", "")
  local stem = words == "" and "preset" or words:sub(1, (utf8.offset(words, LONGEST_NAME + 1) or 0) - 1)
  local base = folder_of(sketch_name) .. "/" .. paths.valid_name(stem)
  local path, number = base .. ".lua", 1
  while support.kind(path) do
    local ok, existing = pcall(presets.load, path)
    if ok and existing.title == title then break end
    number = number + 1
    path = ("%s-%d.lua"):format(base, number)
  end
  host.save_preset(path, presets.text(title, settings, moment))
  return path
end

---@param sketch_name string
---@param preset nb.Preset One from `list`.
function user_presets.delete(sketch_name, preset)
  for _, path in ipairs(files_of(sketch_name)) do
    if paths.stem(path) == preset.name then host.delete_preset(path) end
  end
end

return user_presets
