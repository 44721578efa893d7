-- The numbers of samples along a side that the Export dialog offers for a sketch.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local view_params = require "noisebox.sketch.view_params"

local export_sides = {}

local SIDES = {
  volume = { 32, 64, 128, 256 },
  cubemap = { 256, 512, 1024, 2048 },
  ["color field"] = { 512, 1024, 2048, 4096 },
}

---As far as can be told without making the exports. One that a function makes is `false`.
---@param player Player
---@return any[]
local function likely_exports(player)
  local model, names = player:model(), tables.names(player.sketch.exports or {})
  if not names[1] then return { (player.shown or {}).samples or model or false } end
  return tables.map(names, function(name)
    return type(model) == "table" and rawget(model, name) or false
  end)
end

---@param player Player
---@return integer[]? sides Empty if nothing can change its size, and nil if those of terrain will do.
function export_sides.offered(player)
  local declared, shown = player.sketch.param.resolution, player.shown or {}
  if declared then return declared.choices end
  local is_solid = shown.kind == "field"
    and shown.scene
    and view_params.get(player.values, "view_as") ~= "map"
  if is_solid and not next(player.sketch.exports or {}) then return SIDES.volume end
  local offered = {}
  for _, thing in ipairs(likely_exports(player)) do
    local kind = native.type(thing)
    if not SIDES[kind] and kind ~= "mesh" then return nil end
    local can_resample = kind == "color field" or kind ~= "mesh" and thing:field()
    offered = can_resample and SIDES[kind] or offered
  end
  return offered
end

return export_sides
