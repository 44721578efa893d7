-- The simplest noise: random values at the whole numbers, and a smooth glide between them.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors

-- Two fades: ways to go from 0 to 1.

local function straight(t)
  return t
end

local function smoothstep(t)
  return t * t * (3 - 2 * t)
end

-- The whole of value noise. Gives a function of x.
local function value_noise(p, fade)
  local scale, shift = p.scale, 101 * p.seed
  return function(x)
    local n = math.floor(x * scale)
    local left, right = noise.hash1(n + shift), noise.hash1(n + 1 + shift)
    return left + (right - left) * fade(x * scale - n)
  end
end

local params = {
  param.integer("seed", 7, { 0, 99, help = "Starts 101 pegs further on for each step of the seed" }),
  param.number("scale", 1, { 0.5, 8, step = 0.1, help = "Pegs to a unit of x: larger is denser" }),
}

---@type nb.Step[]
local steps = {}

local WIDTH = 10 -- of the charts, in units of x
local ACROSS = { -0.2, WIDTH + 0.2, ticks = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 } }
local VALUES = { -0.03, 1.03, ticks = { 0, 0.5, 1 } }

-- A series of dots: the lattice points in view, at their values.
local function lattice(p)
  local dots = { x = {}, y = {}, kind = "dots", color = colors.gold, width = p.scale > 3 and 3 or 5 }
  for n = 0, math.floor(WIDTH * p.scale) do
    dots.x[n + 1], dots.y[n + 1] = n / p.scale, noise.hash1(n + 101 * p.seed)
  end
  return dots
end

steps[#steps + 1] = {
  title = "Pegs at whole numbers",
  text = [[The whole numbers are the **lattice**. A hash gives each of them, $n$, a height from 0 to 1,
    drawn here as a peg. This hash magnifies a sine, and keeps only the fraction after the decimal point
    (*fract*).]],
  equation = { "m = n + 101 · seed", "s = sin(127.1 m + 311.7)", "height = fract(43758.5453 s)" },
  ask = "Does one peg's height tell you anything about the next?",
  answer = "Nothing. Their correlation is about 0, and every height is as likely as any other.",
  build = function(p)
    return nb.grid.new(10001, 1):map(function(_, n)
      return noise.hash1(n + 101 * p.seed)
    end)
  end,
  figure = function(pegs, p)
    local dots, title = lattice(p), "How often each height occurs, in 10,000 pegs"
    local stems = { x = dots.x, y = dots.y, kind = "bars", width = 0.05, color = colors.gray }
    return {
      { title = "The pegs", chart = { stems, dots }, x = ACROSS, y = VALUES },
      { title = title, histogram = pegs:crop(1, 0, 10000, 1), bins = 20, color = colors.gold, x = { 0, 1 } },
      shares = { 3, 2 },
    }
  end,
  check = function(t, pegs, p)
    t.near(pegs:stats().mean, 0.5, 0.02, "Mean height of a peg")
    t.near(nb.measure.coherence(pegs), 0, 0.05, "Correlation with the next peg")
    t.near(pegs:histogram { bins = 4, range = { 0, 1 } }, { 2500, 2500, 2500, 2500 }, 200)
    for i, height in ipairs(lattice(p).y) do
      local m = i - 1 + 101 * p.seed
      t.near(height, 43758.5453 * math.sin(127.1 * m + 311.7) % 1, 1e-9)
    end
  end,
}

local function slope_of(curve)
  return function(x)
    return (curve(x + 1e-7) - curve(x)) / 1e-7
  end
end

-- The most by which a curve misses a lattice value, and the most by which its slope jumps at one.
local function at_the_lattice(curve, p)
  local dots, slope, gap, kink = lattice(p), slope_of(curve), 0, 0
  for i, x in ipairs(dots.x) do
    gap = math.max(gap, math.abs(curve(x) - dots.y[i]))
    kink = math.max(kink, math.abs(slope(x) - slope(x - 1e-7)))
  end
  return gap, kink
end

-- A figure of the noise that a fade gives, over its slope.
local function with_its_slope(fade)
  return function(_, p)
    local curve, secret = value_noise(p, fade), fade == straight and "Its slope"
    local line = { y = curve, width = 3, samples = 2000 }
    local slope = { y = slope_of(curve), color = colors.pink, samples = 2000 }
    return {
      { title = "The noise", chart = { line, lattice(p) }, x = ACROSS, y = VALUES },
      {
        title = "Its slope",
        chart = slope,
        x = ACROSS,
        y = { -1.5 * p.scale, 1.5 * p.scale },
        secret = secret,
      },
      shares = { 3, 2 },
    }
  end
end

steps[#steps + 1] = {
  title = "Join the pegs",
  text = [[Between two pegs of heights $a$ and $b$, let $t$ run from 0 to 1 and mix them in that
    proportion.

    Now every $x$ has a value, and nearby places have nearby values. This is already noise.]],
  equation = "a + (b - a) t",
  ask = "If this were a camera's height over time, what would you feel at each peg?",
  answer = "A jolt. The position never jumps, but the slope, which is the camera's speed, does.",
  figure = with_its_slope(straight),
  check = function(t, _, p)
    local gap, kink = at_the_lattice(value_noise(p, straight), p)
    t.near(gap, 0, 1e-9, "Curve misses a peg by")
    t.within(kink, 0.01 * p.scale, 2 * p.scale, "Largest jump in slope")
  end,
}

-- The places of the peaks and the troughs, from 0 to `width`.
local function turning_points(curve, width)
  local places, before, here = {}, curve(0), curve(0.02)
  for i = 2, 50 * width do
    local after = curve(i / 50)
    if (here - before) * (after - here) < 0 then places[#places + 1] = (i - 1) / 50 end
    before, here = here, after
  end
  return places
end

steps[#steps + 1] = {
  title = "Ease in, ease out",
  text = [[Bend $t$ before mixing. The **smoothstep** $s$ also runs from 0 to 1, but it starts and ends
    level. The curve then comes to rest at every peg, from both sides, and the corners are gone.

    That is all there is to `noise.noise1`.]],
  equation = { "s = 3t^2 - 2t^3", "a + (b - a) s" },
  ask = "With another seed, could a peak fall between two pegs?",
  answer = [[Never: between pegs the curve only climbs or only falls. Every peak and trough sits on the
    lattice.]],
  figure = with_its_slope(smoothstep),
  check = function(t, _, p)
    local curve = value_noise(p, smoothstep)
    local gap, kink = at_the_lattice(curve, p)
    t.near(gap, 0, 1e-9, "Curve misses a peg by")
    t.near(kink, 0, 1e-4, "Largest jump in slope")
    local function library(x)
      return noise.noise1(x * p.scale, p.seed)
    end
    t.near(nb.measure.difference(curve, library, nb.measure.line(641, { 0, 0 }, { WIDTH, 0 })), 0, 1e-12)
    for _, x in ipairs(turning_points(curve, WIDTH)) do
      t.near(x * p.scale, math.floor(x * p.scale + 0.5), 0.02 * p.scale)
    end
  end,
}

steps[#steps + 1] = {
  title = "Scale packs the pegs closer",
  set = { scale = 3 },
  text = [[Multiply $x$ by the **Scale** slider before you look it up, and that many pegs go by in each
    unit. The heights stay as they were. Only the pace changes.]],
  code = "noise.noise1(x * scale, seed)",
  ask = [[The pink dots are *turning points*: peaks and troughs. If you double the scale, what happens to
    their number?]],
  try = { { "Scale 6", scale = 6 }, { "Scale 1", scale = 1 } },
  controls = { "scale" },
  answer = [[It doubles. Of three random heights, the middle one is the highest or the lowest two times in
    three, so the curve turns at two pegs in three.]],
  figure = function(_, p)
    local function at_scale(scale)
      local curve = value_noise({ seed = p.seed, scale = scale }, smoothstep)
      local places = turning_points(curve, WIDTH)
      local turns = { x = places, y = curve, kind = "dots", color = colors.pink, width = 4 }
      local title, series = ("Scale %g"):format(scale), { { y = curve, samples = 2000 }, turns }
      local counted = { title = ("%s: %d turning points"):format(title, #places) }
      return { title = title, chart = series, x = ACROSS, y = VALUES, secret = counted }
    end
    return { at_scale(1), at_scale(p.scale) }
  end,
  check = function(t, _, p)
    local count = #turning_points(value_noise(p, smoothstep), 400)
    t.measure("Turning points, $x$ from 0 to 400", count)
    t.near(count / (400 * p.scale), 2 / 3, 0.12, "Turning points per peg")
  end,
}

steps[#steps + 1] = {
  title = "The same in two dimensions",
  text = [[The lattice is now a grid of squares, called **cells**, with a value at each corner. Mix along
    the top edge of a cell, then along the bottom edge, then mix those two results downwards. That is
    `noise.value`, which runs from −1 to 1.]],
  ask = "Find the brightest and darkest spots. Where do they lie?",
  answer = [[They all sit on lattice points, because a mix never leaves the range of its corners. The
    picture looks woven. Perlin noise, the next lesson, cures that.]],
  build = function(p)
    return noise.value { seed = p.seed, fade = "smoothstep" }
  end,
  figure = function(field, p)
    local function pegs(map)
      map:lattice { stroke = "#ffffff30" }
      map:dots(map:lattice_points(), { fill = colors.gold, radius = math.min(3.5, map.scale / 12) })
    end
    local side = 8 * p.scale
    return { title = "Value noise, with its lattice", map = field, to = { side, side }, draw = pegs }
  end,
  check = function(t, field)
    local everywhere = field:sample({ size = 257, to = { 8, 8 } }):stats()
    local corners = field:sample({ size = 9, to = { 8, 8 } }):stats()
    t.measure("Highest lattice value", corners.max)
    t.near(everywhere.max, corners.max, 1e-6, "Highest value anywhere")
    t.near(everywhere.min, corners.min, 1e-6)
    t.near(field(0.5, 0.5), (field(0, 0) + field(1, 0) + field(0, 1) + field(1, 1)) / 4, 1e-12)
  end,
}

steps[#steps + 1] = {
  title = "Your own value noise",
  text = [[Write the whole of `noise1`. The peg on the whole number $n$ has the height `noise.hash1(n)`.

    The starter holds each peg's height until the next, which makes stairs. Make it glide from each peg to
    the next instead, eased by the smoothstep of step 3. It must work for negative $x$ too.]],
  exercise = {
    name = "noise1",
    starter = [[
      local nb = require "noisebox"
      local noise = nb.noise

      return function(x)
        local n = math.floor(x) -- the peg on the left
        return noise.hash1(n)
      end]],
    solution = [[
      local nb = require "noisebox"
      local hash1 = nb.noise.hash1
      return function(x)
        local n, t = x // 1, x % 1
        return hash1(n) + (hash1(n + 1) - hash1(n)) * t * t * (3 - 2 * t)
      end]],
    hints = {
      [[You need three things: the heights of the pegs on both sides of `x`, and how far `x` has come
        between them.]],
      [[The peg on the right is `n + 1`, and `t = x - n` runs from 0 to 1. Join the pegs with straight lines
        first.]],
      "`a + (b - a) * t` makes straight lines. Now put $3t^2 - 2t^3$ in the place of that `t`.",
    },
    withhold = { "noise.noise1", "noise.fade" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -20, 20 } })
    end,
    picture = { from = -3, to = 7 },
  },
}

steps[#steps + 1] = {
  title = "Your own value noise, in two dimensions",
  text = [[Now each corner $(i, j)$ of a square cell has a peg, `peg(i, j)`. The starter fills the cell with
    its top left one.

    Blend all four, with the smoothstep in both directions, so that the squares melt into one smooth
    picture.]],
  exercise = {
    name = "noise2",
    starter = [[
      local nb = require "noisebox"

      local function peg(i, j)
        return nb.hash(7, i, j)
      end

      return function(x, y)
        local i, j = math.floor(x), math.floor(y)
        return peg(i, j)
      end]],
    solution = [[
      local nb = require "noisebox"
      local function glide(a, b, t)
        return a + (b - a) * t * t * (3 - 2 * t)
      end
      return function(x, y)
        local i, j = math.floor(x), math.floor(y)
        local top = glide(nb.hash(7, i, j), nb.hash(7, i + 1, j), x - i)
        return glide(top, glide(nb.hash(7, i, j + 1), nb.hash(7, i + 1, j + 1), x - i), y - j)
      end]],
    hints = {
      "It is the last exercise three times over, so make a function `glide(a, b, t)` of it.",
      "Along the top edge, glide from `peg(i, j)` to `peg(i + 1, j)`, by `x - i`.",
      [[Do the same along the bottom edge, at `j + 1`. Then glide from the top result to the bottom one, by
        `y - j`.]],
    },
    withhold = { "noise.value", "noise.fade" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -20, 20 }, { -20, 20 } })
    end,
    picture = { from = { -1, -1 }, to = { 5, 5 }, range = { 0, 1 } },
  },
}

return nb.sketch { title = "Value noise", params = params, steps = steps }
