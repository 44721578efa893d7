-- Marble from a sine wave: bands, a push from noise, creases from the absolute value, and no seam round the vase.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors

local U, V = nb.field.x, nb.field.y -- round the vase, and up it, each from 0 to 1
local CELLS = 4 -- of the first octave, round the vase
local SHIFT = 0.4 / CELLS -- keeps the join off the lattice, where the noise is weak and a seam would hide
local STONES = { "carrara", "verde", "nero", "rosso", "onyx", "lapis" }

-- What pushes the bands: octaves of noise, folded at zero if `fold` is on.
local function push_of(p, wraps)
  local settings = { seed = p.seed, frequency = CELLS, octaves = p.octaves, normalize = false }
  if wraps then settings.period = { CELLS, 0 } end
  return (p.fold and noise.turbulence or noise.fbm)(settings):translate(SHIFT)
end

-- Marble, from -1 in the middle of a vein to 1.
local function marble_of(p, push)
  return (2 * math.pi * (V * p.bands + p.turbulence * push)):sin()
end

local function vase_of(texture)
  return parts.scene { parts.vase(texture), view = "vase", plinth = false }
end

local function build(p)
  local push = push_of(p, p.wrap)
  local marble = marble_of(p, push)
  -- Half a turn brings the place where u = 1 meets u = 0 to the front.
  local texture = parts.stone(marble:at((U + 0.5) % 1, V), { stone = p.stone, size = 768 })
  return { push = push, marble = marble, texture = texture, scene = vase_of(texture) }
end

local params = {
  param.seed("seed", 7),
  param.integer("bands", 4, { 1, 16, help = "Veins from the foot to the lip" }),
  param.number("turbulence", 2, { 0, 6, step = 0.05, help = "How far the noise pushes the bands" }),
  param.integer("octaves", 5, { 1, 6 }),
  param.toggle("fold", true, { help = "Takes each octave's absolute value" }),
  param.toggle("wrap", true, { help = "Repeats the lattice once round the vase" }),
  param.choice("stone", "carrara", STONES),
}

---@type nb.Step[]
local steps = {}

local SQUARE = { size = 128, endpoint = false }

-- The vase beside its texture, over a chart.
local function vase_over(chart, model, look)
  local unrolled = { title = "Unrolled", map = model.texture, to = { 1, 1 }, look = look }
  return { { { title = "On the vase", scene = model.scene }, unrolled }, chart, shares = { 5, 3 } }
end

local function vase_and_push(model)
  local ring = { y = model.push:at((U + 0.5) % 1, 0.6), color = colors.orange, samples = 1000 }
  local title = "The push $T$, along the dashed line"
  local chart = { title = title, chart = ring, x = { ticks = false }, y = { -0.8, 0.9 } }
  return vase_over(chart, model, { section = { y = 0.4, stroke = colors.orange, width = 2 } })
end

steps[#steps + 1] = {
  title = "Begin with bands",
  set = { turbulence = 0 },
  text = [[Marble is layered rock that has been kneaded. So start with the layers: a sine wave that runs up
    the vase. $u$ goes once round and $v$ goes from the foot to the lip.

    A *colour ramp* gives each value a colour. This one is pale, with dark veins at the lowest values.]],
  equation = "sin(2π v · bands)",
  ask = "The **Bands** slider is at 4. How many veins will 8 make?",
  try = { { "8 bands", bands = 8 }, { "4 bands", bands = 4 } },
  answer = "Eight, one for each trough. There is no noise here yet.",
  figure = function(model)
    local wave = { y = model.marble:at(0.5, U), samples = 1000 }
    return vase_over({ title = "Up the vase", chart = wave, x = { label = "$v$" } }, model)
  end,
  check = function(t, _, p)
    local level = marble_of(p, nb.field.constant(0)):sample { size = { 2, 1000 } }
    local _, veins = level:regions { below = -0.9 }
    t.equal(#veins, p.bands, "Veins")
  end,
}

steps[#steps + 1] = {
  title = "Push them with noise",
  set = { fold = false, turbulence = 0.5, octaves = 2 },
  text = [[Do not add noise to the colour, which would only make it dirty. Add it *inside* the sine, where
    it moves the bands up and down. The push $T$ is a sum of octaves of noise, and the **Turbulence**
    slider, $k$, says how far it moves them.]],
  equation = "sin 2π(v · bands + k T)",
  ask = "Push harder. Do the veins fade?",
  try = { { "Push by 2", turbulence = 2 }, { "By 0.5", turbulence = 0.5 } },
  controls = { "turbulence" },
  answer = [[Never. The sine still runs from −1 to 1, so the veins bend and pinch off, but stay as dark as
    ever.]],
  figure = vase_and_push,
  check = function(t, model, p)
    local grid = model.marble:sample(SQUARE)
    local bands = marble_of(p, nb.field.constant(0)):sample(SQUARE)
    t.measure("Correlation with plain bands", grid:correlation(bands))
    t.near(grid:stats().min, -1, 0.02, "Darkest value")
    t.near(grid:stats().max, 1, 0.02)
  end,
}

-- Counts the places where the slope jumps, along eight rings.
local function creases_in(push)
  local count, slope = 0, push:derivative "x"
  for v = 0.03, 1, 1 / 8 do
    local slopes = slope:at(U, v):sample({ size = { 4000, 1 }, from = { 1e-4, 0 }, to = { 1, 1 } }):values()
    for i = 3, #slopes - 1 do
      local beside = math.abs(slopes[i - 1] - slopes[i - 2]) + math.abs(slopes[i + 1] - slopes[i])
      if math.abs(slopes[i] - slopes[i - 1]) > 0.05 + 4 * beside then count = count + 1 end
    end
  end
  return count
end

steps[#steps + 1] = {
  title = "Creases from the absolute value",
  set = { turbulence = 1, octaves = 2 },
  text = [[Smooth veins look like wood, or oil on water. Stone breaks. So take the absolute value of each
    octave $n_i$ before adding it, as the **Fold** switch does. Wherever an octave crossed zero it now
    bounces, and the vein gets a sharp corner.]],
  equation = "T = Σ |n_i| / 2^i",
  ask = "How many such creases are there with no fold? And how many does each new octave bring?",
  try = {
    { "No fold", fold = false },
    { "Fold", fold = true },
    { "5 octaves", fold = true, octaves = 5 },
  },
  answer = [[With no fold there is not one. With it, each new octave brings about as many as all those
    before.]],
  figure = vase_and_push,
  check = function(t, model, p)
    local creases = creases_in(model.push)
    t.within(creases, p.fold and 1 or 0, p.fold and math.huge or 0, "Creases on 8 lines round the vase")
    local function with(octaves)
      return creases_in(push_of({ seed = p.seed, octaves = octaves, fold = true }, true))
    end
    t.within(with(3) / with(2), 1.7, 3)
  end,
}

-- The largest difference between u = 0 and u = 1.
local function seam_of(field)
  return nb.measure.difference(field:at(1, V), field:at(0, V), nb.measure.line(201, { 0, 0 }, { 0, 1 }))
end

steps[#steps + 1] = {
  title = "Wrap it round the vase",
  set = { wrap = false, turbulence = 1.2, bands = 6, octaves = 2, stone = "onyx", camera_turn = -20 },
  text = [[Down the middle of both pictures, $u = 1$ meets $u = 0$. Those are different places in the
    noise, so the veins break off at a **seam**.

    So bend the lattice into a ring: after four cells, use the first again.]],
  code = "period = { 4, 0 }",
  ask = "How large a step will be left across the seam?",
  try = { { "Wrap", wrap = true }, { "Do not", wrap = false } },
  answer = "None, in colour or in slope. The two edges are now the same place.",
  figure = function(model)
    local edges = {
      { y = model.marble:at(0, U), label = "at $u = 0$", width = 4, samples = 1000 },
      { y = model.marble:at(1, U), label = "at $u = 1$", width = 1.5, samples = 1000, color = colors.gold },
    }
    local function point_at_seam(map)
      map:arrow(0.5, 0, 0, 0.08, { stroke = colors.blue, width = 3 })
      map:arrow(0.5, 1, 0, -0.08, { stroke = colors.blue, width = 3 })
    end
    local chart = { title = "The two edges", chart = edges, x = { label = "$v$" } }
    return vase_over(chart, model, { draw = point_at_seam })
  end,
  check = function(t, model, p)
    t.measure("Colour step at the seam", seam_of(model.marble))
    t.within(seam_of(push_of(p, false)), 0.05, math.huge, "Step in $T$, not wrapped")
    t.near(seam_of(push_of(p, true)), 0, 1e-9, "Step in $T$, wrapped")
    t.near(seam_of(marble_of(p, push_of(p, true))), 0, 1e-9)
    t.near(seam_of(marble_of(p, push_of(p, true)):derivative("x"):translate(-1e-3)), 0, 1e-6)
  end,
}

steps[#steps + 1] = {
  title = "One recipe, many stones",
  text = [[That is the gallery's marble: bands, turbulence and a wrapped lattice. Everything else is the
    colour ramp, which turns each value from −1 to 1 into a colour. All six of these are the same field.

    It is a painter's trick, and says nothing of how real veins form.]],
  ask = [[Make one of your own: few bands and a hard push, like the stone called breccia, or many bands and
    a gentle push, like travertine.]],
  try = { { "Breccia", bands = 1, turbulence = 4 }, { "Travertine", bands = 12, turbulence = 0.8 } },
  build = function(p)
    local marble, vases = marble_of(p, push_of(p, p.wrap)), {}
    local values = marble:sample { size = 512, from = { 0, 1 }, to = { 1, 0 }, endpoint = false }
    for k, stone in ipairs(STONES) do
      vases[k] = vase_of(parts.stone(values, { stone = stone }))
    end
    return vases
  end,
  figure = function(vases)
    local cards = { aspect = 0.6 }
    for k, stone in ipairs(STONES) do
      cards[k] = { title = stone:gsub("^%l", string.upper), scene = vases[k] }
    end
    return cards
  end,
  check = function(t, _, p)
    local own = marble_of(p, push_of({ seed = p.seed, octaves = p.octaves, fold = true }, true))
    local gallery =
      parts.marble { seed = p.seed, bands = p.bands, turbulence = p.turbulence, octaves = p.octaves }
    local difference = nb.measure.largest(own - gallery:translate(SHIFT), SQUARE)
    t.near(difference, 0, 1e-3, "Difference from the gallery's marble")
  end,
}

steps[#steps + 1] = {
  title = "Your own marble",
  text = [[The starter draws four plain bands. Push them with the noise `n`, which already wraps round the
    vase.

    Make the push from three octaves. The first is `n(u, v)`, and each of the others is twice as fine and
    half as tall as the last. Fold each one, and use a turbulence of 1.5.]],
  exercise = {
    name = "marble",
    starter = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7, frequency = 4, period = { 4, 0 } }

      return function(u, v)
        return math.sin(2 * math.pi * (4 * v))
      end]],
    solution = [[
      local nb = require "noisebox"
      local n = nb.noise.perlin { seed = 7, frequency = 4, period = { 4, 0 } }
      return function(u, v)
        local push = math.abs(n(u, v)) + math.abs(n(2 * u, 2 * v)) / 2 + math.abs(n(4 * u, 4 * v)) / 4
        return math.sin(2 * math.pi * (4 * v + 1.5 * push))
      end]],
    hints = {
      "Work out the push first, as a number of its own. The second octave is `n(2 * u, 2 * v) / 2`.",
      "To fold is to take the absolute value, `math.abs`. Do it to each octave, and not to their sum.",
      "The push goes *inside* the inner brackets: add 1.5 times it to `4 * v`.",
    },
    withhold = { "noise.turbulence", "parts" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { 0, 1 }, { 0, 1 } })
    end,
    picture = { from = { 0, 0 }, to = { 1, 1 }, ramp = { "#2c3038", "#c9c8c6", "#eeece6", "#f8f6f0" } },
  },
}

return nb.sketch { title = "Marble", params = params, build = build, steps = steps }
