-- A binary STL for 3D printing: one closed mesh, in millimetres.
local edges = require "noisebox.files.terrain.edges"
local meshes = require "noisebox.files.writing.meshes"
local ranges = require "noisebox.files.terrain.ranges"
local scale = require "noisebox.files.terrain.scale"
local solids = require "noisebox.files.writing.solids"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local codecs = support.codecs

local PRINT_WIDTH, PRINT_BASE = 100, 3
local SMALLEST_PRINT, LARGEST_PRINT = 5, 2000

---@param listed files.Solid[]
---@param job files.Job
local function write_solids(listed, job)
  local mesh = solids.merged(listed)
  local side, width = meshes.longer_side(mesh), job.width
  if not width and (side < SMALLEST_PRINT or side > LARGEST_PRINT) then
    width = job.lenient and PRINT_WIDTH or nil
    job.notes[#job.notes + 1] = ("the print is %.4g mm wide; `width` sets that"):format(width or side)
  end
  codecs.write_stl(mesh, job.path, width and width / side or 1)
end

---@param grid nb.Grid
---@param job files.Job
local function write_grid(grid, job)
  codecs.refuse_voids(grid, "which cannot be printed")
  grid = edges.closed(grid)
  local width, length = scale.sides(grid)
  local millimetres = (job.width or PRINT_WIDTH) * (width > 0 and width / math.max(width, length) or 1)
  local range = job.range or ranges.extremes(grid)
  local across, up = scale.factors(
    grid,
    { width = millimetres, height = job.height, range = range, exaggerate = job.exaggerate }
  )
  -- All tiles have their floor at the bottom of the range, so that they stand level with each other.
  local lowest = math.min(grid:stats().min, job.tile and range[1] or math.huge)
  local shape = { solid = true, base = lowest * up - (job.base or PRINT_BASE) }
  codecs.write_stl(meshes.terrain(grid, job, across, up, shape), job.path, 1)
end

---@type files.Format
return {
  name = "STL",
  extensions = { "stl" },
  holds = "print",
  is_ours = support.is_ours,
  write = tables.merged(meshes.object_writers(write_solids), { grid = write_grid }),
}
