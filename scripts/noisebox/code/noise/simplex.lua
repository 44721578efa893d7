-- Simplex noise: each corner of a triangle, a tetrahedron or the like adds a ramp that dies away round it.
local e = require "noisebox.code.tracing.expression"
local gradients = require "noisebox.code.noise.gradients"
local lattice = require "noisebox.code.noise.lattice"
local quick_simplex = require "noisebox.code.noise.quick_simplex"
local support = require("noisebox.native").support
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

local SLANTS = support.constants().dimensions

---What one corner adds, and its slopes.
---@param site code.Site
---@return code.Function
local function corner_of(site)
  local dimensions = site.dimensions
  return trace.define {
    name = ("%s_corner_%dd%s"):format(
      site.is_lane and "vector" or "simplex",
      dimensions,
      site.has_slopes and "_slopes" or ""
    ),
    about = "What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.",
    parameters = { "direction:int", table.unpack(e.AXES, 1, dimensions) },
    outs = site.outs,
    outs_name = "slopes",
    body = function(direction, ...)
      local away, room = { ... }, e.of(0.5)
      for axis = 1, dimensions do
        room = room - away[axis] * away[axis]
      end
      room = let("room", room)
      local falloff = let("falloff", (room + e.abs(room)) / 2)
      local cube = let("cube", SLANTS[dimensions].gain * falloff * falloff * falloff)
      local ramp = let("ramp", gradients.ramp(site, direction, away))
      local slopes = e.each(dimensions, function(axis)
        return cube * (falloff * gradients.part(site, direction, axis) - 8 * ramp * away[axis])
      end)
      return cube * falloff * ramp, table.unpack(slopes)
    end,
  }
end

---The way across the cell steps along the axes in order of falling fraction. Gives each axis's turn, from 0.
---@param fractions code.Expression[]
---@return code.Expression[]
local function turns_of(fractions)
  return trace.each("turn_%s", #fractions, function(axis)
    local earlier = {}
    for other, fraction in ipairs(fractions) do
      local is_earlier = (other < axis and e.at_least or e.greater)(fraction, fractions[axis])
      earlier[#earlier + 1] = other ~= axis and e.convert(is_earlier, "int") or nil
    end
    return e.total(earlier)
  end)
end

---@param site code.Site
---@return code.Expression, code.Expression[]
local function octave(site)
  if site.is_quick and site.noise.is_hashed and site.dimensions < 4 then return quick_simplex(site) end
  local dimensions, corner = site.dimensions, corner_of(site)
  local keys = e.each(dimensions, function(axis)
    return lattice.sides(site, axis)
  end)
  local total = let("total", e.total(site.fractions))
  trace.comment "The corners lie on a way across the cell that steps along the axes in order of falling fraction."
  local turns, parts = turns_of(site.fractions), {}
  for steps = 0, dimensions do
    local is_between, own_keys = steps > 0 and steps < dimensions, {}
    -- Whether the turn is below the steps, as a sign bit: GCC does not vectorize making a comparison a real.
    local far = trace.each("far_%s" .. steps, dimensions, function(axis)
      return is_between and e.convert(turns[axis] - steps, "uint") >> 31 or e.of(steps // dimensions, "uint")
    end)
    local shift = let("shift" .. steps, (total - steps) * SLANTS[dimensions].unskew)
    local away = e.each(dimensions, function(axis)
      own_keys[axis] = is_between and keys[axis][1] + far[axis] * (keys[axis][2] - keys[axis][1])
        or keys[axis][far[axis].value + 1]
      return site.fractions[axis] - e.convert(far[axis], "real") - shift
    end)
    local direction = lattice.direction(site, lattice.join_all(site, own_keys))
    if is_between then
      direction = let("direction" .. steps, direction)
      away = trace.each("away_%s" .. steps, dimensions, function(axis)
        return away[axis]
      end)
    end
    ---@type table
    local names = e.each(dimensions + 1, function(i)
      return (i == 1 and "n" or "d" .. e.AXES[i - 1]) .. steps
    end)
    names.together = "slopes" .. steps
    local part = { trace.call(corner, { direction, table.unpack(away) }, names) }
    part[1] = let(names[1], part[1])
    parts[steps + 1] = part
  end
  local sums = e.each(#parts[1], function(which)
    return e.total(e.each(#parts, function(i)
      return parts[i][which]
    end))
  end)
  return table.remove(sums, 1), sums
end

---@class code.Simplex: code.Kind
---@field turns fun(fractions: code.Expression[]): code.Expression[]
---@field SLANTS table<integer, { skew: number, unskew: number, gain: number }>

---@type code.Simplex
return {
  title = "simplex",
  options = {},
  skew = function(dimensions)
    return SLANTS[dimensions].skew
  end,
  octave = octave,
  turns = turns_of,
  SLANTS = SLANTS,
}
