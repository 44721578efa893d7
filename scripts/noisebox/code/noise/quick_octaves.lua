-- A sum whose octaves are the turns of a vector loop. It suits the kinds that hash much and read no table.
--
-- The point is split once. Each octave's scale is a power of two, so its cell and fraction follow from those.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local split = require "noisebox.code.noise.split"
local trace = require "noisebox.code.tracing.trace"
local let, read = trace.let, trace.read

---How a kind works out one octave in such a loop.
---@class code.LaneMethod
---@field suits fun(noise: code.Noise): boolean
---@field start fun(site: code.Site): code.Expression[] With no branch. Without `finish`, it gives just the value.
---@field finish? fun(site: code.Site, started: code.Expression[], alone: function): code.Expression After the loop.
---`alone` gives an octave's value at a site in the plain way.

local quick_octaves = {}

local LANES = 4
local FEWEST = 3 -- octaves, below which a plain loop is quicker
local MOST_STEEPNESS = 32 -- since it multiplies what the first fraction lost in rounding

---@param noise code.Noise Whose scales are powers of two, and which has no period.
---@param method code.LaneMethod
---@return boolean
function quick_octaves.suit(noise, method)
  local steepness = 0
  for _, octave in ipairs(noise.octaves) do
    if octave.scale < 1 then return false end
    steepness = steepness + math.abs(octave.weight) * octave.scale
  end
  return method.suits(noise)
    and not (noise.decorrelate or noise.formulas.persistence)
    and #noise.octaves >= FEWEST
    and steepness <= MOST_STEEPNESS
end

---@param noise code.Noise
---@param part "scale"|"weight"
---@param kind "int"|"real"
---@param count integer
---@return code.Array
local function list_of(noise, part, kind, count)
  local values = e.each(count, function(number)
    local value = noise.octaves[number] and noise.octaves[number][part] or 0
    return kind == "int" and math.tointeger(value) or value * 1.0
  end)
  return trace.once(part .. string.pack(("n"):rep(count), table.unpack(values)), function()
    local about = ("The %s of each octave. Any zeros after them fill up a vector."):format(part)
    return { name = part .. "s", about = about, type = kind, place = "constant", values = values, columns = 4 }
  end)
end

---@param noise code.Noise
---@param point code.Expression[] In the first octave's cells, and reduced.
---@param method code.LaneMethod
---@param alone fun(site: code.Site): code.Expression
---@param fold fun(noise: code.Noise, value: code.Expression): code.Expression
---@return code.Expression
function quick_octaves.total(noise, point, method, alone, fold)
  local count, cells, fractions = #noise.octaves + -#noise.octaves % LANES, {}, {}
  local scales, weights = list_of(noise, "scale", "int", count), list_of(noise, "weight", "real", count)
  for axis, coordinate in ipairs(point) do
    cells[axis], fractions[axis] = split.at(e.AXES[axis], coordinate)
  end
  local function site_of(number)
    local scale = let("scale", read(scales, number))
    local places = trace.each("at_%s", #point, function(axis)
      return fractions[axis] * e.convert(scale, "real")
    end)
    local steps = trace.each("steps_%s", #point, function(axis)
      return e.convert(places[axis], "int")
    end)
    local site = { noise = noise, dimensions = #point, lattice = lattice.first(noise), periods = {} }
    site.is_quick = true
    site.cells = trace.each("own_%s", #point, function(axis)
      return cells[axis] * e.convert(scale, "uint") + e.convert(steps[axis], "uint")
    end)
    site.fractions = trace.each("across_%s", #point, function(axis)
      return places[axis] - e.convert(steps[axis], "real")
    end)
    return site
  end

  local arrays, used = { trace.array("firsts", count), trace.array("seconds", count) }, 0
  trace.lanes("octave", count, function(number)
    local started = method.start(site_of(number))
    for rank, value in ipairs(started) do
      trace.set(read(arrays[rank], number), value)
    end
    used = #started
  end)
  local total = trace.var("sum", 0)
  trace.count("octave", 0, #noise.octaves, function(number)
    local started = e.each(used, function(rank)
      return read(arrays[rank], number)
    end)
    local value = method.finish and let("value", method.finish(site_of(number), started, alone)) or started[1]
    trace.set(total, e.fused(read(weights, number), (fold(noise, value)), total))
  end)
  return total
end

return quick_octaves
