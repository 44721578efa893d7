-- Measurements for checks: each turns a field, a grid, a mesh or some points into figures to make claims about.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local support = native.support

---@alias nb.Measurable nb.Grid|nb.Field|fun(x: number, y: number): number

---Where to read a field or a function: a list of `{ x, y }`. For a field, the options of `sample` do too.
---@alias nb.Places number[][]|table

---@class nb.measure
local measure = {}

local MOST_POINTS = 1000000
local MEASURABLE = "grid|field|function"

---@param point any
---@return number x
---@return number y
local function coordinates(point)
  arguments.expect(point, "a point", "table")
  return arguments.expect(point[1], "a point's x", "number"),
    arguments.expect(point[2], "a point's y", "number")
end

---@param reader nb.Field|function
---@param ... number
---@return number
local function read(reader, ...)
  local value = reader(...)
  if not math.type(value) then
    support.fail("what is measured must give a number, not " .. support.describe(value))
  end
  return value
end

---Reads something at some places. Points are read in 64 bits, which a grid could not hold.
---@param thing any
---@param places any
---@return any values A list for a list of points, and otherwise a grid.
local function values_of(thing, places)
  local kind = native.type(arguments.expect(thing, "what is measured", MEASURABLE))
  if kind == "grid" then
    if places ~= nil then support.fail "a grid is measured at its own samples, so it takes no places" end
    return thing
  end
  if next(arguments.expect(places, "the places", "table")) == nil then support.fail "there are no places" end
  if kind == "field" and places[1] == nil then return thing:sample(places) end
  return tables.map(arguments.expect(places, "the places", arguments.LIST), function(point)
    return read(thing, coordinates(point))
  end)
end

---@param values number[]
---@return integer index Of the first that is furthest from 0, or of the first NaN, which no check should pass.
local function furthest(values)
  local found = 1
  for index, value in ipairs(values) do
    if value ~= value then return index end
    if math.abs(value) > math.abs(values[found]) then found = index end
  end
  return found
end

---@param values any A list or a grid.
---@return number
local function largest_of(values)
  if type(values) == "table" then return math.abs(values[furthest(values)]) end
  return values:abs():stats().max
end

---Gives random points in a square, which are the same at every call.
---@param count integer From 1 to 1,000,000.
---@param low number The least x and y.
---@param high number The greatest.
---@return number[][] points
function measure.points(count, low, high)
  local random, points = native.random(1), {}
  low, high = arguments.expect(low, "low", "number"), arguments.expect(high, "high", "number")
  for index = 1, arguments.expect(count, "the count", { type = "integer", min = 1, max = MOST_POINTS }) do
    points[index] = { random:range(low, high), random:range(low, high) }
  end
  return points
end

---Gives points evenly spaced along a line, with both its ends.
---@param count integer From 2 to 1,000,000.
---@param from number[]
---@param to number[]
---@return number[][] points
function measure.line(count, from, to)
  local points, x, y = {}, coordinates(from)
  local last_x, last_y = coordinates(to)
  for index = 1, arguments.expect(count, "the count", { type = "integer", min = 2, max = MOST_POINTS }) do
    local share = (index - 1) / (count - 1)
    points[index] = { x + share * (last_x - x), y + share * (last_y - y) }
  end
  points[#points] = { last_x, last_y }
  return points
end

---The largest absolute value. A grid's voids are left out, but NaN at a point gives NaN.
---@param thing nb.Measurable
---@param places? nb.Places Not for a grid.
---@return number
function measure.largest(thing, places)
  return largest_of(values_of(thing, places))
end

---The largest absolute difference between two grids, or between two fields or functions.
---@param a nb.Measurable
---@param b nb.Measurable
---@param places? nb.Places Not for grids.
---@return number
function measure.difference(a, b, places)
  local first, second = values_of(a, places), values_of(b, places)
  if type(first) ~= "table" then return largest_of(first - second) end
  for index, value in ipairs(second) do
    first[index] = first[index] - value
  end
  return largest_of(first)
end

---Finds the first place where the absolute value is largest: one of the points, or else a column and a row.
---@param thing nb.Measurable
---@param places? nb.Places Not for a grid.
---@return number x
---@return number y
---@return number largest
function measure.peak(thing, places)
  local values = values_of(thing, places)
  local largest = largest_of(values)
  if type(values) == "table" then
    local x, y = coordinates(assert(places)[furthest(values)])
    return x, y, largest
  end
  local index, columns = tables.index_of(values:abs():values(), largest), values:size()
  if not index then support.fail "a grid that is all voids has no peak" end
  return (index - 1) % columns, (index - 1) // columns, largest
end

---The mean of a field over the part of a window that a mask covers; NaN if it covers none.
---@param field nb.Field
---@param mask nb.Field The weight of each place, such as `height:above(0)`.
---@param window table The options of `sample`.
---@return number
function measure.mean_where(field, mask, window)
  local weighted = arguments.expect(field, "the field", "field") * arguments.expect(mask, "the mask", "field")
  return weighted:sample(window):stats().mean / mask:sample(window):stats().mean
end

---@param grid nb.Grid
---@return nb.Grid left All its columns but the last.
---@return nb.Grid right All but the first.
local function neighbors(grid)
  local columns, rows = arguments.expect(grid, "what is measured", "grid"):size()
  if columns < 2 then support.fail "a grid needs two columns to have neighbours along its rows" end
  return grid:crop(0, 0, columns - 1, rows), grid:crop(1, 0, columns - 1, rows)
end

---The size of each step from a sample to the next in its row, as a grid that is one column narrower.
---@param grid nb.Grid
---@return nb.Grid
function measure.steps(grid)
  local left, right = neighbors(grid)
  return (right - left):abs()
end

---The correlation of each sample with the next in its row: near 1 if the grid is smooth, and near 0 for static.
---@param grid nb.Grid
---@return number
function measure.coherence(grid)
  local left, right = neighbors(grid)
  return left:correlation(right)
end

---A grid's power in even rings of frequency, from 0 to half a cycle a sample. White noise has about 1 in each.
---@param grid nb.Grid
---@param rings integer From 1 to 256.
---@return number[] powers NaN for a ring that a small grid has no frequency in.
function measure.radial_power(grid, rings)
  local columns, rows = arguments.expect(grid, "what is measured", "grid"):size()
  rings = arguments.expect(rings, "the rings", { type = "integer", min = 1, max = 256 })
  local spectrum = grid:spectrum { taper = not grid:tiles() }
  local mean, sums, counts, powers = spectrum:stats().mean, {}, {}, {}
  for index, power in ipairs(spectrum:values()) do
    local across = ((index - 1) % columns - columns // 2) / columns
    local down = ((index - 1) // columns - rows // 2) / rows
    local ring = math.ceil(2 * rings * math.sqrt(across * across + down * down))
    sums[ring], counts[ring] = (sums[ring] or 0) + power, (counts[ring] or 0) + 1
  end
  for ring = 1, rings do
    powers[ring] = (sums[ring] or 0) / (counts[ring] or 0) / mean
  end
  return powers
end

---@param curve nb.Field|function
---@param low number
---@param high number Where its sign is the opposite of that at `low`.
---@return number
local function bisect(curve, low, high)
  local is_rising = read(curve, low) < 0
  for _ = 1, 64 do
    local middle = (low + high) / 2
    if (read(curve, middle) < 0) == is_rising then
      low = middle
    else
      high = middle
    end
  end
  return low
end

---Finds where a curve changes sign, to rounding. Two crossings within one interval hide each other.
---@param curve nb.Field|fun(x: number): number A field is read along y = 0.
---@param from number
---@param to number
---@param intervals integer How many to search in, from 1 to 1,000,000.
---@return number[] xs In order.
function measure.zeros(curve, from, to, intervals)
  arguments.expect(curve, "the curve", "field|function")
  local width = arguments.expect(to, "to", "number") - arguments.expect(from, "from", "number")
  local zeros, last_x, last = {}, from, 0
  for index = 0, arguments.expect(intervals, "the intervals", { type = "integer", min = 1, max = MOST_POINTS }) do
    local x = from + width * index / intervals
    local value = read(curve, x)
    if last < 0 and value > 0 or last > 0 and value < 0 then zeros[#zeros + 1] = bisect(curve, last_x, x) end
    if value ~= 0 then
      last_x, last = x, value
    end
  end
  return zeros
end

---The length of all a grid's contours at a level, in the units of its extent.
---@param grid nb.Grid
---@param level number
---@return number
function measure.contour_length(grid, level)
  local length = 0
  for _, line in ipairs(arguments.expect(grid, "what is measured", "grid"):contours(level)) do
    for i = 3, #line, 2 do
      length = length + math.sqrt((line[i] - line[i - 2]) ^ 2 + (line[i + 1] - line[i - 1]) ^ 2)
    end
  end
  return length
end

---The distance from each point to the nearest other; infinity for a point alone.
---@param points number[][]
---@return number[] gaps In the points' order.
function measure.gaps(points)
  local sorted, gaps = {}, {}
  for index, point in ipairs(arguments.expect(points, "the points", arguments.LIST)) do
    local x, y = coordinates(point)
    sorted[index] = { x = x + 0.0, y = y + 0.0, index = index }
  end
  table.sort(sorted, function(a, b)
    return a.x < b.x
  end)
  -- In order of x, each search ends at the first point that is too far off in x alone.
  for rank, point in ipairs(sorted) do
    local least = math.huge
    for way = -1, 1, 2 do
      for other = rank + way, way < 0 and 1 or #sorted, way do
        local dx, dy = sorted[other].x - point.x, sorted[other].y - point.y
        if dx * dx >= least then break end
        least = math.min(least, dx * dx + dy * dy)
      end
    end
    gaps[point.index] = math.sqrt(least)
  end
  return gaps
end

---Counts the edges that do not lie between exactly two triangles: 0 if the mesh is watertight. Vertices at one place
---count as one.
---@param mesh nb.Mesh
---@return integer
function measure.open_edges(mesh)
  local vertices, triangles = arguments.expect(mesh, "what is measured", "mesh"):counts()
  local welded, first_at, uses, open = {}, {}, {}, 0
  for vertex = 1, vertices do
    local x, y, z = table.unpack(mesh:vertex(vertex).position)
    local place = string.pack("fff", x + 0.0, y + 0.0, z + 0.0) -- adding 0 turns -0 into 0
    first_at[place] = first_at[place] or vertex
    welded[vertex] = first_at[place]
  end
  for index = 1, triangles do
    local corners = { mesh:triangle(index) }
    for side = 1, 3 do
      local a, b = welded[corners[side]], welded[corners[side % 3 + 1]]
      local edge = math.min(a, b) * vertices + math.max(a, b)
      uses[edge] = (uses[edge] or 0) + 1
    end
  end
  for _, count in pairs(uses) do
    if count ~= 2 then open = open + 1 end
  end
  return open
end

return measure
