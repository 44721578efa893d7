-- A noise over a tile whose columns each have one x, and whose rows each have one y. What depends on a column and a
-- cell alone is kept from row to row. Most methods order the arithmetic in their own way, so the last bits may differ
-- from the point function's.
local e = require "noisebox.code.tracing.expression"
local kinds = require "noisebox.code.noise.kinds"
local lines = require "noisebox.code.fill.lines"
local naming = require "noisebox.code.noise.naming"
local one_octave = require "noisebox.code.noise.one_octave"
local rows = require "noisebox.code.fill.rows"
local sum = require "noisebox.code.noise.sum"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"
local whole_cells = require "noisebox.code.fill.cells"
local read, set = trace.read, trace.set

---One octave of a tile, for a method to work out. On a slanted lattice a column has no one cell, so it has `site_at`
---and `each_point_row` in place of `site` and `each_row`.
---@class code.Tile
---@field noise code.Noise
---@field width integer
---@field site fun(i: code.Value, cell: code.Expression, fraction: code.Expression): code.Site Those two are along y.
---@field each_row fun(body: fun(j: code.Expression, cell: code.Expression, fraction: code.Expression, add: function))
---@field scale code.Expression
---@field site_at fun(point: code.Expression[]): code.Site Given a point in the first octave's cells.
---@field each_point_row fun(body: fun(point_of: (fun(i: code.Expression): code.Expression[]), add: function))
---@field alone fun(site: code.Site): code.Expression The octave's value, by the function for one point.

---@class code.TileMethod
---@field about string
---@field is_exact? boolean It gives the point function's bits.
---@field suits fun(noise: code.Noise): boolean
---@field add_octave fun(tile: code.Tile)

local tiles = {}

---@type table<string, code.TileMethod>
local METHODS = {
  perlin = lines,
  value = lines,
  simplex = require "noisebox.code.fill.simplices",
  cellular = require("noisebox.code.fill.adjoining").TILE,
}

---@type table<string, code.TileMethod>
local EXACT_METHODS = { perlin = whole_cells, value = whole_cells }

local WIDTH = rows.WIDTH

---@param noise code.Noise
---@param is_exact boolean? Whether its last bits matter.
---@return code.TileMethod?
function tiles.method(noise, is_exact)
  local method = (is_exact and EXACT_METHODS or METHODS)[noise.kind]
  return method and method.suits(noise) and method or nil
end

---@param octave code.Octave
---@param xs code.Array
---@return code.Array cells
---@return code.Array fractions
local function split_columns(octave, xs)
  local cells, parts = trace.array("cells", WIDTH, "uint"), trace.array("parts", WIDTH)
  trace.count("i", 0, WIDTH, function(i)
    local cell, fraction = sum.split(octave, { read(xs, i) * octave.noise.frequency })
    set(read(cells, i), cell[1])
    set(read(parts, i), fraction[1])
  end)
  return cells, parts
end

---@param octave code.Octave
---@param given { sums: code.Array, height: code.Expression, xs: code.Array, ys: code.Array, depths: code.Expression[] }
---@param method code.TileMethod
local function add_octave(octave, given, method)
  local noise = octave.noise
  local function site_of(cells, fractions)
    local site =
      { noise = noise, dimensions = noise.dimensions, lattice = octave.lattice, periods = octave.periods }
    site.cells, site.fractions = cells, fractions
    return site
  end
  local tile = { noise = noise, width = WIDTH, scale = octave.scale, alone = one_octave }

  local function adder(j)
    return function(i, value)
      local total = read(given.sums, j * WIDTH + i)
      local part = sum.fold(noise, value)
      local added = method.is_exact and total + octave.weight * part or e.fused(octave.weight, part, total)
      set(total, noise.octaves[2] and added or e.unsigned_zero(part))
    end
  end

  if kinds[noise.kind].skew then
    function tile.site_at(point)
      return site_of(sum.split(octave, point))
    end
    function tile.each_point_row(body)
      trace.count("j", 0, given.height, function(j)
        body(function(i)
          return tables.merged(given.depths, { read(given.xs, i), read(given.ys, j) })
        end, adder(j))
      end)
    end
  else
    local depths = {}
    for axis, depth in pairs(given.depths) do
      depths[axis] = depth * noise.frequency
    end
    local deep_cells, deep_parts = sum.split(octave, depths)
    local cells, parts = split_columns(octave, given.xs)
    function tile.site(i, cell, fraction)
      return site_of(
        tables.merged(deep_cells, { read(cells, i), cell }),
        tables.merged(deep_parts, { read(parts, i), fraction })
      )
    end
    function tile.each_row(body)
      trace.count("j", 0, given.height, function(j)
        local cell, fraction = sum.split(octave, { [2] = read(given.ys, j) * noise.frequency })
        body(j, cell[2], fraction[2], adder(j))
      end)
    end
  end
  method.add_octave(tile)
end

---A function of the values to fill, the number of rows, the columns' x, the rows' y, and any z and w.
---@param noise code.Noise
---@param stretch number
---@param method code.TileMethod
---@return code.Function
function tiles.define(noise, stretch, method)
  return trace.define {
    name = naming.function_name(noise) .. "_tile",
    key = ("tile %s %a %s"):format(noise, stretch, method),
    about = ("%s Over a tile of %d columns. %s"):format(naming.about(noise), WIDTH, method.about),
    parameters = {
      "sums:array",
      "height:int",
      "xs:list",
      "ys:list",
      table.unpack(e.AXES, 3, noise.dimensions),
    },
    body = function(sums, height, xs, ys, ...)
      local depths = {}
      for i, depth in ipairs { ... } do
        depths[i + 2] = depth
      end
      trace.count("i", 0, height * WIDTH, function(i)
        if noise.octaves[2] then set(read(sums, i), 0) end
      end)
      sum.each_octave(noise, stretch, function(octave)
        add_octave(octave, { sums = sums, height = height, xs = xs, ys = ys, depths = depths }, method)
      end)
    end,
  }
end

return tiles
