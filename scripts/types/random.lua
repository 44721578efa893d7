---@meta
-- Seeds, the generator and index hashing.

---A whole number, taken modulo 2^32, or a string. A float of 2^53 or more has lost digits, and is refused.
---@alias nb.Seed integer|string|nb.SeedInput

---@class nb.native
local nb = {}

---Makes a generator (mulberry32). Call it for the next number in [0, 1).
---@param seed? nb.Seed 1 by default
---@return nb.Random
function nb.random(seed) end

---A number in [0, 1) that depends only on the seed and on one to three whole numbers, never on the order of calls.
---@param seed nb.Seed
---@param i integer
---@param j? integer 0 by default
---@param k? integer 0 by default
---@return number
function nb.hash(seed, i, j, k) end

---Derives an unrelated seed from a seed and a name. With no name, gives the number that the seed stands for.
---If either is a seed input, so is the result.
---@param seed nb.Seed
---@param name? nb.Seed
---@return integer
function nb.seed(seed, name) end

---A seeded sequence of numbers. The same seed and the same order of draws give the same sequence.
---@class nb.Random
---@overload fun(): number
local Random = {}

---A number from `low` up to `high`, from one draw.
---@param low number
---@param high number
---@return number
function Random:range(low, high) end

---A grid of numbers from `low` to `high`, drawn row by row as `range` would draw them: where particles start.
---@param size integer|integer[] samples along each side, or {width, height}
---@param low number
---@param high number
---@return nb.Grid
function Random:grid(size, low, high) end

---A whole number from `low` to `high`, both included, from one draw. There may be up to 2^32 to choose from.
---@param low integer
---@param high integer
---@return integer
function Random:integer(low, high) end

---A number from a bell curve, from two draws.
---@param mean? number 0 by default
---@param deviation? number 1 by default
---@return number
function Random:normal(mean, deviation) end

---One item of a list, from one draw.
---@generic T
---@param list T[]
---@return T
function Random:pick(list) end

---Shuffles a list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function Random:shuffle(list) end
