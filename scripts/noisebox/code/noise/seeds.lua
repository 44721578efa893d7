-- What a seed becomes, for seeds that are given at run time: other seeds, and the shuffled table.
local e = require "noisebox.code.tracing.expression"
local native = require "noisebox.native"
local settings = require "noisebox.code.steps.settings"
local trace = require "noisebox.code.tracing.trace"
local let = trace.let

---A seed that depends on an input: the input itself, or an operator on two seeds.
---@alias code.Seed integer|{ input: string, default: integer }|{ op: string, [1]: code.Seed, [2]: code.Seed }

local seeds = {}

---The top half of a 64-bit product.
---@param a code.Expression
---@param b code.Expression
---@return code.Expression
function seeds.top_half(a, b)
  local low = let("low", (a >> 16) * (b & 0xFFFF) + ((a & 0xFFFF) * (b & 0xFFFF) >> 16))
  local middle = let("middle", (a & 0xFFFF) * (b >> 16) + (low & 0xFFFF))
  return (a >> 16) * (b >> 16) + (low >> 16) + (middle >> 16)
end

local high_product =
  trace.helper("high_product", "The top half of a 64-bit product.", "a:uint b:uint", seeds.top_half)

seeds.derive = trace.helper(
  "derive_seed",
  "A new seed from a seed and a name, as nb.seed gives: a step of SplitMix64, in halves of 32 bits.",
  "seed:uint name:uint",
  function(seed, name)
    local low = trace.var("low", name + 0x7F4A7C15)
    local carry = let("carry", ((name >> 1) + (0x7F4A7C15 >> 1) + (name & 1)) >> 31)
    local high = trace.var("high", seed + 0x9E3779B9 + carry)
    for round, step in ipairs { { 30, 0xBF58476D, 0x1CE4E5B9 }, { 27, 0x94D049BB, 0x133111EB } } do
      local shift, factor_high, factor_low = table.unpack(step)
      trace.set(low, low ~ (low >> shift | high << 32 - shift))
      trace.set(high, (high ~ high >> shift) * factor_low + low * factor_high + high_product(low, factor_low))
      if round == 1 then trace.set(low, low * factor_low) end
    end
    return high ~ high >> 31
  end
)

---@param op string
---@param a any A whole number or an expression, as is the next.
---@param b any
---@param derive function
---@return any
local function combined(op, a, b, derive)
  if op == "derive" then return derive(a, b) end
  return op == "add" and a + b or op == "subtract" and a - b or op == "multiply" and a * b or a ~ b
end

---The seed, in the function that sets up the settings.
---@param seed code.Seed
---@return code.Expression
function seeds.value(seed)
  if type(seed) == "number" then return e.of(seed, "uint") end
  if seed.input then return settings.given(seed.input) end
  return combined(seed.op, seeds.value(seed[1]), seeds.value(seed[2]), seeds.derive)
end

---Declares the inputs that a seed depends on.
---@param seed code.Seed
function seeds.declare(seed)
  if type(seed) == "number" then return end
  if seed.input then
    settings.input { name = seed.input, type = "uint", default = seed.default }
  else
    seeds.declare(seed[1])
    seeds.declare(seed[2])
  end
end

---For a shader, which cannot shuffle a table: the seed with every input at its default.
---@param seed code.Seed
---@return integer
function seeds.fixed(seed)
  if type(seed) == "number" then return seed end
  if not seed.input then
    return combined(seed.op, seeds.fixed(seed[1]), seeds.fixed(seed[2]), native.seed) & 0xFFFFFFFF
  end
  settings.input { name = seed.input, type = "uint", default = seed.default, is_fixed = true }
  return seed.default
end

---From 0 to 1, in steps of 2^-24.
---@param seed code.Expression
---@return code.Expression
function seeds.share(seed)
  return e.convert(seed >> 8, "real") / 2 ^ 24
end

---Writes a seed's permutation into the array, from `first` on.
---@param array code.Array
---@param first code.Value
---@param seed code.Expression
function seeds.shuffle(array, first, seed)
  local shuffle = trace.define {
    name = "shuffle",
    about = "Shuffles the numbers 0 to 255, with the generator mulberry32.",
    parameters = { "first:uint", "state:uint" },
    changes_settings = true,
    body = function(start, state)
      trace.count("i", 0, 256, function(i)
        trace.set(trace.read(array, start + e.convert(i, "uint")), e.convert(i, "uint"))
      end)
      trace.count("i", 0, 255, function(i)
        trace.set(state, state + 0x6D2B79F5)
        local a = let("a", (state ~ state >> 15) * (state | 1))
        local b = let("b", (a + (a ~ a >> 7) * (a | 61)) ~ a)
        local count = let("count", e.convert(256 - i, "uint"))
        local last, other = start + count - 1, let("other", start + high_product(b ~ b >> 14, count))
        local held = let("held", trace.read(array, last))
        trace.set(trace.read(array, last), trace.read(array, other))
        trace.set(trace.read(array, other), held)
      end)
    end,
  }
  trace.call(shuffle, { first, seed })
end

return seeds
