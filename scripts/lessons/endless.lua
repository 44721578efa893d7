-- A world with no edge: chunks that meet exactly, a table that repeats, and numbers that run out of digits.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors
local X = nb.field.x

local SAMPLES = 129 -- along a chunk's side. A chunk is one cell wide.

-- The world is a field, so it has no edge. Its lattice is a "table" or a "hash".
local function world(p, lattice, octaves)
  return noise.fbm { seed = p.seed, lattice = lattice, octaves = octaves or 6, normalize = false } / 2
end

-- A chunk samples both of its edges, and so shares a row or a column with each neighbour.
local function chunk(field, i, j)
  return field:sample { size = SAMPLES, from = { i, j }, to = { i + 1, j + 1 } }
end

-- The largest difference along the edge that two chunks share.
local function crack(west, east)
  return nb.measure.difference(west:crop(SAMPLES - 1, 0, 1, SAMPLES), east:crop(0, 0, 1, SAMPLES))
end

local params = {
  param.seed("seed", 7),
  param.choice("finish", "stretch", { "stretch", "blur", "multiply", help = "Done to each chunk alone" }),
  param.integer("digits", 6, { 0, 9, label = "Distance, 10ⁿ", help = "In cells: 6 is a million" }),
  param.integer("octaves", 3, { 1, 8, help = "How many the far chunk keeps" }),
}

---@type nb.Step[]
local steps = {}

local LAND = { ramp = "land", range = { -0.42, 0.42 }, relief = 0.5, level = 0 }

steps[#steps + 1] = {
  title = "Make only what is near",
  text = [[Noise needs no neighbours: any place can be worked out alone. So a game cuts its world into
    **chunks**, makes those near the player, and throws the rest away. Come back, and they are made again.

    Each chunk samples both of its edges, so neighbours share a row.]],
  ask = [[Two neighbours are made at different times. Do their shared edges agree roughly, to a few decimal
    places, or exactly?]],
  answer = [[Exactly, to the last bit, because a sample depends only on its coordinates. Nothing needs to be
    stored.]],
  build = world,
  figure = function(field, p)
    local x, y = 0.5 * p.time, 0.8 * math.sin(0.3 * p.time)
    local function near_the_player(map)
      map:lattice { stroke = "#ffffff18" }
      for j = math.floor(y) - 3, y + 3 do
        for i = math.floor(x) - 3, x + 3 do
          if (i + 0.5 - x) ^ 2 + (j + 0.5 - y) ^ 2 < 2.6 ^ 2 then
            map:overlay(chunk(field, i, j), LAND)
            map:polygon({ i, j, i + 1, j, i + 1, j + 1, i, j + 1 }, { stroke = "#ffffff60" })
            if map.scale > 90 then map:label(("%d, %d"):format(i, j), i + 0.5, j + 0.14) end
          end
        end
      end
      map:dots({ x, y }, { fill = colors.gold, radius = 8 })
    end
    return { diagram = near_the_player, from = { x - 3.2, y - 3.2 }, to = { x + 3.2, y + 3.2 } }
  end,
  check = function(t, field, p)
    for _, i in ipairs { -1, 0, 1000000 } do
      t.equal(crack(chunk(field, i, 2), chunk(world(p), i + 1, 2)), 0, "Height step at a shared edge")
    end
    t.equal(chunk(field, 5, -3), chunk(world(p), 5, -3))
  end,
}

-- A chunk, with something done to it on its own.
local function finished(p, i, j)
  local grid = chunk(world(p), i, j)
  local stats = grid:stats()
  if p.finish == "stretch" then return 0.8 * ((grid - stats.min) / (stats.max - stats.min) - 0.5) end
  return p.finish == "blur" and grid:blur(10) or grid * 1.2
end

-- The row along which the edges of some chunks, from west to east, differ most.
local function worst_row(chunks)
  local sum = nb.grid.new(1, SAMPLES)
  for i = 2, #chunks do
    sum = sum + (chunks[i - 1]:crop(SAMPLES - 1, 0, 1, SAMPLES) - chunks[i]:crop(0, 0, 1, SAMPLES)):abs()
  end
  local _, row, largest = nb.measure.peak(sum)
  return largest > 0 and row or SAMPLES // 2
end

steps[#steps + 1] = {
  title = "How to break it",
  text = [[Here each chunk has been stretched to fill the range from its own lowest point to its own
    highest, as many tutorials do. The edges no longer meet.]],
  ask = "Would it be safe to blur each chunk on its own? Or to multiply its heights by 1.2?",
  try = {
    { "Stretch", finish = "stretch" },
    { "Blur", finish = "blur" },
    { "Multiply", finish = "multiply" },
  },
  answer = [[Only to multiply. Stretching and blurring look at other samples, and each chunk sees different
    ones.]],
  build = function(p)
    return { finished(p, 0, 0), finished(p, 1, 0), finished(p, 2, 0), finished(p, 3, 0) }
  end,
  figure = function(chunks, p)
    local function lay_out(map)
      for j = math.max(-2, math.floor(map.from[2])), math.min(3, map.to[2]) do
        for i = 0, 3 do
          map:overlay(finished(p, i, j), LAND)
        end
      end
    end
    local row, rows = worst_row(chunks), {}
    for i, grid in ipairs(chunks) do
      rows[i] = grid:crop(0, row, SAMPLES, 1):values()
    end
    return {
      { diagram = lay_out, to = { 4, 2 }, section = row / (SAMPLES - 1) },
      { title = "Four chunks, along the dashed line", pieces = rows, y = { -0.4, 0.4 } },
      shares = { 2, 1 },
    }
  end,
  check = function(t, chunks, p)
    local largest =
      math.max(crack(chunks[1], chunks[2]), crack(chunks[2], chunks[3]), crack(chunks[3], chunks[4]))
    local safe = p.finish == "multiply"
    t.within(largest, safe and 0 or 0.02, safe and 0 or math.huge, "Height step at a shared edge")
  end,
}

steps[#steps + 1] = {
  title = "The world repeats",
  text = [[Perlin's table has 256 entries, so cell 256 gets the gradients of cell 0. With a cell of 100
    metres, the same mountain comes round every 25.6 km.]],
  code = 'lattice = "hash"',
  ask = "The lower row replaces the table with a hash of the cell's coordinates. Will that repeat too?",
  answer = [[Not at 256, nor at 65,536. It is a different world for the same seed, so choose before you pick
    a favourite seed.]],
  figure = function(_, p)
    local function place(name, x)
      local title = ("%s, at $x$ = %d"):format(name, x)
      local field, secret = world(p, name:lower()), name == "Hash" and x > 0 and title
      return { title = title, map = field, from = { x, 0 }, to = { x + 3, 3 }, look = LAND, secret = secret }
    end
    return { { place("Table", 0), place("Table", 256) }, { place("Hash", 0), place("Hash", 256) } }
  end,
  check = function(t, _, p)
    local function likeness(lattice, x)
      local function patch(start)
        return world(p, lattice):sample { size = 128, from = { start + 0.1, 0.1 }, to = { start + 30.3, 30.3 } }
      end
      return patch(0):correlation(patch(x))
    end
    t.near(likeness("table", 256), 1, 1e-6, "Table: correlation 256 cells apart")
    t.near(likeness("hash", 256), 0, 0.12, "Hash: correlation 256 cells apart")
    t.near(likeness("hash", 65536), 0, 0.12)
    t.ok(world(p, "hash")(0.3, 0.4) ~= world(p, "table")(0.3, 0.4))
  end,
}

-- What a 32-bit float makes of a number.
local function float(x)
  return (string.unpack("f", string.pack("f", x)))
end

steps[#steps + 1] = {
  title = "Far away, digits run out",
  text = [[A 32-bit *float*, the kind of number that graphics cards use, holds about seven digits, wherever
    the decimal point falls. A million cells out, the whole part uses them nearly all, and floats are 1/16
    of a cell apart. So the land turns to blocks.]],
  ask = "What is left at ten million?",
  try = { { "1,000", digits = 3 }, { "A million", digits = 6 }, { "Ten million", digits = 7 } },
  answer = [[Nothing: only whole numbers remain, where the noise is 0. noisebox splits a coordinate into
    cell and fraction first, in 64 bits, so it stays exact.]],
  build = function(p)
    local field, far = world(p, "hash"), 10 ^ p.digits
    local exact = field:sample { size = 201, from = { far, far }, to = { far + 2, far + 2 } }
    local rounded = {}
    for i = 0, 200 do
      rounded[i] = float(far + i / 100)
    end
    local blocky = exact:map(function(_, i, j)
      return field(rounded[i], rounded[j])
    end)
    return { blocky = blocky, exact = exact, field = field, far = far }
  end,
  figure = function(model)
    local blocky, exact = model.blocky, model.exact
    local stairs, row = blocky:crop(0, 50, 201, 1):values(), exact:crop(0, 50, 201, 1):values()
    return {
      { title = "32-bit coordinates", map = blocky, curve = stairs, color = colors.orange, in_front = true },
      { title = "Cell and fraction", map = exact, curve = row },
      look = LAND,
      compare = { title = "One row", x = { ticks = false }, y = { -0.4, 0.4 } },
    }
  end,
  check = function(t, model)
    local gap, largest = 2 ^ -30, 0
    while float(model.far + gap) == model.far do
      gap = 2 * gap
    end
    for i = 0, 200 do
      largest = math.max(largest, math.abs(model.exact:get(i, 50) - model.field(model.exact:position(i, 50))))
    end
    t.measure("Gap between floats, in cells", float(model.far + gap) - model.far)
    t.near(largest, 0, 4e-6, "Height error in the right-hand map")
    t.equal({ float(1e6 + 0.04) - 1e6, model.field(float(1e7 + 0.4), float(1e7 + 1.3)) }, { 1 / 16, 0 })
  end,
}

steps[#steps + 1] = {
  title = "Less detail in the distance",
  text = [[A far chunk covers few pixels, so its fine octaves are wasted work. Leave them out. Since each
    octave is half as tall as the last, all that you drop adds up to less than the last one you keep.]],
  code = "normalize = false",
  ask = "To *normalise* the sum is to divide it by the total of the amplitudes. Why must that be off here?",
  controls = { "octaves" },
  answer = [[The divisor depends on the number of octaves, so whole mountains would change height as you
    came near.]],
  figure = function(_, p)
    local near, far = world(p, "hash", 8), world(p, "hash", p.octaves)
    return {
      { title = "Near: 8 of 8 octaves", map = near, curve = near:at(X, 1.4), label = "near" },
      { title = "Far: " .. p.octaves .. " of 8 octaves", map = far, curve = far:at(X, 1.4), label = "far" },
      look = LAND,
      to = { 3, 3 },
      compare = { title = "One row", x = { 0, 3 } },
    }
  end,
  check = function(t, _, p)
    local window = { size = 200, from = { 0.1, 0.1 }, to = { 20.3, 20.3 } }
    local lost = nb.measure.difference(world(p, "hash", 8), world(p, "hash", p.octaves), window)
    t.within(lost, 0, math.sqrt(2) / 2 * 0.5 ^ p.octaves, "Largest height change, near to far")
    local function first_octaves_share(octaves)
      return noise.fbm { seed = p.seed, octaves = octaves }:gradient(0, 0)
        / noise.perlin { seed = p.seed }:gradient(0, 0)
        / octaves
    end
    t.near({ first_octaves_share(1), first_octaves_share(2) }, { 1, 2 / 3 }, 1e-9)
  end,
}

steps[#steps + 1] = {
  title = "Your own chunks",
  text = [[This world runs along one line, and `height(x)` is its ground. Chunk number `i` covers $x$ from
    `i` to `i + 1`.

    Give a list of `count` evenly spaced heights for it, with both its edges, so that it meets its
    neighbours. The charts lay chunks −2 to 1 end to end. The starter makes the same chunk every time, and
    has a second slip too.]],
  exercise = {
    name = "chunk",
    starter = [[
      local nb = require "noisebox"
      local world = nb.noise.fbm { seed = 7, octaves = 3, decorrelate = true }

      local function height(x)
        return world(x, 0.4)
      end

      return function(i, count)
        local heights = {}
        for k = 1, count do
          heights[k] = height(k / count)
        end
        return heights
      end]],
    solution = [[
      local nb = require "noisebox"
      local world = nb.noise.fbm { seed = 7, octaves = 3, decorrelate = true }
      return function(i, count)
        local heights = {}
        for k = 1, count do
          heights[k] = world(i + (k - 1) / (count - 1), 0.4)
        end
        return heights
      end]],
    hints = {
      "A sample must depend on its place in the *world*, so the chunk's number has to come into it.",
      "The first sample, `k = 1`, must be at `i` exactly, and the last, `k = count`, at `i + 1`.",
      "A fence of 5 posts has 4 gaps. Sample `k` has come `k - 1` gaps, out of how many?",
    },
    withhold = { "field:sample" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -1000, 1000, whole = true }, { 2, 33, whole = true } })
    end,
    picture = {
      of = function(chunk_of)
        return function(x)
          local heights, along = chunk_of(math.floor(x), 9), 8 * (x % 1)
          return nb.lerp(heights[along // 1 + 1], heights[along // 1 + 2], along % 1)
        end
      end,
      from = -2,
      to = 1.999,
    },
  },
}

return nb.sketch { title = "Endless worlds", params = params, steps = steps }
