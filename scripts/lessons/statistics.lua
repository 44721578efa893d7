-- A new seed changes every hill and none of the statistics: what you can count on in a world you have not seen.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors

local BOUND = math.sqrt(2) / 2
local WIDE = { size = 200, from = { 0.1, 0.1 }, to = { 32.1, 32.1 } } -- enough cells for steady statistics

-- The land of the seed, or of one a few seeds later.
local function land(p, later)
  return noise.fbm { seed = nb.seed(p.seed) + (later or 0) }
end

-- The share of their histograms that two grids have in common.
local function overlap(a, b)
  local bins = { bins = 20, range = { -BOUND, BOUND } }
  local first, second, shared = a:histogram(bins), b:histogram(bins), 0
  for bin, count in ipairs(first) do
    shared = shared + math.min(count, second[bin])
  end
  return shared / a:stats().count
end

local params = parts.params {
  "seed",
  "scale",
  "View",
  param.number("t", 0.5, { 0, 1, step = 0.01, label = "Blend", help = "From one seed to the next" }),
  param.toggle("off_lattice", false, { label = "Start off the lattice", help = "By 1/12 of a cell" }),
  param.number("snow_line", 0.354, { 0, 0.7, step = 0.005, help = "The height above which snow lies" }),
  octaves = 5,
  view = "terrain",
  water_level = 0,
}

---@type nb.Step[]
local steps = {}

local LAND = { to = { 6, 6 }, ramp = "land", range = { -0.42, 0.42 }, relief = 0.55, level = 0 }

steps[#steps + 1] = {
  title = "Every seed, another world",
  set = { scale = 12, height = 0.22, quality = "high" },
  text = [[A new seed makes all the hills and lakes anew.

    The **histogram** underneath counts how much of the land lies at each height. Over it are the mean
    height, and the **standard deviation** σ, which is the typical distance from the mean.]],
  ask = "When the seed jumps, the land changes wholly. How much will the histogram change?",
  try = { { "Jump from seed to seed", animate = "jump" } },
  answer = [[Hardly at all. The mean stays near 0, and σ near 0.13. The seed picks the world, and the other
    settings pick the *kind* of world.]],
  check = function(t, _, p)
    for later = 0, 11 do
      local stats = land(p, later):sample({ size = 128, from = WIDE.from, to = { 12.1, 12.1 } }):stats()
      t.near(stats.mean, 0, 0.03, "Mean height, 12 seeds")
      t.near(stats.std, 0.13, 0.02, "σ, 12 seeds")
    end
  end,
}

steps[#steps + 1] = {
  title = "Two ways to compare worlds",
  text = [[Two numbers make that exact. **Correlation** compares two maps place by place: 1 if they are the
    same shape, 0 if they are unrelated. **Overlap** is the share that their histograms have in common.

    Both are taken over a window 32 cells wide.]],
  ask = "These two seeds are neighbours. Guess both numbers.",
  answer = "The correlation is about 0, and the overlap above 0.95.",
  build = function(p)
    return { land(p):sample(WIDE), land(p, 1):sample(WIDE) }
  end,
  figure = function(grids, p)
    return {
      { title = ("Seed %d"):format(nb.seed(p.seed)), map = land(p), values = grids[1], look = LAND },
      { title = ("Seed %d"):format(nb.seed(p.seed) + 1), map = land(p, 1), values = grids[2], look = LAND },
      compare = { title = "Heights", x = { -0.5, 0.5 }, secret = "Heights" },
    }
  end,
  check = function(t, grids)
    t.near(grids[1]:correlation(grids[2]), 0, 0.12, "Correlation of the maps")
    t.within(overlap(grids[1], grids[2]), 0.95, 1, "Overlap of the histograms")
  end,
}

steps[#steps + 1] = {
  title = "Morphing between seeds",
  set = { scale = 12, height = 0.22, quality = "high" },
  text = [[One world $f$ can also melt into the next, $g$. As $t$ runs from 0 to 1, `f:morph(g, t)` weighs
    the two by a cosine and a sine.]],
  equation = "cos(t π/2) f + sin(t π/2) g",
  ask = "Halfway, the land is neither seed's. Will it still be the same kind of land?",
  try = { { "Start the morph", animate = "morph" } },
  answer = [[Yes, and the histogram holds still. When unrelated worlds are added, it is the *squares* of
    their deviations that add up. And the squares of these two weights always make 1.]],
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
  title = "Why not a plain mix?",
  text = [[The obvious blend is a cross-fade, with weights $1 - t$ and $t$. The **Blend** slider is $t$.
    Where one world has a hill, the other is as likely to have a lake.]],
  ask = "What share of the deviation does a plain mix keep halfway?",
  controls = { "t" },
  answer = [[0.71 of it, which is $√(½^2 + ½^2)$. The left-hand map has lower hills and shallower lakes. An
    animation made this way goes dull between seeds.]],
  build = land,
  figure = function(f, p)
    local g, window = land(p, 1), { size = 64, from = WIDE.from, to = WIDE.to }
    local function blend(way, color)
      local function deviation(t)
        return f[way](f, g, t):sample(window):stats().std
      end
      local title = ("`f:%s(g, %g)`"):format(way, p.t)
      return { title = title, map = f[way](f, g, p.t), curve = deviation, label = way, color = color }
    end
    local chart = { title = "σ against $t$", y = { 0, 0.15 }, marks = { { x = p.t } }, samples = 21 }
    chart.secret = chart.title
    return { blend("mix", colors.orange), blend("morph", colors.blue), look = LAND, compare = chart }
  end,
  check = function(t, f, p)
    local function deviation(field)
      return field:sample(WIDE):stats().std
    end
    local g = land(p, 1)
    local whole, foretold = (deviation(f) + deviation(g)) / 2, math.sqrt((1 - p.t) ^ 2 + p.t ^ 2)
    t.near(deviation(f:mix(g, p.t)) / whole, foretold, 0.05, "Mix: share of σ kept")
    t.near(deviation(f:morph(g, p.t)) / whole, 1, 0.06, "Morph: share of σ kept")
    t.near(deviation(f:mix(g, 0.5)) / whole, 0.71, 0.05)
  end,
}

-- The standard deviations of 40 seeds, in a window some cells wide.
local function deviations(width, start)
  local list, window = {}, { size = 129, from = { start, start }, to = { start + width, start + width } }
  for seed = 1, 40 do
    list[seed] = noise.fbm({ seed = seed }):sample(window):stats().std
  end
  return { values = list, low = math.min(table.unpack(list)), high = math.max(table.unpack(list)) }
end

local function spread_chart(spread, secret)
  return {
    secret = secret,
    title = ("σ from %.3f to %.3f"):format(spread.low, spread.high),
    chart = { y = spread.values, kind = "dots", width = 3.5 },
    x = { 0, 41, label = "seed" },
    y = { 0.1, 0.15 },
    marks = { { y = spread.low }, { y = spread.high } },
  }
end

steps[#steps + 1] = {
  title = "A small window wobbles",
  text = [[Statistics are steady only when there is enough to count. Each dot is the deviation of one of
    40 seeds. In a window 3 cells wide, which holds a handful of hills, it runs from 0.109 to 0.146.]],
  ask = "Between what values will it lie in a window 32 cells wide?",
  controls = { "off_lattice" },
  answer = [[From 0.121 to 0.129. That is a little low: the samples are a quarter of a cell apart, so they
    meet the three finest octaves only at lattice points, where those are 0. **Start off the lattice** gives
    0.126 to 0.134.]],
  build = function(p)
    local start = p.off_lattice and 1 / 12 or 0
    return { deviations(3, start), deviations(32, start) }
  end,
  figure = function(spreads, p)
    local small = { title = "3 cells wide", map = land(p), to = { 3, 3 } }
    local large = { title = "32 cells wide", map = land(p), to = { 32, 32 } }
    return { { small, large, look = LAND }, { spread_chart(spreads[1]), spread_chart(spreads[2], true) } }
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
  title = "Where to put the snow line",
  text = [[It is proven that this noise never leaves its *bound* of $±0.707$. It is tempting to spread your
    colours over that, with the **Snow line** three quarters of the way up, at 0.354.]],
  ask = "How much of the land would be under snow?",
  try = { { "Let it snow", snow_line = 0.354 }, { "Lower the line", snow_line = 0.165 } },
  answer = [[Under 1%. Heights crowd round the mean. Choose levels from the histogram: a tenth of the land
    lies above 0.165, and `grid:quantile(0.9)` finds such a level for you.]],
  build = function(p)
    return land(p):sample(WIDE)
  end,
  figure = function(grid, p)
    local line, edge = p.snow_line, (p.snow_line + BOUND) / (2 * BOUND)
    local ramp = {
      { 0.2, "#10305c" },
      { 0.5, "#3f8cb8" },
      { 0.5, "#4f8040" },
      { edge, "#7f7a56" },
      { edge, "#f6f8fc" },
      { 1, "#ffffff" },
    }
    local low, high = { x = -BOUND, label = "bound" }, { x = BOUND, label = "bound" }
    local heights = {
      title = "Heights",
      secret = "Heights",
      histogram = grid,
      bins = 60,
      x = { -0.75, 0.75 },
      bands = { colors.blue, 0, colors.green, line, colors.white },
      marks = { low, high, { x = line, color = colors.white } },
    }
    local look = { to = { 8, 8 }, range = { -BOUND, BOUND }, look = LAND }
    local snowy = { title = "Snow above " .. line, ramp = ramp }
    local map = { title = "The land", map = land(p), look = look, secret = snowy }
    return { map, heights, shares = { 3, 2 } }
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

steps[#steps + 1] = {
  title = "Your own morph",
  text = [[Blend two unrelated worlds without going flat. `a` and `b` are their heights at one place. Give
    each a weight that depends on `t`, and add them: all `a` at 0, all `b` at 1, and no jump between.

    The charts show the share of the deviation that is kept as `t` runs. The starter's plain mix dips to
    0.71. Any weights that keep it all will pass.]],
  exercise = {
    name = "morph",
    starter = [[
      return function(a, b, t)
        return (1 - t) * a + t * b
      end]],
    solution = [[
      return function(a, b, t)
        return math.cos(t * math.pi / 2) * a + math.sin(t * math.pi / 2) * b
      end]],
    hints = {
      [[With weights $u$ and $v$, the share that is kept is $√(u^2 + v^2)$. So their squares must add up to
        1.]],
      "The point $(u, v)$ must go from (1, 0) to (0, 1) round a circle, and not along a straight line.",
      [[Take the cosine and sine of an angle that grows to `math.pi / 2`. Or divide the starter's result by
        the share that it keeps.]],
    },
    withhold = { "field:morph" },
    check = function(t, morph)
      t.near(morph(0.25, 0.5, 0), 0.25, 1e-6)
      t.near(morph(0.25, 0.5, 1), 0.5, 1e-6)
      for k = 1, 500 do
        local at = ((k + 248) % 500 + 1) / 500 -- the middle first, where a mix is flattest
        local u, v = morph(1, 0, at), morph(0, 1, at)
        local flat = "At t = %s your weights are %s and %s, which keep %s of the deviation. It should be 1."
        t.claim(math.abs(u * u + v * v - 1) < 0.002, flat, at, u, v, math.sqrt(u * u + v * v))
        t.near(morph(0.25, -0.5, at), 0.25 * u - 0.5 * v, 1e-6)
        local last = morph(1, 0, at - 0.002)
        t.claim(math.abs(u - last) < 0.1, "At t = %s the weight of `a` jumps from %s to %s.", at, last, u)
      end
    end,
    picture = {
      of = function(morph)
        return function(t)
          return math.sqrt(morph(1, 0, t) ^ 2 + morph(0, 1, t) ^ 2)
        end
      end,
      range = { 0.5, 1.25 },
    },
  },
}

return nb.sketch { title = "Statistics", params = params, build = parts.landscape, steps = steps }
