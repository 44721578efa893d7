-- The 16 gradients of Perlin and simplex noise. A vector loop works them out from their numbers, since reading a
-- table at several places at once is slow on many processors.
local e = require "noisebox.code.tracing.expression"
local support = require("noisebox.native").support
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

local gradients = {}

local DIMENSIONS = support.constants().dimensions
local PLANE, ROOT_HALF = DIMENSIONS[2].gradients, DIMENSIONS[3].gradients[1]

---@param dimensions integer
---@param axis integer
---@return number[]
local function row_of(dimensions, axis)
  return table.move(DIMENSIONS[dimensions].gradients, 16 * axis - 15, 16 * axis, 1, {})
end

local cosine = trace.helper(
  "cosine_of",
  "The cosine of (n + 1/2) sixteenths of a turn.",
  "n:uint",
  function(n)
    local gray = let("gray", n ~ n >> 1)
    local is_inner, is_steep = let("is_inner", e.unequal(gray & 1, 0)), e.unequal(gray & 2, 0)
    local size = let(
      "size",
      e.choose(is_steep, e.choose(is_inner, PLANE[3], PLANE[4]), e.choose(is_inner, PLANE[2], PLANE[1]))
    )
    return size * e.convert(1 - e.convert(gray >> 1 & 2, "int"), "real")
  end
)

local unpacked = trace.helper(
  "unpack",
  "The nth of sixteen numbers from -1 to 1, in two bits each.",
  "all:uint n:int",
  function(all, n)
    return e.convert(e.convert(all >> 2 * n & 3, "int") - 1, "real")
  end
)

---@param dimensions integer
---@param direction code.Expression
---@param axis integer
---@return code.Expression
local function worked_out(dimensions, direction, axis)
  if dimensions == 3 then
    local packed = 0
    for n, part in ipairs(row_of(3, axis)) do
      packed = packed | math.tointeger(part / ROOT_HALF + 1) << 2 * (n - 1)
    end
    return unpacked(packed, direction) * ROOT_HALF
  end
  -- In four dimensions, z and w go round three times as fast. A sine is a cosine three quarters of a turn on.
  local n = e.convert(direction, "uint")
  local part = cosine((axis > 2 and n * 3 + 1 or n) + (axis % 2 == 0 and 12 or 0))
  return dimensions == 4 and part * ROOT_HALF or part
end

---@param dimensions integer
---@return code.Array
local function as_vectors(dimensions)
  local name = ("gradients_%dd"):format(dimensions)
  return trace.once(name, function()
    local values = e.each(16 * dimensions, function(i)
      return row_of(dimensions, (i - 1) % dimensions + 1)[(i - 1) // dimensions + 1]
    end)
    return {
      name = name,
      about = "Sixteen unit vectors.",
      type = "real",
      place = "constant",
      values = values,
      lanes = dimensions,
    }
  end)
end

---@param site code.Site
---@param direction code.Expression
---@param axis integer
---@return code.Expression
function gradients.part(site, direction, axis)
  if site.is_lane then return worked_out(site.dimensions, direction, axis) end
  if trace.language().has_floats then
    return e.lane(trace.read(as_vectors(site.dimensions), direction), axis)
  end
  local name = ("gradients_%dd_%s"):format(site.dimensions, e.AXES[axis])
  local array = trace.once(name, function()
    local about, values =
      ("The %s of each of 16 unit vectors."):format(e.AXES[axis]), row_of(site.dimensions, axis)
    return { name = name, about = about, type = "real", place = "constant", values = values, columns = 4 }
  end)
  return trace.read(array, direction)
end

---The height of a gradient's ramp, this far from its point.
---@param site code.Site
---@param direction code.Expression
---@param away code.Expression[]
---@return code.Expression
function gradients.ramp(site, direction, away)
  local name = ("%sramp_%dd"):format(site.is_lane and "vector_" or site.is_quick and "quick_" or "", #away)
  local about = "The height of a ramp that rises through 0 along one of the gradients"
    .. (site.is_lane and ", with no table to read." or ".")
  return trace.helper(name, about, "direction:int " .. table.concat(e.AXES, " ", 1, #away), function(own, ...)
    local place = { ... }
    local function part(axis)
      return gradients.part(site, own, axis)
    end
    return site.is_quick and e.fused_dot(place, part)
      or e.total(e.each(#place, function(axis)
        return part(axis) * place[axis]
      end))
  end)(direction, table.unpack(away))
end

return gradients
