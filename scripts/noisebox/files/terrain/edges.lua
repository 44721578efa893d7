-- Extends a grid past its last samples, so that it fills a file or meets its neighbour.
local codecs = require("noisebox.native").support.codecs
local resolution = require "noisebox.files.terrain.resolution"
local scale = require "noisebox.files.terrain.scale"
local tables = require "noisebox.core.tables"

local edges = {}

---Adds samples to the east and the south, in which the edge goes on.
---@param grid nb.Grid
---@param size integer[]
---@param wraps? boolean Where the grid tiles, they start its next copy instead.
---@return nb.Grid
function edges.padded(grid, size, wraps)
  local columns, rows = grid:size()
  if size[1] == columns and size[2] == rows then return grid end
  local from, to = grid:extent()
  for axis, count in ipairs { columns, rows } do
    to[axis] = from[axis] + (to[axis] - from[axis]) * (size[axis] - 1) / (count - 1)
  end
  local field =
    grid:to_field(tables.merged({ interpolation = "nearest" }, not wraps and { wrap = false } or nil))
  return field:sample { size = size, from = from, to = to }
end

---Resizes a grid for terrains that share their edge with the next, so a grid that tiles ends with its first samples.
---@param grid nb.Grid
---@param size integer[]
---@return nb.Grid
function edges.shared(grid, size)
  local missing, ground = scale.missing_edges(grid), codecs.ground(grid)
  local period = resolution.resized(grid, { size[1] - missing[1], size[2] - missing[2] })
  if missing[1] + missing[2] == 0 then return period end
  for axis = 1, 2 do
    if missing[axis] == 1 then ground.tiling[axis] = "repeats" end
  end
  return codecs.set_ground(edges.padded(period, size, true), ground)
end

---The same samples, and where the grid stops a step short of its period, its first ones again.
---@param grid nb.Grid
---@return nb.Grid
function edges.closed(grid)
  local missing, columns, rows = scale.missing_edges(grid), grid:size()
  return edges.shared(grid, { columns + missing[1], rows + missing[2] })
end

return edges
