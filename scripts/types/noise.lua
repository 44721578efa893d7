---@meta
-- The kinds of noise, and sums of their octaves.

---@class nb.native
---@field noise nb.noise

---@alias nb.Fade "quintic"|"smoothstep"|"linear"

---@class nb.NoiseOptions
---@field seed? nb.Seed 0 by default
---@field frequency? nb.Tunable cells to a unit of distance; 1 by default
---@field dimensions? integer 2 (the default), 3 or 4
---@field period? integer|integer[] cells after which the noise repeats: one for all axes, or {x, y, z, w}; 0 is never
---@field fade? nb.Fade for Perlin and value noise; "quintic" by default
---@field lattice? "table"|"hash" Perlin noise's table (its default) repeats every 256 cells; other kinds always hash
---@field permutation? integer[] for Perlin noise: your own table, holding each of 0 to 255 once, instead of a `seed`
---@field output? "f1"|"f2"|"f2-f1"|"value"|"edge"|"point_x"|"point_y"|"point_z"|"point_w" for cellular noise; "f1", the distance to the nearest point, by default
---@field distance? "euclidean"|"manhattan"|"chebyshev" for cellular noise; "euclidean" by default
---@field jitter? nb.Tunable for cellular noise: from 0, points at the cells' centres, to 1 (the default), anywhere in them

---@class nb.FbmOptions: nb.NoiseOptions
---@field octaves? integer 1 to 32; 5 by default
---@field persistence? nb.Tunable each octave's amplitude over the last one's, 0 to 2; 0.5 by default
---@field lacunarity? nb.Tunable each octave's frequency over the last one's, 1 to 16; 2 by default
---@field normalize? boolean divides by the sum of the amplitudes; true by default
---@field decorrelate? boolean gives each octave its own seed and offset; false by default
---@field basis? "perlin"|"value"|"simplex"|"cellular"|"white"|fun(seed: integer): nb.Field "perlin" by default

---@class nb.noise
local noise = {}

---The web's sine hash, fract(sin(n * 127.1 + 311.7) * 43758.5453), in [0, 1).
---@param n number
---@return number
function noise.hash1(n) end

---One-dimensional value noise in [0, 1): `hash1` at the whole numbers, with a smoothstep between them.
---Seed s + 1 is seed s moved by 101; `noise.value` has no such flaw.
---@param x number
---@param seed? nb.Seed 0 by default
---@return number
function noise.noise1(x, seed) end

---A fade curve, or its first or second derivative, at t.
---@param name nb.Fade
---@param t number
---@param derivative? integer 0 (the default), 1 or 2
---@return number
function noise.fade(name, t, derivative) end

---The table that Perlin noise uses for this seed: 0 to 255, shuffled, as a list of 256.
---@param seed? nb.Seed 0 by default
---@return integer[]
function noise.permutation(seed) end

---Perlin's gradient noise: 0 at every lattice point, and within sqrt(2)/2 of 0 (sqrt(3)/2 in three dimensions, and 1 in four).
---@param options? nb.NoiseOptions
---@return nb.Field
function noise.perlin(options) end

---Value noise: a random height in [-1, 1] at each lattice point, faded between them.
---@param options? nb.NoiseOptions
---@return nb.Field
function noise.value(options) end

---Simplex noise in [-1, 1]: gradient noise on triangles, which favours the axes less. It cannot have a period, but in four dimensions `torus` makes it tile.
---@param options? nb.NoiseOptions
---@return nb.Field
function noise.simplex(options) end

---Cellular (Worley) noise: distances, in cells, to points scattered one to a cell.
---`output = "edge"` is the distance to the border of the nearest point's region. "point_x" and the like say where that
---point is, in the field's own coordinates, so `f:at(point_x, point_y)` is flat over each region.
---@param options? nb.NoiseOptions
---@return nb.Field
function noise.cellular(options) end

---White noise: one random value in [-1, 1] for each whole cell.
---@param options? nb.NoiseOptions
---@return nb.Field
function noise.white(options) end

---Fractional Brownian motion: a sum of ever finer and fainter octaves of a noise.
---With a function as `basis`, give periods, fades and the like to the noises that it makes.
---@param options? nb.FbmOptions
---@return nb.Field
function noise.fbm(options) end

---A sum of the octaves' absolute values: billows with creases between them.
---@param options? nb.FbmOptions
---@return nb.Field
function noise.turbulence(options) end

---A sum of octaves folded so that their zeros become sharp ridges; in [0, 1].
---@param options? nb.FbmOptions
---@return nb.Field
function noise.ridged(options) end
