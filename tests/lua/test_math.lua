-- Lua's `^` and math functions, fields and grids all use one implementation of the elementary functions.
-- tests/c/test_math_accuracy.c holds it against MPFR. The checksums here serve to compare another system.
local nb = require "noisebox"
local x, y = nb.field.x, nb.field.y

local COUNT = 4000

local function checksum(f)
  local random, sum = nb.random(1), 0
  for _ = 1, COUNT do
    local value = f(random(), random())
    sum = ((sum ~ sum >> 32) + string.unpack("<i8", string.pack("<d", value))) * 0x100000001b3
  end
  return ("%016x"):format(sum)
end

nb.check("^ is the power of fields, when it runs and when it is folded into a constant", function(t)
  local random, power = nb.random(2), x ^ y
  for _ = 1, COUNT do
    local a, b = 10 * random(), 60 * random() - 30
    t.equal(a ^ b, power(a, b))
    t.equal(load(("return %a ^ %a"):format(a, b))(), power(a, b))
    t.equal(("%a"):format(a) ^ b, power(a, b))
  end
end)

nb.check("^ keeps exact results and Lua's special cases", function(t)
  t.equal({ 2 ^ 10, 10 ^ 15, (-3) ^ 3, 144 ^ 0.5, 2 ^ -1074, 0 ^ 0 }, { 1024, 1e15, -27, 12, 5e-324, 1 })
  t.equal({ 0 ^ -1, (-0.0) ^ -1, 2 ^ 1024, 0.5 ^ math.huge }, { math.huge, -math.huge, math.huge, 0 })
  t.equal(math.type(2 ^ 2), "float")
  t.equal((-8) ^ (1 / 3) ~= (-8) ^ (1 / 3), true)
  for n = -20, 22 do
    t.equal(10 ^ n, tonumber("1e" .. n))
  end
end)

nb.check("the logarithm of a whole power of the base is whole", function(t)
  t.equal(math.log(1000, 10), 3)
  t.equal(math.log(math.exp(1)), 1)
  for n = -300, 300 do
    t.equal(math.log(tonumber("1e" .. n), 10), n)
    for _, base in ipairs { 2, 3, 0.5, 1.1 } do
      t.equal(math.log(base ^ n, base), n)
    end
  end
end)

-- luacheck: read globals math.sinh math.cosh math.tanh math.log10
nb.check("the functions kept from Lua 5.2 are near the truth, and keep their special cases", function(t)
  local truths = { -- x, sinh, cosh and tanh, from arithmetic to 60 digits
    { 1e-9, 1e-09, 1.0, 1e-09 },
    { 0.3, 0.3045202934471426, 1.0453385141288605, 0.2913126124515909 },
    { -2.5, -6.0502044810397875, 6.132289479663686, -0.9866142981514303 },
    { 19, 89241150.48159362, 89241150.48159364, 0.9999999999999999 },
    { 25, 36002449668.69294, 36002449668.69294, 1.0 },
    { 710, 1.1169973830808555e+308, 1.1169973830808555e+308, 1.0 },
  }
  for _, row in ipairs(truths) do
    for i, f in ipairs { math.sinh, math.cosh, math.tanh } do
      t.near(f(row[1]) / row[i + 1], 1, 1e-15)
    end
  end
  t.equal({ math.sinh(-math.huge), math.cosh(711), math.tanh(math.huge) }, { -math.huge, math.huge, 1 })
  t.equal({ 1 / math.sinh(-0.0), math.cosh(0), math.log10(0) }, { -math.huge, 1, -math.huge })
  for n = -300, 300 do
    t.equal(math.log10(tonumber("1e" .. n)), n)
  end
end)

nb.check("a field is the same at a point and in a grid", function(t)
  -- This brings the last digits of a double within the reach of a grid, which holds floats.
  for _, f in ipairs { x:sin(), x:cos(), x:exp(), x:log(), x ^ 2.3 } do
    local digits = f * 2 ^ 32 % 1
    local grid = digits:sample { size = { 257, 1 }, from = { 1, 0 }, to = { 5, 0 } }
    for i = 0, 256 do
      t.equal(grid:get(i, 0), (string.unpack("f", string.pack("f", digits(1 + i / 64, 0)))))
    end
  end
end)

nb.check("the bits are the same on every system", function(t)
  t.equal({
    power = checksum(function(a, b)
      return (10 * a) ^ (60 * b - 30)
    end),
    waves = checksum(function(a, b)
      return math.sin(10 * a) + math.cos(1e9 * b) + math.tan(1e30 * a)
    end),
    arcs = checksum(function(a, b)
      return math.asin(a) + math.acos(2 * b - 1) + math.atan(a - 0.5, b - 0.5)
    end),
    logarithms = checksum(function(a, b)
      return math.exp(3 * a) + math.log(b) + math.log(a, 10)
    end),
  }, {
    power = "2e15cb62d8716038",
    waves = "b10770525ecb6eac",
    arcs = "29aab1dc7f890df7",
    logarithms = "821721d15de9851d",
  })
end)
