-- Gives heights, and the maps that lie on them, the number of samples that an engine wants.
local edges = require "noisebox.files.terrain.edges"
local engines = require "noisebox.files.engines"
local resolution = require "noisebox.files.terrain.resolution"
local scale = require "noisebox.files.terrain.scale"
local support = require("noisebox.native").support

local fitting = {}

---@param grid nb.Grid
---@param job files.Job|nb.SaveOptions It names an engine.
---@param side? integer The samples that were asked for along the longer side. Default: near the grid's own.
---@param counts? integer[] Tiles, for an engine that lays them side by side.
---@return layouts.Layout
function fitting.layout(grid, job, side, counts)
  local engine, own = engines.named(job.engine --[[@as string]]), math.max(grid:size())
  side = side or counts and own or engines.nearest_side(engine, own)
  if engine.layout then
    return engine.layout(
      side,
      counts or { 1, 1 },
      scale.times({ scale.sides(grid) }, (scale.factors(grid, job)))
    )
  elseif engines.nearest_side(engine, side) ~= side then
    local sizes = table.concat(engine.sizes, ", ")
    support.fail(("%s takes %s samples along a side, not %d"):format(engine.title, sizes, side))
  end
  return { land = { side, side }, file = { side, side } }
end

---Resamples a grid for the job's engine, if it has one, and leaves the layout that was used in the job.
---@param grid nb.Grid
---@param job files.Job
---@param is_map? boolean It lies on the terrain, as a mask or a texture does.
---@return nb.Grid
function fitting.fitted(grid, job, is_map)
  if not job.engine or job.keep_size then return grid end
  local layout = job.layout or fitting.layout(grid, job)
  job.layout = layout
  local size = job.tile and layout.file or layout.land
  if
    is_map and engines.named(job.engine --[[@as string]]).even_masks
  then
    return edges.shared(grid, { size[1] - 1, size[2] - 1 })
  end
  -- Regions share no samples.
  local resize = layout.region and resolution.resized or edges.shared
  return edges.padded(resize(grid, size), layout.file)
end

---@param mask nb.Grid
---@param job files.Job
---@return nb.Grid
function fitting.mask(mask, job)
  local fitted = fitting.fitted(mask, job, true)
  -- Interpolation overshoots at a mask's edges.
  return fitted ~= mask and not job.range and fitted:max(0):min(1) or fitted
end

---What to enter in the importer for heights that have been fitted.
---@param grid nb.Grid
---@param job files.Job
---@param across number Metres in a unit of its extent.
---@param range? number[] In metres.
---@return [string, string][]
function fitting.settings(grid, job, across, range)
  local layout, size, sides = assert(job.layout), { grid:size() }, { scale.sides(grid) }
  if not job.tile and (layout.land[1] < size[1] or layout.land[2] < size[2]) then
    local note = "the land takes %d x %d of the %d x %d samples; its east and south edges go on over the rest"
    job.notes[#job.notes + 1] = note:format(layout.land[1], layout.land[2], size[1], size[2])
  end
  return engines.named(job.engine --[[@as string]]).settings {
    size = size,
    cell = { across * sides[1] / (size[1] - 1), across * sides[2] / (size[2] - 1) },
    range = range or {},
    format = job.format,
    layout = layout,
    is_tile = job.tile ~= nil,
  }
end

return fitting
