-- Runs a sketch at the settings that a visitor can reach, any of which may make it read another file.
local Player = require "noisebox.sketch.player"
local host = require "app.host"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

local trials = { PICTURE = { 160, 100 } }

local MOST_VALUES, SLIDER_PARTS, MOST_COMBINATIONS, MOST_MOMENTS = 100, 4, 256, 240

---@param param nb.Param
---@return any[] # All of them, or for a slider with too many, a few along it.
local function values_of(param)
  if param.kind == "toggle" then return { false, true } end
  local values, low, high = {}, param.min or -math.huge, param.max or math.huge
  if param.kind ~= "integer" and param.kind ~= "number" or high - low == math.huge then
    return param.choices or {}
  end
  local is_whole = param.kind == "integer"
  local parts = is_whole and high <= low + MOST_VALUES and high - low or SLIDER_PARTS
  for part = 0, parts do
    local value = math.min(high, low + (high - low) / math.max(parts, 1) * part)
    values[#values + 1] = is_whole and math.floor(value + 0.5) or value
  end
  return values
end

---Those of the presets, experiments, steps and their buttons.
---@param sketch nb.Sketch
---@return table[]
local function written_settings(sketch)
  local written = tables.map(sketch.presets, function(preset)
    return preset.values
  end)
  for _, holder in ipairs(tables.append(tables.merged(sketch.experiments), sketch.steps or {})) do
    written[#written + 1] = holder.set
    for _, try in ipairs(holder.try or {}) do
      written[#written + 1] = try.set
    end
  end
  return written
end

---Each parameter's values alone, and every combination of those that are not continuous, unless that is too many.
---@param sketch nb.Sketch
---@return table[]
local function chosen_settings(sketch)
  local alone, combined = {}, { {} }
  for _, param in ipairs(sketch.params) do
    local values, longer = param.group ~= "Camera" and not param.is_view and values_of(param) or {}, {}
    local is_combined = param.kind ~= "number" and #combined <= MOST_COMBINATIONS
    for _, value in ipairs(values) do
      alone[#alone + 1] = { [param.name] = value }
      for _, settings in ipairs(is_combined and combined or {}) do
        longer[#longer + 1] = tables.merged(settings, alone[#alone])
      end
    end
    combined = longer[1] and longer or combined
  end
  return tables.append(alone, #combined <= MOST_COMBINATIONS and combined or {})
end

---@param sketch nb.Sketch
---@param step integer
---@param settings table
---@param moments? integer How many to draw, over the sketch's duration.
local function try(sketch, step, settings, moments)
  host.renew_deadline()
  local player = Player.new(sketch)
  if sketch.steps then player:open_step(step) end
  player:apply(settings)
  for moment = 0, (moments or 1) - 1 do
    player:seek(moments and sketch.duration * (moment + 0.5) / moments or 0)
    player:picture(trials.PICTURE)
    host.renew_deadline()
    if not player:is_animated() then break end
  end
end

---A setting that fails here fails as plainly on the site.
---@param sketch nb.Sketch
function trials.run(sketch)
  local offered = tables.append(written_settings(sketch), chosen_settings(sketch))
  for step = 1, sketch.steps and #sketch.steps or 1 do
    for _, settings in ipairs(offered) do
      pcall(try, sketch, step, settings)
    end
    if sketch.duration then pcall(try, sketch, step, {}, MOST_MOMENTS) end
  end
end

---The files that its parameters name, by default or in a setting, whether or not a trial reads them.
---@param sketch nb.Sketch
---@param folder string The sketch's.
---@param opening? table The settings that the site opens with.
---@return string[] paths
function trials.files_named(sketch, folder, opening)
  local found = {}
  for _, settings in ipairs(tables.append(written_settings(sketch), { {}, opening })) do
    for _, param in ipairs(sketch.params) do
      local name = param.kind == "file" and (settings[param.name] or param.default)
      if type(name) == "string" and name ~= "" then
        found[paths.is_absolute(name) and name or folder .. "/" .. name] = true
      end
    end
  end
  return tables.names(found)
end

return trials
