-- Chooses the range of values that a file's levels cover: the one that was given, or a proven one.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local support = native.support

local ranges = {}

-- A proven range is of no use if the values keep to less than this share of it: four bits would be lost.
local LEAST_SHARE = 1 / 16

---@param range any
---@return number[]
function ranges.checked(range)
  local low, high = range[1], range[2]
  if
    not (#range == 2 and math.type(low) and math.type(high) and -1e38 < low and low < high and high < 1e38)
  then
    support.fail "range must be {low, high}: two finite numbers, the lower one first"
  end
  return { low, high }
end

---@param low number
---@param high number
---@return number[]
local function widened(low, high)
  return { low, low < high and high or low + math.max(1, math.abs(low)) }
end

---@param grid nb.Grid
---@return number[]
function ranges.extremes(grid)
  local stats = grid:stats()
  if stats.count == 0 then
    support.fail(("the %s has no heights: every sample is a void"):format(native.type(grid)))
  end
  return widened(stats.min, stats.max)
end

---Whether the field's values differ by at least `wanted`, in the grid or in the land around it. Looking outside the
---grid gives a flat chunk of a rugged world the same range as its neighbours.
---@param grid nb.Grid
---@param field nb.Field
---@param wanted number
---@return boolean
local function spans(grid, field, wanted)
  local own = grid:stats()
  if own.max - own.min >= wanted then return true end
  if native.type(grid) ~= "grid" then return false end
  local around = tables.merged(grid:sampling(), { size = 48, from = {}, to = {} })
  local from, to = grid:extent()
  around.window = nil
  for axis = 1, 2 do
    local margin = 4.37 * math.abs(to[axis] - from[axis])
    around.from[axis] = math.max(math.min(from[axis], to[axis]) - margin, -1e15)
    around.to[axis] = math.min(math.max(from[axis], to[axis]) + margin, 1e15)
  end
  local ok, wider = pcall(field.sample, field, around)
  return ok and wider:stats().max - wider:stats().min >= wanted
end

---The range of the grid's field; or nil, and why that cannot be used.
---@param grid nb.Grid
---@return number[]? range
---@return string? reason
function ranges.proven(grid)
  local noun, field, step = native.type(grid), grid:field()
  if not field then
    local source = step and ("comes from '%s'"):format(step) or "was not sampled straight from a field"
    return nil, ("no range is known for a %s that %s"):format(noun, source)
  end
  local low, high = field:range()
  if low <= -1e38 or high >= 1e38 then return nil, ("the %s's field has no finite range"):format(noun) end
  if low == high or spans(grid, field, LEAST_SHARE * (high - low)) then return widened(low, high) end
  return nil, ("the field's proven range, %.6g to %.6g, would waste most of the levels"):format(low, high)
end

---Round numbers that hold the grid's values.
---@param grid nb.Grid
---@return string low
---@return string high
function ranges.suggestion(grid)
  local low, high = table.unpack(ranges.extremes(grid))
  local step = 10.0 ^ math.floor(math.log((high - low) / 2, 10))
  return ("%.10g"):format(low // step * step + 0.0), ("%.10g"):format(-(-high // step) * step + 0.0)
end

---@param grid nb.Grid
---@param job files.Job|nb.MetresOptions
---@return number[]? range
---@return string? reason
function ranges.known(grid, job)
  if job.range then return ranges.checked(job.range) end
  if job.mask then return { 0, 1 } end
  return ranges.proven(grid)
end

return ranges
