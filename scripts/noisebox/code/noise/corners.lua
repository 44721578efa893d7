-- Perlin and value noise: each corner of a cell is a ramp or a height, and those are faded together.
local e = require "noisebox.code.tracing.expression"
local gradients = require "noisebox.code.noise.gradients"
local lattice = require "noisebox.code.noise.lattice"
local tables = require "noisebox.core.tables"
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

corners.quick_lerp = trace.helper("quick_lerp", nil, "a b t", function(a, b, t)
  return e.fused(b - a, t, a)
end)

local quick_quintic = trace.helper("quick_quintic", "Rises from 0 to 1, level at both ends.", "t", function(t)
  return t * t * t * e.fused(t, e.fused(t, 6, -15), 10)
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
    if site.is_quick and site.noise.fade == "quintic" then return quick_quintic(site.fractions[axis]) end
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
      local value, is_last =
        (site.is_quick and corners.quick_lerp or lerp)(near.value, far.value, fades[axis]), turn == #axes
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

---What a kind takes from each corner's random bits, in the order of the corners' numbers.
---@param site code.Site
---@param axes integer[] Those along which both sides are wanted.
---@param draw fun(site: code.Site, joined: code.Expression): code.Expression
---@return code.Expression[]
local function draw_corners(site, axes, draw)
  local joins = { false }
  for axis = 1, site.dimensions do
    local keys, doubled = lattice.sides(site, axis), {}
    for side = 1, tables.index_of(axes, axis) and 2 or 1 do
      local group = {}
      for _, earlier in ipairs(joins) do
        local joined = lattice.join(site, earlier or nil, keys[side])
        local is_shared = not site.noise.is_hashed and axis < site.dimensions
        doubled[#doubled + 1] = is_shared and trace.let("key" .. label(#doubled, axis), joined, group)
          or joined
      end
    end
    joins = doubled
  end
  return tables.map(joins, function(joined)
    return draw(site, joined)
  end)
end

---@param site code.Site
---@return integer[]
local function all_axes(site)
  return e.each(site.dimensions, same)
end

---@param site code.Site
---@return code.Expression[] slopes
local function level(site)
  return e.each(site.dimensions, function()
    return e.of(0)
  end)
end

---A kind whose corners a tile can keep.
---@class code.FadedKind: code.Kind
---@field numbers_at_corner fun(dimensions: integer): integer
---@field draw_cell fun(site: code.Site): code.Expression[][] Those numbers, for each corner.
---@field blend_cell fun(site: code.Site, kept: fun(corner: integer, number: integer): code.Expression): code.Expression

---@param title string
---@param is_sloped boolean Whether a corner has a gradient, and not a height.
---@param draw fun(site: code.Site, joined: code.Expression): code.Expression
---@param corner fun(site: code.Site, drawn: code.Expression, away: code.Expression[], name: string): code.Corner
---@return code.FadedKind
local function kind(title, is_sloped, draw, corner)
  -- With `flat`, it blends just the corners on the near side along that axis.
  local function cell(site, flat)
    local axes = {}
    for axis = 1, site.dimensions do
      axes[#axes + 1] = axis ~= flat and axis or nil
    end
    local drawn = draw_corners(site, axes, draw)
    local list = e.each(#drawn, function(i)
      local away = { table.unpack(site.fractions) }
      for bit, axis in ipairs(axes) do
        away[axis] = away[axis] - (i - 1 >> bit - 1 & 1)
      end
      return corner(site, drawn[i], away, label(i - 1, #axes))
    end)
    return blend(site, list, axes)
  end
  return {
    title = title,
    options = { "fade" },
    numbers_at_corner = function(dimensions)
      return is_sloped and dimensions or 1
    end,
    draw_cell = function(site)
      return tables.map(draw_corners(site, all_axes(site), draw), function(drawn)
        drawn = trace.let("drawn", drawn)
        return not is_sloped and { drawn }
          or e.each(site.dimensions, function(axis)
            return gradients.part(site, drawn, axis)
          end)
      end)
    end,
    blend_cell = function(site, kept)
      local list = e.each(1 << site.dimensions, function(i)
        local value = not is_sloped and kept(i, 1)
          or e.total(e.each(site.dimensions, function(axis)
            return kept(i, axis) * (site.fractions[axis] - (i - 1 >> axis - 1 & 1))
          end))
        return { value = trace.let("n" .. label(i - 1, site.dimensions), value), slopes = level(site) }
      end)
      return blend(site, list, all_axes(site)).value
    end,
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

corners.perlin = kind("Perlin", true, lattice.direction, function(site, direction, away, name)
  direction = site.has_slopes and trace.let("g" .. name, direction) or direction
  return {
    value = trace.let("n" .. name, gradients.ramp(site, direction, away)),
    slopes = e.each(site.dimensions, function(axis)
      return gradients.part(site, direction, axis)
    end),
  }
end)

-- The quick way blends whole numbers, and makes a height of the result.
local function draw_height(site, joined)
  local bits = lattice.bits(joined)
  return site.is_quick and e.convert(bits >> 8, "real") or lattice.height(bits)
end

corners.value = kind("value", false, draw_height, function(site, height, _, name)
  return {
    value = trace.let("n" .. name, height),
    slopes = level(site),
  }
end)

local blend_heights = corners.value.octave
function corners.value.octave(site)
  local value, slopes = blend_heights(site)
  return site.is_quick and e.fused(value, 2 ^ -23, -1) or value, slopes
end

corners.value.in_lane = {
  suits = function(noise)
    return noise.is_hashed
  end,
  start = function(site)
    return { (corners.value.octave(site)) }
  end,
}

return corners
