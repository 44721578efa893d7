-- Perlin noise by hand: four gradients to drag, four dot products, two blends, and then the whole plane.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors

-- The noise itself. Only + - * are used, so x and y may be numbers or whole fields.

local function fade(t)
  return t * t * t * (t * (6 * t - 15) + 10)
end

local function mix(a, b, t)
  return a + (b - a) * t
end

local function dot(gradient, dx, dy)
  return gradient[1] * dx + gradient[2] * dy
end

-- Gives the value at (x, y) in a cell, then the blends along its top and its bottom.
local function cell(g00, g10, g01, g11, x, y)
  local u = fade(x)
  local top = mix(dot(g00, x, y), dot(g10, x - 1, y), u)
  local bottom = mix(dot(g01, x, y - 1), dot(g11, x - 1, y - 1), u)
  return mix(top, bottom, fade(y)), top, bottom
end

-- Sixteen directions, half a step off the axes.
local GRADIENTS = {}
for h = 0, 15 do
  local angle = math.rad((h + 0.5) * 22.5)
  GRADIENTS[h] = { math.cos(angle), math.sin(angle) }
end

-- Gives a function from a lattice point to its gradient.
local function lattice(seed)
  local shuffled = noise.permutation(seed)
  return function(i, j)
    return GRADIENTS[shuffled[(shuffled[i % 256 + 1] + j) % 256 + 1] % 16]
  end
end

local function my_perlin(seed)
  local at, floor = lattice(seed), math.floor
  return function(x, y)
    local i, j = floor(x), floor(y)
    return (cell(at(i, j), at(i + 1, j), at(i, j + 1), at(i + 1, j + 1), x - i, y - j))
  end
end

nb.model_checks { noise = my_perlin, fade = fade, name = "my noise" }

local function turning(corner, label)
  local help = "Degrees by which this corner's gradient is turned from the seed's"
  return param.integer(
    "turn_" .. corner,
    0,
    { -180, 180, label = label, help = help, group = "Turn an arrow" }
  )
end

local params = parts.params {
  "seed",
  param.number("x", 0.62, { 0, 1, step = 0.01, label = "Probe x", group = "The cell" }),
  param.number("y", 0.35, { 0, 1, step = 0.01, label = "Probe y", group = "The cell" }),
  turning("00", "Top left"),
  turning("10", "Top right"),
  turning("01", "Bottom left"),
  turning("11", "Bottom right"),
  octaves = 1,
  scale = 4,
  height = 0.45,
  view = "terrain",
  water_level = 0,
  lattice = true,
}

---@type nb.Step[]
local steps = {}

-- One cell, whose gradients the learner can turn.

local X, Y = nb.field.x, nb.field.y
local BOUND = math.sqrt(2) / 2
local ARROW = 0.24 -- how long a gradient of length 1 is drawn
local LEVELS = { -1.2, -1, -0.8, -0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6, 0.8, 1, 1.2 }
local INSIDE = (X - 0.5):abs():max((Y - 0.5):abs()):below(0.5)
local AROUND = { from = { -0.28, -0.28 }, to = { 1.28, 1.28 }, ramp = "signed" }

local function one_cell(p)
  local at, corners = lattice(p.seed), {}
  for k, name in ipairs { "00", "10", "01", "11" } do
    local i, j, turn = (k - 1) % 2, (k - 1) // 2, math.rad(p["turn_" .. name])
    local own, cos, sin = at(i, j), math.cos(turn), math.sin(turn)
    local turned = { own[1] * cos - own[2] * sin, own[1] * sin + own[2] * cos }
    corners[k] = { name = name, i = i, j = j, g = turned }
  end
  local value, top, bottom = cell(corners[1].g, corners[2].g, corners[3].g, corners[4].g, X, Y)
  return { corners = corners, value = value, top = top, bottom = bottom }
end

-- The turn, in whole degrees, that points a corner's gradient at (x, y).
local function turn_towards(seed, i, j, x, y)
  local own = lattice(seed)(i, j)
  return math.floor(math.deg(math.atan(y - j, x - i) - math.atan(own[2], own[1])) + 180.5) % 360 - 180
end

-- A map of a field over the cell, with a handle for the probe and one at the tip of each given corner's gradient.
local function cell_map(title, field, corners, p)
  local handles = { { x = "x", y = "y", color = colors.green, anywhere = true } }
  for _, corner in ipairs(corners) do
    local function turn(x, y)
      return { ["turn_" .. corner.name] = turn_towards(p.seed, corner.i, corner.j, x, y) }
    end
    local tip = { x = corner.i + ARROW * corner.g[1], y = corner.j + ARROW * corner.g[2], drag = turn }
    table.insert(handles, tip)
  end
  local function draw(map)
    map:contours(LEVELS, { stroke = "#ffffff38" }, field:sample { size = 65 })
    map:polygon({ 0, 0, 1, 0, 1, 1, 0, 1 }, { stroke = "#ffffffa0", width = 1.5 })
    for _, corner in ipairs(corners) do
      local i, j, dx, dy = corner.i, corner.j, ARROW * corner.g[1], ARROW * corner.g[2]
      map:dots({ i + dx, j + dy }, { fill = "#e2b85a40", sizes = { 8 + map.scale / 70 } })
      map:arrow(i, j, dx, dy, { stroke = colors.gold, width = 2 + map.scale / 150 })
      map:dots { i, j }
      if #corners == 1 then map:arrow(i, j, p.x - i, p.y - j, { stroke = colors.green }) end
    end
    map:label(("%.3f"):format(field(p.x, p.y)), p.x, p.y + (corners[1].j == 1 and -22 or 22) / map.scale)
  end
  local shown, range = INSIDE:select(field, 0), #corners == 4 and { -0.6, 0.6 } or { -1.3, 1.3 }
  return { title = title, map = shown, look = AROUND, range = range, draw = draw, handles = handles }
end

local INWARDS, UNTURNED = { seed = 7, x = 0.5, y = 0.5 }, {}
for k = 0, 3 do
  local i, j = k % 2, k // 2
  INWARDS["turn_" .. i .. j], UNTURNED["turn_" .. i .. j] = turn_towards(7, i, j, 0.5, 0.5), 0
end

steps[#steps + 1] = {
  title = "A slope at each corner",
  text = [[Value noise gives each lattice point a random height. Perlin noise gives it height 0 and a random
    *slope*: an arrow of length 1 that points uphill, called the **gradient**.

    Here is one cell. Orange is above zero and blue is below. The green *probe* reads the noise where it
    stands.]],
  ask = "Drag the probe to the middle, and then the arrows' tips. How high can you make it read?",
  try = { { label = "All inwards", set = INWARDS }, { label = "Put them back", set = UNTURNED } },
  answer = "√2/2, or 0.707, with all four pointing at it. No Perlin noise in two dimensions goes higher.",
  figure = function(model, p)
    return cell_map("One cell", model.value, model.corners, p)
  end,
  check = function(t, model, p)
    t.within(model.value(p.x, p.y), -BOUND - 1e-9, BOUND + 1e-9, "Noise at the probe")
    for _, corner in ipairs(model.corners) do
      local g, dx, dy = corner.g, model.value:gradient(corner.i, corner.j)
      t.near(model.value(corner.i, corner.j), 0, 1e-12, "Noise at the corners")
      t.near({ dx, dy, dot(g, g[1], g[2]) }, { g[1], g[2], 1 }, 1e-12)
    end
    t.near(one_cell(INWARDS).value(0.5, 0.5), BOUND, 1e-4)
  end,
}

steps[#steps + 1] = {
  title = "Four dot products",
  text = [[Each corner pretends that its slope goes on for ever, as a tilted plane. The plane's height $n$
    at the probe comes from the gradient $g$ and the green step $d$ from the corner. Multiply their $x$
    parts and their $y$ parts, and add: that is a **dot product**.]],
  equation = "n = g_x d_x + g_y d_y",
  ask = "Drag the probe. Where is a corner's plane exactly 0?",
  controls = { "x" },
  answer = [[On the dark line through the corner, at right angles to its arrow. Along the arrow the plane
    rises by 1 for each cell.]],
  figure = function(model, p)
    local planes = {}
    for k, corner in ipairs(model.corners) do
      local title = ("The plane $n_{%s}$"):format(corner.name)
      planes[k] = cell_map(title, dot(corner.g, X - corner.i, Y - corner.j), { corner }, p)
    end
    return { { planes[1], planes[2] }, { planes[3], planes[4] } }
  end,
  check = function(t, model, p)
    for _, corner in ipairs(model.corners) do
      local g = corner.g
      t.measure(("Plane $n_{%s}$ at the probe"):format(corner.name), dot(g, p.x - corner.i, p.y - corner.j))
      t.near({ dot(g, -g[2], g[1]), dot(g, g[1], g[2]) }, { 0, 1 }, 1e-12)
    end
  end,
}

steps[#steps + 1] = {
  title = "Two blends",
  text = [[Trust each plane near its own corner. The **fade** $f$ is an S-curve like the smoothstep. First
    blend across by $f(x)$, for the top pair and for the bottom pair. Then blend those two downwards, by
    $f(y)$.]],
  equation = "f(t) = 6t^5 - 15t^4 + 10t^3",
  ask = "How much do the bottom arrows matter on the top edge?",
  try = { { "Probe to the top", y = 0 } },
  answer = [[Not at all, since $f(0) = 0$. The cell above shares the two arrows that do, so cells meet
    with no seam.]],
  figure = function(model, p)
    local corners, green = model.corners, colors.green
    local top = cell_map("Across the top pair", model.top, { corners[1], corners[2] }, p)
    local bottom = cell_map("Across the bottom pair", model.bottom, { corners[3], corners[4] }, p)
    local weights = { x = { p.x, p.y }, y = fade, kind = "dots", color = green, width = 5 }
    local marks = { { x = p.x, label = "$x$", color = green }, { x = p.y, label = "$y$", color = green } }
    local chart = { title = "The fade $f$", chart = { { y = fade }, weights }, marks = marks }
    return { { top, bottom }, { chart, cell_map("Then down: the noise", model.value, corners, p) } }
  end,
  check = function(t, model, p)
    t.measure("Noise at the probe", model.value(p.x, p.y))
    local difference = my_perlin(p.seed)(p.x, p.y) - noise.perlin { seed = p.seed }(p.x, p.y)
    t.near(difference, 0, 1e-12, "Difference from the library, with no arrow turned")
    t.near(model.value(p.x, 0), model.top(p.x, 0), 1e-12)
  end,
}

-- Many cells.

local mine = nb.cached(function(p)
  return nb.field.from(my_perlin(p.seed))
end)

steps[#steps + 1] = {
  title = "From one cell to the whole plane",
  text = [[Every lattice point $(i, j)$ needs a gradient that never changes. Perlin shuffles the numbers 0
    to 255 into a table $P$, and looks in it twice. The remainder after dividing by 16 (*mod* 16) picks $h$,
    one of 16 directions.

    The left picture is made so, in Lua.]],
  equation = "h = P[P[i] + j] mod 16",
  ask = "The library does this in C. To how many decimal places will the two agree?",
  answer = [[More than 12, wherever you look. The rest is rounding, since a computer keeps only about 16
    digits.]],
  build = function(p)
    return mine(p):sample { size = 161, to = { 4, 4 } }
  end,
  figure = function(grid, p)
    local function gradients(map)
      map:lattice()
      map:arrows(map:lattice_points(), lattice(p.seed), 0.4, { stroke = colors.gold })
    end
    local library = noise.perlin { seed = p.seed }
    local yours = { title = "By hand, in Lua", map = grid, draw = gradients }
    local theirs = { title = "noise.perlin", map = library, fill = false }
    local line = { y = library:at(X, 1.5), label = "noise.perlin" }
    local dots = { y = mine(p):at(X, 1.5), label = "Lua", kind = "dots", samples = 49, color = colors.gold }
    return {
      { yours, theirs, aspect = 0.5, ramp = "signed", range = { -0.7, 0.7 } },
      { title = "Along $y = 1.5$", chart = { line, dots }, x = { 0, 4 } },
      shares = { 3, 2 },
    }
  end,
  check = function(t, _, p)
    local places = nb.measure.points(5000, -500, 500)
    local largest = nb.measure.difference(my_perlin(p.seed), noise.perlin { seed = p.seed }, places)
    t.near(largest, 0, 1e-12, "Largest difference from the library")
  end,
}

steps[#steps + 1] = {
  title = "On the plinth, and on trial",
  text = [[`nb.field.from` turns any Lua function into a **field**: noisebox's word for anything with a
    value at every place. This land is the Lua noise of the last step.

    **Model check**, in the panel, puts it through four trials: zeros on the lattice, the bound of 0.707,
    smoothness, and the bound on a sum of several copies.]],
  code = "nb.model_checks { noise = my_perlin }",
  ask = "Which trials would fail if the gradients were 1.5 long? You can press **Edit** and try it.",
  answer = [[The two about bounds, since the noise now passes 0.707. Its zeros and its smoothness are as
    good as before.]],
  build = function(p)
    local model = parts.landscape(p, { field = mine(p) })
    model.workbench.checks = function()
      return nb.model_checks.list { noise = my_perlin, fade = fade }
    end
    return model
  end,
  check = function(t, model, p)
    t.within(nb.measure.largest(model.grid), 0, BOUND, "Furthest height from 0")
    t.equal(model.field(2, 1), 0, "Height at a lattice point")
    local middles = { size = 64, from = { 0.5, 0.5 }, to = { 63.5, 63.5 } }
    t.ok(1.5 * noise.perlin({ seed = p.seed }):sample(middles):stats().max > BOUND)
  end,
}

steps[#steps + 1] = {
  title = "Your own cell",
  text = [[Write one cell of Perlin noise. $x$ and $y$ run from 0 to 1, and the four gradients are given.

    The starter has only the top left corner's plane. Work out the other three, and blend all four with the
    fade, as in steps 2 and 3.]],
  exercise = {
    name = "cell",
    starter = [[
      local g00 = { x = 0.6, y = 0.8 } -- top left, at (0, 0)
      local g10 = { x = -0.8, y = 0.6 } -- top right, at (1, 0)
      local g01 = { x = -0.28, y = 0.96 } -- bottom left, at (0, 1)
      local g11 = { x = 0.96, y = -0.28 } -- bottom right, at (1, 1)

      local function fade(t)
        return 6 * t^5 - 15 * t^4 + 10 * t^3
      end

      return function(x, y)
        local n00 = g00.x * x + g00.y * y
        return n00
      end]],
    solution = [[
      local nb = require "noisebox"
      return function(x, y)
        local u, v = nb.noise.fade("quintic", x), nb.noise.fade("quintic", y)
        local top = nb.lerp(0.6 * x + 0.8 * y, -0.8 * (x - 1) + 0.6 * y, u)
        return nb.lerp(top, nb.lerp(-0.28 * x + 0.96 * (y - 1), 0.96 * (x - 1) - 0.28 * (y - 1), u), v)
      end]],
    hints = {
      "Each plane is a dot product: its gradient with the step from *its own* corner to $(x, y)$.",
      "From the top right corner, that step is $(x - 1, y)$. So `n10 = g10.x * (x - 1) + g10.y * y`.",
      [[The top blend is `n00 + (n10 - n00) * fade(x)`. Make the bottom one from `n01` and `n11`, and then
        blend the two by `fade(y)`.]],
    },
    withhold = { "noise.perlin" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { 0, 1 }, { 0, 1 } })
    end,
    picture = { from = { 0, 0 }, to = { 1, 1 }, ramp = "signed", range = { -0.5, 0.5 } },
  },
}

steps[#steps + 1] = {
  title = "Your own Perlin noise",
  text = [[Now fill the plane. `gradient(i, j)` looks up the arrow at any lattice point, as in step 4.

    The starter finds the cell that holds $(x, y)$, and gives its top left corner's plane. Bring over your
    blends from the last step. Your noise is compared with the library's `noise.perlin`, to nine decimal
    places.]],
  exercise = {
    name = "perlin",
    starter = [[
      local nb = require "noisebox"
      local P = nb.noise.permutation(7) -- Lua's lists start at 1

      local function gradient(i, j)
        local h = P[(P[i % 256 + 1] + j) % 256 + 1] % 16
        local angle = math.rad((h + 0.5) * 22.5)
        return { x = math.cos(angle), y = math.sin(angle) }
      end

      return function(x, y)
        local i, j = math.floor(x), math.floor(y)
        local g00 = gradient(i, j)
        return g00.x * (x - i) + g00.y * (y - j)
      end]],
    solution = [[
      local nb = require "noisebox"
      local P = nb.noise.permutation(7)
      return function(x, y)
        local function plane(i, j)
          local angle = math.rad((P[(P[i % 256 + 1] + j) % 256 + 1] % 16 + 0.5) * 22.5)
          return math.cos(angle) * (x - i) + math.sin(angle) * (y - j)
        end
        local i, j = math.floor(x), math.floor(y)
        local u, v = nb.noise.fade("quintic", x - i), nb.noise.fade("quintic", y - j)
        local top = nb.lerp(plane(i, j), plane(i + 1, j), u)
        return nb.lerp(top, nb.lerp(plane(i, j + 1), plane(i + 1, j + 1), u), v)
      end]],
    hints = {
      [[The cell's other corners are $(i + 1, j)$, $(i, j + 1)$ and $(i + 1, j + 1)$. Look up a gradient for
        each.]],
      [[Your cell took an $x$ and a $y$ from 0 to 1. Here those are `x - i` and `y - j`, in the fades as
        well as in the planes.]],
      [[After finding `i`, `j` and the four gradients, write `x, y = x - i, y - j`. Your cell then works
        unchanged, with its `fade`.]],
    },
    withhold = { "noise.perlin", "noise.fbm" },
    check = function(t, answer)
      t.same(answer, noise.perlin { seed = 7 }, { { -300, 300 }, { -300, 300 } })
    end,
    picture = { from = { -1, -1 }, to = { 3, 3 }, ramp = "signed", range = { -0.7, 0.7 } },
  },
}

return nb.sketch { title = "Perlin noise", params = params, build = one_cell, steps = steps }
