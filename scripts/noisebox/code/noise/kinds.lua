-- The kinds of noise, each of which describes one octave.
local corners = require "noisebox.code.noise.corners"

---What one octave is told.
---@class code.Site
---@field noise code.Noise For its kind's `options` alone, since other noises share the function.
---@field dimensions integer
---@field lattice code.Expression See `lattice.first`.
---@field cells code.Expression[]
---@field fractions code.Expression[] From 0 to 1.
---@field periods table<integer, code.Expression> For the axes that have one.
---@field may_loop? boolean It may work in short loops for a compiler to vectorize.
---@field is_lane? boolean It is in the body of a vector loop.
---@field is_quick? boolean It need not keep the host's order of operations.
---@field has_slopes? boolean
---@field outs? string[] The slopes' names.

---@class code.Kind
---@field title string
---@field options string[] The settings that its octave reads.
---@field octave fun(site: code.Site): code.Expression, code.Expression[] The value, and the slopes in cells.
---@field is_flat? fun(noise: code.Noise): boolean? Whether it has no slope anywhere.
---@field in_lane? code.LaneMethod
---@field skew? fun(dimensions: integer): number
---@field line? fun(site: code.Site): code.Expression, code.Expression For a kind that fades between corners: the blend
---of those on the near side in y, and how it rises with y.

---@type table<string, code.Kind>
return {
  perlin = corners.perlin,
  value = corners.value,
  simplex = require "noisebox.code.noise.simplex",
  cellular = require "noisebox.code.noise.cellular",
  white = require "noisebox.code.noise.white",
}
