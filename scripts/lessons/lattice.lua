-- The grid inside Perlin noise: it is zero at every lattice point, and what that costs you.
local nb = require "noisebox"
local noise, parts, colors = nb.noise, nb.parts, nb.figure.colors

local function one_octave(p)
  return noise.perlin { seed = p.seed }
end

-- Reads a field at 32 x 32 lattice points, or a `shift` away from each.
local function on_the_lattice(field, shift)
  return nb.grid.new(32, 32, { to = { 31, 31 } }):map(function(_, i, j)
    return field(i + (shift or 0), j + (shift or 0))
  end)
end

local params = parts.params {
  "seed",
  "scale",
  "height",
  "Layers",
  octaves = 1,
  scale = 4,
  height = 0.4,
  water_level = 0,
  view = "terrain",
  lattice = true,
  vase = false,
}

---@type nb.Step[]
local steps = {}

local ZERO = "#ff4f7b"

local function landscape(p)
  return parts.landscape(p, { charts = false })
end

local function dot_the_lattice(map)
  map:dots(map:lattice_points(), { radius = math.min(4.5, map.scale / 8) })
end

steps[#steps + 1] = {
  title = "Hills, lakes and dots",
  text = [[This land is Perlin noise, with the water at 0. The white lines are its lattice, with a dot at
    each lattice point. Each arrow is the gradient that points uphill from there.

    Hills and lakes seem to fall anywhere.]],
  ask = "Will some seed put a dot on a hilltop, or in a lake?",
  try = { { "Seed 8", seed = 8 }, { "Seed 9", seed = 9 } },
  answer = [[None will. At a corner only that corner's plane counts, and it is the gradient times a step of
    length zero. Every dot is on the shore.]],
  check = function(t, _, p)
    local dots, middles = on_the_lattice(one_octave(p)), on_the_lattice(one_octave(p), 0.5)
    t.equal(nb.measure.largest(dots), 0, "Furthest from 0, at 1,024 dots")
    t.within(nb.measure.largest(middles), 0.4, math.sqrt(2) / 2, "Furthest from 0, at the cells' middles")
  end,
}

steps[#steps + 1] = {
  title = "The zero contour",
  set = { zero_contour = true, water = false, view = "map", color_by = "height" },
  text = [[Drain the water and look from above. The pink line, the *zero contour*, joins all the places
    where the noise is 0, and it threads every lattice point like beads on a string.]],
  ask = "Look closely at a few dots. At what angle does the line cross each one's arrow?",
  try = { { "From the side", view = "terrain" }, { "From above", view = "map" } },
  answer = "A right angle. The gradient points straight uphill, so across it the ground is level.",
  check = function(t, _, p)
    local field, across, along = one_octave(p), 0, math.huge
    for k = 0, 255 do
      local i, j = k % 16, k // 16
      local dx, dy = field:gradient(i, j)
      across = math.max(across, math.abs(field(i - 1e-4 * dy, j + 1e-4 * dx) / 1e-4))
      along = math.min(along, field(i + 1e-4 * dx, j + 1e-4 * dy) / 1e-4)
    end
    t.equal(nb.measure.largest(on_the_lattice(field)), 0, "Furthest from 0 at a dot")
    t.near(along, 1, 1e-5, "Slope along an arrow")
    t.near(across, 0, 1e-5, "Slope across an arrow")
  end,
}

steps[#steps + 1] = {
  title = "Between the dots",
  text = [[Follow the thick white line, $y = 0$. Its piece from one dot to the next is an *edge* of a cell.

    When two neighbouring arrows both lean to the right, the noise leaves the first dot climbing, and
    reaches the second dot climbing.]],
  ask = "What must it do on the way? And on what share of all edges?",
  answer = [[It must come down through zero. The same goes for two that lean left, so half of all edges have
    a crossing.]],
  build = one_octave,
  figure = function(field, _, frame)
    local line, crossings = field:at(nb.field.x, 0), {}
    for k = 1, 599 do
      if line(k / 100) * line((k + 1) / 100) < 0 then table.insert(crossings, (k + 0.5) / 100) end
    end
    local function zeros(map)
      if frame.revealed then map:contours(0, { stroke = ZERO, width = 2.5 }) end
      map:line({ 0, 0, 6, 0 }, { width = 2.5 })
      map:lattice()
      map:arrows(map:lattice_points(), field, 0.35, { stroke = colors.gold })
      dot_the_lattice(map)
      for _, x in ipairs(frame.revealed and crossings or {}) do
        map:dots({ x, 0 }, { fill = ZERO, radius = 6 })
      end
    end
    local whole = { 0, 1, 2, 3, 4, 5, 6 }
    local series = {
      { y = line },
      { x = whole, y = line, kind = "dots", width = 4.5, color = colors.white, label = "lattice points" },
      { x = crossings, y = line, kind = "dots", width = 6, color = ZERO, label = "zeros between" },
    }
    return {
      { map = field, from = { -0.3, -1.3 }, to = { 6.3, 1.3 }, draw = zeros },
      { title = "Along $y = 0$", chart = series, x = { -0.3, 6.3 }, y = { -0.55, 0.55 }, secret = true },
      look = { ramp = "signed", range = { -0.7, 0.7 } },
      shares = { 2, 1 },
    }
  end,
  check = function(t, field)
    local crossed, as_foretold = 0, 0
    for k = 0, 3999 do
      local i, j = k % 80, k // 80
      local crosses = field(i + 0.01, j) * field(i + 0.99, j) < 0
      local lean_alike = field:gradient(i, j) * field:gradient(i + 1, j) > 0
      crossed, as_foretold = crossed + (crosses and 1 or 0), as_foretold + (crosses == lean_alike and 1 or 0)
    end
    t.near(crossed / 4000, 0.5, 0.06, "Share of edges that cross zero")
    t.equal(as_foretold, 4000, "Edges that do as the arrows say, of 4,000")
  end,
}

steps[#steps + 1] = {
  title = "The blank picture",
  text = [[Nearly everyone's first noise program calls it with pixel numbers. Those are whole numbers, so
    every *sample*, or reading of the noise $n$, lands on a lattice point, and the picture is blank.]],
  code = "pixel[x][y] = perlin(x, y) -- all 0",
  ask = "Would adding 0.5 to each coordinate mend it?",
  answer = [[No. The zeros go, but samples a whole cell apart are all but unrelated, so you get static.
    Divide instead, and take eight or more samples to a cell.]],
  build = function(p)
    local field = one_octave(p)
    return {
      on_the_lattice(field),
      on_the_lattice(field, 0.5),
      on_the_lattice(field:scale(2), 0.5),
      on_the_lattice(field:scale(8)),
    }
  end,
  figure = function(grids)
    local pictures = { aspect = 1, range = { -0.6, 0.6 }, smooth = false }
    for k, call in ipairs { "n(x, y)", "n(x + 0.5, y + 0.5)", "n((x + 0.5) / 2, …)", "n(x / 8, y / 8)" } do
      pictures[k] = { title = "`" .. call .. "`", map = grids[k], secret = k > 1 }
    end
    return pictures
  end,
  check = function(t, grids)
    t.equal(nb.measure.largest(grids[1]), 0, "Picture 1: largest pixel")
    t.near(nb.measure.coherence(grids[2]), 0, 0.2, "Picture 2: correlation of neighbouring pixels")
    t.within(nb.measure.coherence(grids[4]), 0.8, 1, "Picture 4: correlation of neighbouring pixels")
  end,
}

-- How much each place varies, over 100 worlds.
local function spread_of(seed, decorrelate)
  local squares = nb.grid.new(97, 97, { to = { 3, 3 } })
  for world = 1, 100 do
    local land = noise.fbm { seed = nb.seed(seed, world), decorrelate = decorrelate }
    local heights = land:sample { size = 97, to = { 3, 3 } }
    squares = squares + heights * heights
  end
  return (squares / 100) ^ 0.5
end

steps[#steps + 1] = {
  title = "Octaves do not hide it",
  text = [[Real terrain adds up several copies of the noise, called *octaves*, each with a lattice twice as
    fine. But each finer lattice contains the coarse one's points, so all are zero there together.

    Below, 100 worlds are compared. Bright places vary from world to world, and black ones never do.]],
  ask = [[`decorrelate = true` gives each octave its own seed, and slides it sideways. What becomes of the
    black spots?]],
  answer = [[They go: a lattice point then varies about as much as any other place. Use it for any terrain
    you mean to keep.]],
  build = function(p)
    return { plain = spread_of(p.seed, false), cured = spread_of(p.seed, true) }
  end,
  figure = function(spreads, p)
    local lands = {
      { title = "Five octaves", map = noise.fbm { seed = p.seed } },
      { title = "Five octaves, decorrelated", map = noise.fbm { seed = p.seed, decorrelate = true } },
      look = { to = { 3, 3 }, fill = false, ramp = "land", range = { -0.4, 0.4 }, relief = 0.6, level = 0 },
      draw = function(map)
        map:lattice()
        dot_the_lattice(map)
      end,
    }
    local spread = { title = "Spread over 100 seeds", range = { 0.02, 0.19 } }
    return { lands, { { map = spreads.plain }, { map = spreads.cured, secret = true }, look = spread } }
  end,
  check = function(t, spreads)
    local plain, cured = spreads.plain, spreads.cured
    t.equal(plain:get(32, 32), 0, "Plain: spread at the point (1, 1)")
    t.near(cured:get(32, 32), cured:stats().mean, 0.04, "Decorrelated: spread at the point (1, 1)")
  end,
}

steps[#steps + 1] = {
  title = "Unpin the land",
  text = [[This land has two octaves. The pictures show it *only at its lattice points*, one square for
    each, and yours is blank: both octaves are 0 there.

    Leave the first octave alone. Change the second, so that it is still half as tall and about twice as
    fine, but no longer 0 at those points. Many answers are right.]],
  exercise = {
    name = "land",
    starter = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7 }

      return function(x, y)
        return n(x, y) + n(2 * x, 2 * y) / 2
      end]],
    solution = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7 }
      return function(x, y)
        return n(x, y) + n(2 * x + 0.37, 2 * y + 0.61) / 2
      end]],
    hints = {
      "`n` is 0 whenever both of its inputs are whole numbers, and twice a whole number is whole.",
      "Another seed will not help, since it has the same lattice. Slide the second octave sideways instead.",
      "Add something to `2 * x` and to `2 * y` that is far from a whole number.",
    },
    withhold = { "noise.fbm" },
    check = function(t, land)
      local first = noise.perlin { seed = 7 }
      local function second(x, y)
        return land(x, y) - first(x, y)
      end
      local pinned = "land(1, 2) gives %s, land(2, 2) gives %s, and the other lattice points hardly differ."
      t.claim(on_the_lattice(second):stats().std > 0.05, pinned, land(1, 2), land(2, 2))
      local along = nb.grid.new(2000, 1):map(function(_, i)
        return second(0.04 * i, 0.023 * i)
      end)
      local height, pace = along:stats().std, nb.measure.steps(along):stats().mean / along:stats().std
      local changed =
        "land(0.3, 0.4) is the first octave plus %s. Over the whole land, what you add is too %s."
      local added = second(0.3, 0.4)
      t.claim(height > 0.08 and height < 0.14, changed:format("%s", height < 0.1 and "low" or "tall"), added)
      t.claim(pace > 0.19 and pace < 0.36, changed:format("%s", pace < 0.25 and "coarse" or "fine"), added)
    end,
    picture = { from = { 0, 0 }, to = { 23, 23 }, whole = true, ramp = "signed", example = true },
  },
}

return nb.sketch { title = "The lattice", params = params, build = landscape, steps = steps }
