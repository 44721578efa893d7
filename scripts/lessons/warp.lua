-- Domain warping: use noise to choose where to look, and plain patterns begin to flow.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors
local X, Y = nb.field.x, nb.field.y

-- A warp reads a pattern a small step away: `pattern:warp(dx, dy)`. The step is two unrelated noises.
local function push(p, strength, octaves)
  local function along(axis)
    return strength * noise.fbm { seed = nb.seed(p.seed, axis), octaves = octaves or 1, decorrelate = true }
  end
  return along "x", along "y"
end

local function land(p)
  return noise.fbm { seed = p.seed, decorrelate = true }
end

-- The steps can be warped too, to any depth.
local function swirled(p, depth)
  local dx, dy = push(p, p.strength, 4)
  local x, y = nb.field.constant(0), nb.field.constant(0)
  for _ = 1, depth do
    x, y = dx:warp(x, y), dy:warp(x, y)
  end
  return land(p):warp(x, y)
end

-- How much of the pattern a small area shows. Below 0, it shows it mirrored.
local function determinant(dx, dy)
  return (1 + dx:derivative "x") * (1 + dy:derivative "y") - dx:derivative "y" * dy:derivative "x"
end

local params = {
  param.seed("seed", 7),
  param.number("strength", 0.5, { 0, 3, step = 0.05, help = "Multiplies the steps, in cells" }),
  param.integer("depth", 2, { 0, 3, help = "How many warps are nested" }),
}

---@type nb.Step[]
local steps = {}

local WIDE = { size = 200, from = { 0.37, 0.61 }, to = { 30.19, 30.43 } }
local CHECKS = ((2 * math.pi * X):sin() * (2 * math.pi * Y):sin()):smoothstep(-0.02, 0.02)
local STRIPES = (4 * math.pi * (X - Y)):sin():smoothstep(-0.1, 0.1)
local BOARD = { "#24406c", "#8fc4e8" }
local INK = { "#0a0f24", "#1c3f6e", "#2f8a9c", "#d8e8d0", "#f0b860", "#b8482c", "#3c1424" }
local FOLD = "#ff4f7b"

local function arrows(dx, dy)
  return function(map)
    for k = 0, 63 do
      local x, y = (k % 8 + 0.5) / 2, (k // 8 + 0.5) / 2
      map:arrow(x, y, dx(x, y), dy(x, y), { stroke = colors.gold, width = 1.5 })
      map:dots({ x, y }, { fill = colors.gold, radius = 2 })
    end
  end
end

steps[#steps + 1] = {
  title = "Look somewhere else",
  set = { strength = 0.65 },
  text = [[Noise can also be a *lens*. Before you read a pattern $f$ at a place, take a small step, and let
    two noises say how far across ($dx$) and how far down ($dy$). This is a **warp**.

    Each dot on the right has the colour at its arrow's tip on the left.]],
  equation = "f(x + dx, y + dy)",
  ask = "Suppose $dx$ were 1 everywhere. Would the pattern move right, or left?",
  controls = { "strength" },
  answer = "Left. Each place fetches its colour from the right, so the picture moves against the arrows.",
  figure = function(_, p)
    local dx, dy = push(p, p.strength)
    local before = { title = "The pattern, and the steps", map = CHECKS, draw = arrows(dx, dy) }
    local after = { title = "`f:warp(dx, dy)`", map = CHECKS:warp(dx, dy), draw = arrows(0 * dx, 0 * dy) }
    return {
      { before, after, ramp = BOARD },
      { { title = "$dx$", map = dx }, { title = "$dy$", map = dy }, ramp = "signed", range = { -0.5, 0.5 } },
      shares = { 3, 2 },
    }
  end,
  check = function(t, _, p)
    local dx, dy = push(p, p.strength)
    local function at_the_tip(x, y)
      return CHECKS(x + dx(x, y), y + dy(x, y))
    end
    local largest = nb.measure.difference(CHECKS:warp(dx, dy), at_the_tip, nb.measure.points(1000, 0, 4))
    t.near(largest, 0, 1e-9, "Colours at dot and arrow tip differ by")
    t.equal(nb.field.distance(0, 0):warp(1, 0)(-1, 0), 0)
  end,
}

steps[#steps + 1] = {
  title = "Push too hard, and it folds",
  set = { strength = 1 },
  text = [[A gentle warp only stretches and squeezes. But in a strong one, as you walk forwards, the place
    that you read can slip *backwards*. Part of the pattern then appears three times over. Those folds are
    outlined in pink.

    The chart shows the squeeze: 1 is none, and 2 packs in twice as much.]],
  ask = "How far can the **Strength** slider go before the first folds appear?",
  try = { { "0.3", strength = 0.3 }, { "0.6", strength = 0.6 }, { "2", strength = 2 } },
  controls = { "strength" },
  answer = [[About 0.5. There are none at 0.3, and at 1 they cover about 15% of the plane. Folds make the
    swirls.]],
  figure = function(_, p)
    local dx, dy = push(p, p.strength)
    local squeeze = determinant(dx, dy)
    local function folds(map)
      local in_view = squeeze:sample { size = 200, from = map.from, to = map.to }
      map:contours(0, { stroke = FOLD, width = 3 }, in_view)
    end
    local warped = CHECKS:scale(0.5):warp(dx, dy)
    local board = { map = warped, from = { 0, 0.5 }, to = { 5, 2.5 }, ramp = BOARD, draw = folds }
    local chart = {
      title = "Squeeze along the dashed line: below 0 is a fold",
      chart = { y = squeeze:at(X, 1.5), color = colors.gold },
      x = { 0, 5 },
      y = { -2, 4 },
      marks = { { y = 0, color = FOLD } },
    }
    return { board, chart, shares = { 2, 1 }, section = { y = 1.5, stroke = colors.gold, width = 2 } }
  end,
  check = function(t, _, p)
    local function folded(strength)
      return determinant(push(p, strength)):below(0):sample(WIDE):stats().mean
    end
    t.measure("Share that is folded", folded(p.strength))
    t.ok(folded(0.3) == 0 and folded(0.6) > 0)
    t.near(folded(1), 0.15, 0.03)
  end,
}

steps[#steps + 1] = {
  title = "Warp noise with noise",
  set = { strength = 1.2 },
  text = [[Now the pattern is itself noise, shown as land. Round islands are drawn out into capes, straits
    and curling ranges, as if the land had been stirred while it was soft.]],
  ask = "Will you need to find a new sea level?",
  controls = { "strength" },
  answer = [[No. A warp only chooses *where* to read, so it makes no new values, and the histogram keeps
    its shape.]],
  build = function(p)
    return { plain = land(p), warped = land(p):warp(push(p, p.strength, 2)) }
  end,
  figure = function(lands)
    return {
      { title = "Plain", map = lands.plain, values = lands.plain:sample(WIDE) },
      { title = "Warped", map = lands.warped, values = lands.warped:sample(WIDE) },
      look = { ramp = "land", range = { -0.42, 0.42 }, relief = 0.5, level = 0 },
      compare = { title = "Heights", x = { -0.5, 0.5 }, y = { 0, 0.09 }, secret = "Heights" },
    }
  end,
  check = function(t, lands)
    local before, after = lands.plain:sample(WIDE), lands.warped:sample(WIDE)
    t.measure("Correlation of plain with warped", before:correlation(after))
    t.near(after:stats().std / before:stats().std, 1, 0.04, "Deviation, warped ÷ plain")
    t.near(after:quantile(0.5) - before:quantile(0.5), 0, 0.012, "Change in median height")
    t.equal({ lands.warped:range() }, { lands.plain:range() })
  end,
}

steps[#steps + 1] = {
  title = "The same noise twice",
  set = { strength = 0.7 },
  text = "It is tempting to save work, and use the same noise for $dx$ and $dy$. The left side does.",
  code = "f:warp(n, n) -- a common slip",
  ask = "Look at the arrows. What will each warp do to stripes that run from top left to bottom right?",
  answer = [[On the left, nothing. Every step lies along that diagonal, so whatever runs that way is not
    bent at all. Give each axis its own seed.]],
  figure = function(_, p)
    local dx, dy = push(p, p.strength)
    local slip = { title = "The same noise twice", diagram = arrows(dx, dx) }
    local cure = { title = "Two noises", diagram = arrows(dx, dy) }
    local stripes = { title = "Stripes, warped by it", ramp = BOARD }
    return {
      { slip, cure },
      {
        { map = STRIPES:warp(dx, dx) },
        { map = STRIPES:warp(dx, dy) },
        look = stripes,
        secret = stripes.title,
      },
    }
  end,
  check = function(t, _, p)
    local dx, dy = push(p, 1)
    local function sideways(down)
      return ((X - Y):warp(dx, down) - (X - Y)):abs():sample(WIDE):stats().mean
    end
    t.near(sideways(dx), 0, 1e-4, "One noise: mean shift of the stripes")
    t.near(sideways(dy), 0.25, 0.04, "Two noises: mean shift of the stripes")
  end,
}

steps[#steps + 1] = {
  title = "Warp the warp",
  set = { strength = 2 },
  text = [[The step $w$ at each place $p$ is a pattern too, so it can be warped in its turn. Each level
    folds the folds of the last, as a baker folds pastry, and smoke, agate and the clouds of Jupiter come
    out.]],
  equation = "f(p + w(p + w(p)))",
  ask = "No octave is added. Does the picture get any finer?",
  try = { { "No warp", depth = 0 }, { "Once", depth = 1 }, { "Twice", depth = 2 } },
  answer = [[Yes. At strength 2, each level makes the slopes about twice as steep, so it needs that many
    more samples.]],
  build = function(p)
    return swirled(p, p.depth)
  end,
  figure = function(field)
    return { map = field, to = { 2, 2 }, ramp = INK, range = { -0.36, 0.36 }, relief = 0.05 }
  end,
  check = function(t, field, p)
    local function steepness(of)
      local slopes = (of:translate(1e-3) - of):abs() / 1e-3
      return slopes:sample({ size = 64, from = WIDE.from, to = WIDE.to }):stats().mean
    end
    t.measure("Mean slope", steepness(field))
    local usual = { seed = p.seed, strength = 2 }
    for depth = 1, 2 do
      t.near(steepness(swirled(usual, depth)) / steepness(swirled(usual, depth - 1)), 2, 0.5)
    end
  end,
}

steps[#steps + 1] = {
  title = "Your own warp",
  text = [[The starter reads some stripes just where it is asked to. `step(x, y)` gives the two parts of a
    step, from two noises.

    Warp the stripes twice over, as in step 5. Take a step, and look up a second step at the place where you
    land. Go back, take that second step from where you *started*, and read the stripes there.]],
  exercise = {
    name = "warped",
    starter = [[
      local nb = require "noisebox"
      local across, down = nb.noise.perlin { seed = 1 }, nb.noise.perlin { seed = 2 }

      local function step(x, y)
        return across(x, y), down(x, y)
      end

      local function stripes(x, y)
        return math.sin(6 * (x + y))
      end

      return function(x, y)
        return stripes(x, y)
      end]],
    solution = [[
      local nb = require "noisebox"
      local across, down = nb.noise.perlin { seed = 1 }, nb.noise.perlin { seed = 2 }
      return function(x, y)
        local u, v = x + across(x, y), y + down(x, y)
        return math.sin(6 * (x + across(u, v) + y + down(u, v)))
      end]],
    hints = {
      "Begin with one warp. `local dx, dy = step(x, y)` gives both parts of the step.",
      "One warp is `stripes(x + dx, y + dy)`. For two, it is `step` that you read at that place.",
      [[Call `step(x + dx, y + dy)` for a new pair. Add that pair alone to `x` and `y`, which you have not
        changed.]],
    },
    withhold = { "field:warp" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -4, 4 }, { -4, 4 } })
    end,
    picture = { from = { 0, 0 }, to = { 3, 3 }, ramp = BOARD },
  },
}

return nb.sketch { title = "Warping", params = params, steps = steps }
