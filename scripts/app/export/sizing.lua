-- Makes a sketch's exports at the number of samples that --resolution or an engine asks for.
local engines = require "noisebox.files.engines"
local items = require "app.export.items"
local pictures = require "noisebox.files.pictures"
local scale = require "noisebox.files.scale"
local splat = require "noisebox.files.splat"
local status = require "app.status"
local values = require "noisebox.values"

local sizing = {}

---A player of its own, so that the window's preview stays as it is.
---@param player Player
---@param resolution integer
---@return Player
local function at_resolution(player, resolution)
  local other = player:copy()
  status.refusing(other.set, other, "resolution", resolution)
  return other
end

---The first grid whose size an engine has a say in.
---@param made export.Item[]
---@return nb.Grid?
local function terrain_among(made)
  for _, item in ipairs(made) do
    local grid = item.kind == "grid" and item.thing or item.kind == "splat" and item.thing.masks[1]
    if grid and item.options.engine ~= false then return grid end
  end
end

---@param grid nb.Grid
---@param name string
---@param resolution integer
---@param notes string[]
---@return nb.Grid
local function resampled(grid, name, resolution, notes)
  local field, step = grid:field()
  if not field and math.max(grid:size()) < resolution then
    local note =
      "%s comes from '%s', so it is only interpolated; a parameter named resolution would add detail"
    notes[#notes + 1] = note:format(name, step)
  end
  return scale.resized(grid, scale.size_for(grid, resolution))
end

---Meets --resolution for a sketch that has no such parameter.
---@param made export.Item[]
---@param resolution integer
---@param notes string[]
local function resample(made, resolution, notes)
  local any = false
  for _, item in ipairs(made) do
    local normals = item.kind == "image" and pictures.recipe(item.thing)
    if item.kind == "splat" then
      item.thing, any = splat.resized(item.thing, resolution), true
    elseif item.kind == "grid" then
      item.thing, any = resampled(item.thing, item.name, resolution, notes), true
    elseif normals then
      local grid = resampled(normals.grid, item.name, resolution, notes)
      item.thing, any = pictures.normal_map(grid, normals.options), true
    elseif item.kind == "image" then
      notes[#notes + 1] = item.name .. " keeps its size; a parameter named resolution could change it"
    end
  end
  if not any then status.refuse "--resolution needs a grid to resample, or a parameter named resolution" end
end

---@param player Player
---@param request export.Request
---@param notes string[]
---@return export.Item[]
---@return Player source The one that made them.
function sizing.make(player, request, notes)
  local declared, engine = player.sketch.param.resolution, request.engine and engines.named(request.engine)
  if request.tiles then return items.wanted(player, request, notes), player end
  if request.resolution then
    status.refusing(scale.check_resolution, request.resolution)
    if declared then player = at_resolution(player, request.resolution) end
  end
  local made = items.wanted(player, request, notes)
  local terrain = engine and terrain_among(made)
  if request.resolution then
    if terrain then status.refusing(engines.check_side, engine, request.resolution) end
    if not declared then resample(made, request.resolution, notes) end
  elseif engine and terrain and declared then
    local own = math.max(terrain:size())
    local wanted = engines.nearest_side(engine, own)
    if wanted ~= own and values.check(declared, wanted) then
      player = at_resolution(player, wanted)
      made = items.wanted(player, request, {})
    end
  end
  return made, player
end

return sizing
