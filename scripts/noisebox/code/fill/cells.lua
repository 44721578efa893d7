-- Perlin and value noise over a tile, with the very bits of the point's function. It is slower than `lines.lua`.
local corners = require "noisebox.code.noise.corners"
local e = require "noisebox.code.tracing.expression"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set

---@param tile code.Tile
local function add_octave(tile)
  local kind, width = corners[tile.noise.kind], tile.width
  local each = kind.numbers_at_corner(tile.noise.dimensions)
  local kept, held =
    trace.array("corners", (each << tile.noise.dimensions) * width), trace.var("held", e.of(0, "uint"))
  local function place(i, corner, number)
    return read(kept, i + ((corner - 1) * each + number - 1) * width)
  end
  tile.each_row(function(j, cell, y, add)
    trace.when(e.either(e.equal(j, 0), e.unequal(cell, held)), function()
      set(held, cell)
      trace.count("i", 0, width, function(i)
        for corner, numbers in ipairs(kind.draw_cell(tile.site(i, cell, y))) do
          for number, value in ipairs(numbers) do
            set(place(i, corner, number), value)
          end
        end
      end)
    end)
    trace.count("i", 0, width, function(i)
      add(
        i,
        let(
          "value",
          kind.blend_cell(tile.site(i, cell, y), function(corner, number)
            return place(i, corner, number)
          end)
        )
      )
    end)
  end)
end

---@type code.TileMethod
return {
  about = "Each column keeps the corners of its cell, until a row enters another.",
  is_exact = true,
  suits = function(noise)
    return noise.dimensions < 4
  end,
  add_octave = add_octave,
}
