-- Grids take the pointwise operations of fields, mix with fields, and serve as lists of points.
local nb = require "noisebox"
local reference = require "noisebox.reference"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local WINDOW = { size = { 37, 19 }, from = { -1.3, 0.2 }, to = { 2.9, 2.1 } }
local FIELDS = { 3 * noise.perlin { seed = 1 }, noise.simplex { seed = 2 }, noise.value { seed = 3 } + 2 }
local GRIDS = { FIELDS[1]:sample(WINDOW), FIELDS[2]:sample(WINDOW), FIELDS[3]:sample(WINDOW) }

local OPERATIONS = {}
for symbol in ("+ - * / % ^"):gmatch "%S+" do
  OPERATIONS[symbol] = { arity = 2, apply = load("local a, b = ... return a " .. symbol .. " b") }
end
OPERATIONS.negate = { arity = 1, apply = load "return -..." }
for _, described in ipairs(reference.members "nb.Pointwise") do
  local arity, numbers = 1, {}
  for i, param in ipairs(described.params) do
    if param.type == "nb.Values" then arity = arity + 1 end
    if param.type == "number" or param.type == "nb.Tunable" then numbers[#numbers + 1] = 0.25 * i end
    if param.type == "number[][]" then numbers[1] = { { -1, 0 }, { 0, 0.3 }, { 1, -2 } } end
  end
  local function apply(subject, ...)
    local arguments = table.move(numbers, 1, #numbers, arity, { ... })
    return subject[described.member](subject, table.unpack(arguments))
  end
  OPERATIONS[described.member] = { arity = arity, apply = apply }
end

local function to_float(value)
  return (string.unpack("f", string.pack("f", value)))
end

nb.check("every pointwise operation does to samples what it does to constant fields", function(t)
  t.ok(OPERATIONS.terrace and OPERATIONS.curve and OPERATIONS.atan2)
  for name, operation in pairs(OPERATIONS) do
    local result = operation.apply(table.unpack(GRIDS, 1, operation.arity))
    t.equal({ name, result:extent() }, { name, GRIDS[1]:extent() })
    for i = 0, 36, 3 do
      local constants = {}
      for k = 1, operation.arity do
        constants[k] = nb.field.constant(GRIDS[k]:get(i, i // 2))
      end
      t.equal(
        { name, result:get(i, i // 2) },
        { name, to_float(operation.apply(table.unpack(constants))(0)) }
      )
    end
  end
end)

nb.check("a field in any place is sampled where the grid's samples lie", function(t)
  for name, operation in pairs(OPERATIONS) do
    local wanted = operation.apply(table.unpack(GRIDS, 1, operation.arity)):checksum()
    for place = 1, operation.arity do
      local operands = { table.unpack(FIELDS, 1, operation.arity) }
      operands[place] = GRIDS[place]
      t.equal({ name, place, operation.apply(table.unpack(operands)):checksum() }, { name, place, wanted })
    end
  end
end)

nb.check("that holds for any grid, and the result keeps the grid's ground", function(t)
  local eroded = GRIDS[1]:erode_thermal {}
  for _, grid in ipairs {
    eroded,
    eroded:crop(3, 2, 9, 1),
    GRIDS[1]:in_metres { width = 900, height = 5 },
    nb.grid.new(4, 3),
  } do
    local width, height = grid:size()
    local across, down = x + 0 * grid, grid * 0 + y
    t.near(
      { across:get(width - 1, 0), down:get(0, height - 1) },
      { grid:position(width - 1, height - 1) },
      1e-4
    )
    t.equal({ across:extent() }, { grid:extent() })
  end
  local slice = noise.perlin({ dimensions = 3 }):sample { size = 5, z = 0.25 }
  t.equal((slice * 0 + nb.field.z):stats().mean, 0.25)
end)

nb.check("a mixture tiles if its parts do, and its windows meet", function(t)
  local tile = noise.perlin({ period = 2 }):sample { size = 16, to = { 2, 2 }, endpoint = false }
  t.equal({ (noise.value { period = 2 } * tile:blur(1)):tiles() }, { tile:tiles() })
  t.equal({ tile:mix(0.5, tile):tanh():tiles() }, { tile:tiles() })
  t.ok(not (tile:mix(tile, x)):tiles())
  local function slopes(column)
    local part = FIELDS[1]:sample { size = 101, to = { 3.3, 3.3 }, window = { column, 7, 11, 11 } }
    return part:curve({ { -2, 0 }, { 0, 1 }, { 2, 5 } }):smooth_max(FIELDS[3], 0.5):slope()
  end
  t.equal(slopes(30):get(10, 4), slopes(40):get(0, 4))
end)

nb.check("voids stay voids, but in masks", function(t)
  local holed = GRIDS[1]:copy()
  holed:set(4, 4, 0 / 0)
  for name, operation in pairs(OPERATIONS) do
    local is_mask = name == "above" or name == "below" or name == "select"
    local value = operation.apply(holed, table.unpack(GRIDS, 2, operation.arity)):get(4, 4)
    t.equal({ name, value == value }, { name, is_mask })
  end
  t.equal(FIELDS[2]:sample_points(GRIDS[2], holed):stats().voids, 1)
end)

nb.check("grids for lists give a grid of the same numbers", function(t)
  local field = noise.fbm { dimensions = 4, octaves = 2 } + x * y
  local random = nb.random(4)
  local xs, ys, zs =
    random:grid({ 131, 67 }, -9, 9), random:grid({ 131, 67 }, 0, 1), random:grid({ 131, 67 }, 5, 6)
  local grid, list =
    field:sample_points(xs, ys, zs, 0.5), field:sample_points(xs:values(), ys:values(), zs:values(), 0.5)
  for i, value in ipairs(list) do
    list[i] = to_float(value)
  end
  t.equal(grid:values(), list)
  t.equal({ grid:size() }, { 131, 67 })
  t.equal({ grid:field() }, { nil, "sample_points" })
  t.equal(xs:get(0, 0), to_float(nb.random(4):range(-9, 9)))
  t.equal(select(2, nb.field.rgb(x, y, 0):sample_points(xs, ys)):values(), ys:values())
end)

nb.check("fract, tanh and atan2", function(t)
  t.equal({ x:fract()(2.25), x:fract()(-2.25), x:fract():range() }, { 0.25, 0.75, 0, 1 })
  t.near({ x:tanh()(0.5), (x:tanh():gradient(0.5)) }, { 0.46211715726000974, 0.7864477329659274 }, 1e-15)
  t.equal({ x:tanh():range() }, { -1, 1 })
  local angle = y:atan2(x)
  t.equal({ angle(0, 0), angle(-1, 0), angle(-1, -0.0), angle(0, -2) }, { 0, math.pi, math.pi, -math.pi / 2 })
  t.near({ angle:gradient(3, 4) }, { -4 / 25, 3 / 25, 0 }, 1e-16)
  t.equal({ angle:gradient(0, 0) }, { 0, 0, 0 })
  t.near({ angle:range { from = { 1, -1 }, to = { 2, 1 } } }, { -math.pi / 4, math.pi / 4 }, 1e-6)
  t.near({ angle:range { from = { -2, -1 }, to = { -1, 0 } } }, { -math.pi, math.pi }, 1e-6)
end)

nb.check("a grid passes over extra arguments, which a field refuses", function(t)
  local grid = GRIDS[1]
  for _, name in ipairs { "min", "max", "above", "below" } do
    t.equal(grid[name](grid, 0.1, 7):checksum(), grid[name](grid, 0.1):checksum(), name)
    t.fails(function()
      x[name](x, 0.1, 7)
    end, name .. " takes 1 argument, not 2")
  end
  t.equal(grid:abs(7):checksum(), grid:abs():checksum())
end)

nb.check("floor, fract and % agree with Lua round every power of two", function(t)
  local xs, ys = { 0 }, {}
  for power = -60, 60 do
    for _, nudge in ipairs { 0, 0.5, -0.5, 1, -1, 2 ^ (power - 52), -2 ^ (power - 53) } do
      table.move({ 2 ^ power + nudge, -2 ^ power - nudge }, 1, 2, #xs + 1, xs)
    end
  end
  for i, value in ipairs(xs) do
    xs[i], ys[i] = value / 2 ^ 20, 0 -- since coordinates stop at 1e15
  end
  local wide = x * 2 ^ 20
  local floors, fractions = wide:floor():sample_points(xs, ys), wide:fract():sample_points(xs, ys)
  local remainders = (wide % 4):sample_points(xs, ys)
  for i, small in ipairs(xs) do
    local value = small * 2 ^ 20
    t.equal({ floors[i], wide:floor()(small, 0) }, { value // 1, value // 1 })
    t.equal({ fractions[i], remainders[i] }, { value % 1, value % 4 })
  end
end)

nb.check("packed channels take a field beside a grid", function(t)
  local grid = x:sample { size = 4, from = { 0.2, 0 }, to = { 0.8, 1 } }
  local _, green, blue = nb.image.channels({ grid, 1 - x, 0.25, bits = 16 }):channels()
  t.near(green:values(), (1 - grid):values(), 1e-5)
  t.near(blue:stats().mean, 0.25, 1e-5)
end)

nb.check("mistakes are named", function(t)
  local grid, small = GRIDS[1], nb.grid.new(2)
  for code, words in pairs {
    ["grid:mix(grid, small)"] = "same size",
    ["grid:clamp(0, {})"] = "clamp: high must be a grid, a field or a number",
    ["grid:terrace(grid)"] = "terrace: step must be a number",
    ["grid:clamp(2, 1)"] = "is above high",
    ["grid:warp(1)"] = "no method 'warp'",
    ["grid * x:cosine_palette()"] = "to_field",
    ["x:cosine_palette() * grid"] = "grid:to_field",
    ["x:cosine_palette() * x:sample { size = { 2, 2, 2 } }"] = "volume:to_field",
    ["x:warp(grid)"] = "to_field",
    ["x:sample_points(grid, small)"] = "same size",
    ["x:sample_points(grid)"] = "y must be a grid",
    ["x:sample_points(grid, grid, {})"] = "z must be a grid, as x is, or one number",
  } do
    t.fails(function()
      load("local x, grid, small = ... return " .. code)(x, grid, small)
    end, words)
  end
end)
