-- What each operation on fields means, how they are sampled, and their limits.
local nb = require "noisebox"
local noise, field = nb.noise, nb.field
local x, y, z = field.x, field.y, field.z

nb.check("arithmetic and shaping", function(t)
  for _, case in ipairs {
    { (x + 1) * y - x / 4, 2, 3, 8.5 },
    { -x % 3, 1, 0, 2 },
    { 2 ^ x + y ^ 3, 5, -2, 24 },
    { x ^ 1.5 + x ^ -0.5 + x:sqrt(), -4, 0, 0 },
    { x:abs() + y:floor(), -2, -0.5, 1 },
    { x:sin() + y:cos() + x:exp():log(), math.pi / 2, math.pi, math.pi / 2 },
    { x:min(y) + 10 * x:max(y) + x:clamp(0, 1), 2, 3, 33 },
    { x:below(y) + 2 * x:above(y) + x:below(2):select(10, 20), 2, 3, 21 },
    { x:mix(y, 0.25), 2, 6, 3 },
    { x:morph(y, 1 / 3), 2, 6, math.sqrt(3) + 3 },
    { x:smoothstep(1, 5) + y:smoothstep(1, 0) + x:smoothstep(1, 1), 2, 3, 1.15625 },
    { x:smooth_min(y, 2) + x:smooth_max(y + 9, 2), 2, 3, 1.875 + 12 },
    { x:remap(1, 3, 10, 0), 4, 0, -5 },
    { x:terrace(2, 0.5) + y:terrace(2, 0), 3.5, -0.1, 3 - 2 },
    { x:curve { { 0, 1 }, { 1, 5 }, { 3, 5 } } + y:curve { { 0, 1 }, { 1, 3 } }, 2, 0.25, 6.5 },
    { (x + 10 * y):scale(2, 4):translate(1, 2), 3, 10, 21 },
    { (x + 10 * y):rotate(math.pi / 2), 0, 1, 1 },
    { (x + 10 * y):warp(y, 1) + x:at(y, 0), 2, 3, 48 },
    { field.distance(1, 1) + field.distance(4, 5, 2), 4, 5, 7 },
    { (z + 10 * y):cylinder(2) + y:at(x, y + 0 * z):sphere(3), 0.25, 1, 9 },
  } do
    t.near(case[1](case[2], case[3]), case[4], 1e-12)
    t.near(case[1]:sample({ size = 1, from = { case[2], case[3] } }):get(0, 0), case[4], 1e-5)
  end
end)

nb.check("ranges are tight for simple graphs", function(t)
  local n, half = noise.perlin {}, math.sqrt(0.5)
  t.near({ n:range() }, { -half, half }, 4e-6)
  t.near({ (n * n):range() }, { 0, 0.5 }, 1e-5)
  t.near({ n:sin():range() }, { -math.sin(half), math.sin(half) }, 1e-5)
  t.near({ n:morph(noise.perlin { seed = 1 }, 0.5):range() }, { -1, 1 }, 1e-5)
  t.equal({ (x * 3):sin():range() }, { -1, 1 })
  t.equal({ x:clamp(0, 1):range() }, { 0, 1 })
  t.equal({ (1 / n):range() }, { -math.huge, math.huge })
end)

nb.check("a morph begins and ends on its two fields", function(t)
  local first, second, options = noise.fbm { seed = 1 }, noise.fbm { seed = 2 }, { size = 40, to = { 3, 3 } }
  t.equal(first:morph(second, 0):sample(options), first:sample(options))
  t.equal(first:morph(second, 1):sample(options), second:sample(options))
end)

nb.check("creases give one side's slope, and a smooth minimum has none", function(t)
  t.equal({ x:abs():gradient(0, 0) }, { 1, 0, 0 })
  t.equal({ x:smooth_min(y, 1):gradient(2, 2) }, { 0.5, 0.5, 0 })
  t.equal({ x:smooth_max(y, 1):gradient(2, 2) }, { 0.5, 0.5, 0 })
  t.equal({ field.distance(1, 2):gradient(1, 2) }, { 0, 0, 0 })
  t.equal((x * y):derivative("x"):at(y, y)(0, 3), 3)
  t.fails(function()
    x:derivative("x"):gradient(0, 0)
  end, "no gradient")
  t.fails(function()
    (x:derivative "x" + 1):derivative "y"
  end, "no gradient")
end)

nb.check("zero is never -0", function(t)
  for _, f in ipairs { noise.perlin { seed = 3 }, noise.fbm {} * -1, noise.perlin({}):warp(y, 0) } do
    for i = -8, 8 do
      t.equal(1 / f(i, 2), math.huge)
      t.equal(1 / f:sample({ size = 1, from = { i, 2 } }):get(0, 0), math.huge)
    end
  end
end)

nb.check("samples lie where they are said to", function(t)
  local seen = {}
  local spy = field.from(function(px)
    seen[#seen + 1] = px
    return 0
  end)
  spy:sample { size = { 4, 1 }, from = { 0.1, 0 }, to = { 0.9, 0 } }
  t.equal(seen, { 0.1, 0.1 + (0.9 - 0.1) * 1 / 3, 0.1 + (0.9 - 0.1) * 2 / 3, 0.9 })
  local tile = (x + 10 * y):sample { size = 2, endpoint = false }
  t.equal({ tile:values(), tile:extent() }, { { 0, 0.5, 5, 5.5 }, { 0, 0 }, { 0.5, 0.5 } })
  local corner = x:sample { size = (1 << 20) + 1, window = { 1 << 19, 0, 2, 1 } }
  t.equal(corner:values(), { 0.5, 0.5 + 2 ^ -20 })
  t.equal(corner:field():sample(corner:sampling()), corner)
  t.equal((x + z):sample_points { { 1, 2, 3 }, { 4, 5 } }, { 4, 4 })
  t.equal(x:sample_points {}, {})
  t.fails(function()
    x:sample { size = 16386 }
  end, "16385")
  t.fails(function()
    x:sample { size = 9, window = { 5, 0, 5, 1 } }
  end, "within the size")
end)

nb.check("a Lua function is a field, called once a sample however often it is used", function(t)
  local calls = 0
  local function own(px, py)
    calls = calls + 1
    return math.sin(px * py)
  end
  local f = field.from(own, { range = { -1, 1 } }) + 0
  collectgarbage()
  t.near((f * f + f):sample({ size = { 300, 3 } }):get(299, 2), math.sin(1) ^ 2 + math.sin(1), 1e-6)
  t.equal({ calls, f:range() }, { 900, -1, 1 })
  t.fails(function()
    f:gradient(0, 0)
  end, "no exact gradient")
  t.fails(function()
    field
      .from(function()
        error "oops"
      end)
      :sample { size = 3 }
  end, "oops")
  t.fails(function()
    field.from(function() end)(1, 2)
  end, "at (1, 2) it gave nil")
  t.fails(function()
    field.from(math.max, { range = { 0, 1 } })(1, 2)
  end, "outside its range")
end)

nb.check("a graph may have 10,000 distinct nodes, however often each is used", function(t)
  local doubled, chain = x, x
  for _ = 1, 100 do
    doubled = doubled + doubled
  end
  t.equal(doubled(1), 2 ^ 100)
  for _ = 2, 10000 do
    chain = chain + 1
  end
  t.equal({ chain(1), chain:gradient(1), chain:sample({ size = 2 }):get(1, 1) }, { 10000, 1, 10000 })
  t.fails(function()
    return chain + 1
  end, "10,000 distinct nodes")
  local nested = noise.perlin {}
  for _ = 1, 40 do
    nested = nested:warp(nested, 0)
  end
  t.fails(function()
    nested(0.5, 0.5)
  end, "too large")
end)

nb.check("mistakes are named", function(t)
  t.fails(function()
    return x * (0 / 0)
  end, "finite")
  t.fails(function()
    return x < 1
  end, "f:below")
  t.fails(function()
    x:clamp(2, 1)
  end, "above high")
  t.fails(function()
    x:scale(0)
  end, "must not be 0")
  t.fails(function()
    x:remap(1, 1, 0, 1)
  end, "must differ")
  t.fails(function()
    x:curve { { 1, 0 }, { 1, 1 } }
  end, "must rise")
end)
