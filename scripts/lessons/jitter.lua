-- Random numbers shake and noise drifts: three dots, and where each kind of chance belongs.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors

local FPS = 60
local FRAMES = 600 -- how many the checks watch

local draws = nb.cached(function(p)
  local random, list = nb.random(p.seed), {}
  for frame = 0, FRAMES - 1 do
    list[frame] = random()
  end
  return list
end)

-- Three ways to choose a dot's height, from 0 to 1, in a frame.

local function fresh(frame, p)
  return draws(p)[frame % FRAMES]
end

local function fixed(_, p)
  return nb.random(p.seed)()
end

local function drifting(frame, p)
  return noise.noise1(p.speed * frame / FPS, p.seed)
end

local params = {
  param.seed("seed", 1, { help = "Where the generator starts, and which stretch of noise is read" }),
  param.number("speed", 1, { 0.1, 60, step = 0.1, help = "How far the noise's input moves in a second" }),
  param.number("level", 0.25, { 0.05, 0.95, step = 0.05, help = "The share of pixels that are lit" }),
}

---@type nb.Step[]
local steps = {}

local TRACE = 240 -- frames
local SECONDS = { -4, 0.4, ticks = { { -4, "4 s ago" }, { -2, "2 s ago" }, { 0, "now" } } }
local HEIGHTS = { -0.05, 1.05, ticks = { 0, 0.5, 1 } }
local DOTS = {
  { height = fresh, title = "A new random value each frame", color = colors.orange, width = 1 },
  { height = fixed, title = "Seeded again each frame", color = colors.violet, width = 2.5 },
  { height = drifting, title = "noise1 of the time", color = colors.blue, width = 2.5 },
}

-- A figure of the first `count` dots, each at the head of its trace.
local function traces(count)
  return function(_, p, frame)
    local charts = {}
    for row = 1, count do
      local dot = DOTS[row]
      local trace = { x = {}, y = {}, color = dot.color, width = dot.width }
      for i = 1, TRACE do
        trace.x[i], trace.y[i] = (i - TRACE) / FPS, dot.height(frame.index + i - TRACE, p)
      end
      local function head(axes, canvas)
        local x, y = axes:to_canvas(0, trace.y[TRACE])
        canvas:circle(x, y, 17, { fill = dot.color, opacity = 0.25 })
        canvas:circle(x, y, 9, { fill = dot.color, stroke = colors.white, width = 2 })
      end
      charts[row] = { title = dot.title, chart = trace, x = SECONDS, y = HEIGHTS, draw = head }
    end
    return charts
  end
end

-- The largest step from one frame to the next, and the mean.
local function steps_of(height, p)
  local largest, sum = 0, 0
  for frame = 1, FRAMES do
    local step = math.abs(height(frame, p) - height(frame - 1, p))
    largest, sum = math.max(largest, step), sum + step
  end
  return largest, sum / FRAMES
end

steps[#steps + 1] = {
  title = "A new number every frame",
  text = [[You want a dot to wander, like a leaf on a pond. The obvious way is to give it a random height
    from 0 to 1, sixty times a second.

    It does not wander. It shakes, because each random number has nothing to do with the one before.]],
  code = "y = random()",
  ask = "How far does it jump between two frames, on average?",
  answer = "A third of the whole height. Within ten seconds, some jump covers more than 0.85 of it.",
  figure = traces(1),
  check = function(t, _, p)
    local largest, mean = steps_of(fresh, p)
    t.near(mean, 1 / 3, 0.05, "Mean step between frames")
    t.within(largest, 0.85, 1, "Largest step between frames")
  end,
}

steps[#steps + 1] = {
  title = "The same number every frame",
  text = [[Random numbers come from a formula, called a **generator**. Its **seed** is the number that it
    starts from. Start it afresh in every frame, and you get the same first number every time.]],
  code = "y = nb.random(seed)()",
  ask = "The shaking has stopped. What will another seed do?",
  try = { { "Seed 8", seed = 8 }, { "Seed 1", seed = 1 } },
  answer = "The dot stands at another height, and is just as still. We have chance without any motion.",
  figure = traces(2),
  check = function(t, _, p)
    t.measure("The seeded dot's height", fixed(0, p))
    t.equal(steps_of(fixed, p), 0, "Largest step between frames")
    t.ok(fixed(0, { seed = 1 }) ~= fixed(0, { seed = 8 }))
  end,
}

steps[#steps + 1] = {
  title = "Noise: chance that glides",
  text = [[**Noise** is a function: the same input always gives the same value. Nearby inputs give nearby
    values, and distant inputs give unrelated ones.

    Feed it the time, multiplied by the **Speed** slider, and the dot wanders at last.]],
  code = "y = noise.noise1(time * speed,\n                 seed)",
  ask = "At speed 1, what is the most that it can move from one frame to the next?",
  answer = [[0.025 of the whole height. `noise1` never changes more than 1.5 times as fast as its input, and
    a frame moves the input by 1/60.]],
  figure = traces(3),
  check = function(t, _, p)
    t.measure("Largest step, random", (steps_of(fresh, p)))
    t.measure("Largest step, seeded", (steps_of(fixed, p)))
    t.within(steps_of(drifting, p), 0, 1.5 * p.speed / FPS, "Largest step, noise")
  end,
}

steps[#steps + 1] = {
  title = "Turn up the speed",
  set = { speed = 6 },
  text = [[`noise1` has one random value at each whole number, and glides between them. The **Speed** slider
    says how many of those go by in a second.]],
  ask = "At what speed is the third dot no calmer than the first?",
  try = { { "Speed 20", speed = 20 }, { "Speed 60", speed = 60 } },
  controls = { "speed" },
  answer = [[At 60. Each frame then lands on a new whole number and the glide is never seen, so the mean
    step is a third again. Noise is smooth only if you read it at closely spaced inputs.]],
  figure = traces(3),
  check = function(t, _, p)
    local largest, mean = steps_of(drifting, p)
    t.within(largest, 0, math.min(1, 1.5 * p.speed / FPS), "Largest step, noise")
    t.measure("Mean step, noise", mean)
    t.measure("Mean step, random", (select(2, steps_of(fresh, p))))
    t.near(select(2, steps_of(drifting, { seed = p.seed, speed = FPS })), 1 / 3, 0.05)
  end,
}

-- A picture that needs both kinds: hills, and the grain of the film.

local COLUMNS, ROWS = 560, 240
local SKY = { "#23285a", "#6b4a86", "#d9788a", "#ffc58a", "#ffc58a" }
local RIDGES = { "#a8627e", "#6c4670", "#3e3056", "#1d1a34" }

local function skyline(seed, ridge, smooth)
  local random = nb.random(nb.seed(seed, ridge))
  return nb.grid.new(COLUMNS + 1, 1):map(function(_, column)
    return smooth and noise.noise1(column / 60 + 20 * ridge, seed) or random()
  end)
end

local function grain(seed, smooth)
  local field = smooth and noise.value { seed = seed, frequency = 1 / 14 } or noise.white { seed = seed }
  return field:sample { size = { COLUMNS, ROWS }, from = { 0.5, 0.5 }, to = { COLUMNS - 0.5, ROWS - 0.5 } }
end

local function dusk(seed, frame, swapped)
  local picture = nb.image.new(2 * COLUMNS, 2 * ROWS, { scale = 2 })
  local sky = nb.field.y:sample({ size = { 2, ROWS } }):image { ramp = SKY }
  picture:image(sky, 0, 0, { width = COLUMNS, height = ROWS })
  picture:circle(0.68 * COLUMNS, 0.42 * ROWS, 24, { fill = "#fff0cc" })
  for ridge, color in ipairs(RIDGES) do
    local outline = { { COLUMNS, ROWS }, { 0, ROWS } }
    for column, height in ipairs(skyline(seed, ridge, not swapped):values()) do
      table.insert(outline, { column - 1, ROWS * (0.5 + 0.12 * ridge - 0.2 * height) })
    end
    picture:polygon(outline, { fill = color })
  end
  picture:image(grain(nb.seed(seed, frame.index // 5), swapped):image(), 0, 0, { opacity = 0.2 })
  return picture
end

steps[#steps + 1] = {
  title = "Where grain is wanted",
  text = [[Neither kind is better. Film grain, sparks and sand *should* be unrelated from one pixel to the
    next. Hills, smoke and a hand-held camera should not.

    The second picture has the two swapped: its hills look like bristles, and its grain like mould.]],
  ask = [[*Correlation* is 1 for values that rise and fall together, and 0 for unrelated ones. Guess it for
    neighbouring pixels along the good hills: 0.5, 0.9, or more?]],
  answer = "Over 0.99, where good grain has nearly 0. So use noise wherever neighbours should agree.",
  figure = function(_, p, frame)
    return {
      { title = "Hills from noise, grain from random values", map = dusk(p.seed, frame, false) },
      { title = "Hills from random values, grain from noise", map = dusk(p.seed, frame, true) },
      aspect = COLUMNS / ROWS,
    }
  end,
  check = function(t, _, p)
    t.within(nb.measure.coherence(skyline(p.seed, 1, true)), 0.99, 1, "Good hills: correlation of neighbours")
    t.near(nb.measure.coherence(grain(p.seed, false)), 0, 0.02, "Good grain: correlation of neighbours")
    t.near(nb.measure.coherence(skyline(p.seed, 1, false)), 0, 0.25)
    t.within(nb.measure.coherence(grain(p.seed, true)), 0.95, 1)
  end,
}

-- Dithering: a pixel is lit where the picture is brighter than that pixel's own threshold.

local SIDE, RINGS = 128, 16

local thresholds = nb.cached(function(p, kind)
  if kind == "Blue" then return nb.grid.blue_noise { size = SIDE, seed = p.seed } end
  return noise.white({ seed = p.seed, frequency = SIDE - 1 }):remap(-1, 1, 0, 1):sample { size = SIDE }
end)

local function powers(p, kind)
  return nb.measure.radial_power(thresholds(p, kind):below(p.level), RINGS)
end

local function dithered(p, kind, color)
  local ball = nb.field.distance(0.5, 0.5):below(0.36)
  local shading = nb.field.distance(0.38, 0.36):smoothstep(0.62, 0)
  local lit = thresholds(p, kind):below(ball:select(shading, p.level):sample { size = SIDE })
  local spectrum = thresholds(p, kind):below(p.level):spectrum { taper = false }
  local cards = {
    { title = kind .. " noise", map = lit:image(), smooth = false },
    {
      title = "Its spectrum",
      map = spectrum:image { ramp = "magma", range = { 0, 4 * spectrum:stats().mean } },
    },
  }
  local series = { x = {}, y = powers(p, kind), label = kind, color = color }
  for ring = 1, RINGS do
    series.x[ring] = (ring - 0.5) / (2 * RINGS)
  end
  return cards, series
end

steps[#steps + 1] = {
  title = "Grain with no clumps",
  text = [[To show a grey with only black and white, light each pixel whose **threshold** is below that grey.
    Random thresholds, or *white noise*, leave clumps and gaps. **Blue noise** is a third kind of chance:
    its neighbours avoid each other.

    A **spectrum** splits a pattern into waves, with the long ones in the middle. These are of the plain
    background, whose grey is the **Level** slider.]],
  code = "nb.grid.blue_noise { size = 128 }\n  :below(picture)",
  ask = "Clumps are long waves. How much of white noise's power in the longest waves does blue noise have?",
  try = { { "Level 0.05", level = 0.05 }, { "Level 0.5", level = 0.5 } },
  answer = [[Less than a tenth, at every level: that is the hole in its spectrum. What is left is so fine
    that the eye blurs it away.]],
  figure = function(_, p)
    local white, white_series = dithered(p, "White", colors.orange)
    local blue, blue_series = dithered(p, "Blue", colors.blue)
    local chart = { title = "Power by ring", chart = { white_series, blue_series }, secret = true }
    chart.x, chart.y = { 0, 0.5, label = "waves per pixel" }, { 0, 2.5 }
    return { { white[1], blue[1] }, { white[2], chart, blue[2], shares = { 2, 3, 2 } }, shares = { 3, 2 } }
  end,
  check = function(t, _, p)
    local white, blue = powers(p, "White"), powers(p, "Blue")
    t.measure("White noise: power in the longest waves", (white[1] + white[2]) / 2)
    t.within((blue[1] + blue[2]) / (white[1] + white[2]), 0, 0.1, "Blue noise: its share of that")
    t.near(thresholds(p, "Blue"):below(p.level):stats().mean, p.level, 1 / SIDE ^ 2)
  end,
}

steps[#steps + 1] = {
  title = "Make a branch sway",
  text = [[The code returns a function, which is given the time in seconds, and gives a branch's angle in
    degrees. At present the branch shakes.

    Make it sway in the wind, with no two swings alike. It must stay between −30 and 30, lean well over to
    both sides within a minute, and never turn more than 2 degrees in a frame (1/60 s). Many answers are
    right.]],
  exercise = {
    name = "sway",
    starter = [[
      local nb = require "noisebox"
      local noise = nb.noise

      return function(time)
        return 60 * math.random() - 30
      end]],
    solution = [[
      local nb = require "noisebox"
      return function(time)
        return 60 * nb.noise.noise1(time, 3) - 30
      end]],
    hints = {
      "Should the angle in one frame be close to the angle in the next? Then it needs noise.",
      "`noise.noise1(x)` glides between 0 and 1 as `x` grows, and `math.random()` has the same range.",
      [[Put noise where `math.random()` is, and feed it the time. If it turns too fast, feed it a fraction
        of the time.]],
    },
    check = function(t, sway)
      local angles, peaks = {}, {}
      for frame = 1, 60 * FPS do
        local time = frame / FPS
        local angle, last = sway(time), angles[frame - 1]
        t.claim(math.abs(angle) <= 30, "sway(%s) gives %s, which is not between -30 and 30.", time, angle)
        local turn = math.abs(angle - (last or angle))
        t.claim(turn <= 2, "sway(%s) is %s degrees from the frame before. The most is 2.", time, turn)
        if frame > 2 and last > angle and last >= angles[frame - 2] then table.insert(peaks, last) end
        angles[frame] = angle
      end
      local low, high = math.min(table.unpack(angles)), math.max(table.unpack(angles))
      local stiff = "From sway(0) to sway(60) it only goes from %s to %s. It should pass both -10 and 10."
      t.claim(low < -10 and high > 10, stiff, low, high)
      table.sort(peaks)
      local regular = "From sway(0) to sway(60), no swing is larger than another. Wind is less regular."
      t.claim(#peaks > 1 and peaks[#peaks] - peaks[1] > 3, regular)
      t.claim(sway(1.0) == angles[FPS], "sway(1) gave two angles. It must depend on the time alone.")
    end,
    picture = { from = 0, to = 10, range = { -35, 35 }, example = true },
  },
}

return nb.sketch { title = "Jitter", fps = FPS, params = params, steps = steps }
