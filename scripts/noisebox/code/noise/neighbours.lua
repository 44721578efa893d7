-- The search of cellular noise: which of the points that lie one to a cell are nearest to the sample.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local lattice = require "noisebox.code.noise.lattice"
local setting = require "noisebox.code.noise.setting"
local trace = require "noisebox.code.tracing.trace"
local let, set, var = trace.let, trace.set, trace.var
local larger, smaller = extremes.larger, extremes.smaller

local neighbours = {}

---@class code.Neighbour
---@field size code.Expression Its distance, which is squared if it is Euclidean.
---@field bits code.Expression
---@field away code.Expression[] From the sample to the point.

local BITS = { [2] = 16, [3] = 10, [4] = 8 } -- of a point's place along each axis
local BEYOND = 100 -- more than any size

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

neighbours.METRICS, neighbours.BEYOND, neighbours.RANKS = METRICS, BEYOND, { "first", "second" }

---The bits that place a point along an axis, and how many places there are.
---@param site code.Site
---@param bits code.Expression
---@param axis integer
---@return code.Expression, integer
function neighbours.share_bits(site, bits, axis)
  local count = BITS[site.dimensions]
  local own = bits >> 32 - axis * count
  return axis == 1 and own or own & (1 << count) - 1, 1 << count
end

---From 0 to 1.
---@param site code.Site
---@param bits code.Expression
---@param axis integer
---@return code.Expression
function neighbours.share(site, bits, axis)
  local whole, count = neighbours.share_bits(site, bits, axis)
  return e.convert(whole, "real") / count
end

---Where a cell's point lies along an axis, from the near corner of the sample's cell.
---@param site code.Site
---@param bits code.Expression
---@param axis integer
---@param step code.Expression
---@return code.Expression
local function place_of(site, bits, axis, step)
  local share, jitter = neighbours.share(site, bits, axis), setting(site.noise, "jitter")
  step = e.convert(step, "real")
  return jitter == 1 and step + share or jitter == 0 and step + 0.5 or step + 0.5 + jitter * (share - 0.5)
end

---The point of the cell that is some steps from the sample's.
---@param site code.Site
---@param keys code.Expression That cell's, joined.
---@param steps code.Expression[]
---@return code.Neighbour
local function point_of(site, keys, steps)
  local metric, bits = METRICS[site.noise.distance], let("bits", lattice.bits(keys))
  local away = trace.each("away_%s", site.dimensions, function(axis)
    return place_of(site, bits, axis, steps[axis]) - site.fractions[axis]
  end)
  local size = metric.part(away[1])
  for axis = 2, site.dimensions do
    size = metric.join(size, metric.part(away[axis]))
  end
  return { size = let("size", size), bits = bits, away = away }
end

---How many cells adjoin the sample's, with its own.
---@param site { dimensions: integer }
---@return integer
function neighbours.adjoining_count(site)
  return math.tointeger(3 ^ site.dimensions) --[[@as integer]]
end

---The same, rounded up so that a vector loop needs no scalar turns at its end.
---@param site code.Site
---@return integer
local function lane_count(site)
  local count = neighbours.adjoining_count(site)
  return site.dimensions == 2 and count or count + -count % 4
end

---The steps to one of those cells. They are numbered in the host's order, which settles ties.
---@param site code.Site
---@param number code.Expression
---@return code.Expression[]
function neighbours.steps(site, number)
  local name, count = ("steps_%dd"):format(site.dimensions), lane_count(site)
  local array = trace.once(name, function()
    local values = e.each(count * site.dimensions, function(i)
      return math.tointeger((i - 1) % count // 3 ^ ((i - 1) // count) % 3) - 1
    end)
    local about =
      "The steps to a cell and to those that adjoin it: all those along x, then along y, and so on."
    return {
      name = name,
      about = about,
      type = "int",
      place = "constant",
      values = values,
      columns = count < 30 and count or 21,
    }
  end)
  return trace.each("step_%s", site.dimensions, function(axis)
    return trace.read(array, number + count * (axis - 1))
  end)
end

---@param site code.Site With no period.
---@param steps code.Expression[]
---@return code.Neighbour
function neighbours.at(site, steps)
  local keys = trace.each("key_%s", site.dimensions, function(axis)
    return lattice.key(site, axis, site.cells[axis] + e.convert(steps[axis], "uint"))
  end)
  return point_of(site, lattice.join_all(site, keys), steps)
end

---A neighbour's parts, each made by a function of its name and its type.
---@generic T
---@param site code.Site
---@param name string
---@param make fun(name: string, kind: code.Type, is_size: boolean?): T
---@return { size: T, bits: T, away: T[] }
function neighbours.parts(site, name, make)
  local size, bits = make(name, "real", true), make(name .. "_bits", "uint")
  local away = e.each(site.dimensions, function(axis)
    return make(name .. "_" .. e.AXES[axis], "real")
  end)
  return { size = size, bits = bits, away = away }
end

---Variables for a neighbour that is still to be found.
---@param site code.Site
---@param name string
---@return code.Neighbour
function neighbours.unknown(site, name)
  return neighbours.parts(site, name, function(own, kind, is_size)
    return var(own, e.of(is_size and BEYOND or 0, kind))
  end)
end

---@param arrays table Parts that are arrays.
---@param index code.Expression
---@return code.Neighbour
function neighbours.element(arrays, index)
  local away = e.each(#arrays.away, function(axis)
    return trace.read(arrays.away[axis], index)
  end)
  return { size = trace.read(arrays.size, index), bits = trace.read(arrays.bits, index), away = away }
end

---@param to code.Neighbour
---@param value fun(part: fun(neighbour: code.Neighbour): code.Expression): code.Value
local function set_all_but_size(to, value)
  for axis = 0, #to.away do
    local function part(neighbour)
      return neighbour.away[axis] or neighbour.bits
    end
    set(part(to), value(part))
  end
end

---Keeps a point if it is among the best so far. It has no branch, since a processor could not predict one.
---@param best code.Neighbour[] One or two.
---@param found code.Neighbour It may have a size alone, if nothing else is wanted.
function neighbours.consider(best, found)
  local first, second = best[1], best[2]
  local is_first = let("is_first", e.less(found.size, first.size))
  found = found.away and found or { size = found.size, bits = first.bits, away = first.away }
  if second then
    local is_second = let("is_second", e.less(found.size, second.size))
    set_all_but_size(second, function(part)
      return e.choose(is_first, part(first), e.choose(is_second, part(found), part(second)))
    end)
    set(second.size, smaller(second.size, larger(first.size, found.size)))
  end
  set_all_but_size(first, function(part)
    return e.choose(is_first, part(found), part(first))
  end)
  set(first.size, smaller(first.size, found.size))
end

---The way from the sample to the nearest wall of its cell.
---@param site code.Site
---@return code.Expression
function neighbours.margin(site)
  local off_centre = e.abs(site.fractions[1] - 0.5)
  for axis = 2, site.dimensions do
    off_centre = larger(off_centre, e.abs(site.fractions[axis] - 0.5))
  end
  return 0.5 - off_centre
end

---Whether no point beyond the adjoining cells could be within a size. The first test is quick, and settles most.
---@param site code.Site
---@param size code.Expression
---@return code.Expression
function neighbours.is_settled(site, size)
  local clear = let("clear", neighbours.margin(site) + 1)
  return e.either(e.at_most(size, 1), e.at_most(size, METRICS[site.noise.distance].part(clear)))
end

---Goes through the cells that are `reach` steps away, and at 1 the sample's own too, in the host's order.
---@param site code.Site
---@param reach code.Expression
---@param could_matter fun(size: code.Expression): code.Expression
---@param visit fun(neighbour: code.Neighbour)
local function each_in_shell(site, reach, could_matter, visit)
  local steps, metric = {}, METRICS[site.noise.distance]
  local function along(axis, joined, least, is_new)
    local letter = e.AXES[axis]
    trace.count("step_" .. letter, -reach, reach + 1, function(step)
      local cell, period = site.cells[axis], site.periods[axis]
      local gap = e.abs(e.convert(step, "real") + 0.5 - site.fractions[axis]) - 0.501
      local part = metric.part(let("gap_" .. letter, larger(gap, 0)))
      local size = least and metric.join(least, part) or part
      local is_outer = e.either(is_new, e.equal(step * step, reach * reach))
      size, is_outer = axis > 1 and let("least", size) or size, let("is_new", is_outer)
      trace.when(axis > 1 and could_matter(size) or e.both(is_outer, could_matter(size)), function()
        cell = lattice.stepped(cell, step, period)
        local keys = lattice.join(site, joined, lattice.key(site, axis, cell))
        steps[axis] = step
        if axis > 1 then return along(axis - 1, let("keys", keys), size, is_outer) end
        visit(point_of(site, keys, steps))
      end)
    end)
  end
  along(site.dimensions, nil, nil, e.equal(reach, 1))
end

---Tries all the adjoining cells at once.
---@param site code.Site
---@param visit fun(neighbour: code.Neighbour)
local function each_in_lanes(site, visit)
  local count = lane_count(site)
  local all = neighbours.parts(site, "near", function(name, kind)
    return trace.array(name, count, kind)
  end)
  trace.lanes("n", count, function(number)
    local found, place = neighbours.at(site, neighbours.steps(site, number)), neighbours.element(all, number)
    set(place.size, found.size)
    set_all_but_size(place, function(part)
      return part(found)
    end)
  end)
  trace.count("n", 0, neighbours.adjoining_count(site), function(number)
    visit(neighbours.element(all, number))
  end)
end

---Looks at ever more cells, until no point beyond them could matter.
---@param site code.Site
---@param best code.Neighbour[] Those of the least size, in order.
---@param could_matter fun(size: code.Expression): code.Expression Whether a point that far off could.
---@param rate? fun(found: code.Neighbour): code.Neighbour Gives another size than the distance.
---@param try_adjoining? fun(site: code.Site, best: code.Neighbour[]) Another way to try the adjoining cells at once.
function neighbours.search(site, best, could_matter, rate, try_adjoining)
  local function visit(found)
    neighbours.consider(best, rate and rate(found) or found)
  end
  local done = site.may_loop and not rate and 1 or 0
  if try_adjoining then
    try_adjoining(site, best)
  elseif done > 0 then
    each_in_lanes(site, visit)
  end
  trace.comment "Looks further out for as long as a point there could matter, passing over the cells that are too far."
  local reach, clear = var("reach", e.of(done, "int")), var("clear", neighbours.margin(site) + done)
  trace.repeat_while(could_matter(METRICS[site.noise.distance].part(clear)), function()
    set(reach, reach + 1)
    set(clear, clear + 1)
    each_in_shell(site, reach, could_matter, visit)
  end)
end

return neighbours
