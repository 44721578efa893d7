-- Cellular noise: what each output makes of the nearest points.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local neighbours = require "noisebox.code.noise.neighbours"
local quick_cellular = require "noisebox.code.noise.quick_cellular"
local setting = require "noisebox.code.noise.setting"
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

---@param site code.Site
---@param neighbour code.Neighbour
---@param name string
---@return code.Expression distance
---@return code.Expression[] slopes
local function measure(site, neighbour, name)
  local metric = neighbours.METRICS[site.noise.distance]
  local distance = metric.distance(neighbour.size)
  distance = site.has_slopes and let(name, distance) or distance
  return distance,
    e.each(site.dimensions, function(axis)
      return metric.slope(neighbour.away[axis], distance)
    end)
end

---The distance to the nearest of the planes that lie halfway between the nearest point and another.
---@param site code.Site
---@param nearest code.Neighbour[]
---@return code.Expression, code.Expression[]
local function edge(site, nearest)
  trace.comment "The border is the nearest of the planes that lie halfway from that point to another."
  local owner, border = nearest[1], neighbours.unknown(site, "border")
  local f1 = let("f1", e.sqrt(owner.size))
  local function could_matter(size)
    return e.less(e.sqrt(size), f1 + 2 * border.size)
  end
  neighbours.search(site, { border }, could_matter, function(found)
    local way = trace.each("way_%s", site.dimensions, function(axis)
      return found.away[axis] - owner.away[axis]
    end)
    local squares, along = {}, {}
    for axis, part in ipairs(way) do
      squares[axis], along[axis] = part * part, part * (owner.away[axis] + part / 2)
    end
    local length = let("length", e.sqrt(e.total(squares)))
    local size = let(
      "gap",
      e.choose(e.greater(length, 0), e.abs(let("along", e.total(along))) / length, neighbours.BEYOND)
    )
    return {
      size = size,
      bits = found.bits,
      away = e.each(#way, function(axis)
        return -way[axis] / length
      end),
    }
  end)
  return border.size, border.away
end

---@class code.Output
---@field needs integer How many of the nearest points.
---@field needs_only_sizes? boolean
---@field is_flat? boolean
---@field give fun(site: code.Site, nearest: code.Neighbour[]): code.Expression, code.Expression[]

---@type table<string, code.Output>
local OUTPUTS = {
  f1 = {
    needs = 1,
    needs_only_sizes = true,
    give = function(site, nearest)
      return measure(site, nearest[1], "f1")
    end,
  },
  f2 = {
    needs = 2,
    needs_only_sizes = true,
    give = function(site, nearest)
      return measure(site, nearest[2], "f2")
    end,
  },
  ["f2-f1"] = {
    needs = 2,
    needs_only_sizes = true,
    give = function(site, nearest)
      local first, first_slopes = measure(site, nearest[1], "f1")
      local second, second_slopes = measure(site, nearest[2], "f2")
      return second - first,
        e.each(site.dimensions, function(axis)
          return second_slopes[axis] - first_slopes[axis]
        end)
    end,
  },
  edge = { needs = 1, give = edge },
  value = {
    needs = 1,
    is_flat = true,
    give = function(_, nearest)
      return lattice.height(nearest[1].bits * 0x9E3779B1), {}
    end,
  },
}

-- The way to the nearest point as it would lie with full jitter. The program's later steps make that a place.
for axis, letter in ipairs(e.AXES) do
  OUTPUTS["point_" .. letter] = {
    needs = 1,
    is_flat = true,
    give = function(site, nearest)
      local away, jitter = nearest[1].away[axis], setting(site.noise, "jitter")
      return jitter == 1 and away
        or away + (1 - jitter) * (neighbours.share(site, nearest[1].bits, axis) - 0.5),
        {}
    end,
  }
end

---@param noise code.Noise
---@return boolean
local function has_quick_way(noise)
  return OUTPUTS[noise.output].needs_only_sizes and noise.distance == "euclidean" and noise.dimensions < 4
    or false
end

---@type code.LaneMethod
local IN_LANE = {
  suits = function(noise)
    return has_quick_way(noise) and noise.dimensions == 2
  end,
  start = function(site)
    return quick_cellular.unrolled(site, OUTPUTS[site.noise.output].needs)
  end,
  finish = function(site, sizes, alone)
    local nearest = e.each(#sizes, function(rank)
      return { size = sizes[rank], away = site.fractions }
    end)
    local value = OUTPUTS[site.noise.output].give(site, nearest)
    return e.choose(neighbours.is_settled(site, sizes[#sizes]), value, alone(site))
  end,
}

---@param site code.Site
---@return code.Expression, code.Expression[]
local function octave(site)
  local output = OUTPUTS[site.noise.output]
  local nearest = e.each(output.needs, function(rank)
    return neighbours.unknown(site, neighbours.RANKS[rank])
  end)
  local function could_matter(size)
    return e.less(size, nearest[#nearest].size)
  end
  local is_quick = site.is_quick and site.may_loop and has_quick_way(site.noise)
  neighbours.search(site, nearest, could_matter, nil, is_quick and quick_cellular.in_lanes or nil)
  return output.give(site, nearest)
end

---@class code.Cellular: code.Kind
---@field OUTPUTS table<string, code.Output>

---@type code.Cellular
return {
  title = "cellular",
  options = { "output", "distance", "jitter" },
  is_flat = function(noise)
    return OUTPUTS[noise.output].is_flat
  end,
  octave = octave,
  in_lane = IN_LANE,
  OUTPUTS = OUTPUTS,
}
