-- A new seed changes every hill and none of the statistics: what you can count on in a world you have not seen.
local nb = require "noisebox"
local figure, noise, param, parts = nb.figure, nb.noise, nb.param, nb.parts
local colors = figure.colors

local BOUND = math.sqrt(2) / 2
local WIDE = { size = 200, from = { 0.1, 0.1 }, to = { 32.1, 32.1 } }
local HEIGHTS = { range = { -0.5, 0.5 } }

---@param p table
---@param later? integer How many seeds after the parameter's.
---@return nb.Field
local function land(p, later)
  return noise.fbm { seed = nb.seed(p.seed) + (later or 0) }
end

---@param a nb.Grid
---@param b nb.Grid
---@return number share Of their histograms that the two have in common.
local function overlap(a, b)
  local bins = { bins = 20, range = { -BOUND, BOUND } }
  local first, second, shared = a:histogram(bins), b:histogram(bins), 0
  for bin, count in ipairs(first) do
    shared = shared + math.min(count, second[bin])
  end
  return shared / a:stats().count
end

---@param title string
---@param width number In cells.
---@return nb.MapOptions
local function atlas(title, width)
  return {
    title = title,
    to = { width, width },
    ramp = "land",
    range = { -0.42, 0.42 },
    relief = 0.55,
    level = 0,
  }
end

---@type nb.Step[]
local steps = {}

steps[#steps + 1] = {
  title = "Every seed, another world",
  set = { animate = "jump", scale = 12, height = 0.22, quality = "high" },
  text = [[The seed jumps every two seconds, and each time all the hills and lakes are new.

    Now watch the **histogram** underneath, which counts how much of the land lies at each height, and the
    figures over it.]],
  ask = "The land changes wholly. How much do they change?",
  answer = [[Hardly at all. The mean stays near 0 and the standard deviation σ, the typical distance from
    it, near 0.13. The seed picks the world, and the other settings pick the *kind* of world.]],
  check = function(t, _, p)
    for later = 0, 11 do
      local stats = land(p, later):sample({ size = 128, from = WIDE.from, to = { 12.1, 12.1 } }):stats()
      t.near(stats.mean, 0, 0.03, "Mean height, 12 seeds")
      t.near(stats.std, 0.13, 0.02, "σ, 12 seeds")
    end
  end,
}

steps[#steps + 1] = {
  title = "Unrelated, and alike",
  text = [[Two figures make that exact. **Correlation** compares two maps place by place: 1 if they are
    the same shape, 0 if they are unrelated. **Overlap** is the share that their histograms have in
    common.

    Both are taken over a window 32 cells wide.]],
  ask = "These two seeds are neighbours. Guess both figures.",
  answer = "The correlation is about 0, and the overlap above 0.95.",
  build = function(p)
    return { land(p):sample(WIDE), land(p, 1):sample(WIDE) }
  end,
  draw = function(canvas, grids, frame)
    local top, bottom = figure.rows(canvas, 3, 2)
    local samples = {}
    for side, box in ipairs { figure.columns(top, 1, 1) } do
      local name = ("Seed %d"):format(nb.seed(frame.params.seed) + side - 1)
      figure.map(canvas, box, land(frame.params, side - 1), atlas(name, 6))
      samples[side] = { values = grids[side], label = name, color = side == 1 and colors.blue or colors.gold }
    end
    figure.histogram(canvas, bottom, samples, { title = "Heights", x = HEIGHTS })
  end,
  check = function(t, grids)
    t.near(grids[1]:correlation(grids[2]), 0, 0.12, "Correlation of the maps")
    t.within(overlap(grids[1], grids[2]), 0.95, 1, "Overlap of the histograms")
  end,
}

steps[#steps + 1] = {
  title = "Morphing between seeds",
  set = { animate = "morph", scale = 12, height = 0.22, quality = "high" },
  text = [[Now each world melts into the next. With $t$ from 0 to 1, `f:morph(g, t)` weighs the two by a
    cosine and a sine.]],
  equation = "cos(t π/2) f + sin(t π/2) g",
  ask = "Halfway, the land is neither seed's. Is it still the same kind of land?",
  answer = [[Yes, and the histogram holds still. Unrelated deviations add as squares, and $cos^2 + sin^2$
    is always 1.]],
  check = function(t, _, p)
    local first = land(p):sample(WIDE)
    for eighth = 0, 8 do
      local between = land(p):morph(land(p, 1), eighth / 8):sample(WIDE)
      t.near(between:stats().std, 0.13, 0.012, "σ during the morph")
      t.within(overlap(first, between), 0.94, 1, "Overlap with the first histogram")
    end
  end,
}

steps[#steps + 1] = {
  title = "A plain mix goes flat",
  text = [[Why not simply cross-fade, with weights $1 - t$ and $t$? Because one world's hills tend to fill
    the other's lakes. An animation made this way pulses, going dull between seeds.]],
  ask = "How much of the deviation is left halfway?",
  controls = { "t" },
  answer = "0.71 of it, which is $√(½^2 + ½^2)$. The left-hand map has lower hills and shallower lakes.",
  build = function(p)
    return { land(p), land(p, 1) }
  end,
  draw = function(canvas, lands, frame)
    local p, top, bottom = frame.params, figure.rows(canvas, 3, 2)
    local f, g = lands[1], lands[2]
    local series, window = {}, { size = 64, from = WIDE.from, to = WIDE.to }
    for side, box in ipairs { figure.columns(top, 1, 1) } do
      local way = side == 1 and "mix" or "morph"
      local function blend(t)
        return f[way](f, g, t)
      end
      figure.map(canvas, box, blend(p.t), atlas(("`f:%s(g, %g)`"):format(way, p.t), 6))
      series[side] = { label = way, color = side == 1 and colors.orange or colors.blue, samples = 21 }
      series[side].y = function(t)
        return blend(t):sample(window):stats().std
      end
    end
    local options = { title = "σ against $t$", y = { range = { 0, 0.15 } }, marks = { { x = p.t } } }
    figure.chart(canvas, bottom, series, options)
  end,
  check = function(t, _, p)
    local function deviation(field)
      return field:sample(WIDE):stats().std
    end
    local f, g = land(p), land(p, 1)
    local whole = (deviation(f) + deviation(g)) / 2
    t.near(
      deviation(f:mix(g, p.t)) / whole,
      math.sqrt((1 - p.t) ^ 2 + p.t ^ 2),
      0.05,
      "Mix: share of σ kept"
    )
    t.near(deviation(f:morph(g, p.t)) / whole, 1, 0.06, "Morph: share of σ kept")
    t.near(deviation(f:mix(g, 0.5)) / whole, 0.71, 0.05)
  end,
}

---@param width number In cells.
---@param start number
---@return { values: number[], low: number, high: number } spread Of the standard deviation, over 40 seeds.
local function deviations(width, start)
  local list, window = {}, { size = 129, from = { start, start }, to = { start + width, start + width } }
  for seed = 1, 40 do
    list[seed] = noise.fbm({ seed = seed }):sample(window):stats().std
  end
  return { values = list, low = math.min(table.unpack(list)), high = math.max(table.unpack(list)) }
end

steps[#steps + 1] = {
  title = "A small window wobbles",
  text = [[Statistics are steady only when there is enough to count. Each dot is the deviation of one of
    40 seeds. In a window 3 cells wide, which holds a handful of hills, it runs from 0.109 to 0.146.]],
  ask = "And 32 cells wide?",
  controls = { "off_lattice" },
  answer = [[From 0.121 to 0.129. That is a little low, since these 129 samples a side meet the finest
    octaves only at their zeros. Started off the lattice, they give 0.126 to 0.134.]],
  build = function(p)
    local start = p.off_lattice and 1 / 12 or 0
    return { deviations(3, start), deviations(32, start) }
  end,
  draw = function(canvas, spreads, frame)
    for side, column in ipairs { figure.columns(canvas, 1, 1) } do
      local width, spread, top, bottom = side == 1 and 3 or 32, spreads[side], figure.rows(column, 1, 1)
      figure.map(canvas, top, land(frame.params), atlas(("%d cells wide"):format(width), width))
      figure.chart(canvas, bottom, { { y = spread.values, kind = "dots", width = 3.5 } }, {
        title = ("σ from %.3f to %.3f"):format(spread.low, spread.high),
        x = { label = "seed", range = { 0, 41 } },
        y = { range = { 0.1, 0.15 } },
        marks = { { y = spread.low }, { y = spread.high } },
      })
    end
  end,
  check = function(t, spreads)
    t.measure("3 cells: highest σ minus lowest", spreads[1].high - spreads[1].low)
    t.within(spreads[2].high - spreads[2].low, 0, 0.01, "32 cells: highest σ minus lowest")
    for _, claim in ipairs { { 3, 0, 0.109, 0.146 }, { 32, 0, 0.121, 0.129 }, { 32, 1 / 12, 0.126, 0.134 } } do
      local spread = deviations(claim[1], claim[2])
      t.near({ spread.low, spread.high }, { claim[3], claim[4] }, 0.0005)
    end
  end,
}

steps[#steps + 1] = {
  title = "The bound is not the range",
  text = [[It is proven that this noise never leaves $±0.707$. It is tempting to spread your colours over
    that, with snow on the top quarter, above 0.354.]],
  ask = "How much of the land would be under snow?",
  try = {
    { label = "Snow above 0.165", set = { snow_line = 0.165 } },
    { label = "0.354", set = { snow_line = 0.354 } },
  },
  answer = [[Under 1%. Heights crowd round the mean. Choose levels from the histogram: a tenth of the land
    lies above 0.165, and `grid:quantile(0.9)` finds such a level for you.]],
  build = function(p)
    return land(p):sample(WIDE)
  end,
  draw = function(canvas, grid, frame)
    local line, top, bottom = frame.params.snow_line, figure.rows(canvas, 3, 2)
    local view, edge = atlas("Snow above " .. line, 8), (line + BOUND) / (2 * BOUND)
    view.range, view.level = { -BOUND, BOUND }, 0
    view.ramp = {
      { 0.2, "#10305c" },
      { 0.5, "#3f8cb8" },
      { 0.5, "#4f8040" },
      { edge, "#7f7a56" },
      { edge, "#f6f8fc" },
      { 1, "#ffffff" },
    }
    figure.map(canvas, top, land(frame.params), view)
    figure.histogram(canvas, bottom, grid, {
      title = "Heights",
      bins = 60,
      x = { range = { -0.75, 0.75 } },
      marks = {
        { x = -BOUND, label = "bound" },
        { x = BOUND, label = "bound" },
        { x = line, color = colors.white },
      },
      color = function(height)
        return height > line and colors.white or height > 0 and colors.green or colors.blue
      end,
    })
  end,
  check = function(t, grid, p)
    local function snow(line)
      return land(p):above(line):sample(WIDE):stats().mean
    end
    t.measure("Share under snow", snow(p.snow_line))
    t.within(grid:stats().max, 0, BOUND, "Highest point")
    t.near(select(2, land(p):range()), 0.707, 0.0005)
    t.ok(snow(0.354) < 0.01)
    t.near({ snow(0.165), grid:quantile(0.9) }, { 0.1, 0.165 }, 0.02)
  end,
}

return nb.sketch {
  title = "Statistics",
  params = parts.params {
    "seed",
    "scale",
    "View",
    param.number(
      "t",
      0.5,
      { min = 0, max = 1, step = 0.01, label = "Blend", help = "From one seed to the next" }
    ),
    param.toggle(
      "off_lattice",
      false,
      { label = "Start off the lattice", help = "Moves the 40 windows by 1/12 of a cell" }
    ),
    param.number(
      "snow_line",
      0.354,
      { min = 0, max = 0.7, step = 0.005, help = "The height above which snow lies" }
    ),
    octaves = 5,
    view = "terrain",
    water_level = 0,
  },
  build = parts.landscape,
  steps = steps,
}
