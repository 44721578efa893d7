-- Perlin and value noise: each corner of a cell is a ramp or a height, and those are faded together.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local trace = require "noisebox.code.tracing.trace"

---What a corner, or a blend of corners, says at the sample.
---@alias code.Corner { value: code.Expression, slopes: code.Expression[] }

local corners = {}

local function same(t)
  return t
end

---Each fade, and its slope.
---@type table<string, (fun(t: code.Expression): code.Value)[]>
local FADES = {
  quintic = {
    trace.helper("quintic", "Rises from 0 to 1, with no slope or curvature at either end.", "t", function(t)
      return t * t * t * (t * (t * 6 - 15) + 10)
    end),
    trace.helper("quintic_slope", nil, "t", function(t)
      return 30 * t * t * (t - 1) * (t - 1)
    end),
  },
  smoothstep = {
    trace.helper("cubic", "Rises from 0 to 1, with no slope at either end.", "t", function(t)
      return t * t * (3 - 2 * t)
    end),
    trace.helper("cubic_slope", nil, "t", function(t)
      return 6 * t * (1 - t)
    end),
  },
  linear = {
    same,
    function()
      return 1
    end,
  },
}

local lerp = trace.helper("lerp", nil, "a b t", function(a, b, t)
  return a + (b - a) * t
end)

---@param noise code.Noise
---@param fraction code.Expression
---@return code.Value
function corners.fade(noise, fraction)
  return FADES[noise.fade][1](fraction)
end

---Such as "01", for a corner that is on the far side of the second axis alone.
---@param corner integer
---@param count integer
---@return string
local function label(corner, count)
  return table.concat(e.each(count, function(axis)
    return corner >> axis - 1 & 1
  end))
end

---Halves the list of corners once for each axis along which it has two sides.
---@param site code.Site
---@param list code.Corner[]
---@param axes integer[]
---@return code.Corner
local function blend(site, list, axes)
  local fades = trace.each("fade_%s", site.dimensions, function(axis)
    return corners.fade(site.noise, site.fractions[axis])
  end)
  local rates = trace.each("rate_%s", site.dimensions, function(axis)
    return FADES[site.noise.fade][2](site.fractions[axis])
  end)
  for turn, axis in ipairs(axes) do
    local halved = {}
    for pair = 1, #list // 2 do
      local near, far, name = list[2 * pair - 1], list[2 * pair], label(pair - 1, #axes - turn)
      local function slope(along)
        local a, b = near.slopes[along], far.slopes[along]
        local held = a.value == 0 and b.value == 0 and a or lerp(a, b, fades[axis])
        return along == axis and held + (far.value - near.value) * rates[axis] or held
      end
      local value, is_last = lerp(near.value, far.value, fades[axis]), turn == #axes
      halved[pair] = {
        value = is_last and value or trace.let("n" .. name, value),
        slopes = is_last and e.each(site.dimensions, slope)
          or trace.each("d%s" .. name, site.dimensions, slope),
      }
    end
    list = halved
  end
  return list[1]
end

---Blends the corners of the sample's cell. With `flat`, just those on its near side along that axis.
---@param site code.Site
---@param corner fun(joined: code.Expression, away: code.Expression[], name: string): code.Corner
---@param flat? integer
---@return code.Corner
local function blend_cell(site, corner, flat)
  local points, axes = { { away = {} } }, {}
  for axis = 1, site.dimensions do
    local keys, doubled = lattice.sides(site, axis), {}
    axes[#axes + 1] = axis ~= flat and axis or nil
    for side = 1, axis == flat and 1 or 2 do
      local group = {}
      for _, point in ipairs(points) do
        local joined, away = lattice.join(site, point.joined, keys[side]), { table.unpack(point.away) }
        away[axis] = site.fractions[axis] - (side - 1)
        local is_shared = not site.noise.is_hashed and axis < site.dimensions
        joined = is_shared and trace.let("key" .. label(#doubled, #axes), joined, group) or joined
        doubled[#doubled + 1] = { joined = joined, away = away }
      end
    end
    points = doubled
  end
  local list = e.each(#points, function(i)
    return corner(points[i].joined, points[i].away, label(i - 1, #axes))
  end)
  return blend(site, list, axes)
end

---@param title string
---@param corner fun(site: code.Site, joined: code.Expression, away: code.Expression[], name: string): code.Corner
---@return code.Kind
local function kind(title, corner)
  local function cell(site, flat)
    return blend_cell(site, function(...)
      return corner(site, ...)
    end, flat)
  end
  return {
    title = title,
    options = { "fade" },
    line = function(site)
      local blended = cell(site, 2)
      return blended.value, blended.slopes[2]
    end,
    octave = function(site)
      local blended = cell(site)
      return blended.value, blended.slopes
    end,
  }
end

corners.perlin = kind("Perlin", function(site, joined, away, name)
  local direction = lattice.direction(site, joined)
  direction = site.has_slopes and trace.let("g" .. name, direction) or direction
  return {
    value = trace.let("n" .. name, lattice.ramp(direction, away)),
    slopes = e.each(site.dimensions, function(axis)
      return lattice.gradient(site.dimensions, direction, axis)
    end),
  }
end)

corners.value = kind("value", function(site, joined, _, name)
  return {
    value = trace.let("n" .. name, lattice.height(lattice.bits(joined))),
    slopes = e.each(site.dimensions, function()
      return e.of(0)
    end),
  }
end)

return corners
