-- Octaves add detail to noise, and persistence decides whether the large shapes or the detail win.
local nb = require "noisebox"
local noise, parts = nb.noise, nb.parts

-- Each octave is the same noise, finer by the lacunarity and lower by the persistence than the one before.
-- Gives the octaves, their sum, and the total of their amplitudes.
local function octaves_of(p, persistence)
  local octaves, sum, total, amplitude, frequency = {}, nb.field.constant(0), 0, 1, 1
  for k = 1, p.octaves do
    octaves[k] = amplitude * noise.perlin { seed = p.seed, frequency = frequency, fade = p.fade }
    sum, total = sum + octaves[k], total + amplitude
    amplitude, frequency = amplitude * (persistence or p.persistence), frequency * p.lacunarity
  end
  return octaves, sum, total
end

local params = parts.params { "View", "Noise settings", "Layers", "Quality" }

---@type nb.Step[]
local steps = {}

local COLORS = nb.ui.theme.series
local WIDE = { size = 200, from = { 0.37, 0.61 }, to = { 20.19, 20.43 } } -- enough cells for steady statistics
local LAND = { ramp = "land", level = 0 }

-- The settings that the text's figures are for.
local function usual(p)
  return { seed = p.seed, octaves = 6, lacunarity = 2, fade = "quintic" }
end

steps[#steps + 1] = {
  title = "Adding octaves",
  set = { octaves = 4 },
  text = [[Noise $n$ has bumps of one size, and land has bumps of every size. So at each place $p$, add up
    (Σ) copies of it, called **octaves**, counted by $k$ from 0. Each is $l$ times as fine as the last (the
    **Lacunarity** slider) and $a$ times as tall (**Persistence**). The sum is called fBm, for fractional
    Brownian motion.]],
  equation = "fBm(p) = Σ a^k n(l^k p)",
  ask = [[At persistence 0.5, how tall will a sixth octave be, beside the first? How much will it change the
    land?]],
  try = { { "6 octaves", octaves = 6 }, { "2 octaves", octaves = 2 } },
  answer = "It is 1/32 as tall. The large shapes stay where they are, and only roughen.",
  build = function(p)
    local octaves, sum = octaves_of(p)
    return { octaves = octaves, sum = sum }
  end,
  figure = function(model, p)
    local strip = { from = { 0, 1.35 }, to = { 3, 1.45 }, range = { -0.8, 0.8 }, relief = 0.5, look = LAND }
    local rows = { look = strip, section = { y = 1.4, dash = { 3, 4 }, width = 1 } }
    local shown, so_far = math.min(p.octaves, 6), nb.field.constant(0)
    for k = 1, shown do
      so_far = k == shown and model.sum or so_far + model.octaves[k]
      local octave = {
        title = ("Octave %d, height %.3g"):format(k, p.persistence ^ (k - 1)),
        chart = { y = model.octaves[k]:at(nb.field.x, 1.4), color = COLORS[k] },
        x = { 0, 3, ticks = false },
        y = { -0.6, 0.6, ticks = { 0 } },
      }
      local title = k == 1 and "The first alone" or ("The sum of %d"):format(k == shown and p.octaves or k)
      rows[k] = { octave, { title = title, map = so_far } }
    end
    return rows
  end,
  check = function(t, _, p)
    local octaves, sum = octaves_of(p)
    local settings =
      { seed = p.seed, octaves = p.octaves, persistence = p.persistence, lacunarity = p.lacunarity }
    settings.fade, settings.normalize = p.fade, false
    t.measure("Correlation of the sum with octave 1", sum:sample(WIDE):correlation(octaves[1]:sample(WIDE)))
    t.near(sum(1.3, 2.7) - noise.fbm(settings)(1.3, 2.7), 0, 1e-9, "Difference from `noise.fbm`")
    local six = octaves_of(usual(p), 0.5)
    t.near(select(2, six[6]:range()) / select(2, six[1]:range()), 1 / 32, 1e-5)
  end,
}

-- The finer octaves' amplitudes together, over the first one's.
local function finer_over_first(p, persistence)
  local octaves, finer = octaves_of(p, persistence), 0
  for k = 2, #octaves do
    finer = finer + select(2, octaves[k]:range())
  end
  return finer / select(2, octaves[1]:range())
end

steps[#steps + 1] = {
  title = "Who wins: shapes or detail?",
  set = { persistence = 0.4 },
  text = [[In the octave graph, under the land, the blue curve is the first octave and the white one is the
    sum of all six. At persistence 0.4 the white follows the blue closely: the heights, or *amplitudes*, of
    the five finer octaves add up to only 0.66 of the first.]],
  equation = "a + a^2 + a^3 + a^4 + a^5",
  ask = "What do they add up to at 0.7? And what will the land look like?",
  try = { { "Set 0.7", persistence = 0.7 }, { "Set 0.4", persistence = 0.4 } },
  controls = { "persistence" },
  answer = "1.94. The detail has overtaken the shapes, and rolling hills have become rubble.",
  check = function(t, _, p)
    t.measure("Finer amplitudes' total ÷ the first", finer_over_first(p))
    t.near(finer_over_first(usual(p), 0.4), 0.66, 0.005)
    t.near(finer_over_first(usual(p), 0.7), 1.94, 0.005)
  end,
}

local COAST = { size = 400, from = { 0.1, 0.1 }, to = { 3.1, 3.1 } }

-- The length of the zero contour, in cells.
local function coast_of(land)
  return nb.measure.contour_length(land:sample(COAST), 0)
end

local PERSISTENCES = { 0.3, 0.4, 0.5, 0.7 }

steps[#steps + 1] = {
  title = "How long is the coast?",
  text = [[Here is one seed at four persistences. The continents stay where the first octave put them,
    while the shore frays into bays, then inlets, then a spray of islets.]],
  ask = "How much longer is the coast at 0.7 than at 0.4?",
  answer = "With six octaves, more than twice as long, and a seventh would add to it.",
  build = function(p)
    local lands = {}
    for _, persistence in ipairs(PERSISTENCES) do
      lands[persistence] = select(2, octaves_of(p, persistence))
    end
    return lands
  end,
  figure = function(lands)
    local maps = { aspect = 1, from = COAST.from, to = COAST.to, range = { -0.85, 0.85 }, relief = 0.22 }
    for k, persistence in ipairs(PERSISTENCES) do
      maps[k] = { title = ("Persistence %g"):format(persistence), map = lands[persistence], look = LAND }
    end
    return maps
  end,
  check = function(t, lands, p)
    t.measure("Coast at 0.4, in cells", coast_of(lands[0.4]))
    t.measure("Coast at 0.7, in cells", coast_of(lands[0.7]))
    local function coast(octaves, persistence)
      return coast_of(noise.fbm { seed = p.seed, octaves = octaves, persistence = persistence })
    end
    t.ok(coast(6, 0.7) > 2 * coast(6, 0.4) and coast(7, 0.7) > coast(6, 0.7))
  end,
}

-- The typical height of each octave, and its typical slope.
local function typical(p, persistence)
  local heights, slopes = {}, {}
  for k, octave in ipairs((octaves_of(p, persistence))) do
    local cell = p.lacunarity ^ (1 - k)
    local window = { size = 48, from = { 0.37 * cell, 0.61 * cell }, to = { 20.19 * cell, 20.43 * cell } }
    heights[k] = octave:sample(window):stats().std
    slopes[k] = octave:derivative("x"):sample(window):stats().std
  end
  return heights, slopes
end

-- A bar for each octave, as a multiple of the first.
local function bar_chart(title, values, top)
  local bars, ticks = {}, {}
  for k, value in ipairs(values) do
    bars[k] = { x = { k }, y = { value / values[1] }, kind = "bars", color = COLORS[(k - 1) % #COLORS + 1] }
    ticks[k] = k
  end
  return { title = title, chart = bars, x = { 0.5, #values + 0.5, ticks = ticks }, y = { 0, top } }
end

steps[#steps + 1] = {
  title = "Why 0.5 is the usual choice",
  text = [[The eye judges land by its slopes, since slopes catch the light. An octave that is half as tall
    and half as wide is exactly as *steep* as the one before.

    So each octave's slope is the last one's times the persistence, times the lacunarity. At 0.5 × 2 all are
    equally steep.]],
  ask = "At 0.7, the sixth octave is a sixth as tall as the first. How steep is it?",
  try = { { "Set 0.7", persistence = 0.7 }, { "Set 0.4", persistence = 0.4 } },
  answer = [[5.4 times as steep, which is $1.4^5$. At 0.4 it is a third as steep, and the land looks
    polished.]],
  build = function(p)
    local model = parts.landscape(p, { charts = false })
    model.workbench.caption = nil -- it would lie over the bars
    return model
  end,
  figure = function(model, p)
    local heights, slopes = typical(p)
    return {
      { scene = parts.exhibit(p, model, "terrain") },
      { bar_chart("Each octave's height", heights, 1), bar_chart("Each octave's slope", slopes, 6) },
      shares = { 2, 1 },
    }
  end,
  check = function(t, _, p)
    local heights, slopes = typical(p)
    t.measure("Last octave's height ÷ the first's", heights[#heights] / heights[1])
    local steeper, foretold = slopes[#slopes] / slopes[1], (p.persistence * p.lacunarity) ^ (p.octaves - 1)
    t.near(steeper, foretold, 0.001 * foretold + 1e-9, "Last octave's slope ÷ the first's")
    heights, slopes = typical(usual(p), 0.7)
    t.near({ heights[6] / heights[1], slopes[6] / slopes[1] }, { 1 / 6, 5.4 }, 0.03)
    slopes = select(2, typical(usual(p), 0.4))
    t.near(slopes[6] / slopes[1], 1 / 3, 0.01)
  end,
}

-- The land on the plinth, at the usual scale and quality.
local ON_SHOW = { size = 129, from = { 1 / 12, 1 / 12 }, to = { 3 + 1 / 12, 3 + 1 / 12 } }

steps[#steps + 1] = {
  title = "Staying in bounds",
  set = { persistence = 0.3 },
  text = [[More octaves could make a taller sum, so `noise.fbm` divides by the total of the amplitudes. The
    result then keeps within one octave's bound, ±0.707: the dashed lines in the *histogram*, which shows
    how much land lies at each height.]],
  equation = "Σ a^k n(l^k p) / Σ a^k",
  ask = "Raise the persistence. Does the histogram widen, or narrow?",
  try = { { "Set 0.8", persistence = 0.8 }, { "Set 0.3", persistence = 0.3 } },
  answer = [[It narrows. At seed 7 the *deviation* σ, which is the typical distance from the mean height,
    falls from 0.153 to 0.093. The divisor allows for all octaves peaking together, which is rare.]],
  check = function(t, model)
    t.measure("Deviation σ of the heights", model.grid:stats().std)
    t.within(nb.measure.largest(model.grid), 0, math.sqrt(2) / 2, "Furthest height from 0")
    for persistence, deviation in pairs { [0.3] = 0.153, [0.8] = 0.093 } do
      local _, sum, total = octaves_of(usual { seed = 7 }, persistence)
      t.near((sum / total):sample(ON_SHOW):stats().std, deviation, 0.0005)
    end
  end,
}

steps[#steps + 1] = {
  title = "Your own octave sum",
  text = [[Write fBm. Add up as many octaves of the noise `n` as you are asked for. The first is `n(x, y)`
    itself. Each one after it is finer by the lacunarity, and lower by the persistence. Then keep the sum in
    bounds, as in step 5.

    The pictures show six octaves, with a persistence of 0.6 and a lacunarity of 2.]],
  exercise = {
    name = "fbm",
    starter = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7 }

      return function(x, y, octaves, persistence, lacunarity)
        return n(x, y)
      end]],
    solution = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7 }
      return function(x, y, octaves, persistence, lacunarity)
        local sum, total = 0, 0
        for k = 0, octaves - 1 do
          sum, total = sum + persistence^k * n(lacunarity^k * x, lacunarity^k * y), total + persistence^k
        end
        return sum / total
      end]],
    hints = {
      "Use a loop, `for k = 1, octaves do … end`, with an amplitude and a frequency that both start at 1.",
      [[One octave is `amplitude * n(frequency * x, frequency * y)`. After adding it, multiply the amplitude
        by the persistence, and the frequency by the lacunarity.]],
      "Add up the amplitudes in the same loop, before you change them, and divide by that total at the end.",
    },
    withhold = { "noise.fbm" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -4, 4 }, { -4, 4 }, { 1, 8, whole = true }, { 0.2, 0.9 }, { 1.5, 3 } })
    end,
    picture = {
      of = function(fbm)
        return function(x, y)
          return fbm(x, y, 6, 0.6, 2)
        end
      end,
      from = { 0, 0 },
      to = { 3, 3 },
      ramp = "land",
      range = { -0.4, 0.4 },
    },
  },
}

return nb.sketch { title = "Persistence", params = params, build = parts.landscape, steps = steps }
