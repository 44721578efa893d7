-- Simplex noise over a tile. Each column keeps the corners of the triangle or tetrahedron that it was last in, as seen
-- from the sample at which it entered. So a row needs only how far each sample has moved since, and no hash.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local gradients = require "noisebox.code.noise.gradients"
local lattice = require "noisebox.code.noise.lattice"
local simplex = require "noisebox.code.noise.simplex"
local sum = require "noisebox.code.noise.sum"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set

local FAR_OUTSIDE = 1e300 -- where every column starts

local DE_BRUIJN = 0x077CB531 -- every run of five bits in it is different

local lowest_bit = trace.helper(
  "lowest_bit",
  "The place of the lowest bit that is set.",
  "bits:uint",
  function(bits)
    local places = {}
    for place = 0, 31 do
      places[((DE_BRUIJN << place & 0xFFFFFFFF) >> 27) + 1] = place
    end
    local about =
      "Which power of two gave each of these top five bits, in a product with a de Bruijn sequence."
    local array =
      { name = "bit_places", about = about, type = "int", place = "constant", values = places, columns = 16 }
    return read(array, (bits & 0 - bits) * DE_BRUIJN >> 27)
  end
)

---What the columns keep. Each but `orders` has an array for each axis.
---@class code.Held
---@field entries code.Array[] Where the sample entered, in the octave's slanted cells.
---@field parts code.Array[] Its fractions then, less a half.
---@field orders { [1]: integer, [2]: integer, signs: code.Array }[] 1 where the first axis leads the second, or -1.
---@field aways code.Array[] From each corner to it.
---@field rises code.Array[] Each corner's gradient, times the gain.

---@param tile code.Tile
---@param name string With "%s" for the axis.
---@param rows integer
---@return code.Array[]
local function arrays(tile, name, rows)
  return e.each(tile.noise.dimensions, function(axis)
    return trace.array(name:format(e.AXES[axis]), rows * tile.width)
  end)
end

---@param tile code.Tile
---@return code.Held
local function new_held(tile)
  local dimensions = tile.noise.dimensions
  local held = { entries = arrays(tile, "entries_%s", 1), parts = arrays(tile, "parts_%s", 1), orders = {} }
  for first = 1, dimensions do
    for second = first + 1, dimensions do
      local signs = trace.array("orders_" .. e.AXES[first] .. e.AXES[second], tile.width)
      table.insert(held.orders, { first, second, signs = signs })
    end
  end
  held.aways, held.rises = arrays(tile, "aways_%s", dimensions + 1), arrays(tile, "rises_%s", dimensions + 1)
  return held
end

---@param tile code.Tile
---@param held code.Held
---@param i code.Expression
---@param point code.Expression[] In the first octave's slanted cells.
local function enter(tile, held, i, point)
  local site, slant = tile.site_at(point), simplex.SLANTS[#point]
  for axis, coordinate in ipairs(point) do
    set(read(held.entries[axis], i), coordinate * tile.scale)
    set(read(held.parts[axis], i), site.fractions[axis] - 0.5)
  end
  for _, order in ipairs(held.orders) do
    local is_greater = e.convert(e.at_least(site.fractions[order[1]], site.fractions[order[2]]), "int")
    set(read(order.signs, i), e.convert(2 * is_greater - 1, "real"))
  end
  local turns, total = simplex.turns(site.fractions), let("total", e.total(site.fractions))
  trace.count("corner", 0, #point + 1, function(corner)
    local far = trace.each("far_%s", #point, function(axis)
      return e.convert(turns[axis] - corner, "uint") >> 31
    end)
    local keys = trace.each("key_%s", #point, function(axis)
      return lattice.key(site, axis, site.cells[axis] + far[axis])
    end)
    local direction = let("direction", lattice.direction(site, lattice.join_all(site, keys)))
    local shift, at =
      let("shift", (total - e.convert(corner, "real")) * slant.unskew), corner * tile.width + i
    for axis, fraction in ipairs(site.fractions) do
      set(read(held.aways[axis], at), fraction - e.convert(far[axis], "real") - shift)
      set(read(held.rises[axis], at), gradients.part(site, direction, axis) * (slant.gain / 16))
    end
  end)
end

---Below 0, or NaN, once a sample has left the shape that its column keeps.
---@param held code.Held
---@param i code.Expression
---@param moves code.Expression[]
---@return code.Expression
local function slack_of(held, i, moves)
  local parts = trace.each("part_%s", #moves, function(axis)
    return read(held.parts[axis], i) + moves[axis]
  end)
  local furthest = e.abs(parts[1])
  for axis = 2, #parts do
    furthest = extremes.larger(furthest, e.abs(parts[axis]))
  end
  local slack = trace.var("slack", 0.5 - furthest)
  for _, order in ipairs(held.orders) do
    set(slack, extremes.smaller((parts[order[1]] - parts[order[2]]) * read(order.signs, i), slack))
  end
  return slack
end

---@param held code.Held
---@param at code.Expression
---@param moves code.Expression[] Along the unslanted axes.
---@param total? code.Expression Of the corners before it.
---@return code.Expression
local function add_corner(held, at, moves, total)
  local away = trace.each("away_%s", #moves, function(axis)
    return read(held.aways[axis], at) + moves[axis]
  end)
  local room = e.of(0.5)
  for _, part in ipairs(away) do
    room = e.fused(-part, part, room)
  end
  room = let("room", room)
  local twice = let("twice", room + e.abs(room))
  local ramp = let(
    "ramp",
    e.fused_dot(away, function(axis)
      return read(held.rises[axis], at)
    end)
  )
  local falloff = twice * twice * (twice * twice)
  return let("total", total and e.fused(falloff, ramp, total) or falloff * ramp)
end

---@param tile code.Tile
local function add_octave(tile)
  local dimensions, held = tile.noise.dimensions, new_held(tile)
  local moves, slacks = arrays(tile, "moves_%s", 1), trace.array("slacks", tile.width)
  trace.count("i", 0, tile.width, function(i)
    for axis = 1, dimensions do
      set(read(held.entries[axis], i), 0)
      set(read(held.parts[axis], i), axis == 1 and FAR_OUTSIDE or 0)
    end
    for _, order in ipairs(held.orders) do
      set(read(order.signs, i), -1)
    end
  end)
  tile.each_point_row(function(point_of, add)
    local function slanted(i)
      local point = trace.each("at_%s", dimensions, function(axis)
        return point_of(i)[axis]
      end, trace.var)
      sum.to_cells(tile.noise, point)
      return point
    end
    trace.count("i", 0, tile.width, function(i)
      local point = slanted(i)
      local own = trace.each("move_%s", dimensions, function(axis)
        return point[axis] * tile.scale - read(held.entries[axis], i)
      end)
      set(read(slacks, i), slack_of(held, i, own))
      local shift = let("shift", e.total(own) * simplex.SLANTS[dimensions].unskew)
      for axis, move in ipairs(own) do
        set(read(moves[axis], i), move - shift)
      end
    end)
    trace.comment "A bit is set for each column that has left its corners."
    local strays = trace.var("strays", e.of(0, "uint"))
    trace.lanes("i", tile.width, function(i)
      set(strays, strays | e.convert(e.unless(e.at_least(read(slacks, i), 0)), "uint") << i)
    end)
    trace.repeat_while(e.unequal(strays, 0), function()
      local i = let("i", lowest_bit(strays))
      set(strays, strays & strays - 1)
      enter(tile, held, i, slanted(i))
      for _, array in ipairs(moves) do
        set(read(array, i), 0)
      end
    end)
    trace.count("i", 0, tile.width, function(i)
      local own = trace.each("move_%s", dimensions, function(axis)
        return read(moves[axis], i)
      end)
      local total
      for corner = 0, dimensions do
        total = add_corner(held, i + corner * tile.width, own, total)
      end
      add(i, total)
    end)
  end)
end

---@type code.TileMethod
return {
  about = "Each column keeps the corners round it, and how they lay when it came among them, until it leaves.",
  suits = function(noise)
    return noise.dimensions < 4
  end,
  add_octave = add_octave,
}
