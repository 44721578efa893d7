-- Folding noise at zero turns rolling hills into billows and mountain ridges.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors
local X = nb.field.x

local BOUND = math.sqrt(2) / 2

-- Octave k, from 0. Each has a seed and an offset of its own, so that octaves share no zeros.
local function octave(p, k)
  return noise.perlin({ seed = nb.seed(p.seed) + k, frequency = 2 ^ k }):translate(0.37 * k, 0.61 * k)
end

-- The fold: 1 where the noise n is 0, and 0 at its bound.
local function ridge(n, sharpness)
  return (1 - n:abs() / BOUND):max(0) ^ sharpness
end

-- Adds up octaves, doing `shape` to each one first, if it is given.
local function sum_of(p, shape)
  local sum, total = nb.field.constant(0), 0
  for k = 0, p.octaves - 1 do
    local n = octave(p, k)
    sum, total = sum + (shape and shape(n) or n) / 2 ^ k, total + 1 / 2 ^ k
  end
  return sum / total
end

local function billowy(p)
  return sum_of(p, function(n)
    return n:abs()
  end)
end

local function ridged(p)
  return sum_of(p, function(n)
    return ridge(n, 2)
  end)
end

-- With a feedback of 1, each octave counts only as far as the one before it was high. Also gives the first octave.
local function mountains(p, feedback)
  local first = ridge(octave(p, 0), 2)
  local sum, weight = first, first
  for k = 1, p.octaves - 1 do
    local detail = ridge(octave(p, k), 2) * (1 - feedback + feedback * (1.3 * weight):min(1))
    sum, weight = sum + detail / 2 ^ k, detail
  end
  return sum / 2, first
end

local params = {
  param.seed("seed", 7),
  param.integer("octaves", 5, { 3, 8 }),
  param.number("sharpness", 3, { 1, 8, step = 0.1, help = "The power that the ridges are raised to" }),
  param.toggle("median", false, { label = "Water at the median", help = "Floods half of each land" }),
  param.number("feedback", 1, { 0, 1, step = 0.01, help = "How far each octave depends on the last" }),
}

---@type nb.Step[]
local steps = {}

local WIDE = { size = 200, from = { 0.37, 0.61 }, to = { 20.19, 20.43 } }
local PLOT = { size = 257, from = { 0.1, 0.1 }, to = { 3.1, 3.1 } }

-- A model of two fields, each with its plaster cast.
local function casts(left, right, height, range)
  local function cast(field)
    local terrain = parts.terrain(field:sample(PLOT), { height = height, range = range, color_by = "height" })
    return parts.scene { terrain, view = "terrain", plinth = false }
  end
  return { left = left, right = right, scenes = { cast(left), cast(right) }, range = range }
end

-- A figure of such a model: both casts, over a chart of both. The second waits for the learner's guess.
local function side_by_side(left, right)
  return function(model)
    local heights, cast = { math.min(model.range[1], 0), model.range[2] }, model.scenes[2]
    return {
      { title = left, scene = model.scenes[1], curve = model.left:at(X, 0.4), color = colors.gray },
      { title = right, scene = cast, curve = model.right:at(X, 0.4), color = colors.orange, secret = right },
      compare = { title = "A cross-section", x = { 0, 3.6 }, y = heights, samples = 1500 },
      shares = { 5, 4 },
    }
  end
end

-- Where a field crosses zero along y = 0.4, to the last bit.
local function zeros_of(field)
  return nb.measure.zeros(field:at(X, 0.4), 0, 20, 400)
end

steps[#steps + 1] = {
  title = "Hollows into hills",
  set = { camera_tilt = 14 },
  text = [[Noise is smooth everywhere, and mountains are not. The cheapest sharp edge is the absolute
    value of the noise $n$, which turns every hollow inside out and makes it a hill.]],
  equation = "|n|",
  ask = "That is called *folding* the noise. Where will the sharp creases fall?",
  answer = [[Wherever the noise crossed zero: the slope there is reversed, not rounded. So the creases are
    the old shoreline, a web of winding lines.]],
  build = function(p)
    return casts(octave(p, 0), octave(p, 0):abs(), 0.6, { -0.6, 0.6 })
  end,
  figure = side_by_side("Noise", "Folded"),
  check = function(t, model)
    local folded, zeros, largest = model.right, zeros_of(model.left), 0
    for _, x in ipairs(zeros) do
      local before, after = folded:gradient(x - 1e-9, 0.4), folded:gradient(x + 1e-9, 0.4)
      t.ok(before < 0 and after > 0)
      largest = math.max(largest, math.abs(before + after))
    end
    t.within(#zeros, 5, math.huge, "Creases in 20 cells")
    t.near(largest, 0, 1e-6, "Slopes on a crease's two sides add up to")
  end,
}

steps[#steps + 1] = {
  title = "Turn it over, and sharpen it",
  set = { camera_tilt = 14 },
  text = [[Upside down, the creases are **ridges**. Divide by the bound $B = 0.707$ first, so that the
    result runs from 0 to 1. Then raise it to a power $s$, the **Sharpness** slider.]],
  equation = "(1 - |n| / B)^s",
  ask = "What will a power of 3 do to the crests, and to the valleys?",
  controls = { "sharpness" },
  answer = [[The crests stay at exactly 1, and their sides get $s$ times as steep. The valleys sink and
    widen.]],
  build = function(p)
    return casts(ridge(octave(p, 0), 1), ridge(octave(p, 0), p.sharpness), 0.35, { 0, 1 })
  end,
  figure = side_by_side("Turned over", "Sharpened"),
  check = function(t, model, p)
    local blunt, sharp, x = model.left, model.right, zeros_of(octave(p, 0))[1]
    t.near(sharp(x, 0.4), 1, 1e-9, "Height of a crest")
    local steeper = sharp:gradient(x + 1e-9, 0.4) / blunt:gradient(x + 1e-9, 0.4)
    t.near(steeper, p.sharpness, 1e-5, "Its slope, sharpened ÷ not sharpened")
    t.within(sharp:sample(WIDE):stats().mean, 0, blunt:sample(WIDE):stats().mean + 1e-6)
  end,
}

steps[#steps + 1] = {
  title = "Add first, or fold first?",
  set = { camera_tilt = 14, octaves = 4 },
  text = [[On the left, the octaves were added up and the sum was folded. That gives one ragged wall, with a
    level top.

    `noise.ridged` folds each octave $n_k$ into ridges $r_k$ first, and adds those.]],
  equation = { "r_k = (1 - |n_k| / B)^2", "Σ 0.5^k r_k / Σ 0.5^k" },
  ask = "Will its crests be level too?",
  answer = [[No: it has ridges on the sides of ridges, and so peaks and passes. The wall's crest is where
    the sum was 0, so all of it stands at exactly 1.]],
  build = function(p)
    return casts(ridge(1.65 * sum_of(p), 2), ridged(p), 0.32, { 0.2, 1 })
  end,
  figure = side_by_side("Add, then fold", "Fold, then add"),
  check = function(t, model, p)
    local n, lowest, heights = octave(p, 0), 1, {}
    for _, x in ipairs(zeros_of(sum_of(p))) do
      lowest = math.min(lowest, model.left(x, 0.4))
    end
    t.near(lowest, 1, 1e-9, "Add, then fold: lowest crest")
    for i, x in ipairs(zeros_of(n)) do
      heights[i] = t.measure("Fold, then add: crest heights", model.right(x, 0.4))
    end
    t.ok(math.max(table.unpack(heights)) - math.min(table.unpack(heights)) > 0.03)
    t.near(noise.ridged { seed = p.seed, octaves = 1 }(0.3, 0.4), ridge(n, 2)(0.3, 0.4), 1e-9)
  end,
}

steps[#steps + 1] = {
  title = "Where is the sea?",
  text = [[Plain noise is centred on 0, so water at 0 covers half of it. `noise.turbulence` adds up folded
    octaves, and `noise.ridged` adds up ridges.

    The *median* is the height that has half of the land below it.]],
  ask = "With the water at 0, how much sea will those two have?",
  try = { { "Water at 0", median = false }, { "At the median", median = true } },
  answer = [[None, since folded noise is never negative. The three means are about 0, 0.17 and 0.6. After
    any fold, measure your levels: `grid:quantile(0.5)` gives the median.]],
  build = function(p)
    local fields = { sum_of(p), billowy(p), ridged(p) }
    local grids = { fields[1]:sample(WIDE), fields[2]:sample(WIDE), fields[3]:sample(WIDE) }
    return { fields = fields, grids = grids }
  end,
  figure = function(model, p)
    local rows = { to = { 2, 2 }, ramp = "land", relief = 0.35 }
    for k, title in ipairs { "`noise.fbm`", "`noise.turbulence`", "`noise.ridged`" } do
      local grid = model.grids[k]
      local level = p.median and grid:quantile(0.5) or 0
      local reach = grid:stats().max - level
      local land = { title = title, map = model.fields[k], range = { level - reach, level + reach } }
      local heights = {
        title = "Heights",
        histogram = grid,
        x = { -0.5, 1, ticks = { -0.5, 0, 0.5, 1 } },
        bands = { colors.blue, level, colors.green },
        marks = { { x = level, color = colors.blue } },
      }
      rows[k] = { land, heights, level = level, shares = { 3, 2 }, secret = k > 1 and title }
    end
    return rows
  end,
  check = function(t, model)
    for k, name in ipairs { "fBm", "turbulence", "ridges" } do
      t.near(model.grids[k]:stats().mean, ({ 0, 0.17, 0.6 })[k], 0.03, "Mean height of " .. name)
    end
    t.ok(model.grids[2]:stats().min >= 0 and model.grids[3]:stats().min >= 0)
  end,
}

steps[#steps + 1] = {
  title = "Rough peaks, smooth valleys",
  set = { octaves = 7 },
  text = [[In real mountains, rubble slides off the heights and buries the low ground. To imitate that,
    multiply each octave by the one before it. Detail then grows only where the land is already high.

    The **Feedback** slider says how strongly. The result is called a *ridged multifractal*.]],
  ask = "Turn the feedback off. What becomes of the valley floors?",
  try = { { "No feedback", feedback = 0 }, { "Full", feedback = 1 } },
  answer = "They are as rough as the peaks. With full feedback they are less than half as rough.",
  build = function(p)
    local grid = mountains(p, p.feedback):sample { size = 385, from = { 0.1, 0.1 }, to = { 2.6, 2.6 } }
    local terrain =
      parts.terrain(grid, { height = 0.42, range = { 0, 1.12 }, level = 0.14, palette = "alpine" })
    local scene = parts.scene { terrain, parts.water(terrain), view = "terrain" }
    return { show = scene, workbench = { charts = false } }
  end,
  check = function(t, _, p)
    local function valleys_over_peaks(feedback)
      local land, first = mountains(p, feedback)
      local detail, window = land - first / 2, { size = 100, from = WIDE.from, to = WIDE.to }
      local roughness = (detail - detail:translate(0.005)):abs()
      local valleys = nb.measure.mean_where(roughness, first:below(0.25), window)
      return valleys / nb.measure.mean_where(roughness, first:above(0.8), window)
    end
    t.measure("Valleys' roughness ÷ peaks' roughness", valleys_over_peaks(p.feedback))
    t.near(valleys_over_peaks(0), 1, 0.15)
    t.ok(valleys_over_peaks(1) < 0.5)
  end,
}

steps[#steps + 1] = {
  title = "Your own ridges",
  text = [[The starter adds up four octaves into rolling hills. Turn them into mountains with peaks and
    passes, as `noise.ridged` does.

    A ridge is 1 where its noise is 0, and 0 where the noise reaches the bound `B` on either side. Use a
    sharpness of 2.]],
  exercise = {
    name = "ridged",
    starter = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7 }
      local B = math.sqrt(2) / 2

      return function(x, y)
        local sum, total = 0, 0
        for k = 0, 3 do
          local octave = n(2^k * x, 2^k * y)
          sum, total = sum + octave / 2^k, total + 1 / 2^k
        end
        return sum / total
      end]],
    solution = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7 }
      return function(x, y)
        local sum = 0
        for k = 0, 3 do
          sum = sum + (1 - math.abs(n(2^k * x, 2^k * y)) * math.sqrt(2))^2 / 2^k
        end
        return sum / 1.875
      end]],
    hints = {
      "Fold first, then add: the change belongs inside the loop, before the octave is made lower.",
      "`math.abs(octave) / B` runs from 0 on a crease to 1 at the bound. That is a valley, so turn it over.",
      "Take that from 1, square the result, and add it to the sum in the place of `octave`.",
    },
    withhold = { "noise.ridged" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -4, 4 }, { -4, 4 } }, { tolerance = 0.001 })
    end,
    picture = { from = { -0.5, -0.5 }, to = { 2.5, 2.5 }, range = { 0, 1 } },
  },
}

return nb.sketch { title = "Ridges", params = params, steps = steps }
