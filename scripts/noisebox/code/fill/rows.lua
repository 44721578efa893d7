-- A noise at a row of points, in loops that a compiler vectorizes. It gives the very bits of the point's function.
local adjoining = require "noisebox.code.fill.adjoining"
local e = require "noisebox.code.tracing.expression"
local kinds = require "noisebox.code.noise.kinds"
local lattice = require "noisebox.code.noise.lattice"
local naming = require "noisebox.code.noise.naming"
local one_octave = require "noisebox.code.noise.one_octave"
local sum = require "noisebox.code.noise.sum"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set

---One octave of a row, for a kind to work out.
---@class code.Row
---@field count integer
---@field site fun(i: code.Expression): code.Site
---@field alone fun(site: code.Site): code.Expression The octave's value, by the function for one point.
---@field add fun(i: code.Expression, value: code.Expression)

local rows = {}

rows.WIDTH = 32

---@param row code.Row
local function each_by_itself(row)
  trace.count("i", 0, row.count, function(i)
    local site = tables.merged(row.site(i), { is_lane = true })
    row.add(i, let("value", (kinds[site.noise.kind].octave(site))))
  end)
end

---Compilers do not vectorize reading a table of bytes, or wrapping round a period.
---@param noise code.Noise
---@return boolean
function rows.suit(noise)
  return noise.is_hashed and not sum.has_period(noise) and noise.output ~= "edge"
end

---Splits a row's coordinates along one axis. Counting from the first one's cell keeps the whole numbers within an
---int, for which every processor has vector instructions.
---@param octave code.Octave
---@param axis integer
---@param places code.Array In the first octave's cells.
---@return code.Array cells
---@return code.Array fractions
local function split(octave, axis, places)
  local letter = e.AXES[axis]
  local cells, parts =
    trace.array("cells_" .. letter, rows.WIDTH, "uint"), trace.array("parts_" .. letter, rows.WIDTH)
  local offset = octave.noise.decorrelate and lattice.offset(octave.noise, octave.number, axis - 1) or nil
  local fn = trace.define {
    name = offset and "split_moved_row" or "split_row",
    about = "Splits a row of coordinates. It counts cells from the first one's, so that an int can hold them.",
    parameters = { "places:list", "scale", "cells:uints", "parts:array", offset and "offset" or nil },
    body = function(all, scale, own_cells, own_parts, own_offset)
      local start = let("start", e.whole(read(all, 0) * scale))
      local first = let("first", e.convert(start, "uint"))
      trace.count("i", 0, rows.WIDTH, function(i)
        local at = let("at", read(all, i) * scale)
        local rough = let("rough", e.convert(at - e.convert(start, "real"), "int"))
        local is_past = e.less(at, e.convert(start, "real") + e.convert(rough, "real"))
        local steps = let("steps", rough - e.convert(is_past, "int"))
        local part, carry = at - (e.convert(start, "real") + e.convert(steps, "real")), e.of(0, "int")
        if own_offset then
          part = let("moved", part + own_offset)
          carry = let("carry", e.convert(part, "int"))
        end
        set(read(own_cells, i), first + e.convert(carry.value and steps or steps + carry, "uint"))
        set(read(own_parts, i), part - e.convert(carry, "real"))
      end)
    end,
  }
  trace.call(fn, { places, octave.scale, cells, parts, offset })
  return cells, parts
end

---@param noise code.Noise
---@param lists code.Array[]
---@param i code.Expression
---@return code.Expression[]
local function point_at(noise, lists, i)
  return e.each(noise.dimensions, function(axis)
    return read(lists[axis], i)
  end)
end

---@param noise code.Noise
---@param values code.Array
---@param lists code.Array[]
local function body(noise, values, lists)
  local dimensions, finest = noise.dimensions, noise.octaves[#noise.octaves].scale
  local places = e.each(dimensions, function(axis)
    return trace.array("places_" .. e.AXES[axis], rows.WIDTH)
  end)
  local sums = trace.array("sums", rows.WIDTH)
  trace.count("i", 0, rows.WIDTH, function(i)
    local point = trace.each("%s", dimensions, function(axis)
      return read(lists[axis], i)
    end, trace.var)
    sum.to_cells(noise, point)
    for axis, coordinate in ipairs(point) do
      set(read(places[axis], i), coordinate)
    end
    set(read(sums, i), 0)
  end)
  trace.comment "Points that are huge, far apart or not finite go one by one."
  local strays = trace.var("strays", e.of(0, "int"))
  trace.count("i", 0, rows.WIDTH, function(i)
    local spread = e.total(e.each(dimensions, function(axis)
      return e.abs(read(places[axis], i) - read(places[axis], 0))
    end))
    set(strays, strays + (1 - e.convert(e.less(spread, 2 ^ 30 / finest), "int")))
  end)
  local size = e.total(tables.map(point_at(noise, places, e.of(0, "int")), e.abs))
  trace.when(e.either(e.greater(strays, 0), e.greater(size, 2 ^ 50 / finest)), function()
    trace.count("i", 0, rows.WIDTH, function(i)
      set(read(values, i), trace.call(sum.define(noise, 1, false), point_at(noise, lists, i)))
    end)
    trace.leave()
  end)
  sum.each_octave(noise, 1, function(octave)
    local cells, parts = {}, {}
    for axis = 1, dimensions do
      cells[axis], parts[axis] = split(octave, axis, places[axis])
    end
    local add_octave = noise.kind == "cellular" and adjoining.across_row or each_by_itself
    add_octave {
      count = rows.WIDTH,
      site = function(i)
        local site = { noise = noise, dimensions = dimensions, lattice = octave.lattice, periods = {} }
        site.cells, site.fractions = point_at(noise, cells, i), point_at(noise, parts, i)
        return site
      end,
      alone = one_octave,
      add = function(i, value)
        local total = read(sums, i)
        set(total, total + octave.weight * sum.fold(noise, value))
      end,
    }
  end)
  trace.count("i", 0, rows.WIDTH, function(i)
    set(read(values, i), read(sums, i))
  end)
end

---A function of the values to fill, and a list for each coordinate.
---@param noise code.Noise
---@return code.Function
function rows.define(noise)
  local lists = e.each(noise.dimensions, function(axis)
    return e.AXES[axis] .. "s:list"
  end)
  return trace.define {
    name = naming.function_name(noise) .. "_row",
    key = ("row %s"):format(noise),
    about = ("%s At %d points, in loops for the compiler to vectorize."):format(
      naming.about(noise),
      rows.WIDTH
    ),
    parameters = { "values:array", table.unpack(lists) },
    body = function(values, ...)
      body(noise, values, { ... })
    end,
  }
end

return rows
