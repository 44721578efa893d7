-- Noise that comes back to where it began: tiles with no seam, and animations that loop perfectly.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors
local X, Y = nb.field.x, nb.field.y

local CELLS = 3 -- across a tile, which is the unit square

-- With a period, the lattice repeats after that many cells, and the tile has no seam.
local function clouds(p, period)
  return noise.fbm { seed = p.seed, frequency = CELLS, period = period, decorrelate = true }
end

-- The other cure: fade into the copies of the field that lie one tile to the left and one above.
local function cross_faded(field)
  local across = field:mix(field:translate(1, 0), X)
  return across:mix(across:translate(0, 1), Y)
end

-- Where to read the noise, at a phase from 0 to 1 of a loop. Only the round walk comes home.
local function walk(p, phase, round)
  if not round then return 2 * math.pi * p.radius * (phase - 0.5), 0.4 end
  return p.radius * math.cos(2 * math.pi * phase), 0.4 + p.radius * math.sin(2 * math.pi * phase)
end

local params = {
  param.seed("seed", 7),
  param.number("radius", 1, { 0.2, 2, step = 0.05, help = "Of the circle that is walked, in cells" }),
  param.toggle("one_tile", false, { label = "Show one tile", help = "Fills the picture, for recording" }),
}

---@type nb.Step[]
local steps = {}

local CLOUDS = { "#16386e", "#2f72b4", "#8fc0e6", "#ffffff" }
local THREE_TILES = { from = { 0, -0.1 }, to = { 3, 1.1 }, ramp = CLOUDS, range = { -0.3, 0.3 } }

-- The mean step across a tile's edges, over the mean step between other neighbouring pixels.
local function seam_of(field)
  local tile = field:sample { size = 256, endpoint = false }
  local across = (tile:crop(0, 0, 1, 256) - tile:crop(255, 0, 1, 256)):abs():stats().mean
  local down = (tile:crop(0, 0, 256, 1) - tile:crop(0, 255, 256, 1)):abs():stats().mean
  return (across + down) / 2 / nb.measure.steps(tile):stats().mean
end

-- The row of the tile whose two ends differ most.
local function worst_row(field)
  local rows = nb.measure.line(60, { 0, 0.2 }, { 0, 0.79 }) -- clear of the gold corners
  local _, y, step = nb.measure.peak(field:at(1, Y) - field:at(0, Y), rows)
  return step > 1e-6 and y or 0.5 -- rounding must not choose the row
end

local function mark_one_tile(map)
  for _, corner in ipairs { { 1, 0, 1, 1 }, { 2, 0, -1, 1 }, { 1, 1, 1, -1 }, { 2, 1, -1, -1 } } do
    local x, y, east, south = table.unpack(corner)
    local bracket = { x + 0.1 * east, y, x, y, x, y + 0.1 * south }
    map:line(bracket, { stroke = "#101820", width = 6, cap = "round" })
    map:line(bracket, { stroke = colors.gold, width = 3, cap = "round" })
  end
end

-- Copies of the tile side by side, over a chart of one row.
local function tiled(field)
  local row = worst_row(field)
  local heights = field:at(X, row):sample({ size = { 257, 1 } }):values()
  return {
    { map = field:at(X % 1, Y % 1), look = THREE_TILES, draw = mark_one_tile },
    { title = "Along the dashed line", pieces = { heights, heights, heights }, x = { 0, 3 } },
    section = { y = row, stroke = "#101820", width = 2 },
    shares = { 2, 1 },
  }
end

steps[#steps + 1] = {
  title = "A square that does not tile",
  text = [[Cut a square out of noise and lay copies side by side, as a game does with a texture. The gold
    corners mark one tile.

    Its right edge and its left edge are unrelated places, so every join shows as a **seam**.]],
  ask = "How much larger is the step across a join than the step between other pixels?",
  answer = "More than five times, and the eye finds a straight line at once.",
  build = clouds,
  figure = tiled,
  check = function(t, field)
    local row = worst_row(field)
    t.measure("Jump on the dashed line", math.abs(field(1, row) - field(0, row)))
    t.within(seam_of(field), 5, math.huge, "Step at a join ÷ step elsewhere")
  end,
}

steps[#steps + 1] = {
  title = "The painter's cure",
  text = [[An image editor hides a seam by cross-fading: towards the right edge, blend in what lies just
    left of the tile, and likewise downwards. The edges then match.]],
  ask = "The seam has gone. What has it cost?",
  answer = [[Contrast. The middle of the tile averages four unrelated noises, which halves its deviation: it
    has only half as much light and dark.]],
  build = function(p)
    local faded, plain = nb.grid.new(61, 1), nb.grid.new(61, 1)
    for copy = 1, 300 do
      local field = clouds { seed = nb.seed(p.seed, copy) }
      faded = faded + cross_faded(field):at(X, X):sample { size = { 61, 1 } } ^ 2
      plain = plain + field:at(X, X):sample { size = { 61, 1 } } ^ 2
    end
    return { tile = cross_faded(clouds(p)), kept = (faded / plain:stats().mean) ^ 0.5 }
  end,
  figure = function(model)
    local contrast = {
      secret = true,
      title = "Contrast kept along the diagonal, over 300 seeds",
      chart = { y = model.kept:to_field():at(X, 0), color = colors.orange },
      x = { 0, 1, ticks = { { 0, "corner" }, { 0.5, "middle" }, { 1, "corner" } } },
      y = { 0, 1.2, ticks = { 0, 0.5, 1 } },
    }
    return { { map = model.tile:at(X % 1, Y % 1), look = THREE_TILES }, contrast, shares = { 5, 2 } }
  end,
  check = function(t, model)
    t.near(model.tile(1, 0.3) - model.tile(0, 0.3), 0, 1e-12, "Step across a join")
    t.near(model.kept:crop(26, 0, 9, 1):stats().mean, 0.5, 0.12, "Share of contrast kept in the middle")
  end,
}

steps[#steps + 1] = {
  title = "Wrap the lattice instead",
  text = [[Noise is made from its lattice, so make the *lattice* repeat: after three cells, use the first
    gradients again. The next octave repeats after 6 of its cells, the next after 12, and all come round
    together.]],
  code = "noise.fbm { frequency = 3,\n            period = 3 }",
  ask = "Would this work with a lacunarity of 1.9, which makes each octave 1.9 times as fine?",
  answer = [[No: the second octave would need 5.7 cells, so noisebox refuses. With whole numbers, height
    and slope both match exactly.]],
  build = function(p)
    return clouds(p, CELLS)
  end,
  figure = tiled,
  check = function(t, field)
    t.near(seam_of(field), 1, 0.45, "Step at a join ÷ step elsewhere")
    t.near({ field(1, 0.3), field:gradient(1, 0.3) }, { field(0, 0.3), field:gradient(0, 0.3) }, 1e-9)
    t.fails(function()
      noise.fbm { period = 3, lacunarity = 1.9 }
    end, "lacunarity")
  end,
}

local WALKS = {
  { label = "straight", round = false, color = colors.orange },
  { label = "circle", round = true, color = colors.white },
}

steps[#steps + 1] = {
  title = "Walk in a circle",
  text = [[An animation reads noise $n$ along a path, as $t$ runs from 0 to 1. A straight path never comes
    home, so the loop jumps. Walk round a circle of radius $r$ instead.]],
  equation = "n(r cos 2πt, r sin 2πt)",
  ask = "The loop lasts four seconds whatever you do. So what will the **Radius** slider change?",
  controls = { "radius" },
  answer = "How much happens in it. A longer path passes more hills, and still ends where it began.",
  build = function(p)
    return noise.simplex { seed = p.seed, frequency = 0.6 }
  end,
  figure = function(field, p)
    local function paths(map)
      for _, way in ipairs(WALKS) do
        local path = {}
        for i = 0, 100 do
          path[i + 1] = { walk(p, i / 100, way.round) }
        end
        map:line(path, { stroke = way.color, width = 2.5 })
        map:dots({ walk(p, p.phase, way.round) }, { fill = way.color, radius = 7 })
      end
    end
    local reach, series = math.max(3.4, 3.3 * p.radius), {}
    for _, way in ipairs(WALKS) do
      local function value(loops)
        return field(walk(p, loops % 1, way.round))
      end
      table.insert(series, { y = value, color = way.color, label = way.label, samples = 1200 })
      table.insert(series, { x = { p.phase }, y = value, kind = "dots", color = way.color, width = 6 })
    end
    local two_loops = { -0.04, 1.99, ticks = { 0, 1 } }
    return {
      { map = field, from = { -reach, -1 }, to = { reach, 1.8 }, range = { -1, 2 }, draw = paths },
      { title = "Two loops", chart = series, x = two_loops, y = { -1, 1 }, marks = { { x = 1 } } },
      shares = { 3, 2 },
    }
  end,
  check = function(t, field, p)
    local function jump(round)
      return field(walk(p, 1, round)) - field(walk(p, 0, round))
    end
    local function travelled(radius)
      local sum, at = 0, { radius = radius }
      for i = 1, 400 do
        sum = sum + math.abs(field(walk(at, i / 400, true)) - field(walk(at, (i - 1) / 400, true)))
      end
      return sum
    end
    t.measure("Straight: jump as the loop restarts", math.abs(jump(false)))
    t.near(jump(true), 0, 1e-12, "Circle: jump as the loop restarts")
    t.measure("Circle: total rise and fall", travelled(p.radius))
    t.ok(travelled(2) > travelled(0.2))
  end,
}

local POOL = { { 0, "#0a3c64" }, { 0.6, "#1690b0" }, { 0.88, "#6fdce0" }, { 1, "#f4fffa" } }
local WATER = { ramp = POOL, range = { -0.4, 1 } }

steps[#steps + 1] = {
  title = "A tile that loops",
  text = [[For a moving picture, let time slide a slice through noise in three dimensions. With a period on
    each axis, it tiles in space *and* loops in time. The *phase* runs from 0 to 1 in each loop.

    **Record**, at the top, saves the whole figure as a GIF. For the tile alone, first press **Show one
    tile**.]],
  code = "dimensions = 3,\nperiod = { 3, 3, 2 }",
  ask = "Should a recording end with the frame at phase 1?",
  answer = "No. It is the same as phase 0, and would show twice. So `frame.phase` stops just short of 1.",
  build = function(p)
    local waves = noise.fbm {
      seed = p.seed,
      frequency = CELLS,
      octaves = 3,
      persistence = 0.4,
      dimensions = 3,
      period = { CELLS, CELLS, 2 },
    }
    local light = 1 - 5 * waves:abs()
    return function(phase, size)
      return light:sample { size = size or 320, z = 0.1 + phase * 2 / CELLS, endpoint = false }
    end
  end,
  draw = function(canvas, slice, frame)
    if frame.params.one_tile then -- stretched to the canvas, so that a recording of any shape tiles
      local columns, rows = canvas:pixel_size()
      local width, height = canvas:size()
      local stretched = slice(frame.phase, { columns, rows }):image(WATER)
      canvas:image(stretched, 0, 0, { width = width, height = height })
      return
    end
    local tile, copies, phases = slice(frame.phase):image(WATER), nb.image.new(960, 640), {}
    for k = 0, 5 do
      copies:image(tile, k % 3 * 320, k // 3 * 320)
    end
    for k, name in ipairs { "0", "1/3", "2/3", "1" } do
      phases[k] = { title = "Phase " .. name, map = slice((k - 1) / 3):image(WATER), secret = k == 4 }
    end
    local figure = { { title = "Six copies of the tile", map = copies }, phases, shares = { 3, 1 } }
    nb.figure.draw(canvas, canvas, figure, frame)
  end,
  check = function(t, slice)
    t.near(nb.measure.difference(slice(1), slice(0)), 0, 1e-4, "Phases 0 and 1 differ by")
    t.within(slice(0.5):correlation(slice(0)), -1, 0.6, "Correlation of phases 0 and ½")
  end,
}

steps[#steps + 1] = {
  title = "Two circles make a tile",
  text = [[Simplex noise has a slanted lattice, which cannot wrap along the axes. But a walk in a circle
    needs no period. So let $x$ walk round one circle, and $y$ round another.

    Each circle takes two coordinates, so the noise needs four. The surface that is walked is a **torus**.]],
  equation = { "x: (r cos 2πx, r sin 2πx)", "y: (r cos 2πy, r sin 2πy)" },
  code = "noise.simplex { dimensions = 4 }\n  :torus(radius)",
  ask = "A doughnut is a torus too, in only three dimensions. Why not cut that out of noise?",
  controls = { "radius" },
  answer = [[Its outer rim is longer than its inner one, so the pattern would be squeezed in a band. With four
    dimensions neither circle is in the other's way, and every row is $2πr$ long.]],
  build = function(p)
    local sum =
      noise.fbm { seed = p.seed, basis = "simplex", dimensions = 4, frequency = 0.3, lacunarity = 1.9 }
    return 0.7 * sum:torus(p.radius)
  end,
  figure = function(field)
    local figure = tiled(field)
    figure[2].y = { -0.5, 0.5 }
    return figure
  end,
  check = function(t, field)
    t.near(seam_of(field), 1, 0.45, "Step at a join ÷ step elsewhere")
    t.near({ field(1, 0.3), field:gradient(1, 0.3) }, { field(0, 0.3), field:gradient(0, 0.3) }, 1e-9)
    t.near(field(0.3, 1), field(0.3, 0), 1e-9)
  end,
}

steps[#steps + 1] = {
  title = "Mend a seam",
  text = [[This is value noise, with a height at each lattice point. It repeats every 3 cells, as a tile
    should, but only because it is cut off there, so every join shows.

    Wrap the lattice instead, in both directions. Keep the heights that the points from (0, 0) to (2, 2)
    have now.]],
  exercise = {
    name = "tile",
    starter = [[
      local nb = require "noisebox"

      local function glide(a, b, t)
        return a + (b - a) * t * t * (3 - 2 * t)
      end

      return function(x, y)
        x, y = x % 3, y % 3 -- the remainder: 4.5 % 3 is 1.5
        local i, j = math.floor(x), math.floor(y)
        local top = glide(nb.hash(4, i, j), nb.hash(4, i + 1, j), x - i)
        local bottom = glide(nb.hash(4, i, j + 1), nb.hash(4, i + 1, j + 1), x - i)
        return glide(top, bottom, y - j)
      end]],
    solution = [[
      local nb = require "noisebox"
      return function(x, y)
        local i, j = math.floor(x), math.floor(y)
        local function along(row)
          local t = nb.noise.fade("smoothstep", x - i)
          return nb.lerp(nb.hash(4, i % 3, row % 3), nb.hash(4, (i + 1) % 3, row % 3), t)
        end
        return nb.lerp(along(j), along(j + 1), nb.noise.fade("smoothstep", y - j))
      end]],
    hints = {
      [[Just before a join, `x` is nearly 3. Which lattice point is it gliding towards? Which does the next
        tile start from?]],
      "Those two must have the same height, so lattice point 3 has to be lattice point 0 again.",
      "It is `i + 1` and `j + 1` that can reach 3. Take their remainders, with brackets: `(i + 1) % 3`.",
    },
    withhold = { "noise.value" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -6, 9 }, { -6, 9 } })
    end,
    picture = { from = { 0, 0 }, to = { 7.5, 7.5 }, ramp = CLOUDS, range = { 0, 1 } },
  },
}

return nb.sketch { title = "Tiles and loops", duration = 4, params = params, steps = steps }
