-- The simplest noise: random values at the whole numbers, and a smooth glide between them.
local nb = require "noisebox"
local figure, noise, param = nb.figure, nb.noise, nb.param
local colors = figure.colors

local WIDTH = 10 -- of the charts, in units of x

---@alias Curve fun(x: number): number

---@type Curve
local function straight(t)
  return t
end

---@type Curve
local function smoothstep(t)
  return t * t * (3 - 2 * t)
end

---The whole of value noise.
---@param p table
---@param fade Curve
---@return Curve
local function value_noise(p, fade)
  local scale, shift = p.scale, 101 * p.seed
  return function(x)
    local n = math.floor(x * scale)
    local left, right = noise.hash1(n + shift), noise.hash1(n + 1 + shift)
    return left + (right - left) * fade(x * scale - n)
  end
end

---@param p table
---@return nb.Series dots The lattice points in view, at their values.
local function lattice(p)
  local dots = { x = {}, y = {}, kind = "dots", color = colors.gold, width = p.scale > 3 and 3 or 5 }
  for n = 0, math.floor(WIDTH * p.scale) do
    dots.x[n + 1], dots.y[n + 1] = n / p.scale, noise.hash1(n + 101 * p.seed)
  end
  return dots
end

---@param curve Curve
---@return Curve
local function slope_of(curve)
  return function(x)
    return (curve(x + 1e-7) - curve(x)) / 1e-7
  end
end

---@param curve Curve
---@param p table
---@return number gap The most by which the curve misses a lattice value.
---@return number kink The most by which its slope jumps at one.
local function at_the_lattice(curve, p)
  local dots, slope, gap, kink = lattice(p), slope_of(curve), 0, 0
  for i, x in ipairs(dots.x) do
    gap = math.max(gap, math.abs(curve(x) - dots.y[i]))
    kink = math.max(kink, math.abs(slope(x) - slope(x - 1e-7)))
  end
  return gap, kink
end

---@param curve Curve
---@param width number
---@return number[] places Of the peaks and the troughs, from 0 to `width`.
local function turning_points(curve, width)
  local places, before, here = {}, curve(0), curve(0.02)
  for i = 2, 50 * width do
    local after = curve(i / 50)
    if (here - before) * (after - here) < 0 then places[#places + 1] = (i - 1) / 50 end
    before, here = here, after
  end
  return places
end

---@param title string
---@return nb.PlotOptions
local function values_against_x(title)
  local x = { range = { -0.2, WIDTH + 0.2 }, ticks = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 } }
  return { title = title, x = x, y = { range = { -0.03, 1.03 }, ticks = { 0, 0.5, 1 } } }
end

---Draws the noise that a fade gives, over its slope.
---@param fade Curve
---@return fun(canvas: nb.Image, model: any, frame: nb.Frame)
local function with_its_slope(fade)
  return function(canvas, _, frame)
    local p, top, bottom = frame.params, figure.rows(canvas, 3, 2)
    local curve, under = value_noise(p, fade), values_against_x "Its slope"
    figure.chart(
      canvas,
      top,
      { { y = curve, width = 3, samples = 2000 }, lattice(p) },
      values_against_x "The noise"
    )
    under.y = { range = { -1.5 * p.scale, 1.5 * p.scale } }
    figure.chart(canvas, bottom, { { y = slope_of(curve), color = colors.pink, samples = 2000 } }, under)
  end
end

---@type nb.Step[]
local steps = {}

steps[#steps + 1] = {
  title = "Pegs at whole numbers",
  text = [[The whole numbers are the **lattice**. A hash puts a peg on each number $n$, with a height from 0
    to 1. This one magnifies a sine, and keeps the fraction.]],
  equation = { "m = n + 101 · seed", "s = sin(127.1 m + 311.7)", "height = fract(43758.5453 s)" },
  ask = "Does one peg's height tell you anything about the next?",
  answer = "Nothing. Heights are spread evenly, and neighbours are uncorrelated.",
  draw = function(canvas, _, frame)
    local p, top, bottom = frame.params, figure.rows(canvas, 3, 2)
    local dots, many = lattice(p), {}
    local stems = { x = dots.x, y = dots.y, kind = "bars", width = 0.05, color = colors.gray }
    figure.chart(canvas, top, { stems, dots }, values_against_x "The pegs")
    for n = 1, 10000 do
      many[n] = noise.hash1(n + 101 * p.seed)
    end
    local title = "How often each height occurs, in 10,000 pegs"
    local options = { title = title, bins = 20, color = colors.gold, x = { range = { 0, 1 } } }
    figure.histogram(canvas, bottom, many, options)
  end,
  check = function(t, _, p)
    local pegs = nb.grid.new(10001, 1):map(function(_, n)
      return noise.hash1(n + 101 * p.seed)
    end)
    t.near(pegs:stats().mean, 0.5, 0.02, "Mean height of a peg")
    local next_pegs = pegs:crop(1, 0, 10000, 1)
    t.near(pegs:crop(0, 0, 10000, 1):correlation(next_pegs), 0, 0.05, "Correlation with the next peg")
    t.near(pegs:histogram { bins = 4, range = { 0, 1 } }, { 2500, 2500, 2500, 2500 }, 200)
    local shown = lattice(p)
    for i = 1, #shown.x do
      local m = i - 1 + 101 * p.seed
      t.near(shown.y[i], 43758.5453 * math.sin(127.1 * m + 311.7) % 1, 1e-9)
    end
  end,
}

steps[#steps + 1] = {
  title = "Join the pegs",
  text = [[Between two pegs of heights $a$ and $b$, let $t$ run from 0 to 1 and mix them in that
    proportion.

    Now every $x$ has a value, and nearby places have nearby values. This is already noise.]],
  equation = "a + (b - a) t",
  ask = "If this were a camera's path, what would you feel at each peg?",
  answer = "A jolt. The position never jumps, but the slope, which is the camera's speed, does.",
  draw = with_its_slope(straight),
  check = function(t, _, p)
    local gap, kink = at_the_lattice(value_noise(p, straight), p)
    t.near(gap, 0, 1e-9, "Curve misses a peg by")
    t.within(kink, 0.01 * p.scale, 2 * p.scale, "Largest jump in slope")
  end,
}

steps[#steps + 1] = {
  title = "Ease in, ease out",
  text = [[Bend $t$ before mixing. The **smoothstep** also runs from 0 to 1, but it starts and ends level.
    The curve then comes to rest at every peg, from both sides, and the corners are gone.

    That is all there is to `noise.noise1`.]],
  equation = { "s = 3t^2 - 2t^3", "a + (b - a) s" },
  ask = "Can a peak now fall between two pegs?",
  answer = [[Never: between pegs the curve only climbs or only falls. Every peak and trough sits on the
    lattice.]],
  draw = with_its_slope(smoothstep),
  check = function(t, _, p)
    local curve, differs = value_noise(p, smoothstep), 0
    local gap, kink = at_the_lattice(curve, p)
    t.near(gap, 0, 1e-9, "Curve misses a peg by")
    t.near(kink, 0, 1e-4, "Largest jump in slope")
    for x = 0, WIDTH, 1 / 64 do
      differs = math.max(differs, math.abs(curve(x) - noise.noise1(x * p.scale, p.seed)))
    end
    t.near(differs, 0, 1e-12)
    for _, x in ipairs(turning_points(curve, WIDTH)) do
      t.near(x * p.scale, math.floor(x * p.scale + 0.5), 0.02 * p.scale)
    end
  end,
}

steps[#steps + 1] = {
  title = "Scale packs the pegs closer",
  set = { scale = 3 },
  text = [[Multiply $x$ by a **scale** before you look it up, and that many pegs go by in each unit. The
    heights stay as they were. Only the pace changes.]],
  code = "noise.noise1(x * scale, seed)",
  ask = "Double the scale. What happens to the number of turning points?",
  try = { { label = "Scale 6", set = { scale = 6 } }, { label = "Scale 1", set = { scale = 1 } } },
  controls = { "scale" },
  answer = [[It doubles. Of three random heights, the middle one is the highest or the lowest two times in
    three, so the curve turns at two pegs in three.]],
  draw = function(canvas, _, frame)
    for row, box in ipairs(figure.tiles(canvas, 2, 100)) do
      local p = row == 1 and { seed = frame.params.seed, scale = 1 } or frame.params
      local curve = value_noise(p, smoothstep)
      local turns =
        { x = turning_points(curve, WIDTH), y = curve, kind = "dots", color = colors.pink, width = 4 }
      local title = ("Scale %g: %d turning points"):format(p.scale, #turns.x)
      figure.chart(canvas, box, { { y = curve, samples = 2000 }, turns }, values_against_x(title))
    end
  end,
  check = function(t, _, p)
    local count = #turning_points(value_noise(p, smoothstep), 400)
    t.measure("Turning points, $x$ from 0 to 400", count)
    t.near(count / (400 * p.scale), 2 / 3, 0.12, "Turning points per peg")
  end,
}

steps[#steps + 1] = {
  title = "The same in two dimensions",
  text = [[Give each corner of a square lattice a value. Mix along the top edge of a cell, then along the
    bottom edge, then mix those two results downwards. That is `noise.value`, which runs from −1 to 1.]],
  ask = "Look at where the brightest and darkest spots lie. What gives the lattice away?",
  answer = [[They all sit on lattice points, because a mix never leaves the range of its corners. The
    picture looks woven. Perlin noise, the next lesson, cures that.]],
  build = function(p)
    return noise.value { seed = p.seed, fade = "smoothstep" }
  end,
  draw = function(canvas, field, frame)
    local view =
      { title = "Value noise, with its lattice", to = { 8 * frame.params.scale, 8 * frame.params.scale } }
    local map, points = figure.map(canvas, canvas, field, view), {}
    map:lattice { stroke = "#ffffff30" }
    for j = math.ceil(map.from[2]), map.to[2] do
      for i = math.ceil(map.from[1]), map.to[1] do
        table.move({ i, j }, 1, 2, #points + 1, points)
      end
    end
    map:dots(points, { fill = colors.gold, radius = math.min(3.5, map.scale / 12) })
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

return nb.sketch {
  title = "Value noise",
  params = {
    param.integer(
      "seed",
      7,
      { min = 0, max = 99, help = "Starts 101 pegs further on for each step of the seed" }
    ),
    param.number(
      "scale",
      1,
      { min = 0.5, max = 8, step = 0.1, help = "Pegs to a unit of x: larger is denser" }
    ),
  },
  steps = steps,
}
