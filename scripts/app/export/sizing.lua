-- Makes a sketch's exports at the number of samples that --resolution or an engine asks for.
local codecs = require("noisebox.native").support.codecs
local engines = require "noisebox.files.engines"
local fitting = require "noisebox.files.engines.fitting"
local images = require "noisebox.files.writing.images"
local items = require "app.export.items"
local relations = require "app.export.relations"
local resolution = require "noisebox.files.terrain.resolution"
local selection = require "app.export.selection"
local splat = require "noisebox.files.terrain.splat"
local status = require "app.status"
local tables = require "noisebox.core.tables"
local values = require "noisebox.sketch.values"

local sizing = {}

---A player of its own, so that the window's preview stays as it is.
---@param player Player
---@param samples integer
---@return Player
local function at_resolution(player, samples)
  local other = player:copy()
  status.refusing(other.set, other, "resolution", samples)
  return other
end

---@param item export.Item
---@param samples integer
---@param notes string[]
local function note_interpolation(item, samples, notes)
  local grid = items.grids(item)[1]
  if not grid or codecs.lattice_steps(grid) or math.max(grid:size()) >= samples then return end
  local note = "%s comes from '%s', so it is only interpolated; a parameter named resolution would add detail"
  notes[#notes + 1] = note:format(item.name, select(2, grid:field()))
end

---Applies --resolution by resampling, for a sketch with no parameter of that name. Exports that have an engine's
---layout are skipped, since saving resizes them.
---@param made export.Item[]
---@param samples integer
---@param notes string[]
local function resample(made, samples, notes)
  local any = false
  local function resized(grid)
    return resolution.resized(grid, resolution.size_for(grid, samples))
  end
  for _, item in ipairs(made) do
    note_interpolation(item, samples, notes)
    any = any or item.ground ~= nil or item.sampled ~= nil
    if item.sampled then
      item.thing = item.sampled(samples)
    elseif (item.kind == "image" or item.kind == "volume" or item.kind == "cubemap") and not item.ground then
      notes[#notes + 1] = item.name .. " keeps its size; a parameter named resolution could change it"
    elseif item.ground and item.kind ~= "points" and not item.layout then
      item.thing = item.kind == "splat" and splat.changed(item.thing, resized)
        or item.kind == "image" and images.resampled(item.thing, item.ground, resized)
        or resized(item.thing)
    end
  end
  if not any then status.refuse "--resolution needs a grid to resample, or a parameter named resolution" end
end

---Gives a layout to each export whose size the engine decides. A terrain's maps take the layout of its heights.
---@param made export.Item[]
---@param request export.Request
---@param side? integer
---@return layouts.Layout? first
local function lay_out(made, request, side)
  local first
  for _, item in ipairs(request.engine and made or {}) do
    if relations.suits_engine(item, request) then
      local leader = item.terrain or item
      -- Unity's masks need not have the size of its heights.
      if engines.named(request.engine).even_masks and not item.on_terrain then leader = item end
      local options = tables.merged(leader.options, request.options, { engine = request.engine })
      item.layout = status.refusing(fitting.layout, leader.ground, options, side)
      first = first or item.layout
    end
  end
  return first
end

---@param player Player
---@param request export.Request
---@param notes string[]
---@return export.Item[]
---@return Player source The one that made them.
function sizing.make(player, request, notes)
  local declared, asked = player.sketch.param.resolution, request.resolution
  if request.tiles then return selection.wanted(player, request, notes), player end
  if asked then status.refusing(resolution.check, asked) end
  if asked and declared and not request.engine then
    player = at_resolution(player, asked)
    return selection.wanted(player, request, notes), player
  end
  local made = selection.wanted(player, request, notes)
  local layout = lay_out(made, request, asked)
  local side = layout and math.max(table.unpack(layout.land)) or asked
  if asked and side ~= asked then
    local note = "%s cannot use %d samples along a side of this land, so it has %d"
    notes[#notes + 1] = note:format(engines.named(request.engine).title, asked, side)
  end
  local rebuilt = declared and side and (values.check(declared, side) and side or asked)
  if rebuilt and rebuilt ~= player.values.resolution then
    player = at_resolution(player, rebuilt)
    made = selection.wanted(player, request, {})
    lay_out(made, request, asked or side)
  elseif asked and not declared then
    resample(made, asked, notes)
  end
  return made, player
end

return sizing
