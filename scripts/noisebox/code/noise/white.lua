-- White noise: a random height for each cell.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local trace = require "noisebox.code.tracing.trace"

---@type code.Kind
return {
  title = "white",
  options = {},
  is_flat = function()
    return true
  end,
  octave = function(site)
    local joined
    trace.comment "A place that only rounding parts from the next cell belongs to it."
    for axis = 1, site.dimensions do
      local is_at_wall =
        e.at_most(1 - site.fractions[axis], trace.language().has_floats and 2 ^ -22 or 2 ^ -33)
      local cell = e.choose(is_at_wall, lattice.next(site, axis), site.cells[axis])
      joined = lattice.join(site, joined, trace.let("key_" .. e.AXES[axis], lattice.key(site, axis, cell)))
    end
    return lattice.height(lattice.bits(joined)), {}
  end,
}
