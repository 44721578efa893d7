---@meta
-- Inputs: the numbers and seeds that exported code is given at run time.

---A number, or a field that is made of `nb.input.number` and numbers alone.
---@alias nb.Tunable number|nb.Field

---What `nb.input.seed` gives. `nb.seed`, and `+`, `-`, `*` and `~` with whole numbers, make others from it.
---@class nb.SeedInput
---@operator add(integer|nb.SeedInput): nb.SeedInput
---@operator sub(integer|nb.SeedInput): nb.SeedInput
---@operator mul(integer|nb.SeedInput): nb.SeedInput
---@operator bxor(integer|nb.SeedInput): nb.SeedInput

---@class nb.native
---@field input nb.input

---@class nb.input
local input = {}

---A number that exported code is given at run time. Here it is a field that equals its default everywhere. It can also
---be a scale, an angle, a width, a noise's frequency and the like.
---@param name string Of up to 63 bytes. In one field, inputs of one name must agree.
---@param default number
---@param limits? number[]|{ min: number?, max: number? } `{ min, max }`. The code keeps what it is given within them.
---@return nb.Field
function input.number(name, default, limits) end

---A seed that exported code is given at run time. It goes wherever a seed does, and here acts as its default.
---@param name string
---@param default integer|string
---@return nb.SeedInput
function input.seed(name, default) end
