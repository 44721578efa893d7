-- Cellular noise: the two nearest of the points that lie one to a cell.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local trace = require "noisebox.code.tracing.trace"
local let, set, var = trace.let, trace.set, trace.var

---@class code.Neighbour
---@field size code.Expression Its distance, which is squared if it is Euclidean.
---@field bits code.Expression
---@field away code.Expression[] From the sample to the point.

local BITS = { [2] = 16, [3] = 10, [4] = 8 } -- of a point's place along each axis
local BEYOND = 100 -- more than any size

local larger = trace.helper("larger", nil, "a b", function(a, b)
  return e.choose(e.greater(a, b), a, b)
end)

---@param a code.Expression
---@param b code.Expression
---@return code.Expression
local function plus(a, b)
  return a + b
end

---@param away code.Expression
---@return code.Expression
local function pull(away)
  return e.choose(e.greater(away, 0), -1, 1)
end

---For each: what one axis gives to a size, how those are joined, the distance for a size, and its slope on an axis.
local METRICS = {
  euclidean = {
    part = function(away)
      return away * away
    end,
    join = plus,
    distance = e.sqrt,
    slope = function(away, distance)
      return e.choose(e.greater(distance, 0), -away / distance, 1)
    end,
  },
  manhattan = { part = e.abs, join = plus, distance = e.of, slope = pull },
  chebyshev = {
    part = e.abs,
    join = larger,
    distance = e.of,
    slope = function(away, distance)
      return e.choose(e.at_least(e.abs(away), distance), pull(away), 0)
    end,
  },
}

---@param site code.Site
---@param neighbour code.Neighbour
---@param name string
---@return code.Expression distance
---@return code.Expression[] slopes
local function measure(site, neighbour, name)
  local metric = METRICS[site.noise.distance]
  local distance = metric.distance(neighbour.size)
  distance = site.has_slopes and let(name, distance) or distance
  return distance,
    e.each(site.dimensions, function(axis)
      return metric.slope(neighbour.away[axis], distance)
    end)
end

---From 0 to 1.
---@param site code.Site
---@param bits code.Expression
---@param axis integer
---@return code.Expression
local function share_of(site, bits, axis)
  local count = BITS[site.dimensions]
  local own = bits >> 32 - axis * count
  return e.convert(axis == 1 and own or own & (1 << count) - 1, "real") / 2 ^ count
end

---Where a cell's point lies along an axis, from the near corner of the sample's cell.
---@param site code.Site
---@param bits code.Expression
---@param axis integer
---@param step code.Expression
---@return code.Expression
local function place_of(site, bits, axis, step)
  local share, jitter = share_of(site, bits, axis), site.noise.jitter
  step = e.convert(step, "real")
  return jitter == 1 and step + share or jitter == 0 and step + 0.5 or step + 0.5 + jitter * (share - 0.5)
end

---Goes through the cells within reach, in the host's order, which settles ties.
---@param site code.Site
---@param reach code.Expression
---@param visit fun(neighbour: code.Neighbour)
local function each_neighbour(site, reach, visit)
  local steps, metric = {}, METRICS[site.noise.distance]
  local function along(axis, joined)
    trace.count("step_" .. e.AXES[axis], -reach, reach + 1, function(step)
      local cell, period = site.cells[axis], site.periods[axis]
      cell = period and lattice.wrap(e.convert(cell, "real") + e.convert(step, "real"), period)
        or cell + e.convert(step, "uint")
      local keys = lattice.join(site, joined, lattice.key(site, axis, cell))
      steps[axis] = step
      if axis > 1 then return along(axis - 1, let("keys", keys)) end
      local bits = let("bits", lattice.bits(keys))
      local away = trace.each("away_%s", site.dimensions, function(own)
        return place_of(site, bits, own, steps[own]) - site.fractions[own]
      end)
      local size = metric.part(away[1])
      for own = 2, site.dimensions do
        size = metric.join(size, metric.part(away[own]))
      end
      visit { size = let("size", size), bits = bits, away = away }
    end)
  end
  along(site.dimensions)
end

---@param to code.Neighbour
---@param from code.Neighbour
local function copy(to, from)
  set(to.size, from.size)
  set(to.bits, from.bits)
  for axis, away in ipairs(to.away) do
    set(away, from.away[axis])
  end
end

---@param site code.Site
---@param name string
---@return code.Neighbour
local function unknown(site, name)
  local size, bits = var(name, BEYOND), var(name .. "_bits", e.of(0, "uint"))
  local away = trace.each(name .. "_%s", site.dimensions, function()
    return 0
  end, var)
  return { size = size, bits = bits, away = away }
end

---Looks at ever more cells, until no point beyond them could matter.
---@param site code.Site
---@param best code.Neighbour[] Those of the least size, in order.
---@param could_matter fun(clear: code.Expression): code.Expression Given the way to the nearest cell that is left.
---@param rate? fun(found: code.Neighbour): code.Neighbour Gives another size than the distance.
local function search(site, best, could_matter, rate)
  local off_centre = e.abs(site.fractions[1] - 0.5)
  for axis = 2, site.dimensions do
    off_centre = larger(off_centre, e.abs(site.fractions[axis] - 0.5))
  end
  local reach, clear = var("reach", e.of(0, "int")), var("clear", 0.5 - off_centre)
  trace.repeat_while(could_matter(clear), function()
    set(reach, reach + 1)
    set(clear, clear + 1)
    each_neighbour(site, reach, function(found)
      found = rate and rate(found) or found
      for rank = #best, 1, -1 do
        trace.when(e.less(found.size, best[rank].size), function()
          if best[rank + 1] then copy(best[rank + 1], best[rank]) end
          copy(best[rank], found)
        end)
      end
    end)
    -- The next turn meets the same points again, and one must not be both the first and the second.
    trace.when(could_matter(clear), function()
      for _, neighbour in ipairs(best[2] and best or {}) do
        set(neighbour.size, BEYOND)
      end
    end)
  end)
end

---The distance to the nearest of the planes that lie halfway between the nearest point and another.
---@param site code.Site
---@param nearest code.Neighbour[]
---@return code.Expression, code.Expression[]
local function edge(site, nearest)
  trace.comment "The border is the nearest of the planes that lie halfway from that point to another."
  local owner, border = nearest[1], unknown(site, "border")
  local f1 = let("f1", e.sqrt(owner.size))
  local function could_matter(clear)
    return e.greater(f1 + 2 * border.size, clear)
  end
  search(site, { border }, could_matter, function(found)
    local way = trace.each("way_%s", site.dimensions, function(axis)
      return found.away[axis] - owner.away[axis]
    end)
    local squares, along = {}, {}
    for axis, part in ipairs(way) do
      squares[axis], along[axis] = part * part, part * (owner.away[axis] + part / 2)
    end
    local length = let("length", e.sqrt(e.total(squares)))
    local size =
      let("gap", e.choose(e.greater(length, 0), e.abs(let("along", e.total(along))) / length, BEYOND))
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

---@type table<string, { needs: integer, is_flat: boolean?, give: fun(site: code.Site, nearest: code.Neighbour[]): ... }>
local OUTPUTS = {
  f1 = {
    needs = 1,
    give = function(site, nearest)
      return measure(site, nearest[1], "f1")
    end,
  },
  f2 = {
    needs = 2,
    give = function(site, nearest)
      return measure(site, nearest[2], "f2")
    end,
  },
  ["f2-f1"] = {
    needs = 2,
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
      local away, jitter = nearest[1].away[axis], site.noise.jitter
      return jitter == 1 and away or away + (1 - jitter) * (share_of(site, nearest[1].bits, axis) - 0.5), {}
    end,
  }
end

---@param site code.Site
---@return code.Expression, code.Expression[]
local function octave(site)
  local output, metric = OUTPUTS[site.noise.output], METRICS[site.noise.distance]
  local nearest = e.each(output.needs, function(rank)
    return unknown(site, rank == 1 and "first" or "second")
  end)
  trace.comment "Looks further out for as long as a point there could be nearer, which is seldom."
  search(site, nearest, function(clear)
    return e.greater(nearest[#nearest].size, metric.part(clear))
  end)
  return output.give(site, nearest)
end

---@type code.Kind
return {
  title = "cellular",
  options = { "output", "distance", "jitter" },
  is_flat = function(noise)
    return OUTPUTS[noise.output].is_flat
  end,
  octave = octave,
}
