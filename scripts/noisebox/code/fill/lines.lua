-- Perlin and value noise over a tile. Down a column, all that a line of the lattice says is a height and a rise with y.
local corners = require "noisebox.code.noise.corners"
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set

local PARTS = { "heights", "rises" }

---@param tile code.Tile
local function add_octave(tile)
  local lines = e.each(2, function(side)
    return e.each(#PARTS, function(part)
      return trace.array((side == 1 and "near_" or "far_") .. PARTS[part], tile.width)
    end)
  end)
  local near, far, is_sloped = lines[1], lines[2], true
  trace.count("i", 0, tile.width, function(i)
    for part in ipairs(PARTS) do
      set(read(near[part], i), 0)
      set(read(far[part], i), 0)
    end
  end)

  -- The far line becomes the near one.
  local function advance(cell)
    trace.count("i", 0, tile.width, function(i)
      local site = tile.site(i, cell, e.of(0))
      site.has_slopes = true
      local values = { corners[tile.noise.kind].line(site) }
      is_sloped = values[2].value ~= 0
      for part, value in ipairs(values) do
        set(read(near[part], i), read(far[part], i))
        set(read(far[part], i), value)
      end
    end)
  end

  local held = trace.var("held", e.of(0, "uint"))
  tile.each_row(function(j, cell, y, add)
    local following = let("following", lattice.next(tile.site(0, cell, y), 2))
    trace.comment "The next cell shares a line with the last, and any other needs both of its own."
    trace.when(e.either(e.equal(j, 0), e.unequal(following, held)), function()
      trace.count("side", e.convert(e.both(e.greater(j, 0), e.equal(cell, held)), "int"), 2, function(side)
        set(held, e.choose(e.equal(side, 0), cell, following))
        advance(held)
      end)
    end)
    local fade = let("fade", corners.fade(tile.noise, y))
    trace.count("i", 0, tile.width, function(i)
      local function at(line, away)
        return is_sloped and e.fused(read(line[2], i), away, read(line[1], i)) or read(line[1], i)
      end
      add(i, let("value", corners.quick_lerp(at(near, y), at(far, y - 1), fade)))
    end)
  end)
end

---@type code.TileMethod
return {
  about = "Each column keeps what the lattice's lines above and below it say, until a row enters another cell.",
  suits = function()
    return true
  end,
  add_octave = add_octave,
}
