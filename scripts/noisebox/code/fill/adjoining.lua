-- Cellular noise for many samples at once, each of which tries the cells that adjoin its own.
local cellular = require "noisebox.code.noise.cellular"
local e = require "noisebox.code.tracing.expression"
local neighbours = require "noisebox.code.noise.neighbours"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set

local adjoining = {}

---Tries one adjoining cell at a time for the whole row. The few samples that need to look further do so by themselves.
---@param row code.Row
---@param kept? fun(number: code.Expression, i: code.Expression): code.Neighbour For a caller that has the points.
function adjoining.across_row(row, kept)
  local site = row.site(e.of(0, "int"))
  local output = cellular.OUTPUTS[site.noise.output]
  local arrays = e.each(output.needs, function(rank)
    return neighbours.parts(site, neighbours.RANKS[rank], function(name, kind)
      return trace.array(name, row.count, kind)
    end)
  end)
  local function nearest_at(i)
    return e.each(#arrays, function(rank)
      return neighbours.element(arrays[rank], i)
    end)
  end
  trace.count("i", 0, row.count, function(i)
    for _, neighbour in ipairs(nearest_at(i)) do
      for _, part in ipairs { neighbour.size, neighbour.bits, table.unpack(neighbour.away) } do
        set(part, part == neighbour.size and neighbours.BEYOND or 0)
      end
    end
  end)
  trace.count("n", 0, neighbours.adjoining_count(site), function(number)
    local steps = neighbours.steps(site, number)
    trace.count("i", 0, row.count, function(i)
      neighbours.consider(nearest_at(i), kept and kept(number, i) or neighbours.at(row.site(i), steps))
    end)
  end)
  trace.count("i", 0, row.count, function(i)
    local own, nearest = row.site(i), nearest_at(i)
    local is_settled = neighbours.is_settled(own, nearest[#nearest].size)
    row.add(i, let("value", e.choose(is_settled, output.give(own, nearest), row.alone(own))))
  end)
end

---Each column keeps its points, so a row only measures distances.
---@param tile code.Tile
local function add_octave(tile)
  local width, metric = tile.width, neighbours.METRICS[tile.noise.distance]
  local count = neighbours.adjoining_count(tile.noise)
  local downs, rests = trace.array("point_ys", count * width), trace.array("other_axes", count * width)
  local held = trace.var("held", e.of(0, "uint"))
  tile.each_row(function(j, cell, y, add)
    trace.when(e.either(e.equal(j, 0), e.unequal(cell, held)), function()
      set(held, cell)
      trace.count("n", 0, count, function(number)
        local steps = neighbours.steps(tile.site(0, cell, y), number)
        trace.count("i", 0, width, function(i)
          local away = neighbours.at(tile.site(i, cell, e.of(0)), steps).away
          local rest = metric.part(away[1])
          for axis = 3, #away do
            rest = metric.join(rest, metric.part(away[axis]))
          end
          set(read(downs, number * width + i), away[2])
          set(read(rests, number * width + i), rest)
        end)
      end)
    end)
    local row = {
      count = width,
      alone = tile.alone,
      add = add,
      site = function(i)
        return tile.site(i, cell, y)
      end,
    }
    adjoining.across_row(row, function(number, i)
      local away = let("away_y", read(downs, number * width + i) - y)
      local rest = read(rests, number * width + i)
      local size = tile.noise.distance == "euclidean" and e.fused(away, away, rest)
      return { size = let("size", size or metric.join(rest, metric.part(away))) }
    end)
  end)
end

---@type code.TileMethod
adjoining.TILE = {
  about = "Each column keeps the points of the cells round it, until a row enters another cell.",
  suits = function(noise)
    return (cellular.OUTPUTS[noise.output].needs_only_sizes or false)
      and noise.dimensions < 4
      and math.max(table.unpack(noise.period)) == 0
  end,
  add_octave = add_octave,
}

return adjoining
