-- Square lattices leave a grain along the axes. The spectrum shows it, and simplex noise avoids it.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors
local X, Y = nb.field.x, nb.field.y

-- Squashing the square lattice along a diagonal makes its half squares into equilateral triangles.
local SQUASH = (3 - math.sqrt(3)) / 6

local function corner(i, j)
  return i - SQUASH * (i + j), j - SQUASH * (i + j)
end

-- Simplex noise is a sum of these: a corner's plane, which dies away in a circle round it.
-- The library's `field` lends its own gradient there.
local function bump(field, x, y)
  local gx, gy = field:gradient(x, y)
  local falloff = (1 - 2 * ((X - x) * (X - x) + (Y - y) * (Y - y))):max(0)
  return falloff * falloff * falloff * falloff * (gx * (X - x) + gy * (Y - y))
end

local params = {
  param.seed("seed", 7),
  param.number("waves", 1, { 0.3, 2, step = 0.05, help = "How many fit in one cell" }),
  param.integer("angle", 30, { 0, 180, help = "The way the wave runs, in degrees" }),
  param.toggle("matched", false, { label = "Match Perlin noise", help = "Lowers and widens simplex noise" }),
}

---@type nb.Step[]
local steps = {}

local WINDOW = { size = 128, from = { 0.1, 0.1 }, to = { 16.1, 16.1 }, endpoint = false }
local KINDS = {
  { title = "Value", make = noise.value, frequency = 1, color = colors.gold },
  { title = "Perlin", make = noise.perlin, frequency = 1, color = colors.pink },
  { title = "Simplex", make = noise.simplex, frequency = 0.6, color = colors.blue }, -- for features of like size
}

local function noise_of(kind, seed)
  return kind.make { seed = seed, frequency = kind.frequency }
end

-- A step's `build`, which runs one test on each kind of noise.
local function testing(test)
  return function(p)
    return { test(KINDS[1], p.seed), test(KINDS[2], p.seed), test(KINDS[3], p.seed) }
  end
end

-- And its `figure`: a row for each kind, with the noise beside a card of its result.
local function beside_each_noise(card_of)
  return function(results, p)
    local rows = {}
    for k, kind in ipairs(KINDS) do
      local map = { title = kind.title .. " noise", map = noise_of(kind, p.seed), to = { 9, 9 } }
      rows[k] = { map, card_of(results[k], kind), shares = { 3, 2 } }
    end
    return rows
  end
end

-- How often slopes lie along 0°, 15°, ... 165°. A fair share is 1.
local function rose_of(kind, seed)
  local field, rose = noise_of(kind, seed), {}
  local window = { size = 170, from = { 0.13, 0.29 }, to = { 230.3, 230.7 } }
  local dx, dy = field:derivative("x"):sample(window):values(), field:derivative("y"):sample(window):values()
  for i = 1, #dx do
    local bin = math.floor(math.deg(math.atan(dy[i], dx[i])) / 15 + 0.5) % 12 + 1
    rose[bin] = (rose[bin] or 0) + 12 / #dx
  end
  return rose
end

steps[#steps + 1] = {
  title = "Does noise have a grain?",
  text = [[Good noise should look the same however you turn it. Here are the two kinds that you know, and a
    third, **simplex noise**.

    To test them, stand at 29,000 places and note which way the ground slopes.]],
  ask = "From the pictures, guess: which of them favour some directions?",
  answer = [[The petals count each direction, and the circle is a fair share. Value noise faces along an
    axis over four times as often as along a diagonal. Perlin noise leans a little the other way. Simplex
    noise treats the two almost alike.]],
  build = testing(rose_of),
  figure = beside_each_noise(function(rose, kind)
    local function petals(map)
      for petal = 0, 23 do
        local r, a, b = rose[petal % 12 + 1], math.rad(15 * petal - 6.5), math.rad(15 * petal + 6.5)
        local corners = { 0, 0, r * math.cos(a), r * math.sin(a), r * math.cos(b), r * math.sin(b) }
        map:polygon(corners, { fill = kind.color })
      end
      map:circle(0, 0, 1, { stroke = colors.white, dash = { 3, 3 } })
    end
    local reach = kind.title == "Value" and 2.6 or 1.4
    local title, look = "Where slopes face", { from = { -reach, -reach }, to = { reach, reach } }
    return { title = title, diagram = petals, look = look, secret = title }
  end),
  check = function(t, roses)
    for k, bounds in ipairs { { 4, 5.5 }, { 0.7, 0.9 }, { 0.9, 1.1 } } do
      local ratio = (roses[k][1] + roses[k][7]) / (roses[k][4] + roses[k][10])
      t.within(ratio, bounds[1], bounds[2], KINDS[k].title .. ": slopes along axes ÷ along diagonals")
    end
  end,
}

steps[#steps + 1] = {
  title = "How to read a spectrum",
  text = [[There is a sharper test. Any picture is a sum of straight waves, and its **spectrum** is a map of
    them. One wave makes a pair of dots. Their direction from the centre is the way it runs, and their
    distance depends on how fine it is.]],
  ask = "If you raise the **Waves** slider, to make the wave finer, which way will the dots move?",
  controls = { "waves", "angle" },
  answer = "Outwards. The centre of a spectrum holds the large shapes, and the rim holds the detail.",
  build = function(p)
    local angle = math.rad(p.angle)
    local wave = (2 * math.pi * p.waves * (X * math.cos(angle) + Y * math.sin(angle))):sin()
    return { wave = wave, power = wave:sample(WINDOW):spectrum() }
  end,
  figure = function(model)
    local spectrum = {
      title = "Its spectrum, in waves to a cell",
      map = model.power:blur(1):to_field({ interpolation = "cubic" }):sqrt(),
      look = { from = { -2.2, -2.2 }, to = { 2.2, 2.2 }, ramp = "magma" },
      draw = function(map)
        map:lattice { stroke = "#ffffff30" }
        map:dots { 0, 0 }
      end,
    }
    return { { title = "One wave", map = model.wave }, spectrum, aspect = 1.5 }
  end,
  check = function(t, model, p)
    local _, spots = model.power:regions { above = model.power:stats().max / 10, diagonal = true }
    local x, y = model.power:position(spots[1].center[1], spots[1].center[2])
    t.equal(#spots, 2, "Dots in the spectrum")
    t.near(math.sqrt(x * x + y * y), p.waves, 0.05, "Their distance from the centre")
    t.near(x * math.sin(math.rad(p.angle)) - y * math.cos(math.rad(p.angle)), 0, 0.05)
  end,
}

local function mean_spectrum(kind, seed)
  local sum
  for copy = 1, 10 do
    sum = noise_of(kind, nb.seed(seed, copy)):sample(WINDOW):spectrum() + (sum or 0)
  end
  return (sum / 10):to_field()
end

steps[#steps + 1] = {
  title = "The spectra of three noises",
  text = [[A spectrum is bright where waves are strong, or have much *power*. These are averaged over ten
    seeds, and brightened to show the faint parts.

    Noise with no favourite direction would have a round one. Value noise has a cross.]],
  ask = "What shape will the other two be?",
  answer = [[Perlin noise has a cross too. On the dashed ring it has over 30 times the power along the axes
    as on the diagonals, which shows as a faint check pattern in lighting. Simplex noise is even all the way
    round.]],
  build = testing(mean_spectrum),
  figure = beside_each_noise(function(power, kind)
    local function ring(map)
      map:circle(0, 0, 1.55, { stroke = "#ffffffc0", dash = { 3, 3 } })
    end
    local look = { from = { -2.9, -2.9 }, to = { 2.9, 2.9 }, ramp = "magma", range = { -22, -7 } }
    local secret = kind.title ~= "Value" and "Its spectrum"
    return { title = "Its spectrum", map = (power + 1e-12):log(), look = look, draw = ring, secret = secret }
  end),
  check = function(t, spectra)
    for k, bounds in ipairs { { 100, math.huge }, { 30, math.huge }, { 0.5, 2 } } do
      local power, axes, diagonals = spectra[k], 0, 0
      for radius = 1.45, 1.65, 0.05 do
        local side = radius / math.sqrt(2)
        axes = axes + power(radius, 0) + power(0, radius)
        diagonals = diagonals + power(side, side) + power(side, -side)
      end
      t.within(axes / diagonals, bounds[1], bounds[2], KINDS[k].title .. ": power on axes ÷ on diagonals")
    end
  end,
}

local TRIANGLE = { { corner(0, 0) }, { corner(1, 0) }, { corner(1, 1) } }

-- Draws the lattice, one triangle of it, and how far the first `count` of its corners reach.
local function reach_of(count)
  return function(map)
    for n = -6, 6 do
      for _, ends in ipairs { { n, -9, n, 9 }, { -9, n, 9, n }, { n - 9, -9, n + 9, 9 } } do
        local x, y = corner(ends[1], ends[2])
        map:line({ x, y, corner(ends[3], ends[4]) }, { stroke = "#ffffff30", width = 1 })
      end
    end
    map:polygon(TRIANGLE, { stroke = colors.white, width = 2 })
    for k = 1, count do
      map:circle(TRIANGLE[k][1], TRIANGLE[k][2], math.sqrt(0.5), { stroke = colors.gold, dash = { 3, 3 } })
      map:dots(TRIANGLE[k], { fill = colors.gold })
    end
  end
end

steps[#steps + 1] = {
  title = "Round bumps on triangles",
  text = [[Perlin noise blends along $x$ and then along $y$, which is where its axes come from. Simplex
    noise blends nothing. Each corner has a plane, Perlin's dot product $g · d$. It dies away with the
    distance $r$ from the corner, and the results are added. The corners form triangles, or *simplices*.]],
  equation = "Σ (1 - 2r^2)^4 g · d",
  ask = "How many corners reach a point inside the white triangle?",
  answer = [[Only its own three: each circle just touches the far sides of the triangles round its corner.
    There, the sum is the library's noise.]],
  build = function(p)
    local field, sums = noise.simplex { seed = p.seed }, {}
    for k, at in ipairs(TRIANGLE) do
      sums[k] = (sums[k - 1] or 0) + bump(field, at[1], at[2])
    end
    return { sums = sums, library = field }
  end,
  figure = function(model)
    return {
      { title = "One corner", map = model.sums[1], draw = reach_of(1) },
      { title = "Two", map = model.sums[2], draw = reach_of(2), secret = true },
      { title = "Three", map = model.sums[3], draw = reach_of(3), secret = true },
      { title = "Every corner", map = model.library, draw = reach_of(0) },
      look = { from = { -0.75, -0.95 }, to = { 1.55, 1.35 }, ramp = "signed", range = { -1, 1 } },
      aspect = 1,
    }
  end,
  check = function(t, model)
    local function difference(i, j) -- folds the unit square into the triangle
      local x, y = corner(math.max(i, j), math.min(i, j))
      return model.sums[3](x, y) - model.library(x, y)
    end
    local largest = nb.measure.largest(difference, nb.measure.points(1000, 0, 1))
    t.near(largest, 0, 1e-12, "Sum's difference from the library")
  end,
}

steps[#steps + 1] = {
  title = "Not a drop-in replacement",
  text = [[Swap one noise for the other in a finished landscape, with all else unchanged, and you get a
    different kind of place.]],
  ask = "Compare the maps. What two things must you adjust to get the old character back?",
  try = { { "Adjust them", matched = true }, { "Plain swap", matched = false } },
  answer = [[Height and size. Simplex noise has 2.5 times the deviation and its bumps are 1.65 times as
    fine, so multiply it by 0.4 and its frequency (cells to a unit) by 0.6.]],
  build = function(p)
    local simplex = noise.simplex { seed = p.seed }
    return { noise.perlin { seed = p.seed }, p.matched and 0.4 * simplex:scale(1 / 0.6) or simplex }
  end,
  figure = function(fields)
    local window = { size = 200, to = { 43, 43 } }
    return {
      { title = "Perlin", map = fields[1], values = fields[1]:sample(window), color = colors.pink },
      { title = "Simplex", map = fields[2], values = fields[2]:sample(window), color = colors.blue },
      look = { to = { 6, 6 }, ramp = "land", range = { -0.8, 0.8 }, relief = 0.7, level = 0 },
      compare = { title = "Heights", x = { -1, 1 }, secret = "Heights" },
    }
  end,
  check = function(t, fields, p)
    local deviations, fineness, window = {}, {}, { size = 200, from = { 0.03, 0.2 }, to = { 70, 90 } }
    for side, field in ipairs(fields) do
      deviations[side] = field:sample(window):stats().std
      fineness[side] = field:derivative("x"):sample(window):stats().std / deviations[side]
    end
    t.near(deviations[2] / deviations[1], p.matched and 1 or 2.5, 0.15, "Simplex's deviation ÷ Perlin's")
    t.near(fineness[2] / fineness[1], p.matched and 1 or 1.65, 0.1, "Simplex's fineness ÷ Perlin's")
  end,
}

steps[#steps + 1] = {
  title = "Your own bump",
  text = [[Simplex noise is a sum of bumps, so write one. Its corner is at (0, 0), and the starter gives
    that corner's plane.

    Make the plane die away with distance, as in step 4. Outside the circle at which it reaches 0, it must
    stay 0.]],
  exercise = {
    name = "bump",
    starter = [[
      local g = { x = 0.6, y = 0.8 } -- the corner's gradient

      return function(x, y)
        return g.x * x + g.y * y
      end]],
    solution = [[
      return function(x, y)
        return math.max(0, 1 - 2 * (x * x + y * y))^4 * (0.6 * x + 0.8 * y)
      end]],
    hints = {
      "Multiply the plane by a number that is 1 at the corner, and falls to 0 with the distance $r$.",
      "Step 4 uses $(1 - 2r^2)^4$. No square root is needed, since $r^2$ is `x * x + y * y`.",
      [[Far away, $1 - 2r^2$ is negative, and its fourth power grows again. Stop it first, with
        `math.max(0, …)`.]],
    },
    withhold = { "noise.simplex" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -1, 1 }, { -1, 1 } })
    end,
    picture = { from = { -1, -1 }, to = { 1, 1 }, ramp = "signed", range = { -0.16, 0.16 } },
  },
}

return nb.sketch { title = "Simplex noise", params = params, steps = steps }
