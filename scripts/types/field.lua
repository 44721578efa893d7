---@meta
-- Fields: immutable functions of position, which cost nothing until they are sampled.

---@class nb.native
---@field field nb.field

---@alias nb.Operand nb.Field|number

---@class nb.FromOptions
---@field range? number[] {low, high}, which the function must keep to; unbounded by default
---@field dimensions? integer with 3 the function is given z too, and with 4 w; 2 by default

---@class nb.SampleOptions
---@field size integer|integer[] samples along each side, or {width, height}
---@field from? number[] where the first sample lies; {0, 0} by default
---@field to? number[] where the last sample lies; {1, 1} by default
---@field z? number the slice of a three-dimensional field; 0 by default
---@field w? number the same for the fourth dimension
---@field endpoint? boolean false stops one step short of `to`, as a tiling texture should; true by default
---@field window? integer[] {column, row, width, height}: only this part of the grid, whose size may then be up to 2^30

---@class nb.field
---@field x nb.Field the x coordinate
---@field y nb.Field the y coordinate
---@field z nb.Field the z coordinate
---@field w nb.Field the fourth coordinate
local field = {}

---Makes a field of your own Lua function. It is sampled on one thread, and has no gradient.
---@param fn fun(x: number, y: number, z: number, w: number): number
---@param options? nb.FromOptions
---@return nb.Field
function field.from(fn, options) end

---A field with the same value everywhere.
---@param value nb.Tunable
---@return nb.Field
function field.constant(value) end

---The distance from a point: in the plane, in space if `z` is given, or in four dimensions if `w` is too.
---@param x nb.Tunable
---@param y nb.Tunable
---@param z? nb.Tunable
---@param w? nb.Tunable
---@return nb.Field
function field.distance(x, y, z, w) end

---A function of position. Call it for its value at a point; combine it with + - * / ^ and % to make others.
---@class nb.Field: nb.Pointwise
---@overload fun(x: number, y?: number, z?: number, w?: number): number
---@operator add(nb.Operand): nb.Field
---@operator sub(nb.Operand): nb.Field
---@operator mul(nb.Operand): nb.Field
---@operator div(nb.Operand): nb.Field
---@operator pow(nb.Operand): nb.Field
---@operator unm: nb.Field
---@operator mod(nb.Operand): nb.Field
---@operator add(nb.Grid): nb.Grid
---@operator sub(nb.Grid): nb.Grid
---@operator mul(nb.Grid): nb.Grid
---@operator div(nb.Grid): nb.Grid
---@operator pow(nb.Grid): nb.Grid
---@operator mod(nb.Grid): nb.Grid
local Field = {}

---Samples the field on a regular grid, on all cores. With three numbers for the size or a corner, it gives a volume:
---see nb.VolumeOptions and nb.Volume. The Lua language server cannot tell, so there a volume needs a cast.
---@param options nb.SampleOptions
---@return nb.Grid
function Field:sample(options) end

---Samples many points in one call: a list of {x, y}, {x, y, z} or {x, y, z, w}, or a list for each coordinate.
---With a grid for each coordinate it gives a grid, and is several times as fast.
---@param xs number[]|number[][]|nb.Grid the points, or their x coordinates
---@param ys? number[]|nb.Grid
---@param zs? number[]|nb.Grid|number one for each point, or one for all
---@param ws? number[]|nb.Grid|number the same for w
---@return number[]|nb.Grid
function Field:sample_points(xs, ys, zs, ws) end

---The exact partial derivatives at a point. At a crease, each is the slope on one side.
---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return number dx
---@return number dy
---@return number dz
---@return number? dw only if the field depends on w
function Field:gradient(x, y, z, w) end

---Proven bounds on the values, for point calls and for grids: everywhere, or within a box. They may be wider than the
---values ever reach, but those of a box shrink with it.
---@param box? nb.Box
---@return number low
---@return number high
function Field:range(box) end

---@class nb.Box
---@field to number[] One corner, with 2 to 4 coordinates. Those that are left out are 0.
---@field from? number[] The opposite corner; the origin by default.

---4 if the field depends on w, 3 if on z, and otherwise 2.
---@return integer
function Field:dimensions() end

---The exact partial derivative along an axis, as a field. That field has no gradient of its own.
---@param axis "x"|"y"|"z"|"w"
---@return nb.Field
function Field:derivative(axis) end

---Makes features larger: by one factor on every axis, or by one for each.
---@param x nb.Tunable
---@param y? nb.Tunable
---@param z? nb.Tunable 1 by default when `y` is given
---@param w? nb.Tunable the same
---@return nb.Field
function Field:scale(x, y, z, w) end

---Moves features by this much.
---@param x nb.Tunable
---@param y? nb.Tunable
---@param z? nb.Tunable
---@param w? nb.Tunable
---@return nb.Field
function Field:translate(x, y, z, w) end

---Turns features about the origin, from +x towards +y; or about the x or y axis.
---@param radians nb.Tunable
---@param axis? "x"|"y"|"z" "z" by default
---@return nb.Field
function Field:rotate(radians, axis) end

---Reads the field at (x + dx, y + dy, z + dz, w + dw).
---@param dx nb.Operand
---@param dy? nb.Operand
---@param dz? nb.Operand
---@param dw? nb.Operand
---@return nb.Field
function Field:warp(dx, dy, dz, dw) end

---Reads the field at any coordinates, themselves fields: `f:at(nb.field.x, 0)` is a cross-section.
---@param x nb.Operand
---@param y nb.Operand
---@param z? nb.Operand unchanged by default
---@param w? nb.Operand unchanged by default
---@return nb.Field
function Field:at(x, y, z, w) end

---Unrolls a cylinder cut from a 3D field: x from 0 to 1 goes once round the y axis, and y runs along it.
---@param radius? nb.Tunable 1 by default
---@return nb.Field
function Field:cylinder(radius) end

---Unrolls a sphere cut from a 3D field: x from 0 to 1 goes once round, and y from 0 to 1 from north pole to south.
---@param radius? nb.Tunable 1 by default
---@return nb.Field
function Field:sphere(radius) end

---Unrolls a flat torus cut from a 4D field, which gives a tile that repeats every 1 in x and y. Its side is 2 pi times the radius long in the field.
---@param radius? nb.Tunable 1 by default
---@return nb.Field
function Field:torus(radius) end
