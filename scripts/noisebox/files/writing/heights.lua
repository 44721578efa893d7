-- What every format for heights does before it writes: checks the grid, fits it to an engine, and scales it.
local companions = require "noisebox.files.writing.companions"
local engines = require "noisebox.files.engines"
local fitting = require "noisebox.files.engines.fitting"
local native = require "noisebox.native"
local ranges = require "noisebox.files.terrain.ranges"
local scale = require "noisebox.files.terrain.scale"
local tables = require "noisebox.core.tables"
local support = native.support
local codecs = support.codecs

local heights = {}

local FEW_LEVELS = 256

---Warns of a --range so much wider than the heights that it was probably meant as --height.
---@param grid nb.Grid
---@param range number[]
---@param job files.Job
local function note_few_levels(grid, range, job)
  local stats = grid:stats()
  local levels = 65535 * (stats.max - stats.min) / (range[2] - range[1])
  if levels == 0 or levels >= FEW_LEVELS then return end
  local message =
    "the heights, %.6g to %.6g, fill only %d of the range's levels; --height scales them instead"
  job.notes[#job.notes + 1] = message:format(stats.min, stats.max, math.ceil(levels))
end

---@param grid any A grid, or a volume or cube map of one channel.
---@param job files.Job
---@param fitted any The one that is saved.
---@return number[]
function heights.choose_range(grid, job, fitted)
  local range, reason = ranges.known(grid, job)
  if range and job.range and job.lenient and not job.tile and native.type(grid) == "grid" then
    note_few_levels(grid, range, job)
  end
  if range then return range end
  if job.swept then
    local advice = "the files of a sweep must share one, so give it, as in --range %s,%s"
    support.fail(reason .. "; " .. advice:format(ranges.suggestion(grid)))
  elseif not job.lenient then
    local advice = "give one, as in save(path, { range = { %s, %s } })"
    support.fail(reason .. "; " .. advice:format(ranges.suggestion(grid)))
  end
  -- `height` spans the extremes from before the fitting, since placed points are scaled by those too.
  range = ranges.extremes(job.height and grid or fitted)
  job.notes[#job.notes + 1] = ("%s, so the levels span its own extremes, %.7g to %.7g"):format(
    reason,
    range[1],
    range[2]
  )
  return range
end

---@param grid nb.Grid
---@param job files.Job
local function check(grid, job)
  local engine = job.engine and not job.mask and engines.named(job.engine)
  if engine and not tables.index_of(engine.formats, job.format) then
    support.fail(
      ("%s takes heights as .%s, not .%s"):format(
        engine.title,
        table.concat(engine.formats, " or ."),
        job.format
      )
    )
  elseif job.record.holds == "levels" then
    codecs.refuse_voids(grid, ("which a .%s file cannot hold"):format(job.format))
  elseif not (job.voids or job.record.is_map) then
    codecs.refuse_voids(grid, "which is saved only with voids = true")
  end
end

---An export's voids are filled for an engine, whose terrain has a height everywhere, and otherwise pointed out.
---@param grid nb.Grid
---@param job files.Job
---@return nb.Grid
local function settle_voids(grid, job)
  local voids = job.lenient and job.voids and not job.record.is_map and grid:stats().voids or 0
  if voids == 0 then return grid end
  local message = job.engine and "%d voids were filled for the engine" or "%d voids are saved as NaN"
  job.notes[#job.notes + 1] = message:format(voids)
  return job.engine and grid:fill_voids() or grid
end

---@param original nb.Grid
---@param job files.Job
---@return nb.Grid grid
---@return table fields For the note.
---@return number[]? range Of the levels, in the grid's units.
local function prepare(original, job)
  check(original, job)
  original = settle_voids(original, job)
  if not job.engine then job.exaggerate = nil end
  local grid = job.mask and fitting.mask(original, job) or fitting.fitted(original, job)
  local across, up = scale.factors(original, job)
  local range = job.record.holds == "levels" and heights.choose_range(original, job, grid) or nil
  local from, to = grid:extent()
  local fields = {
    from = scale.times(from, across),
    to = scale.times(to, across),
    range = range and scale.times(range, up) or nil,
  }
  fields.width, fields.height = grid:size()
  local ground = codecs.ground(grid)
  fields.extent_units = (job.width or across ~= 1) and "metres" or ground.units
  fields.tiling = (grid:tiles() or select(2, grid:tiles())) and ground.tiling or nil

  if job.engine and not job.mask then
    job.saved.settings = fitting.settings(grid, job, across, fields.range)
    scale.note_spike(grid, up / across, job)
    if not job.width and across ~= 1 then
      job.notes[#job.notes + 1] = ("the terrain was given no width, so it is %.7g m wide"):format(
        scale.whole_sides(original) * across
      )
    end
  end

  return range and grid or scale.stretched(grid, across, up), fields, range
end

---@param job files.Job
---@param range number[] In the samples' own units.
---@param saved_range number[] In those of the file.
---@param clamped integer
function heights.report_levels(job, range, saved_range, clamped)
  job.saved.clamped, job.saved.range = clamped, saved_range
  if clamped == 0 then return end
  local message = "%d of the samples lay outside the range %.7g to %.7g, and %s clamped"
  job.notes[#job.notes + 1] = message:format(clamped, range[1], range[2], clamped == 1 and "was" or "were")
end

---Makes a format's `write.grid`, for one that holds "levels".
---@param write fun(grid: nb.Grid, job: files.Job, range: number[], fields: table): integer Counts the clamped samples.
---@return files.Writer
function heights.as_levels(write)
  return function(original, job)
    local grid, fields, range = prepare(original, job)
    ---@cast range number[]
    heights.report_levels(job, range, fields.range, write(grid, job, range, fields))
  end
end

---Makes a format's `write.grid`, for one that holds "floats".
---@param write fun(grid: nb.Grid, job: files.Job, fields: table) The grid is already scaled.
---@return files.Writer
function heights.as_floats(write)
  return function(original, job)
    local grid, fields = prepare(original, job)
    write(grid, job, fields)
    if job.record.is_map then companions.remove_gis_notes(job.path) end
  end
end

return heights
